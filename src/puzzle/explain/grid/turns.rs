//! Where a ship of any shape can lie. Each way to turn it is tried at all columns of a row at once.
//!
//! ```text
//! usable  . 0 0 0     The turn `**/*.` needs its cells (0, 0), (0, 1) and (1, 0), so it starts at
//!         0 0 . 0     `top & top >> 1 & below`: only at the second column.
//! ```

use super::kind::Kind;
use super::knowledge::{Axis, Balance, Knowledge, run_mask};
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

/// What a ship and its ring have in one line. Bit 0 is the position before the ship's first.
#[derive(Clone, Copy, Default)]
struct Strip {
    hull: u128,
    ring: u128,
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
            let (row, col) = (usize::from(cell.row), usize::from(cell.col));
            for (strip, position) in [(&mut rows[row], col), (&mut columns[col], row)] {
                match place.contains(cell) {
                    true => strip.hull |= 1 << position,
                    false => strip.ring |= 1 << position,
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
                ones((strip.hull >> 1) as u64).for_each(|col| starts &= row >> col);
            }
            for (strip, row) in self.rows.iter().zip(top..) {
                let Some(&barred) = clear_of.get(row.wrapping_sub(1)).filter(|_| starts != 0)
                else {
                    continue;
                };
                starts &= !((barred << 1) * (strip.ring & 1) as u64);
                ones((strip.ring >> 1) as u64).for_each(|col| starts &= !(barred >> col));
            }
            for left in ones(starts) {
                visit(self.place.moved_to(Cell::new(top as u8, left as u8)));
            }
        }
    }

    /// For this turn at `place`. There is a balance for each line.
    pub(super) fn effect(
        &self,
        known: &Knowledge,
        balances: &[Option<Balance>],
        place: Place,
    ) -> Effect {
        let (top, left) = (usize::from(place.first.row), usize::from(place.first.col));
        let mut worst = Effect::Harmless;
        for (axis, strips, first, offset) in [
            (Axis::Rows, &self.rows, top, left),
            (Axis::Columns, &self.columns, left, top),
        ] {
            let lines = known.lines_of(axis);
            for (strip, after) in strips.iter().zip(lines.start + first..) {
                let line = after.wrapping_sub(1);
                let Some(balance) = lines.contains(&line).then(|| balances[line]).flatten() else {
                    continue;
                };
                let open = |cells: u128| {
                    i64::from(((cells << offset >> 1) as u64 & known.lines[line].open).count_ones())
                };
                if open(strip.hull) > balance.need.max(0) {
                    return Effect::Overfills;
                } else if open(strip.ring) > balance.spare.max(0) {
                    worst = Effect::Starves;
                }
            }
        }
        worst
    }
}
