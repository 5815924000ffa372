//! What a puzzle states, and how that translates to and from the solver's terms.

use super::line::BoardLine;
use super::mark::Mark;
use crate::board::{Cell, Grid, Part, Shape, Size};
use crate::model::{Layout, Problem, Ship, ShipType, Spacing};

/// All that decides a puzzle's solutions: a puzzle without its name and alphabet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Givens {
    /// A count for each row of `hints`, or `None` where it isn't given.
    pub rows: Vec<Option<u32>>,
    /// The same for each column.
    pub columns: Vec<Option<u32>>,
    /// The number of ships of each length, from 1. Never ends in zero.
    pub fleet: Vec<u32>,
    pub hints: Grid<Mark>,
}

impl Givens {
    /// A board and a fleet, with no count and no cell given.
    pub fn blank(size: Size, mut fleet: Vec<u32>) -> Self {
        while fleet.last() == Some(&0) {
            fleet.pop();
        }
        Self {
            rows: vec![None; size.height()],
            columns: vec![None; size.width()],
            fleet,
            hints: Grid::filled(size, Mark::Unknown),
        }
    }

    pub fn size(&self) -> Size {
        self.hints.size()
    }

    /// The rows and then the columns, each with its count.
    pub fn lines(&self) -> impl Iterator<Item = (BoardLine, Option<u32>)> + '_ {
        let rows = (0..).map(BoardLine::Row);
        let columns = (0..).map(BoardLine::Column);
        rows.zip(self.rows.iter().copied())
            .chain(columns.zip(self.columns.iter().copied()))
    }

    /// The lines that have a count, in the same order.
    pub fn counted_lines(&self) -> impl Iterator<Item = (BoardLine, u32)> + '_ {
        self.lines()
            .filter_map(|(line, count)| Some((line, count?)))
    }

    pub fn set_count(&mut self, line: BoardLine, count: u32) {
        match line {
            BoardLine::Row(row) => self.rows[usize::from(row)] = Some(count),
            BoardLine::Column(col) => self.columns[usize::from(col)] = Some(count),
        }
    }

    /// The cells that have a hint, in reading order.
    pub fn hinted_cells(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.hints
            .iter()
            .map(|(cell, &mark)| (cell, mark))
            .filter(|&(_, mark)| mark != Mark::Unknown)
    }

    /// How many ships of `length`, from 1, the fleet has.
    pub fn ships_of_length(&self, length: usize) -> u32 {
        self.fleet.get(length - 1).copied().unwrap_or(0)
    }

    /// `marks` at this board's size: cut off, or filled up with [`Mark::Unknown`].
    pub fn fitted(&self, marks: &Grid<Mark>) -> Grid<Mark> {
        Grid::from_fn(self.size(), |cell| {
            marks.get(cell).copied().unwrap_or(Mark::Unknown)
        })
    }

    /// The fleet problem. A ship's type is its length less one.
    pub fn problem(&self) -> Problem {
        // A ship that fits no board stands for all that are longer still.
        let (possible, overlong) = self.fleet.split_at(self.fleet.len().min(Size::MAX));
        let fleet = possible
            .iter()
            .chain(overlong.last())
            .zip(1..)
            .map(|(&count, length)| ShipType::new(Shape::line(length), count as usize));
        let counts = self
            .counted_lines()
            .map(|(line, count)| (line.region(), count as usize));
        let facts = self
            .hints
            .iter()
            .filter_map(|(cell, mark)| Some((cell, mark.fact()?)));
        Problem::new(self.size(), fleet.collect(), Spacing::Apart).with_clues(facts, counts)
    }

    /// The grid that a layout of [`Givens::problem`] draws.
    pub fn draw(&self, layout: &Layout) -> Grid<Mark> {
        let mut grid = Grid::filled(self.size(), Mark::Water);
        for &ship in layout.ships() {
            draw_ship(&mut grid, ship);
        }
        grid
    }
}

/// Draws as much of `ship` as is on the board, as a caller may pass any layout.
fn draw_ship(grid: &mut Grid<Mark>, ship: Ship) {
    let Cell { row, col } = ship.placement.corner;
    let is_across = ship.placement.turn == 0;
    let last = ship.kind;
    for index in 0..=last.min(Size::MAX) {
        let cell = if is_across {
            Cell::new(row, col.saturating_add(index as u8))
        } else {
            Cell::new(row.saturating_add(index as u8), col)
        };
        if !grid.size().contains(cell) {
            break;
        }
        grid[cell] = Mark::Part(match (index == 0, index == last) {
            (true, true) => Part::Single,
            (true, false) if is_across => Part::Left,
            (true, false) => Part::Top,
            (false, true) if is_across => Part::Right,
            (false, true) => Part::Bottom,
            (false, false) => Part::Middle,
        });
    }
}
