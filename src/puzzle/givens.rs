//! What a puzzle states, and how that translates to and from the solver's terms.

use itertools::{Itertools, iproduct};

use super::bent::{Bent, Corner, Piece, upright_cells};
use super::line::{BoardLine, in_words};
use super::mark::Mark;
use crate::board::{Cell, Grid, Part, Placement, Shape, Size};
use crate::model::{Fact, Layout, Problem, Ship, ShipType, Spacing};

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
    pub bent: Bent,
}

impl Givens {
    /// A board and a fleet, with no count and no cell given.
    pub fn blank(size: Size, fleet: Vec<u32>) -> Self {
        Self {
            rows: vec![None; size.height()],
            columns: vec![None; size.width()],
            fleet: trimmed(fleet),
            hints: Grid::filled(size, Mark::Unknown),
            bent: Bent::default(),
        }
    }

    /// The same board and fleet, with no count and no cell given.
    pub fn without_clues(&self) -> Self {
        let mut blank = Self::blank(self.size(), self.fleet.clone());
        blank.bent = Bent {
            corners: Vec::new(),
            ..self.bent.clone()
        };
        blank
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
        let cells = self.hints.iter().map(|(cell, &mark)| (cell, mark));
        cells.filter(|&(_, mark)| mark != Mark::Unknown)
    }

    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        match self.hints[cell] {
            Mark::Part(part) => Some(Piece::Part(part)),
            _ => self.bent.corner_at(cell).map(Piece::Corner),
        }
    }

    /// Such as "the bend at row 1, column 3".
    pub fn describe_hint(&self, cell: Cell) -> String {
        let noun = self
            .piece_at(cell)
            .map_or(self.hints[cell].noun(), Piece::noun);
        format!("the {noun} at {}", in_words(cell))
    }

    /// Gives `cell` as `mark`, which may be a `corner`.
    pub fn set_hint(&mut self, cell: Cell, mark: Mark, corner: Option<Corner>) {
        self.hints[cell] = mark;
        let corners = &mut self.bent.corners;
        corners.retain(|it| it.0 != cell);
        if let Some(corner) = corner {
            corners.insert(corners.partition_point(|it| it.0 < cell), (cell, corner));
        }
    }

    /// Gives `cell` as the full grid `solution` has it.
    pub fn reveal(&mut self, cell: Cell, solution: &Grid<Mark>) {
        let corner = match Piece::in_solution(solution, cell) {
            Some(Piece::Corner(corner)) => Some(corner),
            _ => None,
        };
        self.set_hint(cell, solution[cell], corner);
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

    /// The fleet problem. A ship's type is its length less one, and the bent types come last.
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
        let fleet = fleet.chain(self.bent.ships.iter().cloned());
        let facts = self.hints.iter().filter_map(|(cell, &mark)| match mark {
            Mark::Part(Part::Middle) if !self.bent.is_empty() => Some((cell, Fact::Through)),
            _ => Some((cell, mark.fact()?)),
        });
        let corners = self.bent.corners.iter();
        let facts =
            facts.chain(corners.flat_map(|&(cell, corner)| corner.facts(cell, self.size())));
        Problem::new(self.size(), fleet.collect(), Spacing::Apart).with_clues(facts, counts)
    }

    /// The type of this index in [`Givens::problem`], if it is a bent one.
    pub fn bent_type(&self, kind: usize) -> Option<&ShipType> {
        let straight_types = self.fleet.len().min(Shape::MAX_SPAN);
        self.bent.ships.get(kind.checked_sub(straight_types)?)
    }

    /// The ship that has these `cells`, which join. In a fleet of straight ships it may be longer
    /// than any.
    pub fn ship_on(&self, cells: &[Cell]) -> Option<Ship> {
        let straight = (self.bent.is_empty() || cells.len() <= self.fleet.len())
            .then(|| (cells.len() - 1, Shape::line(cells.len())));
        let bent = self.bent.ships.iter().map(|it| it.shape.clone());
        let bent = (self.fleet.len().min(Shape::MAX_SPAN)..).zip(bent);
        straight.into_iter().chain(bent).find_map(|(kind, shape)| {
            let placement = shape.placement_on(cells)?;
            Some(Ship { kind, placement })
        })
    }

    /// The cells of all the ships.
    pub fn fleet_cells(&self) -> u64 {
        fleet_cells(&self.fleet, &self.bent)
    }

    /// Ships never touch, so each has the corner points of its cells to itself: 2 x (length + 1) if
    /// it is straight. This is how many of the board's [`points`] the fleet needs.
    pub fn fleet_points(&self) -> u64 {
        let straight = (1..)
            .zip(&self.fleet)
            .map(|(length, &count)| 2 * (length + 1) * u64::from(count));
        let of_shape = |shape| {
            let corners = |cell: Cell| iproduct!(cell.row..=cell.row + 1, cell.col..=cell.col + 1);
            upright_cells(shape)
                .into_iter()
                .flat_map(corners)
                .unique()
                .count() as u64
        };
        let bent = self
            .bent
            .ships
            .iter()
            .map(|it| of_shape(&it.shape) * it.count as u64);
        straight.chain(bent).sum()
    }

    /// The grid that a layout of [`Givens::problem`] draws.
    pub fn draw(&self, layout: &Layout) -> Grid<Mark> {
        let mut grid = Grid::filled(self.size(), Mark::Water);
        for &ship in layout.ships() {
            match self.bent_type(ship.kind) {
                Some(bent) => draw_bent_ship(&mut grid, &bent.shape, ship.placement),
                None => draw_ship(&mut grid, ship),
            }
        }
        grid
    }
}

/// The number of ships of each length, without the zeros at its end.
pub(super) fn trimmed(mut fleet: Vec<u32>) -> Vec<u32> {
    while fleet.pop_if(|ships| *ships == 0).is_some() {}
    fleet
}

/// The cells of the `straight` ships of each length from 1, and of the `bent` ones.
pub(super) fn fleet_cells(straight: &[u32], bent: &Bent) -> u64 {
    let of_length = |(&ships, length): (&u32, u64)| u64::from(ships) * length;
    let straight = straight.iter().zip(1..).map(of_length);
    let bent = bent.shapes().map(|shape| shape.area() as u64);
    straight.chain(bent).fold(0, u64::saturating_add)
}

/// The corners of a board's cells.
pub(super) fn points(size: Size) -> u64 {
    ((size.height() + 1) * (size.width() + 1)) as u64
}

/// The sum of the `counts` that are given.
pub(super) fn total(counts: &[Option<u32>]) -> u64 {
    counts.iter().flatten().copied().map(u64::from).sum()
}

/// No part stands for a corner, so that is drawn as some part.
fn draw_bent_ship(grid: &mut Grid<Mark>, shape: &Shape, placement: Placement) {
    let size = grid.size();
    for cell in shape.cells(placement).filter(|&cell| size.contains(cell)) {
        let joints = shape.joints(placement, cell);
        grid[cell] = match Corner::of(joints) {
            Some(_) => Mark::Ship,
            None => Mark::Part(Part::joining(joints)),
        };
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
