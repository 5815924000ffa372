//! Where a ship lies, or may lie.

use std::fmt;

use itertools::Itertools;

use crate::board::Cell;
use crate::puzzle::bent::MAX_EXPLAINED_AREA;

/// A ship's placement, or some ship cells that join: a rectangle, less the holes that a bent ship
/// leaves in it. It displays by its corners as `r3c5-r3c7`, or as `r3c5` if it is one cell, with
/// rows and columns counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// The rectangle's top left cell.
    pub first: Cell,
    pub last: Cell,
    /// A bit for each cell of the rectangle, in reading order.
    holes: u128,
}

impl Place {
    /// The cells of one line.
    pub fn run(first: Cell, last: Cell) -> Self {
        Self {
            first,
            last,
            holes: 0,
        }
    }

    pub fn single(cell: Cell) -> Self {
        Self::run(cell, cell)
    }

    /// `None` if there are no `cells`, or their rectangle is too large.
    pub fn of(cells: &[Cell]) -> Option<Self> {
        let (top, bottom) = cells.iter().map(|it| it.row).minmax().into_option()?;
        let (left, right) = cells.iter().map(|it| it.col).minmax().into_option()?;
        let whole = Self::run(Cell::new(top, left), Cell::new(bottom, right));
        let holes = whole.cells().positions(|cell| !cells.contains(&cell));
        (whole.len() <= MAX_EXPLAINED_AREA).then(|| Self {
            holes: holes.fold(0, |all, hole| all | 1 << hole),
            ..whole
        })
    }

    pub fn moved_to(self, first: Cell) -> Self {
        let last = Cell::new(
            first.row + self.height() as u8 - 1,
            first.col + self.width() as u8 - 1,
        );
        Self {
            first,
            last,
            ..self
        }
    }

    pub fn height(self) -> usize {
        usize::from(self.last.row - self.first.row) + 1
    }

    pub fn width(self) -> usize {
        usize::from(self.last.col - self.first.col) + 1
    }

    /// How many cells it has.
    pub fn len(self) -> usize {
        let holes = if self.holes == 0 {
            0
        } else {
            self.holes.count_ones()
        };
        self.height() * self.width() - holes as usize
    }

    pub fn is_straight(self) -> bool {
        self.is_in_line_with(self)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        rectangle(self.first, self.last).filter(move |&cell| !self.has_hole_at(cell))
    }

    /// Its cells and those that touch it, some of which may be off the board.
    pub fn with_ring(self) -> impl Iterator<Item = Cell> {
        let Self { first, last, holes } = self;
        let top_left = Cell::new(first.row.saturating_sub(1), first.col.saturating_sub(1));
        let bottom_right = Cell::new(last.row + 1, last.col + 1);
        rectangle(top_left, bottom_right).filter(move |&cell| holes == 0 || self.distance(cell) < 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row <= cell.row)
            & (cell.row <= self.last.row)
            & (self.first.col <= cell.col)
            & (cell.col <= self.last.col)
            && !self.has_hole_at(cell)
    }

    /// For a `cell` of its rectangle.
    fn has_hole_at(self, cell: Cell) -> bool {
        let index = || {
            usize::from(cell.row - self.first.row) * self.width()
                + usize::from(cell.col - self.first.col)
        };
        self.holes != 0 && self.holes >> index() & 1 == 1
    }

    /// 0 on it, 1 touching it, and more further off.
    pub fn distance(self, cell: Cell) -> u8 {
        let gap = |at: u8, low: u8, high: u8| low.saturating_sub(at).max(at.saturating_sub(high));
        let rows = gap(cell.row, self.first.row, self.last.row);
        let columns = gap(cell.col, self.first.col, self.last.col);
        match rows.max(columns) {
            distance if self.holes == 0 || distance > 1 => distance,
            _ if self.contains(cell) => 0,
            _ if Self::single(cell).with_ring().any(|it| self.contains(it)) => 1,
            _ => 2,
        }
    }

    /// Whether two ships there would overlap or touch.
    pub fn clashes_with(self, other: Self) -> bool {
        let reaches =
            |a: Self, b: Self| a.last.row + 1 >= b.first.row && a.last.col + 1 >= b.first.col;
        reaches(self, other)
            && reaches(other, self)
            && (self.holes | other.holes == 0 || other.cells().any(|it| self.distance(it) < 2))
    }

    /// Whether both lie within one row, or within one column.
    pub fn is_in_line_with(self, other: Self) -> bool {
        let ends = [self.last, other.first, other.last];
        ends.iter().all(|end| end.row == self.first.row)
            || ends.iter().all(|end| end.col == self.first.col)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.first.row + 1, self.first.col + 1)?;
        if self.last != self.first {
            write!(f, "-{}", Self::single(self.last))?;
        }
        Ok(())
    }
}

fn rectangle(top_left: Cell, bottom_right: Cell) -> impl Iterator<Item = Cell> + Clone {
    (top_left.row..=bottom_right.row)
        .flat_map(move |row| (top_left.col..=bottom_right.col).map(move |col| Cell::new(row, col)))
}
