//! Deductions as data and sentences. Cells read as `r3c5`: row 3, column 5, counted from 1.

use itertools::Itertools;

use super::chain::Link;
use super::knowledge::{Knowledge, Stretch, Survey, bits};
use super::rules::{Decisions, Rule};
use super::{Deduction, Grade};
use crate::board::{Cell, Part};
use crate::puzzle::Mark;
use crate::text::{capitalised, counted};

/// Describes each of `links`, and applies it to `known`.
pub(super) fn tell_each(known: &mut Knowledge, links: &[Link]) -> Vec<Deduction> {
    let budget = known.budget;
    links
        .iter()
        .take_while(|_| !budget.is_spent())
        .map(|link| tell(known, link))
        .collect()
}

/// Describes `link`, and applies it to `known`.
pub(super) fn tell(known: &mut Knowledge, link: &Link) -> Deduction {
    let as_mark = |is_ship| if is_ship { Mark::Ship } else { Mark::Water };
    let (mut deduction, decisions) = match *link {
        Link::Rule(rule) => {
            let survey = known.survey();
            let decisions = known.deduce(rule, || &survey);
            (
                Telling {
                    known,
                    survey: &survey,
                    decisions: decisions.as_ref(),
                }
                .deduction(rule),
                decisions.unwrap_or_default(),
            )
        }
        Link::Cases { length, ref cases } => {
            let (places, decisions) =
                known.other_places(length, |berth| cases.iter().any(|case| case.0 == berth));
            let ships = remaining_ships(known.survey().left_of(length), length);
            let text = match &decisions {
                Some(decisions) => format!(
                    "With the places below ruled out, {ships} must be {}, so {}:",
                    alternatives(&places),
                    conclusion(decisions)
                ),
                None => {
                    format!("But with the places below ruled out, there is no room for {ships}:")
                }
            };
            let chain = cases.iter().map(|(berth, chain)| {
                let mut placed = known.placing(*berth);
                let chain = tell_each(&mut placed, chain);
                supposition(
                    known,
                    "case",
                    format!(
                        "Not {}, because with a ship there and water around it:",
                        span(*berth)
                    ),
                    chain,
                )
            });
            (
                supposition(known, "cases", text, chain.collect()),
                decisions.unwrap_or_default(),
            )
        }
        Link::Suppose {
            cell,
            is_ship,
            ref chain,
        } => {
            let mut supposed = known.supposing(cell, is_ship);
            let chain = tell_each(&mut supposed, chain);
            let [supposed, actual] =
                [is_ship, !is_ship].map(|is_ship| if is_ship { "a ship" } else { "water" });
            let text = format!(
                "{} is {actual}, because supposing that it is {supposed} leads to a contradiction:",
                name(cell)
            );
            (
                supposition(known, "suppose", text, chain),
                vec![(cell, !is_ship)],
            )
        }
    };
    deduction.decides = decisions
        .iter()
        .map(|&(cell, is_ship)| (cell, as_mark(is_ship)))
        .collect();
    known.accept(&decisions);
    deduction
}

/// It rests on the cells that its chain cites and that were `known` before it.
fn supposition(
    known: &Knowledge,
    technique: &'static str,
    text: String,
    chain: Vec<Deduction>,
) -> Deduction {
    let because = chain
        .iter()
        .flat_map(|step| &step.because)
        .copied()
        .filter(|&at| !known.is_open(at))
        .sorted()
        .dedup()
        .collect();
    Deduction {
        technique,
        grade: Grade::Expert,
        because,
        decides: Vec::new(),
        text,
        chain,
    }
}

fn remaining_ships(left: i64, length: usize) -> String {
    if left == 1 {
        format!("the remaining ship of length {length}")
    } else {
        format!("the {left} remaining ships of length {length}")
    }
}

fn name(cell: Cell) -> String {
    format!("r{}c{}", cell.row + 1, cell.col + 1)
}

fn span(stretch: Stretch) -> String {
    if stretch.len() == 1 {
        name(stretch.first)
    } else {
        format!("{}-{}", name(stretch.first), name(stretch.last))
    }
}

fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// Cells that follow one another, as a span if they are a straight run of three or more.
fn names(cells: &[Cell]) -> Vec<String> {
    match *cells {
        [first, _, .., last] if first.row == last.row || first.col == last.col => {
            vec![span(Stretch { first, last })]
        }
        _ => cells.iter().copied().map(name).collect(),
    }
}

/// Such as "r1c1 and r1c2 are ship, and r1c3 is water".
fn conclusion(decisions: &Decisions) -> String {
    let clause = |(is_ship, [one, many]): (bool, [&str; 2])| {
        let cells = decisions
            .iter()
            .filter(|decision| decision.1 == is_ship)
            .map(|decision| decision.0)
            .collect_vec();
        let verb = if cells.len() == 1 { one } else { many };
        (!cells.is_empty()).then(|| {
            format!(
                "{} {verb}",
                list(
                    cells.chunk_by(|&a, &b| a.steps_to(b) == 1).flat_map(names),
                    "and"
                )
            )
        })
    };
    [
        (true, ["is a ship", "are ship"]),
        (false, ["is water", "are water"]),
    ]
    .into_iter()
    .filter_map(clause)
    .join(", and ")
}

