//! Coordinates that treat rows and columns alike.
//!
//! Along an [`Axis`] the board is a stack of lines, and a cell is a line and an offset in it. The
//! cell in row 1 and column 4 is offset 4 of line 1 along the rows, and offset 1 of line 4 along
//! the columns.

use std::ops::{Index, IndexMut};

use crate::board::{Cell, Placement};

/// Whether the lines are rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }
}

/// A value for each axis.
#[derive(Clone, Copy)]
pub(super) struct PerAxis<T>([T; 2]);

impl<T> PerAxis<T> {
    #[inline(always)]
    pub fn new(rows: T, columns: T) -> Self {
        Self([rows, columns])
    }
}

impl<T: Copy> PerAxis<T> {
    #[inline(always)]
    pub fn both(value: T) -> Self {
        Self([value; 2])
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, axis: Axis) -> &T {
        &self.0[axis as usize]
    }
}

impl<T> IndexMut<Axis> for PerAxis<T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self.0[axis as usize]
    }
}

/// A cell, as seen along some axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineCell {
    pub line: usize,
    pub offset: usize,
}

impl LineCell {
    #[inline(always)]
    pub fn along(axis: Axis, cell: Cell) -> Self {
        let (line, offset) = match axis {
            Axis::Rows => (cell.row, cell.col),
            Axis::Columns => (cell.col, cell.row),
        };
        Self {
            line: line.into(),
            offset: offset.into(),
        }
    }
}

/// The placement of a straight ship: `length` cells of one line, from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinePlacement {
    pub axis: Axis,
    pub start: LineCell,
    pub length: usize,
}

impl LinePlacement {
    /// The same placement in rows and columns.
    pub fn on_board(self) -> Placement {
        let line = self.start.line as u8;
        let offset = self.start.offset as u8;
        match self.axis {
            Axis::Rows => Placement {
                corner: Cell::new(line, offset),
                turn: 0,
            },
            Axis::Columns => Placement {
                corner: Cell::new(offset, line),
                turn: 1,
            },
        }
    }
}
