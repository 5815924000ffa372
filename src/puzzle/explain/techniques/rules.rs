//! The techniques short of supposing. Each is sound in any state, whatever has been applied before,
//! which is what lets a chain be shortened by leaving steps out.
//!
//! `docs/techniques.md` has an example of each, and `fleet_status` says when a placement fits and
//! when it is viable.

use std::cell::OnceCell;

use itertools::Itertools;

use super::agreement::{agreed, agreed_apart};
use super::{area, capacity, line_fill, together};
use crate::board::{Cell, Part, ones};
use crate::puzzle::Technique;
use crate::puzzle::explain::grid::{
    Axis, Balance, Contradiction, Decision, FleetStatus, Knowledge, NOTHING, Outcome, Span, decide,
};
use crate::puzzle::line::{diagonals, sides};

/// The work of one rule, and of finding where the fleet can lie.
const TICKS_PER_LINE: usize = 10;
const TICKS_PER_CELL: usize = 30;

/// A technique, and where it is applied. A bare `Cell` is one in a run of ship cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Count {
        line: usize,
    },
    Piece(Cell, Part),
    Corners(Cell),
    OnlyPlace {
        length: usize,
    },
    TooLong(Cell),
    UsedUp(Cell),
    Total(Axis),
    Crowding {
        line: usize,
    },
    /// For the cells of `row` at these positions.
    NoRoom {
        row: usize,
        among: u64,
    },
    Overlap {
        length: usize,
    },
    Through(Cell),
    /// For `line` and the next.
    Capacity {
        line: usize,
    },
    Parity {
        line: usize,
    },
    LineFill {
        line: usize,
    },
    /// For the ships of this length and longer.
    Together {
        shortest: usize,
    },
    Area,
}

impl Rule {
    /// Whether it is about a list of placements, from which counts may have struck some.
    pub fn lists_placements(self) -> bool {
        use Rule::{NoRoom, OnlyPlace, Overlap, Through, Together};
        matches!(
            self,
            OnlyPlace { .. } | NoRoom { .. } | Overlap { .. } | Through(_) | Together { .. }
        )
    }

    /// Whether it asks what ships of any length can do at some cells.
    pub fn goes_through_all_ships(self) -> bool {
        use Rule::{LineFill, NoRoom, Parity, Through};
        matches!(
            self,
            NoRoom { .. } | Through(_) | Parity { .. } | LineFill { .. }
        )
    }

    /// `Count` stands for [`Technique::CountNeedsAll`] too, which has the same grade.
    pub fn technique(self) -> Technique {
        match self {
            Self::Count { .. } => Technique::CountMet,
            Self::Piece(..) => Technique::Piece,
            Self::Corners(_) => Technique::Corners,
            Self::OnlyPlace { .. } => Technique::OnlyPlace,
            Self::TooLong(_) => Technique::TooLong,
            Self::UsedUp(_) => Technique::UsedUp,
            Self::Total(_) => Technique::Total,
            Self::Crowding { .. } => Technique::Crowding,
            Self::NoRoom { .. } => Technique::NoRoom,
            Self::Overlap { .. } => Technique::Overlap,
            Self::Through(_) => Technique::Through,
            Self::Capacity { .. } => Technique::Capacity,
            Self::Parity { .. } => Technique::Parity,
            Self::LineFill { .. } => Technique::LineFill,
            Self::Together { .. } => Technique::Together,
            Self::Area => Technique::Area,
        }
    }
}

/// Applies rules to one state of the grid, which it leaves as it is.
pub(crate) struct Deducer<'a> {
    pub known: &'a Knowledge<'a>,
    /// The easy rules don't need this, and it costs far more than they do.
    fleet: OnceCell<FleetStatus>,
}

impl<'a> Deducer<'a> {
    pub fn new(known: &'a Knowledge<'a>) -> Self {
        Self {
            known,
            fleet: OnceCell::new(),
        }
    }

    pub fn fleet(&self) -> &FleetStatus {
        self.fleet.get_or_init(|| {
            self.known.spend(TICKS_PER_CELL * self.known.size().area());
            FleetStatus::of(self.known)
        })
    }

