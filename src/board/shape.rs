//! Hulls as polyominoes, and where they are put.

use itertools::Itertools;

use super::cell::{Cell, Size};
use super::part::Part;
use crate::order::InOrder;

/// Where a ship lies: the top-left corner of the rectangle around it, and how it is turned.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Placement {
    /// The rectangle's corner, which need not be part of the ship.
    pub corner: Cell,
    /// Quarter turns clockwise, below [`Shape::turns`]. A straight ship lies across at 0, and
    /// down at 1. The turns of a mirror image, if that is allowed, come after the others.
    pub turn: u8,
}

/// Why some cells are not a hull.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There are no cells.
    #[error("a ship needs at least one cell")]
    Empty,
    /// The cells fall into several pieces.
    #[error("a ship's cells must join edge to edge")]
    Disconnected,
    /// It spans more than [`Shape::MAX_SPAN`] rows or columns.
    #[error("a ship may span at most {} cells", Shape::MAX_SPAN)]
    TooLarge,
}

/// A hull: cells joined edge to edge. It may be turned, and with [`Shape::or_mirrored`] mirrored too.
///
/// Every turn lists the hull's cells in the same order, so an index names one piece of the hull
/// wherever the ship lies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The cells of each distinct turn, one turn after another.
    offsets: Vec<Cell>,
    area: usize,
    /// How many of the turns aren't mirrored.
    rotations: u8,
}

impl Shape {
    /// The most rows or columns that a hull spans: enough to state a ship that fits no board.
    pub const MAX_SPAN: usize = Size::MAX + 1;

    /// A straight ship of `length` cells.
    pub fn straight(length: usize) -> Result<Self, ShapeError> {
        match length {
            0 => Err(ShapeError::Empty),
            1..=Self::MAX_SPAN => Ok(Self::line(length)),
            _ => Err(ShapeError::TooLarge),
        }
    }

    /// A straight ship, of the nearest length that is allowed.
    pub(crate) fn line(length: usize) -> Self {
        let area = length.clamp(1, Self::MAX_SPAN);
        let across = (0..area as u8).map(|col| Cell::new(0, col));
        let down = (0..area as u8)
            .filter(|_| area > 1)
            .map(|row| Cell::new(row, 0));
        Self {
            offsets: across.chain(down).collect(),
            area,
            rotations: area.min(2) as u8,
        }
    }

    /// The hull that `cells` draw, wherever they are.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, ShapeError> {
        let cells = cells.into_iter().in_order().dedup().collect_vec();
        let top = cells.first().ok_or(ShapeError::Empty)?.row;
        let left = cells.iter().map(|cell| cell.col).min().unwrap_or(0);
        let upright = cells
            .iter()
            .map(|cell| Cell::new(cell.row - top, cell.col - left))
            .collect_vec();
        let (height, width) = span(&upright);
        if height.max(width) > Self::MAX_SPAN {
            return Err(ShapeError::TooLarge);
        }
        if !is_connected(&upright) {
            return Err(ShapeError::Disconnected);
        }
        if height == 1 || width == 1 {
            return Ok(Self::line(upright.len()));
        }
        let mut offsets = upright.clone();
        let mut turned = quarter_turn(&upright);
        while !turned.iter().in_order().eq(&upright) {
            offsets.extend(&turned);
            turned = quarter_turn(&turned);
        }
        Ok(Self {
            rotations: (offsets.len() / upright.len()) as u8,
            offsets,
            area: upright.len(),
        })
    }

    /// The same hull, which may also lie as its mirror image.
    pub fn or_mirrored(mut self) -> Self {
        let last_col = (self.span(0).1 - 1) as u8;
        let flipped = self
            .offsets(0)
            .iter()
            .map(|at| Cell::new(at.row, last_col - at.col));
        let mut image = flipped.collect_vec();
        while self.placement_on(&image).is_none() {
            self.offsets.extend(&image);
            image = quarter_turn(&image);
        }
        self
    }

    /// The placement that covers exactly `cells`.
    pub(crate) fn placement_on(&self, cells: &[Cell]) -> Option<Placement> {
        let top = cells.iter().map(|cell| cell.row).min()?;
        let left = cells.iter().map(|cell| cell.col).min()?;
        let corner = Cell::new(top, left);
        let mut placements = (0..self.turns()).map(|turn| Placement { corner, turn });
        placements.find(|&it| {
            cells.len() == self.area && self.cells(it).all(|cell| cells.contains(&cell))
        })
    }

    /// How many of the turns aren't mirrored.
    pub(crate) fn rotations(&self) -> u8 {
        self.rotations
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.area
    }

    /// How many turns look different: 1, 2 or 4, or up to 8 with mirror images.
    pub fn turns(&self) -> u8 {
        (self.offsets.len() / self.area) as u8
    }

    /// Whether the hull is one cell wide.
    pub fn is_straight(&self) -> bool {
        self.offsets(0).iter().all(|cell| cell.row == 0)
    }

    /// The cells that the ship covers at `placement`, on or off any board.
    pub fn cells(&self, placement: Placement) -> impl Iterator<Item = Cell> + Clone + '_ {
        let Cell { row, col } = placement.corner;
        let offsets = self.offsets(placement.turn).iter();
        offsets.map(move |at| Cell::new(row.saturating_add(at.row), col.saturating_add(at.col)))
    }

    /// Every placement that lies on a board of `size`.
    pub fn placements(&self, size: Size) -> impl Iterator<Item = Placement> + '_ {
        (0..self.turns()).flat_map(move |turn| {
            let (height, width) = self.span(turn);
            let fits = move |corner: &Cell| {
                usize::from(corner.row) + height <= size.height()
                    && usize::from(corner.col) + width <= size.width()
            };
            size.cells()
                .filter(fits)
                .map(move |corner| Placement { corner, turn })
        })
    }

    /// Every placement that covers `cell` and crosses neither the top nor the left edge.
    pub(crate) fn placements_through(&self, cell: Cell) -> impl Iterator<Item = Placement> + '_ {
        (0..self.turns()).flat_map(move |turn| {
            let corners = self
                .offsets(turn)
                .iter()
                .filter_map(move |at| cell.offset(-(at.row as i8), -(at.col as i8)));
            corners.map(move |corner| Placement { corner, turn })
        })
    }

    /// The height and width after `turn` quarter turns.
    pub fn span(&self, turn: u8) -> (usize, usize) {
        span(self.offsets(turn))
    }

    /// On which of [`Part::SIDES`] the ship at `placement` goes on from its cell `cell`.
    pub(crate) fn joints(&self, placement: Placement, cell: Cell) -> [bool; 4] {
        Part::SIDES.map(|(down, right)| {
            cell.offset(down, right)
                .is_some_and(|to| self.cells(placement).contains(&to))
        })
    }

    /// How the ship at `placement` looks at its cell `cell`.
    pub(crate) fn part(&self, placement: Placement, cell: Cell) -> Part {
        Part::joining(self.joints(placement, cell))
    }

    fn offsets(&self, turn: u8) -> &[Cell] {
        &self.offsets[usize::from(turn % self.turns()) * self.area..][..self.area]
    }
}