/// A technique's name and grade, the cells that justify it, and the reason as a clause.
type Reason = (&'static str, Grade, Vec<Cell>, String);

struct Telling<'a> {
    known: &'a Knowledge<'a>,
    survey: &'a Survey,
    /// `None` for a contradiction.
    decisions: Option<&'a Decisions>,
}

impl Telling<'_> {
    fn deduction(&self, rule: Rule) -> Deduction {
        let (technique, grade, because, reason) = self.reason(rule);
        // Where a place is ruled out only by the lines around it, the reader must be told to look there.
        let looks_around = match rule {
            Rule::Overlap { length } => {
                self.survey.berths.of(length).len() > self.survey.roomy.of(length).len()
            }
            Rule::Through(cell) => {
                self.survey.berths.through(cell).len() > self.survey.roomy.through(cell).len()
            }
            Rule::NoRoom(row) => self
                .bare_cells(row)
                .iter()
                .any(|&cell| !self.survey.berths.through(cell).is_empty()),
            _ => false,
        };
        let reason = if looks_around {
            format!("if the lines around are to keep room for their counts, {reason}")
        } else {
            reason
        };
        let text = match self.decisions {
            Some(decisions) => format!("{}, so {}.", capitalised(&reason), conclusion(decisions)),
            None => format!("But {reason}."),
        };
        Deduction {
            technique,
            grade,
            because: because.into_iter().sorted().dedup().collect(),
            decides: Vec::new(),
            text,
            chain: Vec::new(),
        }
    }

    fn reason(&self, rule: Rule) -> Reason {
        let (known, is_broken) = (self.known, self.decisions.is_none());
        let pick = |holds: String, broken: String| if is_broken { broken } else { holds };
        match rule {
            Rule::Count(strip) => self.count(strip),
            Rule::Total { of_rows } => self.total(of_rows),
            Rule::Piece(cell, part) => {
                let piece = format!("the {} at {}", Mark::Part(part).noun(), name(cell));
                let means = match part {
                    Part::Single => "is a whole ship",
                    Part::Middle => "can now lie only one way",
                    _ => "goes on one way and no other",
                };
                (
                    "piece",
                    Grade::Easy,
                    vec![cell],
                    pick(
                        format!("{piece} {means}"),
                        format!("{piece} doesn't fit the cells beside it"),
                    ),
                )
            }
            Rule::Corners(cell) => {
                let (run, at) = (known.run_through(cell), span(known.run_through(cell)));
                let text = pick(
                    format!("no ship may touch the corners of {at}"),
                    format!("another ship now touches a corner of {at}"),
                );
                ("corners", Grade::Easy, run.cells().collect(), text)
            }
            Rule::TooLong(cell) => {
                let (run, longest) = (known.run_through(cell), self.survey.longest_left());
                let text = pick(
                    format!(
                        "the ship at {} can't grow past {longest}, the longest length left",
                        span(run)
                    ),
                    format!("the ship at {} is longer than any that is left", span(run)),
                );
                (
                    "too-long",
                    Grade::Medium,
                    run.cells()
                        .chain(self.finished(|length| length > longest))
                        .collect(),
                    text,
                )
            }
            Rule::UsedUp(cell) => {
                let run = known.run_through(cell);
                let text = format!(
                    "no ship of length {} is left, and {} can grow only one way",
                    run.len(),
                    span(run)
                );
                (
                    "used-up",
                    Grade::Medium,
                    run.cells()
                        .chain(self.finished(|length| length == run.len()))
                        .collect(),
                    text,
                )
            }
            Rule::OnlyPlace { length } => self.places("only-place", Grade::Medium, length),
            Rule::Overlap { length } => self.places("overlap", Grade::Hard, length),
            Rule::Through(cell) => {
                let berths = self.survey.roomy.through(cell);
                let text = pick(
                    format!(
                        "the ship through {} must be {}",
                        name(cell),
                        alternatives(&berths)
                    ),
                    format!("no ship that is left fits through {}", name(cell)),
                );
                (
                    "through",
                    Grade::Hard,
                    cells_of(&berths).chain([cell]).collect(),
                    text,
                )
            }
            Rule::NoRoom(row) => {
                let cells = self.bare_cells(row);
                let around = cells
                    .iter()
                    .flat_map(|&cell| known.puzzle.size().around(cell))
                    .filter(|&at| !known.is_open(at));
                let lengths = self
                    .survey
                    .left
                    .iter()
                    .positions(|&left| left > 0)
                    .map(|index| (index + 1).to_string())
                    .collect_vec();
                let place = list(cells.iter().copied().map(name), "or");
                let text = if lengths.is_empty() {
                    format!("no ship is left for {place}")
                } else {
                    format!(
                        "no ship of length {} fits through {place}",
                        list(lengths, "or")
                    )
                };
                (
                    "no-room",
                    Grade::Hard,
                    around
                        .chain(self.finished(|length| self.survey.left_of(length) == 0))
                        .collect(),
                    text,
                )
            }
            Rule::Crowding(strip) => {
                let text = format!(
                    "{} needs all but one of its open cells, and a ship cell diagonal to two of them would make both water",
                    known.line(strip)
                );
                (
                    "crowding",
                    Grade::Hard,
                    known.line(strip).cells(known.puzzle.size()).collect(),
                    text,
                )
            }
        }
    }

    /// The cells of `row` that no ship fits through: those decided, or in a contradiction the ship cells.
    fn bare_cells(&self, row: usize) -> Vec<Cell> {
        let ship_cells = bits(self.known.strips[row].ship).map(|col| self.known.cell(row, col));
        let bare = ship_cells.filter(|&cell| {
            self.survey
                .roomy
                .all
                .iter()
                .chain(&self.survey.finished)
                .all(|ship| !ship.contains(cell))
        });
        self.decisions.map_or_else(
            || bare.collect(),
            |decisions| decisions.iter().map(|it| it.0).collect(),
        )
    }

    fn count(&self, strip: usize) -> Reason {
        let (line, own) = (self.known.line(strip), &self.known.strips[strip]);
        let (count, (need, spare)) = (
            own.count.unwrap_or(0) as usize,
            own.balance().unwrap_or_default(),
        );
        let cells = counted(count, "ship cell");
        let (technique, text) = match (need, spare) {
            (..0, _) => ("count-met", format!("{line} now has more than its {cells}")),
            (_, ..0) => (
                "count-needs-all",
                format!("{line} no longer has room for its {cells}"),
            ),
            (0, _) if count == 0 => ("count-met", format!("{line} has a count of 0")),
            (0, _) => ("count-met", format!("{line} already has its {cells}")),
            _ => (
                "count-needs-all",
                format!("{line} has only just enough room for its {cells}"),
            ),
        };
        (
            technique,
            Grade::Easy,
            line.cells(self.known.puzzle.size())
                .filter(|&cell| !self.known.is_open(cell))
                .collect(),
            text,
        )
    }

    fn total(&self, of_rows: bool) -> Reason {
        let lines = self
            .known
            .uncounted(of_rows)
            .map(|strip| self.known.line(strip))
            .collect_vec();
        let cells = lines
            .iter()
            .flat_map(|line| line.cells(self.known.puzzle.size()))
            .filter(|&cell| !self.known.is_open(cell));
        let outcome = match self
            .decisions
            .map(|decisions| decisions.iter().any(|it| it.1))
        {
            None => "which can no longer be met",
            Some(true) => "for which there is only just room",
            Some(false) => "which is already met",
        };
        let (total, lines) = (
            self.known.uncounted_total(of_rows),
            list(lines.iter().map(ToString::to_string), "and"),
        );
        (
            "total",
            Grade::Hard,
            cells.collect(),
            format!("the fleet's size less the other counts leaves {total} for {lines}, {outcome}"),
        )
    }

    fn places(&self, technique: &'static str, grade: Grade, length: usize) -> Reason {
        let berths = if grade == Grade::Hard {
            &self.survey.roomy
        } else {
            &self.survey.berths
        }
        .of(length);
        let left = self.survey.left_of(length);
        let finished = || {
            list(
                self.survey
                    .finished
                    .iter()
                    .copied()
                    .filter(|ship| ship.len() == length)
                    .map(span),
                "and",
            )
        };
        let ships = remaining_ships(left, length);
        let text = match self.decisions {
            None if left < 0
                && self
                    .known
                    .puzzle
                    .fleet()
                    .get(length - 1)
                    .is_none_or(|&count| count == 0) =>
            {
                format!("the fleet has no ship the length of {}", finished())
            }
            None if left < 0 => format!(
                "{} are more ships of length {length} than the fleet has",
                finished()
            ),
            None => format!("there is no longer room for {ships}"),
            Some(_) => format!("{ships} must be {}", alternatives(berths)),
        };
        (
            technique,
            grade,
            cells_of(berths)
                .chain(self.finished(|other| other == length))
                .collect(),
            text,
        )
    }

    fn finished(&self, has_length: impl Fn(usize) -> bool) -> impl Iterator<Item = Cell> {
        self.survey
            .finished
            .iter()
            .filter(move |ship| has_length(ship.len()))
            .flat_map(|ship| ship.cells())
    }
}

fn cells_of(berths: &[Stretch]) -> impl Iterator<Item = Cell> {
    berths.iter().flat_map(|berth| berth.cells())
}

fn alternatives(berths: &[Stretch]) -> String {
    const MOST_LISTED: usize = 6;
    if berths.len() > MOST_LISTED {
        format!("in some of {} places that all agree", berths.len())
    } else {
        format!("at {}", list(berths.iter().copied().map(span), "or"))
    }
}
