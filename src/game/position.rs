//! Observations as text: position files, and the lines of the bot protocol.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use itertools::Itertools;

use super::notation::read_cell;
use super::{Coordinate, HitReport, Observation, Rules, SinkingReport, View};
use crate::board::Cell;
use crate::text::{Line, Lines, ParseError, ReadError, counted, first_word, quote};

/// No rule set allows more. Each one costs a pass over every placement.
const MOST_SCANS: usize = 100;

/// What one player knows of the other ocean, as a file has it. The file only names its rules, so
/// its reports are read once the caller has found those.
///
/// ```
/// use battleship::game::{Position, Rules};
///
/// let position: Position = "rules classic\nmiss A0\nhit B3".parse()?;
/// let rules = Rules::preset(position.rules_name()).ok_or("no such rules")?;
/// assert_eq!(position.view(&rules)?.observations().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Line,
    reports: Vec<Line>,
}

impl Position {
    /// Reads a position file.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        const MOST_BYTES: u64 = 256 << 10;
        let mut lines = Lines::new(input)
            .read_all(MOST_BYTES, "a position")?
            .into_iter()
            .filter(|line| !line.content().is_empty());
        let rules = lines.next().unwrap_or(Line::START);
        match first_word(rules.content()) {
            (word, name) if word.eq_ignore_ascii_case("rules") && !name.is_empty() => Ok(Self {
                rules,
                reports: lines.collect(),
            }),
            _ => Err(rules
                .error(
                    rules.content(),
                    "a position starts with its rules, as in `rules v2`",
                )
                .into()),
        }
    }

    /// The name or path on the `rules` line.
    pub fn rules_name(&self) -> &str {
        first_word(self.rules.content()).1
    }

    /// An error that points at the name of the rules.
    pub fn rules_error(&self, message: String) -> ParseError {
        self.rules.error(self.rules_name(), message)
    }

    /// The line of each observation.
    pub fn lines(&self) -> &[Line] {
        &self.reports
    }

    /// The view of a player who has had these reports, and whose own ocean is empty.
    pub fn view(&self, rules: &Rules) -> Result<View, ParseError> {
        let mut view = View::new(rules.clone());
        for line in &self.reports {
            view.observe(read_line(rules, view.observations(), line)?);
        }
        Ok(view)
    }
}

impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        [&self.rules]
            .into_iter()
            .chain(&self.reports)
            .try_for_each(|line| writeln!(f, "{}", line.content()))
    }
}

/// Reads a report that `rules` could have given after the `earlier` ones.
pub fn read_observation(
    rules: &Rules,
    earlier: &[Observation],
    line: &str,
) -> Result<Observation, ParseError> {
    read_line(
        rules,
        earlier,
        &Line {
            number: 1,
            text: line.to_owned(),
        },
    )
}

fn read_line(
    rules: &Rules,
    earlier: &[Observation],
    line: &Line,
) -> Result<Observation, ParseError> {
    let (verb, rest) = first_word(line.content());
    let (coordinate, details) = first_word(rest);
    let reader = LineReader { rules, line };
    let require = |is_in_rules: bool, what: &str| {
        is_in_rules
            .then_some(())
            .ok_or_else(|| line.error(verb, format!("these rules {what}")))
    };
    let names_hits = rules.hit_reports() == HitReport::Type;
    match verb.to_ascii_lowercase().as_str() {
        "miss" => Ok(Observation::Miss(reader.cell(coordinate)?))
            .and_then(|miss| reader.end(details).map(|()| miss)),
        "hit" => Ok(Observation::Hit {
            cell: reader.cell(coordinate)?,
            kind: reader.kind(details, names_hits)?,
        }),
        "sunk" => {
            require(
                rules.sinking_reports() != SinkingReport::Nothing,
                "don't announce sinkings; write `hit`",
            )?;
            let cell = reader.cell(coordinate)?;
            if rules.sinking_reports() == SinkingReport::Type {
                return Ok(Observation::Sunk {
                    cell,
                    kind: reader.kind(details, true)?,
                    hull: None,
                });
            }
            let start = details.to_ascii_lowercase().rfind("cells");
            let start = start.ok_or_else(|| {
                line.error_at_end("expected the ship's cells, as in `sunk C4 cells C3 C4`")
            })?;
            let hull = details[start..]
                .split_whitespace()
                .skip(1)
                .map(|word| reader.cell(word))
                .try_collect()?;
            Ok(Observation::Sunk {
                cell,
                kind: reader.kind(details[..start].trim(), names_hits)?,
                hull: Some(hull),
            })
        }
        "barrel" => {
            let (most, found) = (
                *rules.barrels().end(),
                earlier
                    .iter()
                    .filter(|seen| matches!(seen, Observation::Barrel(_)))
                    .count(),
            );
            require(
                found < most,
                &format!(
                    "have at most {}, and this is one more",
                    counted(most, "barrel")
                ),
            )?;
            let cell = reader.cell(coordinate)?;
            reader.end(details).map(|()| Observation::Barrel(cell))
        }
        "sonar" => {
            require(rules.scans() > 0, "have no sonar")?;
            if earlier
                .iter()
                .filter(|seen| matches!(seen, Observation::Sonar { .. }))
                .count()
                >= MOST_SCANS
            {
                return Err(line.error(
                    verb,
                    format!("a position may have at most {MOST_SCANS} scans"),
                ));
            }
            Ok(Observation::Sonar {
                centre: reader.cell(coordinate)?,
                counts: reader.counts(details)?,
            })
        }
        "special" => {
            let most = rules.moves() + rules.scans();
            let used = earlier
                .iter()
                .filter(|&seen| *seen == Observation::Special)
                .count();
            require(
                used < most,
                &format!("give the opponent {most} special actions, and this is one more"),
            )?;
            reader.end(rest).map(|()| Observation::Special)
        }
        _ => Err(line.error(
            verb,
            format!(
                "expected miss, hit, sunk, barrel, sonar or special, found {}",
                quote(verb)
            ),
        )),
    }
}