    pub fn deduce(&self, rule: Rule) -> Outcome {
        self.known.spend(TICKS_PER_LINE * self.known.lines.len());
        match rule {
            // A shortened chain may have lost the step that made this cell a ship.
            Rule::Piece(cell, _)
            | Rule::Corners(cell)
            | Rule::TooLong(cell)
            | Rule::UsedUp(cell)
            | Rule::Through(cell)
                if !self.known.is_ship(cell) =>
            {
                NOTHING
            }
            Rule::Count { line } => self.count(line),
            Rule::Piece(cell, part) => self.piece(cell, part),
            Rule::Corners(cell) => self.corners(cell),
            Rule::OnlyPlace { length } => self.only_place(length),
            Rule::TooLong(cell) => self.too_long(cell),
            Rule::UsedUp(cell) => self.used_up(cell),
            Rule::Total(axis) => self.total(axis),
            Rule::Crowding { line } => self.crowding(line),
            Rule::NoRoom { row, among } => self.no_room(row, among),
            Rule::Overlap { length } => self.overlap(length),
            Rule::Through(cell) => self.through(cell),
            Rule::Capacity { line } => capacity::deduce(self.known, line),
            Rule::Parity { line } => line_fill::by_parity(self.known, self.fleet(), line),
            Rule::LineFill { line } => line_fill::exactly(self.known, self.fleet(), line),
            Rule::Together { shortest } => together::deduce(self.known, self.fleet(), shortest),
            Rule::Area => area::deduce(self.known, self.fleet()),
        }
    }

    /// `rule` for just the cells where it has something to say, or one that is a contradiction.
    pub fn narrowed(&self, rule: Rule) -> Rule {
        let Rule::NoRoom { row, among } = rule else {
            return rule;
        };
        let uncovered = self.fleet().uncovered(self.known, row) & among;
        let stranded = ones(uncovered & self.known.lines[row].ship).next();
        let among = stranded.map_or(uncovered, |col| 1 << col);
        Rule::NoRoom { row, among }
    }

    /// A line's open cells are water if it needs none of them, and ship if it can spare none.
    fn count(&self, line: usize) -> Outcome {
        match self.known.lines[line].balance() {
            Some(balance) => fill(balance, self.known.open_cells_in(line)),
            None => NOTHING,
        }
    }

    /// A given part says on which sides its ship goes on. The other sides are water.
    fn piece(&self, cell: Cell, part: Part) -> Outcome {
        let sides = sides(self.known.size(), cell);
        let goes_on = match part {
            Part::Middle => self.sides_of_middle(sides),
            _ => Some(Part::SIDES.map(|side| part.inward() == Some(side))),
        };
        let Some(goes_on) = goes_on else {
            return NOTHING;
        };
        let mut claims = Vec::new();
        for (side, is_ship) in sides.into_iter().zip(goes_on) {
            match side {
                Some(cell) if self.known.is_open(cell) => claims.push(Decision { cell, is_ship }),
                _ if side.is_some_and(|it| self.known.is_ship(it)) == is_ship => {}
                _ => return Err(Contradiction),
            }
        }
        claims.sort_unstable();
        Ok(claims)
    }

    /// Whether a middle piece's ship goes on up, down, left and right. Any one of those four
    /// `sides` tells, once it is known or off the board.
    fn sides_of_middle(&self, sides: [Option<Cell>; 4]) -> Option<[bool; 4]> {
        let known = self.known;
        let is_ship = |side: Option<Cell>| side.is_some_and(|cell| known.is_ship(cell));
        let is_water = |side: Option<Cell>| {
            side.is_none_or(|cell| !known.is_open(cell) && !known.is_ship(cell))
        };
        let [up, down, left, right] = sides;
        if is_ship(up) || is_ship(down) || is_water(left) || is_water(right) {
            Some([true, true, false, false])
        } else if is_ship(left) || is_ship(right) || is_water(up) || is_water(down) {
            Some([false, false, true, true])
        } else {
            None
        }
    }

    /// The cells diagonal to those of a run are water.
    fn corners(&self, cell: Cell) -> Outcome {
        let size = self.known.size();
        let run = self.known.run_through(cell);
        let corners = run.cells().flat_map(|cell| diagonals(size, cell));
        decide(self.known, corners.map(Decision::water))
    }

    /// If a length has just as many fitting placements as ships left, they are all used.
    fn only_place(&self, length: usize) -> Outcome {
        let fitting = &self.fleet().fitting;
        let Ok(left) = usize::try_from(self.fleet().left_of(length)) else {
            return Err(Contradiction);
        };
        if left == 0 || fitting.count(length) > left {
            return NOTHING;
        }
        agreed(self.known, &fitting.of_length(self.known, length), left)
    }

    /// A cell is water if it would make a run longer than any ship that is left.
    fn too_long(&self, cell: Cell) -> Outcome {
        let run = self.known.run_through(cell);
        let longest = self.fleet().longest_left();
        if run.len() > longest && !self.fleet().finished.contains(&run) {
            return Err(Contradiction);
        }
        let is_too_long = |&next: &Cell| self.known.run_through(next).len() > longest;
        let too_long = self.ways_to_grow(run).filter(is_too_long);
        decide(self.known, too_long.map(Decision::water))
    }

