//! Where a ship of any shape can lie. Each way to turn it is tried at all columns of a row at once.
//!
//! ```text
//! usable  . 0 0 0     The turn `**/*.` needs its cells (0, 0), (0, 1) and (1, 0), so it starts at
//!         0 0 . 0     `top & top >> 1 & below`: only at the second column.
//! ```

use std::iter::once;

use super::kind::Kind;
use super::knowledge::{Axis, Balance, Knowledge, KnownLine, run_mask};
use super::place::Place;
use crate::board::{Cell, Placement, ones};
use crate::puzzle::Givens;

/// One way to turn or mirror one type of ship.
pub(crate) struct Turn {
    pub kind: Kind,
    /// At row 1 and column 1, so that its ring starts at 0.
    place: Place,
    /// From the line before it to the line after it.
    rows: Vec<Strip>,
    columns: Vec<Strip>,
}

/// What a ship and its ring have in one line.
#[derive(Clone, Copy, Default)]
struct Strip {
    hull: Cells,
    ring: Cells,
}

/// Some cells of a line, by their positions from the ship's first.
#[derive(Clone, Copy, Default)]
struct Cells {
    /// Whether the cell before that position is one of them.
    before: bool,
    onwards: u64,
    count: i64,
}

impl Cells {
    /// `position` is from the cell before the ship's first.
    fn insert(&mut self, position: u32) {
        match position.checked_sub(1) {
            Some(position) => self.onwards |= 1_u64.unbounded_shl(position),
            None => self.before = true,
        }
        self.count += 1;
    }

    /// Where they are if the ship's first position is `start`.
    fn at(self, start: usize) -> u64 {
        self.onwards << start | u64::from(self.before) << start >> 1
    }

    /// The starts at which one of them is among `cells`.
    fn meeting(self, cells: u64) -> u64 {
        let before = if self.before { cells << 1 } else { 0 };
        ones(self.onwards).fold(before, |all, position| all | cells >> position)
    }

    /// Whether over `most` of them are among `cells`, from `start`.
    fn exceed(self, most: i64, cells: u64, start: usize) -> bool {
        self.count > most && i64::from((self.at(start) & cells).count_ones()) > most.max(0)
    }
}

/// What a placement does to the counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Harmless,
    /// Its ring leaves some line short of room.
    Starves,
    Overfills,
}

impl Turn {
    /// Those that the board has room for, largest ships first.
    pub fn all(givens: &Givens) -> Vec<Self> {
        let size = givens.size();
        let mut turns = Vec::new();
        for kind in Kind::all(givens) {
            let shape = kind.shape(givens);
            let corner = Cell::new(1, 1);
            let cells = |turn| Vec::from_iter(shape.cells(Placement { corner, turn }));
            let places = (0..shape.turns()).filter_map(|turn| Place::of(&cells(turn)));
            let fits = |it: &Place| it.height() <= size.height() && it.width() <= size.width();
            turns.extend(places.filter(fits).map(|place| Self::new(kind, place)));
        }
        turns
    }

    fn new(kind: Kind, place: Place) -> Self {
        let mut rows = vec![Strip::default(); place.height() + 2];
        let mut columns = vec![Strip::default(); place.width() + 2];
        for cell in place.with_ring() {
            let in_row = (&mut rows[usize::from(cell.row)], cell.col);
            let in_column = (&mut columns[usize::from(cell.col)], cell.row);
            for (strip, position) in [in_row, in_column] {
                match place.contains(cell) {
                    true => strip.hull.insert(position.into()),
                    false => strip.ring.insert(position.into()),
                }
            }
        }
        Self {
            kind,
            place,
            rows,
            columns,
        }
    }

    /// Hands `visit` each placement that lies `within` some cells, and whose ring is `clear_of`
    /// others. Both have a word for each row.
    pub(super) fn for_each_place(
        &self,
        width: usize,
        within: &[u64],
        clear_of: &[u64],
        mut visit: impl FnMut(Place),
    ) {
        for (top, rows) in within.windows(self.place.height()).enumerate() {
            let mut starts = run_mask(0, width + 1 - self.place.width());
            for (strip, row) in self.rows[1..].iter().zip(rows) {
                starts &= !strip.hull.meeting(!row);
                if starts == 0 {
                    break;
                }
            }
            if starts == 0 {
                continue;
            }
            for (strip, row) in self.rows.iter().zip(top..) {
                if let Some(&barred) = clear_of.get(row.wrapping_sub(1)).filter(|&&it| it != 0) {
                    starts &= !strip.ring.meeting(barred);
                }
            }
            for left in ones(starts) {
                visit(self.place.moved_to(Cell::new(top as u8, left as u8)));
            }
        }
    }

    /// Adds this turn at `place` to a word for each row.
    pub(super) fn cover(&self, place: Place, rows: &mut [u64]) {
        let rows = &mut rows[usize::from(place.first.row)..][..place.height()];
        for (row, strip) in rows.iter_mut().zip(&self.rows[1..]) {
            *row |= strip.hull.at(place.first.col.into());
        }
    }

    /// For this turn at `place`.
    pub(super) fn effect(&self, [rows, columns]: &[Vec<Room>; 2], place: Place) -> Effect {
        let (top, left) = (usize::from(place.first.row), usize::from(place.first.col));
        let mut worst = Effect::Harmless;
        for (strips, lines, start) in [
            (&self.rows, &rows[top..], left),
            (&self.columns, &columns[left..], top),
        ] {
            for (strip, Room { open, balance }) in strips.iter().zip(lines) {
                if strip.hull.exceed(balance.need, *open, start) {
                    return Effect::Overfills;
                } else if strip.ring.exceed(balance.spare, *open, start) {
                    worst = Effect::Starves;
                }
            }
        }
        worst
    }
}

/// The open cells of a line, and how they must divide.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    open: u64,
    balance: Balance,
}

impl Room {
    /// For the rows and for the columns, each from the line before the first. A line that has no
    /// count has no cells to run out of.
    pub fn by_axis(known: &Knowledge) -> [Vec<Self>; 2] {
        let of_line = |line: &KnownLine| {
            let open = line.open;
            (line.balance()).map_or(Self::default(), |balance| Self { open, balance })
        };
        [Axis::Rows, Axis::Columns].map(|axis| {
            let lines = known.lines[known.lines_of(axis)].iter().map(of_line);
            once(Self::default()).chain(lines).collect()
        })
    }
}
