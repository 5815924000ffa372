//! The techniques short of supposing. Each is sound in any state, whatever has been applied before,
//! which is what lets a chain be shortened by leaving steps out.
//!
//! `docs/techniques.md` has an example of each, and `fleet_status` says when a placement fits and
//! when it is viable.

use std::cell::OnceCell;

use itertools::Itertools;

use super::agreement::{agreed, agreed_apart};
use super::{area, capacity, line_fill, together};
use crate::board::{Cell, ones};
use crate::puzzle::Technique;
use crate::puzzle::bent::Piece;
use crate::puzzle::explain::grid::{
    Axis, Balance, Contradiction, Decision, FleetStatus, Kind, Knowledge, NOTHING, Outcome, Place,
    decide,
};
use crate::puzzle::line::{between, diagonals, sides};

/// The work of one rule, and of finding where the fleet can lie.
const TICKS_PER_LINE: usize = 10;
const TICKS_PER_CELL: usize = 30;
const TICKS_PER_TURN: usize = 2;

/// A technique, and where it is applied. A bare `Cell` is a ship cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Count {
        line: usize,
    },
    Piece(Cell, Piece),
    Corners(Cell),
    OnlyPlace(Kind),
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
    Overlap(Kind),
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
    /// For the ships of the `smallest` type and all larger ones.
    Together {
        smallest: Kind,
        /// Whether it goes only by how many ships an area can hold.
        by_areas: bool,
    },
    Area,
}

impl Rule {
    /// Whether it is about a list of placements, from which counts may have struck some.
    pub fn lists_placements(self) -> bool {
        use Rule::{NoRoom, OnlyPlace, Overlap, Through, Together};
        matches!(
            self,
            OnlyPlace(_) | NoRoom { .. } | Overlap(_) | Through(_) | Together { .. }
        )
    }

    /// Whether it asks what ships of any type can do at some cells.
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
            Self::OnlyPlace(_) => Technique::OnlyPlace,
            Self::TooLong(_) => Technique::TooLong,
            Self::UsedUp(_) => Technique::UsedUp,
            Self::Total(_) => Technique::Total,
            Self::Crowding { .. } => Technique::Crowding,
            Self::NoRoom { .. } => Technique::NoRoom,
            Self::Overlap(_) => Technique::Overlap,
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
            let ticks_per_cell = TICKS_PER_CELL + TICKS_PER_TURN * self.known.turns.len();
            self.known.spend(ticks_per_cell * self.known.size().area());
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
            Rule::Piece(cell, piece) => self.piece(cell, piece),
            Rule::Corners(cell) => self.corners(cell),
            Rule::OnlyPlace(kind) => self.only_place(kind),
            Rule::TooLong(cell) => self.too_long(cell),
            Rule::UsedUp(cell) => self.used_up(cell),
            Rule::Total(axis) => self.total(axis),
            Rule::Crowding { line } => self.crowding(line),
            Rule::NoRoom { row, among } => self.no_room(row, among),
            Rule::Overlap(kind) => self.overlap(kind),
            Rule::Through(cell) => self.through(cell),
            Rule::Capacity { line } => capacity::deduce(self.known, line),
            Rule::Parity { line } => line_fill::by_parity(self.known, self.fleet(), line),
            Rule::LineFill { line } => line_fill::exactly(self.known, self.fleet(), line),
            Rule::Together { smallest, by_areas } => {
                together::deduce(self.known, self.fleet(), smallest, by_areas)
            }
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

    /// A given piece says on which sides its ship goes on. The other sides are water.
    fn piece(&self, cell: Cell, piece: Piece) -> Outcome {
        let sides = sides(self.known.size(), cell);
        let goes_on = piece.joints().map(|it| it.map(Some));
        let goes_on = goes_on.unwrap_or_else(|| self.sides_of_middle(sides));
        let mut claims = Vec::new();
        for (side, is_ship) in sides.into_iter().zip(goes_on) {
            match (side, is_ship) {
                (_, None) => {}
                (Some(cell), Some(is_ship)) if self.known.is_open(cell) => {
                    claims.push(Decision { cell, is_ship })
                }
                (_, Some(is_ship)) if self.known.is_water(side) != is_ship => {}
                _ => return Err(Contradiction),
            }
        }
        claims.sort_unstable();
        Ok(claims)
    }

