//! Battleship Solitaire: puzzles, their files, and what to tell a person about them.

mod diagnose;
mod explain;
mod formats;
mod generate;
mod judge;
mod mark;
mod picture;
mod progress;

pub use diagnose::Impossible;
pub use explain::{Ambiguity, Conflict, Solution, Uniqueness};
pub use explain::{Clue, Deduction, ExplainError, Explanation, Grade};
pub use formats::native::GridReader;
pub use formats::{Format, Reader, WriteError};
pub use generate::{GenerateError, Generator};
pub use judge::Verdict;
pub use mark::{Alphabet, Mark};
pub use picture::{Figure, sheet};
pub use progress::{LineState, Progress};

use crate::board::{Cell, Grid, Part, Shape, Size, SizeError};
use crate::model::{Layout, Problem, Region, ShipType, Spacing};

/// A solitaire puzzle: a count for each line, a fleet of straight ships, and some given cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    name: Option<String>,
    rows: Vec<Option<u32>>,
    columns: Vec<Option<u32>>,
    /// Never ends in zero.
    fleet: Vec<u32>,
    hints: Grid<Mark>,
    alphabet: Alphabet,
}

impl Puzzle {
    /// A puzzle with no cell given. `None` is a count that isn't given, and `fleet` is the number
    /// of ships of each length from 1.
    pub fn new(
        rows: Vec<Option<u32>>,
        columns: Vec<Option<u32>>,
        fleet: Vec<u32>,
    ) -> Result<Self, SizeError> {
        let blank = Self::blank(Size::new(rows.len(), columns.len())?, fleet);
        Ok(Self {
            rows,
            columns,
            ..blank
        })
    }

    /// A board and a fleet, with no count and no cell given.
    fn blank(size: Size, mut fleet: Vec<u32>) -> Self {
        fleet.truncate(
            fleet
                .iter()
                .rposition(|&count| count > 0)
                .map_or(0, |last| last + 1),
        );
        let (rows, columns) = (vec![None; size.height()], vec![None; size.width()]);
        Self {
            name: None,
            rows,
            columns,
            fleet,
            hints: Grid::filled(size, Mark::Unknown),
            alphabet: Alphabet::Symbols,
        }
    }

    /// The same puzzle with each cell given as `hint` says.
    pub fn with_hints(self, hint: impl FnMut(Cell) -> Mark) -> Self {
        Self {
            hints: Grid::from_fn(self.size(), hint),
            ..self
        }
    }

    /// The same puzzle with a person's `marks` as further hints, wherever they say more.
    pub fn with_marks(&self, marks: &Grid<Mark>) -> Self {
        let marks = self.fitted(marks);
        let is_vaguer = |cell| {
            marks[cell] == Mark::Unknown || matches!(self.hints[cell], Mark::Part(_) | Mark::Water)
        };
        self.clone().with_hints(|cell| {
            if is_vaguer(cell) {
                self.hints[cell]
            } else {
                marks[cell]
            }
        })
    }

    /// The same puzzle under this name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// `marks` at this puzzle's size: cut off, or filled up with [`Mark::Unknown`].
    fn fitted(&self, marks: &Grid<Mark>) -> Grid<Mark> {
        Grid::from_fn(self.size(), |cell| {
            marks.get(cell).copied().unwrap_or(Mark::Unknown)
        })
    }

    /// The name that its file gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.hints.size()
    }

    /// The row counts, from the top.
    pub fn rows(&self) -> &[Option<u32>] {
        &self.rows
    }

    /// The column counts, from the left.
    pub fn columns(&self) -> &[Option<u32>] {
        &self.columns
    }

    /// The number of ships of each length, from 1 to the longest.
    pub fn fleet(&self) -> &[u32] {
        &self.fleet
    }

    /// The given cells.
    pub fn hints(&self) -> &Grid<Mark> {
        &self.hints
    }

    /// The letters that its file used.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The puzzle as a fleet problem. A ship's type is its length less one.
    pub fn problem(&self) -> Problem {
        // A ship that fits no board stands for all that are longer still.
        let (possible, overlong) = self.fleet.split_at(self.fleet.len().min(Size::MAX));
        let counts = possible.iter().chain(overlong.last());
        let fleet = counts
            .zip(1..)
            .map(|(&count, length)| ShipType::new(Shape::line(length), count as usize));
        let counts = self
            .lines()
            .filter_map(|(line, count)| Some((line.region(), count? as usize)));
        let facts = self
            .hints
            .iter()
            .filter_map(|(cell, mark)| Some((cell, mark.fact()?)));
        Problem::new(self.size(), fleet.collect(), Spacing::Apart).with_clues(facts, counts)
    }

    /// The grid that a solution of [`Puzzle::problem`] draws.
    pub fn draw(&self, layout: &Layout) -> Grid<Mark> {
        let mut grid = Grid::filled(self.size(), Mark::Water);
        for ship in layout.ships() {
            let Cell { row, col } = ship.placement.corner;
            let is_across = ship.placement.turn == 0;
            let (first, last) = if is_across {
                (Part::Left, Part::Right)
            } else {
                (Part::Top, Part::Bottom)
            };
            let cells = (0..=ship.kind.min(Size::MAX) as u8).map(|along| {
                if is_across {
                    Cell::new(row, col.saturating_add(along))
                } else {
                    Cell::new(row.saturating_add(along), col)
                }
            });
            for (along, cell) in cells
                .take_while(|&cell| self.size().contains(cell))
                .enumerate()
            {
                grid[cell] = Mark::Part(match (along == 0, along == ship.kind) {
                    (true, true) => Part::Single,
                    (true, false) => first,
                    (false, true) => last,
                    (false, false) => Part::Middle,
                });
            }
        }
        grid
    }

    /// The rows and then the columns, each with its count.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Line, Option<u32>)> + '_ {
        let rows = (0..).map(Line::Row).zip(self.rows.iter().copied());
        rows.chain((0..).map(Line::Column).zip(self.columns.iter().copied()))
    }
}

/// A row or a column. It displays counted from 1, as people count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Row(u8),
    Column(u8),
}

impl Line {
    fn region(self) -> Region {
        match self {
            Self::Row(row) => Region::Row(row),
            Self::Column(col) => Region::Column(col),
        }
    }

    pub fn cells(self, size: Size) -> impl Iterator<Item = Cell> + Clone {
        let length = if matches!(self, Self::Row(_)) {
            size.width()
        } else {
            size.height()
        };
        (0..length as u8).map(move |along| match self {
            Self::Row(row) => Cell::new(row, along),
            Self::Column(col) => Cell::new(along, col),
        })
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(col) => write!(f, "column {}", col + 1),
        }
    }
}

/// A cell as people count it.
fn place(cell: Cell) -> String {
    format!("{}, {}", Line::Row(cell.row), Line::Column(cell.col))
}
