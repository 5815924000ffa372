//! An observation as a line of text, in position files and in the bot protocol.
//!
//! ```text
//! miss A0
//! hit B3 destroyer
//! sunk C4 cells C3 C4
//! barrel D1
//! sonar E5 submarine=2 destroyer=0
//! special
//! afloat 3
//! ```
//!
//! A line names a ship's type or its cells exactly where the rules report them, but `sunk C4` may
//! stand alone.

use itertools::Itertools;

use super::chart::bare_sinking;
use super::error::Illegal;
use super::notation::{Coordinate, read_cell};
use super::numbering::Numbering;
use super::observation::Observation;
use super::rules::{HitReport, Rules, SinkingReport};
use crate::board::Cell;
use crate::text::{Line, ParseError, counted, first_word, quote};

/// No rule set allows more. Each one costs a pass over every placement.
const MAX_SCANS: usize = 100;

/// The line for a report under `rules`, as in a position or the bot protocol.
pub fn write_observation(rules: &Rules, observation: &Observation) -> String {
    let class = observation.kind().and_then(|kind| rules.ships().get(kind));
    let name = class.map_or(String::new(), |class| format!(" {}", class.name));
    let cells = observation.hull().map_or(String::new(), |hull| {
        format!(" cells {}", hull.iter().map(Coordinate).format(" "))
    });
    match *observation {
        Observation::Miss(cell) => format!("miss {}", Coordinate(cell)),
        Observation::Hit { cell, .. } => format!("hit {}{name}", Coordinate(cell)),
        Observation::Sunk { cell, .. } => format!("sunk {}{name}{cells}", Coordinate(cell)),
        Observation::Barrel(cell) => format!("barrel {}", Coordinate(cell)),
        Observation::Sonar { centre, ref counts } => {
            let by_type = rules.ships().iter().zip(counts);
            let words = by_type.map(|(class, count)| format!("{}={count}", class.name));
            format!("sonar {} {}", Coordinate(centre), words.format(" "))
        }
        Observation::Special => "special".to_owned(),
        Observation::Afloat(ships) => format!("afloat {ships}"),
    }
}

/// Reads a report that `rules` could have given after the `earlier` ones.
pub fn read_observation(
    rules: &Rules,
    earlier: &[Observation],
    line: &str,
) -> Result<Observation, ParseError> {
    let line = Line {
        number: 1,
        text: line.to_owned(),
    };
    read_line(rules, earlier, &line, Numbering::FromZero)
}

/// [`read_observation`], for a line of a file.
pub(super) fn read_line(
    rules: &Rules,
    earlier: &[Observation],
    line: &Line,
    numbering: Numbering,
) -> Result<Observation, ParseError> {
    let (verb, rest) = first_word(line.content());
    let reader = Reader {
        rules,
        earlier,
        line,
        verb,
        numbering,
    };
    match verb.to_ascii_lowercase().as_str() {
        "miss" => reader.lone_cell(rest).map(Observation::Miss),
        "hit" => reader.hit(rest),
        "sunk" => reader.sunk(rest),
        "barrel" => reader.barrel(rest),
        "sonar" | "scan" => reader.sonar(rest),
        "special" => reader.special(rest),
        "afloat" => reader.afloat(rest),
        _ => {
            let (verbs, found) = (verbs(rules), quote(verb));
            Err(line.error(verb, format!("expected {verbs}, found {found}")))
        }
    }
}

/// Those that `rules` have a use for, as in "miss, hit or sunk".
fn verbs(rules: &Rules) -> String {
    let mut verbs = vec!["miss", "hit"];
    verbs.extend((rules.sinking_reports() != SinkingReport::Nothing).then_some("sunk"));
    verbs.extend(rules.has_barrels().then_some("barrel"));
    verbs.extend((rules.scans() > 0).then_some("scan"));
    verbs.extend((rules.moves() + rules.scans() > 0).then_some("special"));
    verbs.extend(rules.is_salvo().then_some("afloat"));
    let last = verbs.pop().unwrap_or_default();
    format!("{} or {last}", verbs.join(", "))
}

/// Reads what follows the verb. Each `&str` is a slice of `line`, so that errors can point at it.
struct Reader<'a> {
    rules: &'a Rules,
    earlier: &'a [Observation],
    line: &'a Line,
    verb: &'a str,
    numbering: Numbering,
}