struct LineReader<'a> {
    rules: &'a Rules,
    line: &'a Line,
}

impl LineReader<'_> {
    fn cell(&self, word: &str) -> Result<Cell, ParseError> {
        let cell = read_cell(word).map_err(|error| self.line.error(word, error.to_string()))?;
        Coordinate(cell)
            .on(self.rules.size())
            .map_err(|error| self.line.error(word, error.to_string()))
    }

    fn end(&self, rest: &str) -> Result<(), ParseError> {
        rest.is_empty().then_some(()).ok_or_else(|| {
            self.line.error(
                rest,
                format!("expected the end of the line, found {}", quote(rest)),
            )
        })
    }

    fn kind(&self, name: &str, is_reported: bool) -> Result<Option<usize>, ParseError> {
        match (name.is_empty(), is_reported) {
            (true, false) => Ok(None),
            (true, true) => Err(self
                .line
                .error_at_end("expected the ship's type, which these rules report")),
            (false, false) => Err(self.line.error(
                name,
                "these rules don't report the ship's type here; remove it",
            )),
            (false, true) => self
                .rules
                .find_ship(name)
                .map(Some)
                .map_err(|reason| self.line.error(name, reason.to_string())),
        }
    }

    fn counts(&self, mut text: &str) -> Result<Vec<usize>, ParseError> {
        let mut counts = vec![None; self.rules.ships().len()];
        while !text.is_empty() {
            let (name, rest) = text.split_once('=').ok_or_else(|| {
                self.line
                    .error(text, "expected a type and its count, as in `submarine=2`")
            })?;
            let (number, rest) = first_word(rest);
            let kind = self
                .rules
                .find_ship(name)
                .map_err(|reason| self.line.error(name, reason.to_string()))?;
            let count = number
                .trim_end_matches(',')
                .parse::<u16>()
                .map_err(|_| self.line.error(number, "expected a number of squares"))?;
            if counts[kind].replace(usize::from(count)).is_some() {
                return Err(self.line.error(name, "this type already has a count"));
            }
            text = rest;
        }
        let given = counts.iter().zip(self.rules.ships());
        given
            .map(|(count, class)| {
                count.ok_or_else(|| {
                    self.line
                        .error_at_end(format!("expected a count for `{}` too", class.name))
                })
            })
            .collect()
    }
}

/// The line for a report under `rules`, as in a position or the bot protocol.
pub fn write_observation(rules: &Rules, observation: &Observation) -> String {
    let name = |kind: &Option<usize>| {
        kind.and_then(|kind| Some(format!(" {}", rules.ships().get(kind)?.name)))
            .unwrap_or_default()
    };
    match observation {
        Observation::Miss(cell) => format!("miss {}", Coordinate(*cell)),
        Observation::Hit { cell, kind } => format!("hit {}{}", Coordinate(*cell), name(kind)),
        Observation::Sunk { cell, kind, hull } => {
            let cells = hull
                .as_ref()
                .map(|hull| format!(" cells {}", hull.iter().map(Coordinate).format(" ")));
            format!(
                "sunk {}{}{}",
                Coordinate(*cell),
                name(kind),
                cells.unwrap_or_default()
            )
        }
        Observation::Barrel(cell) => format!("barrel {}", Coordinate(*cell)),
        Observation::Sonar { centre, counts } => {
            let counts = rules
                .ships()
                .iter()
                .zip(counts)
                .map(|(class, count)| format!("{}={count}", class.name));
            format!("sonar {} {}", Coordinate(*centre), counts.format(" "))
        }
        Observation::Special => "special".to_owned(),
    }
}
