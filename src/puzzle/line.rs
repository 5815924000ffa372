//! The rows and columns of a board, and how messages name them.

use std::fmt;

use crate::board::{Cell, Size};
use crate::model::Region;

/// A row or a column. It displays counted from 1, as people count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(tag = "line", content = "index", rename_all = "lowercase")]
pub enum BoardLine {
    /// From 0 at the top.
    Row(u8),
    /// From 0 at the left.
    Column(u8),
}

impl BoardLine {
    pub(super) fn region(self) -> Region {
        match self {
            Self::Row(row) => Region::Row(row),
            Self::Column(col) => Region::Column(col),
        }
    }

    /// How many cells it has on a board of `size`.
    pub(super) fn len(self, size: Size) -> usize {
        match self {
            Self::Row(_) => size.width(),
            Self::Column(_) => size.height(),
        }
    }

    /// Its cell `position` cells from the left or the top.
    pub(super) fn cell(self, position: usize) -> Cell {
        match self {
            Self::Row(row) => Cell::new(row, position as u8),
            Self::Column(col) => Cell::new(position as u8, col),
        }
    }

    pub(super) fn cells(self, size: Size) -> impl Iterator<Item = Cell> + Clone {
        (0..self.len(size)).map(move |position| self.cell(position))
    }
}

impl fmt::Display for BoardLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(col) => write!(f, "column {}", col + 1),
        }
    }
}

/// Such as "row 1, column 3".
pub(super) fn in_words(cell: Cell) -> String {
    let row = BoardLine::Row(cell.row);
    let column = BoardLine::Column(cell.col);
    format!("{row}, {column}")
}

/// The cells that meet `cell` only at a corner. If it is a ship cell, they are all water.
pub(super) fn diagonals(size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
    size.around(cell)
        .filter(move |&other| cell.steps_to(other) == 2)
}