    /// Whether a middle piece's ship goes on up, down, left and right, as far as those four `sides`
    /// tell. It goes on to two opposite ones, and if it is straight, to no other.
    fn sides_of_middle(&self, sides: [Option<Cell>; 4]) -> [Option<bool>; 4] {
        let known = self.known;
        let rules_across_out = |[along, across]: [&[Option<Cell>]; 2]| {
            across.iter().any(|&side| known.is_water(side))
                || known.is_straight() && along.iter().flatten().any(|&it| known.is_ship(it))
        };
        let (upright, level) = sides.split_at(2);
        let (on, off) = (Some(true), known.is_straight().then_some(false));
        if rules_across_out([upright, level]) {
            [on, on, off, off]
        } else if rules_across_out([level, upright]) {
            [off, off, on, on]
        } else {
            [None; 4]
        }
    }

    /// Two ship cells meet at a corner only where one ship bends, by way of a cell between them.
    fn corners(&self, cell: Cell) -> Outcome {
        let known = self.known;
        let bent = &known.givens.bent;
        let mut claims = Vec::new();
        for cell in known.hull_through(cell).cells() {
            for corner in diagonals(known.size(), cell) {
                let ways = between(cell, corner).into_iter();
                let ways = ways.filter(|&it| !known.is_water(Some(it)));
                if bent.is_empty() || bent.is_corner_water(ways.clone().next().is_none()) {
                    claims.push(Decision::water(corner));
                } else if known.is_ship(corner) && !bent.touches_itself {
                    claims.extend(ways.exactly_one().ok().map(Decision::ship));
                }
            }
        }
        decide(known, claims)
    }

    /// If a type has just as many fitting placements as ships left, they are all used.
    fn only_place(&self, kind: Kind) -> Outcome {
        let fitting = &self.fleet().fitting;
        let Ok(left) = usize::try_from(self.fleet().left_of(kind)) else {
            return Err(Contradiction);
        };
        if left == 0 || fitting.count(kind) > left {
            return NOTHING;
        }
        agreed(self.known, &fitting.of(self.known, kind), left)
    }

    /// A cell is water if it would make a hull larger than any ship that is left.
    fn too_long(&self, cell: Cell) -> Outcome {
        let hull = self.known.hull_through(cell);
        let largest = self.fleet().largest_left();
        if hull.len() > largest && !self.fleet().finished.contains(&hull) {
            return Err(Contradiction);
        }
        let is_too_long = |&next: &Cell| self.known.hull_through(next).len() > largest;
        let too_long = self.ways_to_grow(hull).filter(is_too_long);
        decide(self.known, too_long.map(Decision::water))
    }

    /// A hull must grow if no ship of its shape is left. That decides a cell if there is one way.
    fn used_up(&self, cell: Cell) -> Outcome {
        let hull = self.known.hull_through(cell);
        let is_left =
            || Kind::at(hull, self.known.givens).is_some_and(|it| self.fleet().left_of(it) > 0);
        match self.ways_to_grow(hull).exactly_one() {
            Ok(next) if !is_left() => decide(self.known, [Decision::ship(next)]),
            _ => NOTHING,
        }
    }

    /// The cells beside `hull` that may be of its ship. Straight ships grow only in line.
    fn ways_to_grow(&self, hull: Place) -> impl Iterator<Item = Cell> + '_ {
        let known = self.known;
        let is_beside = move |cell: Cell| match known.is_straight() {
            true => hull.is_in_line_with(Place::single(cell)),
            false => hull.cells().any(|it| it.steps_to(cell) == 1),
        };
        hull.with_ring().filter(move |&cell| {
            known.size().contains(cell)
                && !known.is_water(Some(cell))
                && !hull.contains(cell)
                && is_beside(cell)
        })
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

    /// What the viable placements for a type agree on.
    fn overlap(&self, kind: Kind) -> Outcome {
        let ships = self.fleet().to_place(kind);
        let placements = self.fleet().viable.of(self.known, kind);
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
