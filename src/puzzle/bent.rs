//! What a puzzle with bent ships has beyond one with straight ships.

use itertools::Itertools;

use super::line::sides;
use crate::board::{Cell, Placement, Shape, Size};
use crate::model::{Fact, ShipType};

/// The cells of a fleet's different bent shapes together. The 35 hexominoes have 210.
const MAX_BENT_CELLS: usize = 256;

/// A puzzle has a bent ship or a corner among its hints, where only straight ships are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this puzzle has bent pieces, and only straight ships are taken here")]
pub struct BentShips;

/// Which corner of a bend a cell is: its ship goes on to the other two sides, and no further ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Corner {
    pub const ALL: [Self; 4] = [
        Self::TopLeft,
        Self::TopRight,
        Self::BottomLeft,
        Self::BottomRight,
    ];

    /// On which of its [`sides`] the ship goes on.
    pub fn joints(self) -> [bool; 4] {
        let is_top = matches!(self, Self::TopLeft | Self::TopRight);
        let is_left = matches!(self, Self::TopLeft | Self::BottomLeft);
        [!is_top, is_top, !is_left, is_left]
    }

    pub fn of(joints: [bool; 4]) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.joints() == joints)
    }

    /// Ships never touch, so a ship cell beside `cell` is of its own ship. A joint that leaves the
    /// board can't be, which makes `cell` water as well as ship.
    pub fn facts(self, cell: Cell, size: Size) -> impl Iterator<Item = (Cell, Fact)> {
        let sides = sides(size, cell).into_iter().zip(self.joints());
        sides.filter_map(move |(side, is_joined)| match side {
            Some(side) => Some((side, if is_joined { Fact::Ship } else { Fact::Water })),
            None => is_joined.then_some((cell, Fact::Water)),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bent {
    /// One type for each shape, however it is turned or mirrored.
    pub ships: Vec<ShipType>,
    /// In reading order. The grid of hints has some part of a ship at each.
    pub corners: Vec<(Cell, Corner)>,
}

impl Bent {
    pub fn is_empty(&self) -> bool {
        self.ships.is_empty() && self.corners.is_empty()
    }

    /// Adds the ship that has `cells`, or counts it by its length among the `straight` ones.
    pub fn add_ship(&mut self, straight: &mut Vec<u32>, cells: Vec<Cell>) -> Result<(), String> {
        let too_many =
            || format!("the different bent ships have more than {MAX_BENT_CELLS} cells in all");
        if cells.len() > MAX_BENT_CELLS {
            return Err(too_many());
        }
        let shape = Shape::new(cells).map_err(|error| error.to_string())?;
        if shape.is_straight() {
            straight.resize(straight.len().max(shape.area()), 0);
            straight[shape.area() - 1] = straight[shape.area() - 1].saturating_add(1);
            return Ok(());
        }
        let cells = upright_cells(&shape);
        let is_alike = |it: &&mut ShipType| it.shape.placement_on(&cells).is_some();
        match self.ships.iter_mut().find(is_alike) {
            Some(alike) => alike.count += 1,
            None => self.ships.push(ShipType::new(shape.or_mirrored(), 1)),
        }
        let total: usize = self.ships.iter().map(|it| it.shape.area()).sum();
        (total <= MAX_BENT_CELLS).then_some(()).ok_or_else(too_many)
    }

    pub fn corner_at(&self, cell: Cell) -> Option<Corner> {
        let found = self.corners.iter().find(|&&(at, _)| at == cell);
        found.map(|&(_, corner)| corner)
    }

    /// Each ship's shape, as often as there are such ships.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.ships
            .iter()
            .flat_map(|it| std::iter::repeat_n(&it.shape, it.count))
    }
}

pub(super) fn upright_cells(shape: &Shape) -> Vec<Cell> {
    let corner = Cell::new(0, 0);
    shape.cells(Placement { corner, turn: 0 }).collect()
}

/// Whether each cell of the rectangle around `shape` is one of its own, by rows.
pub(super) fn bitmap(shape: &Shape) -> Vec<Vec<bool>> {
    let cells = upright_cells(shape);
    let (height, width) = shape.span(0);
    let is_own = |row, col| cells.contains(&Cell::new(row, col));
    let row = |row| (0..width as u8).map(|col| is_own(row, col)).collect();
    (0..height as u8).map(row).collect()
}

/// Such as `**/*.`: its rows, with `*` for its own cells.
pub(super) fn picture(shape: &Shape) -> String {
    let row = |row: Vec<bool>| String::from_iter(row.iter().map(|&it| if it { '*' } else { '.' }));
    bitmap(shape).into_iter().map(row).join("/")
}
