//! A square of the board, and the board's size.

use std::fmt;
use std::str::FromStr;

use crate::text::ParseValueError;
use crate::text::serde_as_text;

/// A square of a board, counted from 0 at the top left. Cells order as they are read.
/// Serde writes one as `[row, col]`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Cell {
    /// The row, from the top.
    pub row: u8,
    /// The column, from the left.
    pub col: u8,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The cell `down` rows and `right` columns away, unless that leaves every board.
    pub(crate) fn offset(self, down: i8, right: i8) -> Option<Self> {
        Some(Self::new(
            self.row.checked_add_signed(down)?,
            self.col.checked_add_signed(right)?,
        ))
    }

    /// Whether the two cells are the same or meet at an edge or a corner.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.row.abs_diff(other.row) <= 1 && self.col.abs_diff(other.col) <= 1
    }

    /// Rows plus columns between the two cells.
    pub(crate) fn steps_to(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.col.abs_diff(other.col))
    }
}

impl From<[u8; 2]> for Cell {
    fn from([row, col]: [u8; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

/// A board's height and width, each from 1 to [`Size::MAX`]. It displays as `8x12`, and also
/// parses from the one side of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    height: u8,
    width: u8,
}

/// A height or width outside 1 to [`Size::MAX`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a board of {height}x{width} is not supported: height and width must be from 1 to {}",
    Size::MAX
)]
pub struct SizeError {
    height: usize,
    width: usize,
}

impl Size {
    /// The greatest height or width.
    pub const MAX: usize = 64;

    /// A board of `height` rows and `width` columns.
    pub fn new(height: usize, width: usize) -> Result<Self, SizeError> {
        if [height, width]
            .iter()
            .all(|side| (1..=Self::MAX).contains(side))
        {
            Ok(Self {
                height: height as u8,
                width: width as u8,
            })
        } else {
            Err(SizeError { height, width })
        }
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.height() * self.width()
    }

    /// Whether `cell` is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.col < self.width
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // Nested ranges would be plainer, but take twice as long beside another iterator.
        std::iter::successors(Some(Cell::new(0, 0)), move |&Cell { row, col }| {
            match col + 1 < self.width {
                true => Some(Cell::new(row, col + 1)),
                false => (row + 1 < self.height).then_some(Cell::new(row + 1, 0)),
            }
        })
    }

    pub(crate) fn is_edge(self, cell: Cell) -> bool {
        [0, self.height() - 1].contains(&cell.row.into())
            || [0, self.width() - 1].contains(&cell.col.into())
    }

    /// The position of `cell` in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width() + usize::from(cell.col)
    }

    /// The cell `down` rows and `right` columns from `cell`, if it is on the board.
    pub(crate) fn step(self, cell: Cell, down: i8, right: i8) -> Option<Cell> {
        cell.offset(down, right).filter(|&to| self.contains(to))
    }

    /// The cells that meet `cell` at an edge or a corner.
    pub fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        const STEPS: [(i8, i8); 8] = [
            (-1, -1),
            (-1, 0),
            (-1, 1),
            (0, -1),
            (0, 1),
            (1, -1),
            (1, 0),
            (1, 1),
        ];
        STEPS
            .into_iter()
            .filter_map(move |(down, right)| self.step(cell, down, right))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

impl FromStr for Size {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |text: &str| {
            text.trim()
                .parse()
                .map_err(|_| ParseValueError("expected a size such as 10 or 8x12".to_owned()))
        };
        Self::new(side(height)?, side(width)?).map_err(|error| ParseValueError(error.to_string()))
    }
}

serde_as_text!(Size);
