//! The rows and columns of a board, how messages name them, and which cells are neighbours.

use std::collections::BTreeSet;
use std::fmt;

use super::mark::Mark;
use crate::board::{Cell, Grid, Part, Size};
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

    /// Its place among the rows and then the columns of a board of `size`.
    pub(super) fn index(self, size: Size) -> usize {
        match self {
            Self::Row(row) => usize::from(row),
            Self::Column(col) => size.height() + usize::from(col),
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

/// The two cells that are beside both of two diagonal ones.
pub(super) fn between(one: Cell, other: Cell) -> [Cell; 2] {
    [Cell::new(one.row, other.col), Cell::new(other.row, one.col)]
}

/// The cells that meet `cell` only at a corner.
pub(super) fn diagonals(size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
    size.around(cell)
        .filter(move |&other| cell.steps_to(other) == 2)
}

/// The cells above, below, left and right of `cell`. `None` is off the board.
pub(super) fn sides(size: Size, cell: Cell) -> [Option<Cell>; 4] {
    Part::SIDES.map(|(down, right)| size.step(cell, down, right))
}

/// The connected groups of `cells`, each with its least cell first. `joined` gives the neighbour
/// that a cell goes on to by one of [`Part::SIDES`].
pub(super) fn components<T: Copy + Ord>(
    mut cells: BTreeSet<T>,
    joined: impl Fn(T, (i8, i8)) -> Option<T>,
) -> Vec<Vec<T>> {
    let mut components = Vec::new();
    while let Some(first) = cells.pop_first() {
        let mut component = vec![first];
        let mut visited = 0;
        while let Some(&cell) = component.get(visited) {
            let neighbours = Part::SIDES.iter().filter_map(|&side| joined(cell, side));
            component.extend(neighbours.filter(|next| cells.remove(next)));
            visited += 1;
        }
        components.push(component);
    }
    components
}

/// The groups of ship cells that join edge to edge.
pub(super) fn hulls(grid: &Grid<Mark>) -> Vec<Vec<Cell>> {
    let ship_cells = grid.size().cells().filter(|&cell| grid[cell].is_ship());
    components(ship_cells.collect(), |cell, (down, right)| {
        grid.size().step(cell, down, right)
    })
}

/// Which of [`Part::SIDES`] have a ship cell.
pub(super) fn ship_sides(grid: &Grid<Mark>, cell: Cell) -> [bool; 4] {
    sides(grid.size(), cell).map(|side| side.is_some_and(|it| grid[it].is_ship()))
}
