//! What a puzzle with bent ships has beyond one with straight ships.

use itertools::Itertools;

use super::line::{between, ship_sides, sides};
use super::mark::Mark;
use crate::board::{Cell, Grid, Part, Placement, Shape, Size};
use crate::model::{Fact, ShipType};
use crate::text::quote;

/// The cells of a fleet's different bent shapes together. The 35 hexominoes have 210.
const MAX_BENT_CELLS: usize = 256;

/// The cells of the rectangle around a ship that can be explained.
pub(super) const MAX_EXPLAINED_AREA: usize = 128;

/// The usual name of each shape of four or five cells, and its picture.
pub(super) const TETROMINOES: [(char, &str); 5] = [
    ('I', "****"),
    ('L', "***/*.."),
    ('O', "**/**"),
    ('S', ".**/**."),
    ('T', "***/.*."),
];
pub(super) const PENTOMINOES: [(char, &str); 12] = [
    ('F', ".**/**./.*."),
    ('I', "*****"),
    ('L', "****/*..."),
    ('N', "**../.***"),
    ('P', "***/**."),
    ('T', "***/.*./.*."),
    ('U', "*.*/***"),
    ('V', "*../*../***"),
    ('W', "*../**./.**"),
    ('X', ".*./***/.*."),
    ('Y', ".*../****"),
    ('Z', "**./.*./.**"),
];

/// A bent ship is too large for the techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a bent ship is explained only if the rectangle around it has at most {MAX_EXPLAINED_AREA} cells"
)]
pub struct ShipTooLarge;

/// A puzzle has a bent ship or a corner among its hints, where only straight ships are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this puzzle has bent pieces, and only straight ships are taken here")]
pub struct BentShips;

/// Which corner of a bend a cell is: its ship goes on to the other two sides, and no further ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corner {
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

/// A hint that says where its ship goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Part(Part),
    Corner(Corner),
}

impl Piece {
    /// What a full grid has at `cell`, unless that is water.
    pub fn in_solution(solution: &Grid<Mark>, cell: Cell) -> Option<Self> {
        match solution[cell] {
            Mark::Part(part) => Some(Self::Part(part)),
            Mark::Ship => Corner::of(ship_sides(solution, cell)).map(Self::Corner),
            _ => None,
        }
    }

    /// On which of its [`sides`] the ship goes on. A middle piece leaves that open.
    pub fn joints(self) -> Option<[bool; 4]> {
        match self {
            Self::Part(Part::Middle) => None,
            Self::Part(part) => Some(Part::SIDES.map(|side| part.inward() == Some(side))),
            Self::Corner(corner) => Some(corner.joints()),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Part(part) => Mark::Part(part).noun(),
            Self::Corner(_) => "bend",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bent {
    /// One type for each shape, however it is turned or mirrored.
    pub ships: Vec<ShipType>,
    /// In reading order. The grid of hints has some part of a ship at each.
    pub corners: Vec<(Cell, Corner)>,
    /// Whether two cells of some ship meet only at a corner, as in a ring with a gap.
    pub touches_itself: bool,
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
        self.touches_itself |= touches_itself(&cells);
        let is_alike = |it: &&mut ShipType| it.shape.placement_on(&cells).is_some();
        match self.ships.iter_mut().find(is_alike) {
            Some(alike) => alike.count += 1,
            None => self.ships.push(ShipType::new(shape.or_mirrored(), 1)),
        }
        let total: usize = self.ships.iter().map(|it| it.shape.area()).sum();
        (total <= MAX_BENT_CELLS).then_some(()).ok_or_else(too_many)
    }

    pub fn check_explainable(&self) -> Result<(), ShipTooLarge> {
        let mut spans = self.ships.iter().map(|it| it.shape.span(0));
        let are_small = spans.all(|(height, width)| height * width <= MAX_EXPLAINED_AREA);
        are_small.then_some(()).ok_or(ShipTooLarge)
    }

    /// Whether the cell diagonal to a ship cell must be water, if both cells `between` them are.
    pub fn is_corner_water(&self, is_water_between: bool) -> bool {
        self.is_empty() || is_water_between && !self.touches_itself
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

fn touches_itself(cells: &[Cell]) -> bool {
    let is_gap = |[&one, &other]: [&Cell; 2]| {
        one.touches(other)
            && one.steps_to(other) == 2
            && !between(one, other).iter().any(|it| cells.contains(it))
    };
    cells.iter().array_combinations().any(is_gap)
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
pub(crate) fn picture(shape: &Shape) -> String {
    let row = |row: Vec<bool>| String::from_iter(row.iter().map(|&it| if it { '*' } else { '.' }));
    bitmap(shape).into_iter().map(row).join("/")
}

/// The cells of a [`picture`].
pub(super) fn read_picture(text: &str) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for (line, row) in text.split('/').zip(0..) {
        for (character, col) in line.chars().zip(0..) {
            match character {
                _ if row.max(col) >= Size::MAX => {
                    return Err("this ship is larger than any board".to_owned());
                }
                '*' | '#' => cells.push(Cell::new(row as u8, col as u8)),
                '.' => {}
                _ => {
                    return Err(format!(
                        "expected a ship such as `**/*.`, found {}",
                        quote(text)
                    ));
                }
            }
        }
    }
    Ok(cells)
}

/// Such as "L tetromino", or else "`**/*.` ship".
pub(super) fn shape_name(shape: &Shape) -> String {
    let tetrominoes = TETROMINOES.iter().map(|it| (it, "tetromino"));
    let mut named = tetrominoes.chain(PENTOMINOES.iter().map(|it| (it, "pentomino")));
    let is_shape =
        |picture| read_picture(picture).is_ok_and(|it| shape.placement_on(&it).is_some());
    match named.find(|((_, picture), _)| is_shape(picture)) {
        Some(((letter, _), family)) => format!("{letter} {family}"),
        None => format!("`{}` ship", picture(shape)),
    }
}