impl Reader<'_> {
    fn hit(&self, text: &str) -> Result<Observation, ParseError> {
        let (coordinate, name) = first_word(text);
        Ok(Observation::Hit {
            cell: self.cell(coordinate)?,
            kind: self.kind_of_hit(name)?,
        })
    }

    fn sunk(&self, text: &str) -> Result<Observation, ParseError> {
        let (coordinate, details) = first_word(text);
        let reports = self.rules.sinking_reports();
        if reports == SinkingReport::Nothing {
            return Err(self.refusal("these rules don't announce sinkings; write `hit`"));
        }
        let cell = self.cell(coordinate)?;
        if details.is_empty() {
            return Ok(bare_sinking(self.rules, self.earlier, cell));
        }
        if reports == SinkingReport::Type {
            return Ok(Observation::Sunk {
                cell,
                kind: Some(self.find_ship(details)?),
                hull: None,
            });
        }
        // The last, as a ship's name may have the word in it too.
        let Some(keyword) = details.to_ascii_lowercase().rfind("cells") else {
            let message = "expected the ship's cells, as in `sunk C4 cells C3 C4`";
            return Err(self.line.error_at_end(message));
        };
        let (name, list) = details.split_at(keyword);
        let coordinates = list.split_whitespace().skip(1);
        let hull = coordinates.map(|word| self.cell(word)).try_collect()?;
        Ok(Observation::Sunk {
            cell,
            kind: self.kind_of_hit(name.trim())?,
            hull: Some(hull),
        })
    }

    fn barrel(&self, text: &str) -> Result<Observation, ParseError> {
        let allowed = *self.rules.barrels().end();
        if self.count_earlier(|seen| matches!(seen, Observation::Barrel(_))) >= allowed {
            let barrels = counted(allowed, "barrel");
            let message = format!("these rules have at most {barrels}, and this is one more");
            return Err(self.refusal(message));
        }
        self.lone_cell(text).map(Observation::Barrel)
    }

    fn sonar(&self, text: &str) -> Result<Observation, ParseError> {
        if self.rules.scans() == 0 {
            return Err(self.refusal("these rules have no scans"));
        }
        if self.count_earlier(|seen| matches!(seen, Observation::Sonar { .. })) >= MAX_SCANS {
            return Err(self.refusal(format!("a position may have at most {MAX_SCANS} scans")));
        }
        let (coordinate, counts) = first_word(text);
        Ok(Observation::Sonar {
            centre: self.cell(coordinate)?,
            counts: self.counts(counts)?,
        })
    }

    fn special(&self, text: &str) -> Result<Observation, ParseError> {
        let allowed = self.rules.moves() + self.rules.scans();
        if self.count_earlier(|seen| *seen == Observation::Special) >= allowed {
            return Err(self.refusal(format!(
                "these rules give the opponent {allowed} special actions, and this is one more"
            )));
        }
        self.expect_end(text)?;
        Ok(Observation::Special)
    }

    fn afloat(&self, text: &str) -> Result<Observation, ParseError> {
        if !self.rules.is_salvo() {
            return Err(self.refusal("only under salvo rules do your own ships matter"));
        }
        let most = self.rules.volley_size();
        match text.parse() {
            Ok(ships) if (1..=most).contains(&ships) => Ok(Observation::Afloat(ships)),
            _ => Err(self.line.error(
                text,
                format!("expected how many of your ships are afloat, from 1 to {most}"),
            )),
        }
    }

    fn count_earlier(&self, is_counted: fn(&Observation) -> bool) -> usize {
        self.earlier.iter().filter(|seen| is_counted(seen)).count()
    }

    /// An error about the verb, for a report that can't be made at all.
    fn refusal(&self, message: impl Into<String>) -> ParseError {
        self.line.error(self.verb, message)
    }

    fn cell(&self, word: &str) -> Result<Cell, ParseError> {
        let cell = read_cell(word).and_then(|typed| self.numbering.read_cell(typed));
        let cell = cell.map_err(|error| self.line.error(word, error.to_string()))?;
        let cell = Coordinate(cell).on(self.rules.size());
        let message = |error: Illegal| self.numbering.write(&error.to_string());
        cell.map_err(|error| self.line.error(word, message(error)))
    }

    /// A cell that ends the line.
    fn lone_cell(&self, text: &str) -> Result<Cell, ParseError> {
        let (coordinate, rest) = first_word(text);
        let cell = self.cell(coordinate)?;
        self.expect_end(rest)?;
        Ok(cell)
    }

    fn expect_end(&self, rest: &str) -> Result<(), ParseError> {
        if rest.is_empty() {
            return Ok(());
        }
        let message = format!("expected the end of the line, found {}", quote(rest));
        Err(self.line.error(rest, message))
    }

    /// A type that must be there if hits report it, and otherwise must not.
    fn kind_of_hit(&self, name: &str) -> Result<Option<usize>, ParseError> {
        match self.rules.hit_reports() {
            HitReport::Type if name.is_empty() => {
                let message = "expected the ship's type, which these rules report";
                Err(self.line.error_at_end(message))
            }
            HitReport::Type => self.find_ship(name).map(Some),
            HitReport::Hit if name.is_empty() || read_cell(first_word(name).0).is_ok() => {
                self.expect_end(name).map(|()| None)
            }
            HitReport::Hit => {
                let message = "these rules don't report the ship's type here; remove it";
                Err(self.line.error(name, message))
            }
        }
    }

    fn find_ship(&self, name: &str) -> Result<usize, ParseError> {
        self.rules
            .find_ship(name)
            .map_err(|reason| self.line.error(name, reason.to_string()))
    }

    /// `TYPE=COUNT` for every type, in any order.
    fn counts(&self, mut text: &str) -> Result<Vec<usize>, ParseError> {
        let mut counts = vec![None; self.rules.ships().len()];
        while !text.is_empty() {
            let Some((name, rest)) = text.split_once('=') else {
                let message = "expected a type and its count, as in `submarine=2`";
                return Err(self.line.error(text, message));
            };
            let kind = self.find_ship(name)?;
            let (number, rest) = first_word(rest);
            let Ok(count) = number.trim_end_matches(',').parse::<u16>() else {
                return Err(self.line.error(number, "expected a number of squares"));
            };
            if counts[kind].is_some() {
                return Err(self.line.error(name, "this type already has a count"));
            }
            counts[kind] = Some(usize::from(count));
            text = rest;
        }
        if let Some(missing) = counts.iter().position(Option::is_none) {
            let name = &self.rules.ships()[missing].name;
            let message = format!("expected a count for `{name}` too");
            return Err(self.line.error_at_end(message));
        }
        Ok(counts.into_iter().flatten().collect())
    }
}