fn span(cells: &[Cell]) -> (usize, usize) {
    cells.iter().fold((0, 0), |(height, width), cell| {
        (
            height.max(usize::from(cell.row) + 1),
            width.max(usize::from(cell.col) + 1),
        )
    })
}

fn quarter_turn(cells: &[Cell]) -> Vec<Cell> {
    let last_row = (span(cells).0 - 1) as u8;
    cells
        .iter()
        .map(|cell| Cell::new(cell.col, last_row - cell.row))
        .collect()
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut unreached = cells.to_vec();
    let mut frontier = Vec::from_iter(unreached.pop());
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |other| cell.steps_to(*other) == 1));
    }
    unreached.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(cells: &[(u8, u8)]) -> Result<Shape, ShapeError> {
        Shape::new(cells.iter().map(|&(row, col)| Cell::new(row, col)))
    }

    #[test]
    fn symmetric_hulls_have_fewer_turns() {
        assert_eq!(shape(&[(0, 1), (1, 0), (1, 1), (1, 2)]).unwrap().turns(), 4);
        assert_eq!(shape(&[(0, 0), (0, 1), (1, 1), (1, 2)]).unwrap().turns(), 2);
        assert_eq!(shape(&[(0, 0), (0, 1), (1, 0), (1, 1)]).unwrap().turns(), 1);
        assert_eq!(shape(&[(3, 3), (4, 3)]), Shape::straight(2));
    }

    #[test]
    fn only_a_hull_that_differs_from_its_mirror_image_gains_turns() {
        let turns = |cells| shape(cells).unwrap().or_mirrored().turns();
        assert_eq!(turns(&[(0, 0), (1, 0), (2, 0), (2, 1)]), 8);
        assert_eq!(turns(&[(0, 0), (0, 1), (1, 1), (1, 2)]), 4);
        assert_eq!(turns(&[(0, 1), (1, 0), (1, 1), (1, 2)]), 4);
        assert_eq!(turns(&[(0, 0), (0, 1), (0, 2)]), 2);
    }

    #[test]
    fn a_piece_keeps_its_index_through_a_clockwise_turn() {
        let tee = shape(&[(0, 1), (1, 0), (1, 1), (1, 2)]).unwrap();
        let turned = tee.cells(Placement {
            corner: Cell::new(0, 0),
            turn: 1,
        });
        assert_eq!(
            turned.map(|cell| (cell.row, cell.col)).collect_vec(),
            [(1, 1), (0, 0), (1, 0), (2, 0)]
        );
    }

    #[test]
    fn refuses_what_is_not_a_hull() {
        assert_eq!(shape(&[]), Err(ShapeError::Empty));
        assert_eq!(shape(&[(0, 0), (1, 1)]), Err(ShapeError::Disconnected));
        assert_eq!(Shape::straight(66), Err(ShapeError::TooLarge));
    }
}