    /// A run must grow if no ship of its length is left. That decides a cell if there is one way.
    fn used_up(&self, cell: Cell) -> Outcome {
        let run = self.known.run_through(cell);
        match self.ways_to_grow(run).exactly_one() {
            Ok(next) if self.fleet().left_of(run.len()) <= 0 => Ok(vec![Decision::ship(next)]),
            _ => NOTHING,
        }
    }

    /// The open cells in line with `run`, at either end. A single cell is in line both ways.
    fn ways_to_grow(&self, run: Span) -> impl Iterator<Item = Cell> + '_ {
        let size = self.known.size();
        let is_in_a_column = run.first.col == run.last.col;
        let is_in_a_row = run.first.row == run.last.row;
        let ways = [
            size.step(run.first, -1, 0).filter(|_| is_in_a_column),
            size.step(run.last, 1, 0).filter(|_| is_in_a_column),
            size.step(run.first, 0, -1).filter(|_| is_in_a_row),
            size.step(run.last, 0, 1).filter(|_| is_in_a_row),
        ];
        let on_board = ways.into_iter().flatten();
        on_board.filter(|&cell| self.known.is_open(cell))
    }

    /// The lines of `axis` that have no count are like one line, whose count is what the others
    /// leave of the fleet.
    fn total(&self, axis: Axis) -> Outcome {
        let known = self.known;
        let lines = || self.uncounted_lines(axis);
        if lines().next().is_none() {
            return NOTHING;
        }
        let (mut ship, mut open) = (0, 0);
        for line in lines() {
            ship += known.lines[line].ship.count_ones();
            open += known.lines[line].open.count_ones();
        }
        let balance = Balance::new(self.uncounted_total(axis), ship, open);
        fill(balance, lines().flat_map(|line| known.open_cells_in(line)))
    }

    pub fn uncounted_lines(&self, axis: Axis) -> impl Iterator<Item = usize> + '_ {
        let lines = self.known.lines_of(axis);
        lines.filter(|&line| self.known.lines[line].count.is_none())
    }

    /// The fleet's cells, less the counts that the lines of `axis` have.
    pub fn uncounted_total(&self, axis: Axis) -> i64 {
        let lines = &self.known.lines[self.known.lines_of(axis)];
        let counts = lines.iter().filter_map(|line| line.count);
        self.known.givens.fleet_cells() as i64 - counts.map(i64::from).sum::<i64>()
    }

    /// If a line can spare just one open cell, a cell that is diagonal to two of them is water.
    fn crowding(&self, line: usize) -> Outcome {
        let cells = &self.known.lines[line];
        let Some(Balance { spare: 1, .. }) = cells.balance() else {
            return NOTHING;
        };
        let between_open_cells = (cells.open << 1) & (cells.open >> 1);
        let in_line = |other| self.known.decisions_in(other, 0, between_open_cells);
        Ok(self.known.beside(line).flat_map(in_line).collect())
    }

    /// A cell that no ship can cover is water.
    fn no_room(&self, row: usize, among: u64) -> Outcome {
        let uncovered = self.fleet().uncovered(self.known, row) & among;
        if uncovered & self.known.lines[row].ship != 0 {
            return Err(Contradiction);
        }
        Ok(self.known.decisions_in(row, 0, uncovered).collect())
    }

    /// What the viable placements for a length agree on.
    fn overlap(&self, length: usize) -> Outcome {
        let ships = self.fleet().to_place(length);
        let placements = self.fleet().viable.of_length(self.known, length);
        agreed_apart(self.known, &placements, ships)
    }

    /// What the viable placements through a cell of an unfinished ship agree on.
    fn through(&self, cell: Cell) -> Outcome {
        if self.fleet().finished.iter().any(|ship| ship.contains(cell)) {
            return NOTHING;
        }
        let placements = self.fleet().viable.through(self.known, cell);
        agreed(self.known, &placements, 1)
    }
}

/// All the `open` cells are water if none is needed, and ship if none can be spared.
fn fill(balance: Balance, open: impl Iterator<Item = Cell>) -> Outcome {
    match (balance.need, balance.spare) {
        _ if balance.is_broken() => Err(Contradiction),
        (0, 1..) => Ok(open.map(Decision::water).collect()),
        (1.., 0) => Ok(open.map(Decision::ship).collect()),
        _ => NOTHING,
    }
}
