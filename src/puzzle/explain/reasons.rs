//! Why each rule gives what it gives, in words and as the cells to look at.

use itertools::Itertools;

use super::fleet_status::{FleetStatus, PlacementsByLength};
use super::knowledge::{Axis, Knowledge};
use super::phrases::{alternatives, cell_name, list, remaining_ships};
use super::rules::{Contradiction, Deducer, Outcome, Rule};
use super::span::Span;
use super::technique::Technique;
use crate::board::{Cell, Part};
use crate::puzzle::mark::Mark;
use crate::text::counted;

/// Why a rule decides some cells, or shows a contradiction.
pub(super) struct Reason {
    pub technique: Technique,
    /// The cells that justify it, in any order and perhaps repeated.
    pub because: Vec<Cell>,
    /// What goes before ", so" and the conclusion, or after "But" for a contradiction.
    pub clause: String,
}

impl Reason {
    fn new(technique: Technique, because: impl IntoIterator<Item = Cell>, clause: String) -> Self {
        Self {
            technique,
            because: because.into_iter().collect(),
            clause,
        }
    }
}

/// Why `deducer` gets `outcome` from `rule`.
pub(super) fn reason(deducer: &Deducer, rule: Rule, outcome: &Outcome) -> Reason {
    let reasoner = Reasoner {
        deducer,
        known: deducer.known,
        fleet: deducer.fleet(),
        outcome,
    };
    let mut reason = reasoner.reason(rule);
    if reasoner.relies_on_lines_around(rule) {
        let condition = "if the lines around are to keep room for their counts, ";
        reason.clause.insert_str(0, condition);
    }
    reason
}

/// The state in which a rule was applied, and what came of it.
struct Reasoner<'a> {
    deducer: &'a Deducer<'a>,
    known: &'a Knowledge<'a>,
    fleet: &'a FleetStatus,
    outcome: &'a Outcome,
}

