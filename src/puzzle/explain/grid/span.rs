//! A straight run of cells.

use std::fmt;

use crate::board::Cell;

/// The cells of one line from `first` to `last`: a ship's placement, or a run of ship cells. It
/// displays as `r3c5-r3c7`, or as `r3c5` if it is one cell, with rows and columns counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    /// The top or left end.
    pub first: Cell,
    pub last: Cell,
}

impl Span {
    pub fn single(cell: Cell) -> Self {
        Self {
            first: cell,
            last: cell,
        }
    }

    pub fn len(self) -> usize {
        self.first.steps_to(self.last) + 1
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        rectangle(self.first, self.last)
    }

    /// Its cells and those that touch it, some of which may be off the board.
    pub fn with_ring(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        let top_left = Cell::new(first.row.saturating_sub(1), first.col.saturating_sub(1));
        let bottom_right = Cell::new(last.row + 1, last.col + 1);
        rectangle(top_left, bottom_right)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row <= cell.row)
            & (cell.row <= self.last.row)
            & (self.first.col <= cell.col)
            & (cell.col <= self.last.col)
    }

    /// In king's moves: 0 on it, 1 touching it, and more further off.
    pub fn distance(self, cell: Cell) -> u8 {
        let gap = |at: u8, low: u8, high: u8| low.saturating_sub(at).max(at.saturating_sub(high));
        let rows = gap(cell.row, self.first.row, self.last.row);
        let columns = gap(cell.col, self.first.col, self.last.col);
        rows.max(columns)
    }

    /// Whether two ships there would overlap or touch.
    pub fn clashes_with(self, other: Self) -> bool {
        let reaches =
            |a: Self, b: Self| a.last.row + 1 >= b.first.row && a.last.col + 1 >= b.first.col;
        reaches(self, other) && reaches(other, self)
    }

    /// Whether both lie within one row, or within one column.
    pub fn is_in_line_with(self, other: Self) -> bool {
        let ends = [self.last, other.first, other.last];
        ends.iter().all(|end| end.row == self.first.row)
            || ends.iter().all(|end| end.col == self.first.col)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.first.row + 1, self.first.col + 1)?;
        if self.len() > 1 {
            write!(f, "-{}", Self::single(self.last))?;
        }
        Ok(())
    }
}

fn rectangle(top_left: Cell, bottom_right: Cell) -> impl Iterator<Item = Cell> + Clone {
    (top_left.row..=bottom_right.row)
        .flat_map(move |row| (top_left.col..=bottom_right.col).map(move |col| Cell::new(row, col)))
}