impl Reasoner<'_> {
    fn reason(&self, rule: Rule) -> Reason {
        let FleetStatus {
            fitting, viable, ..
        } = self.fleet;
        match rule {
            Rule::Count { line } => self.count(line),
            Rule::Piece(cell, part) => self.piece(cell, part),
            Rule::Corners(cell) => self.corners(cell),
            Rule::OnlyPlace { length } => self.placements(Technique::OnlyPlace, fitting, length),
            Rule::TooLong(cell) => self.too_long(cell),
            Rule::UsedUp(cell) => self.used_up(cell),
            Rule::Total(axis) => self.total(axis),
            Rule::Crowding { line } => self.crowding(line),
            Rule::NoRoom { row } => self.no_room(row),
            Rule::Overlap { length } => self.placements(Technique::Overlap, viable, length),
            Rule::Through(cell) => self.through(cell),
        }
    }

    /// Whether `rule` leaves out a placement that fits but isn't viable. The reader can see that
    /// only from the lines around it, and must be told to look there.
    fn relies_on_lines_around(&self, rule: Rule) -> bool {
        let FleetStatus {
            fitting, viable, ..
        } = self.fleet;
        let loses_one_through = |cell| fitting.through(cell).len() > viable.through(cell).len();
        match rule {
            Rule::Overlap { length } => {
                fitting.of_length(length).len() > viable.of_length(length).len()
            }
            Rule::Through(cell) => loses_one_through(cell),
            Rule::NoRoom { row } => self
                .cells_without_room(row)
                .into_iter()
                .any(loses_one_through),
            _ => false,
        }
    }

    fn count(&self, line: usize) -> Reason {
        use Technique::{CountMet, CountNeedsAll};
        let name = self.known.board_line(line);
        let count = self.known.lines[line].count.unwrap_or(0);
        let balance = self.known.lines[line].balance().unwrap_or_default();
        let cells = counted(count as usize, "ship cell");
        let (technique, predicate) = match (balance.need, balance.spare) {
            (..0, _) => (CountMet, format!("now has more than its {cells}")),
            (_, ..0) => (CountNeedsAll, format!("no longer has room for its {cells}")),
            (0, _) if count == 0 => (CountMet, "has a count of 0".to_owned()),
            (0, _) => (CountMet, format!("already has its {cells}")),
            _ => (
                CountNeedsAll,
                format!("has only just enough room for its {cells}"),
            ),
        };
        Reason::new(
            technique,
            self.decided_cells(line),
            format!("{name} {predicate}"),
        )
    }

    fn piece(&self, cell: Cell, part: Part) -> Reason {
        let predicate = match part {
            _ if self.outcome.is_err() => "doesn't fit the cells beside it",
            Part::Single => "is a whole ship",
            Part::Middle => "can now lie only one way",
            _ => "goes on one way and no other",
        };
        let noun = Mark::Part(part).noun();
        let clause = format!("the {noun} at {} {predicate}", cell_name(cell));
        Reason::new(Technique::Piece, [cell], clause)
    }

    fn corners(&self, cell: Cell) -> Reason {
        let run = self.known.run_through(cell);
        let clause = match self.outcome {
            Ok(_) => format!("no ship may touch the corners of {run}"),
            Err(Contradiction) => format!("another ship now touches a corner of {run}"),
        };
        Reason::new(Technique::Corners, run.cells(), clause)
    }

    /// For a rule that looks at all the `placements` of one length.
    fn placements(
        &self,
        technique: Technique,
        placements: &PlacementsByLength,
        length: usize,
    ) -> Reason {
        let placements = placements.of_length(length);
        let left = self.fleet.left_of(length);
        let ships = remaining_ships(left, length);
        let clause = match self.outcome {
            Ok(_) => format!("{ships} must be {}", alternatives(placements)),
            Err(Contradiction) if left < 0 => self.too_many_ships(length),
            Err(Contradiction) => format!("there is no longer room for {ships}"),
        };
        let finished = self.finished_cells(|other| other == length);
        Reason::new(technique, cells_of(placements).chain(finished), clause)
    }

    fn too_many_ships(&self, length: usize) -> String {
        let finished = self.fleet.finished.iter();
        let ships = list(finished.filter(|ship| ship.len() == length), "and");
        if self.known.givens.ships_of_length(length) == 0 {
            format!("the fleet has no ship the length of {ships}")
        } else {
            format!("{ships} are more ships of length {length} than the fleet has")
        }
    }

    fn too_long(&self, cell: Cell) -> Reason {
        let run = self.known.run_through(cell);
        let longest = self.fleet.longest_left();
        let clause = match self.outcome {
            Ok(_) => {
                format!("the ship at {run} can't grow past {longest}, the longest length left")
            }
            Err(Contradiction) => format!("the ship at {run} is longer than any that is left"),
        };
        let finished = self.finished_cells(|length| length > longest);
        Reason::new(Technique::TooLong, run.cells().chain(finished), clause)
    }

    fn used_up(&self, cell: Cell) -> Reason {
        let run = self.known.run_through(cell);
        let length = run.len();
        let clause = format!("no ship of length {length} is left, and {run} can grow only one way");
        let finished = self.finished_cells(|other| other == length);
        Reason::new(Technique::UsedUp, run.cells().chain(finished), clause)
    }

    fn total(&self, axis: Axis) -> Reason {
        let lines = || self.deducer.uncounted_lines(axis);
        let names = list(lines().map(|line| self.known.board_line(line)), "and");
        let total = self.deducer.uncounted_total(axis);
        let state = match self.outcome {
            Ok(decisions) if decisions.iter().any(|decision| decision.is_ship) => {
                "for which there is only just room"
            }
            Ok(_) => "which is already met",
            Err(Contradiction) => "which can no longer be met",
        };
        let clause =
            format!("the fleet's size less the other counts leaves {total} for {names}, {state}");
        let because = lines().flat_map(|line| self.decided_cells(line));
        Reason::new(Technique::Total, because, clause)
    }

    fn crowding(&self, line: usize) -> Reason {
        let line = self.known.board_line(line);
        let clause = format!(
            "{line} needs all but one of its open cells, and a ship cell diagonal to two of them \
             would make both water"
        );
        Reason::new(Technique::Crowding, line.cells(self.known.size()), clause)
    }

    fn no_room(&self, row: usize) -> Reason {
        let cells = self.cells_without_room(row);
        let names = list(cells.iter().copied().map(cell_name), "or");
        let longest = self.fleet.longest_left();
        let clause = if longest == 0 {
            format!("no ship is left for {names}")
        } else {
            let lengths = (1..=longest).filter(|&length| self.fleet.left_of(length) > 0);
            format!(
                "no ship of length {} fits through {names}",
                list(lengths, "or")
            )
        };
        let around = cells
            .iter()
            .flat_map(|&cell| self.known.size().around(cell))
            .filter(|&cell| !self.known.is_open(cell));
        let finished = self.finished_cells(|length| self.fleet.left_of(length) == 0);
        Reason::new(Technique::NoRoom, around.chain(finished), clause)
    }

    /// The cells of `row` that no ship can cover. In a contradiction, only those that are ship.
    fn cells_without_room(&self, row: usize) -> Vec<Cell> {
        self.fleet
            .uncovered(self.known, row)
            .filter(|&cell| self.outcome.is_ok() || self.known.is_ship(cell))
            .collect_vec()
    }

    fn through(&self, cell: Cell) -> Reason {
        let placements = self.fleet.viable.through(cell);
        let name = cell_name(cell);
        let clause = match self.outcome {
            Ok(_) => format!(
                "the ship through {name} must be {}",
                alternatives(&placements)
            ),
            Err(Contradiction) => format!("no ship that is left fits through {name}"),
        };
        Reason::new(
            Technique::Through,
            cells_of(&placements).chain([cell]),
            clause,
        )
    }

    fn decided_cells(&self, line: usize) -> impl Iterator<Item = Cell> {
        let cells = self.known.board_line(line).cells(self.known.size());
        cells.filter(|&cell| !self.known.is_open(cell))
    }

    /// The cells of the finished ships whose length passes `is_wanted`.
    fn finished_cells(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = Cell> {
        let finished = self.fleet.finished.iter();
        finished
            .filter(move |ship| is_wanted(ship.len()))
            .flat_map(|ship| ship.cells())
    }
}

fn cells_of(placements: &[Span]) -> impl Iterator<Item = Cell> {
    placements.iter().flat_map(|placement| placement.cells())
}
