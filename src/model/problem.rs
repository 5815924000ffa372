//! The statement of a fleet problem.

use super::layout::Ship;
use crate::board::{Cell, CellSet, Part, Shape, Size};

/// Some interchangeable ships of one shape.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShipType {
    /// The hull.
    pub shape: Shape,
    /// How many there are.
    pub count: usize,
}

impl ShipType {
    /// `count` ships of `shape`.
    pub fn new(shape: Shape, count: usize) -> Self {
        Self { shape, count }
    }
}

/// How close two ships may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Spacing {
    /// Ships never overlap.
    MayTouch,
    /// Ships never touch, not even at a corner.
    Apart,
}

/// Something known about one cell. All but `Water` say that a ship covers it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// No ship is here.
    Water,
    /// Some ship is here.
    Ship,
    /// This part of a ship is here.
    Part(Part),
    /// The ship here goes on to both sides, along the row or the column. Unlike [`Part::Middle`],
    /// that rules out the corner of a bent ship.
    Through,
    /// A ship of this type is here.
    Kind(usize),
    /// The ship here lies wholly within these cells, as when a shot sinks it.
    Within(CellSet),
    /// The ship here reaches beyond these cells, as when a shot fails to sink it.
    Beyond(CellSet),
}

/// Cells whose ships are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Region {
    /// A whole row.
    Row(u8),
    /// A whole column.
    Column(u8),
    /// Any cells.
    Cells(CellSet),
}

impl Region {
    /// Whether `cell` is in the region.
    pub fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Row(row) => cell.row == *row,
            Self::Column(col) => cell.col == *col,
            Self::Cells(cells) => cells.contains(cell),
        }
    }
}

/// How many cells of a region hold a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionCount {
    /// The cells.
    pub region: Region,
    /// The one ship type that is counted, or `None` for all.
    pub kind: Option<usize>,
    /// The number of cells.
    pub count: usize,
}

impl RegionCount {
    /// How much a ship of type `kind` on `cells` adds to the count.
    pub(crate) fn share(&self, kind: usize, cells: impl Iterator<Item = Cell>) -> usize {
        if self.kind.is_some_and(|counted| counted != kind) {
            return 0;
        }
        cells.filter(|&cell| self.region.contains(cell)).count()
    }
}

/// A fact or count that refers to something the problem doesn't have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The cell is not on the board.
    #[error("row {}, column {} (from 0) is off the board", .0.row, .0.col)]
    OffBoard(Cell),
    /// The fleet has no type with this index.
    #[error("the fleet has no ship type {0}")]
    UnknownKind(usize),
}

/// A board, a fleet, and what is known about where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    size: Size,
    fleet: Vec<ShipType>,
    spacing: Spacing,
    facts: Vec<(Cell, Fact)>,
    counts: Vec<RegionCount>,
}

impl Problem {
    /// An empty board that must hold `fleet`. A ship's `kind` is its type's index in `fleet`.
    pub fn new(size: Size, fleet: Vec<ShipType>, spacing: Spacing) -> Self {
        Self {
            size,
            fleet,
            spacing,
            facts: Vec::new(),
            counts: Vec::new(),
        }
    }

    /// States `fact` about `cell`. Facts may contradict each other; there is then no layout.
    pub fn add_fact(&mut self, cell: Cell, fact: Fact) -> Result<(), ProblemError> {
        if !self.size.contains(cell) {
            return Err(ProblemError::OffBoard(cell));
        }
        if let Fact::Kind(kind) = fact {
            self.require_kind(kind)?;
        }
        self.facts.push((cell, fact));
        Ok(())
    }

    /// States that `count` cells of `region` hold a ship: of type `kind`, or of any type.
    pub fn add_count(
        &mut self,
        region: Region,
        kind: Option<usize>,
        count: usize,
    ) -> Result<(), ProblemError> {
        if let Some(kind) = kind {
            self.require_kind(kind)?;
        }
        self.counts.push(RegionCount {
            region,
            kind,
            count,
        });
        Ok(())
    }

    /// Adds facts about cells of the board, and counts of ships of any type.
    pub(crate) fn with_clues(
        mut self,
        facts: impl IntoIterator<Item = (Cell, Fact)>,
        counts: impl IntoIterator<Item = (Region, usize)>,
    ) -> Self {
        facts.into_iter().for_each(|fact| self.facts.push(fact));
        debug_assert!(self.facts.iter().all(|&(cell, _)| self.size.contains(cell)));
        // A region is large, so it pays to move none.
        self.counts.reserve(self.size.height() + self.size.width());
        for (region, count) in counts {
            self.counts.push(RegionCount {
                region,
                kind: None,
                count,
            });
        }
        self
    }

    /// Adds the facts and counts of `other`, which has the same board and fleet.
    pub(crate) fn add_clues_of(&mut self, other: &Self) {
        self.facts.extend_from_slice(&other.facts);
        self.counts.extend_from_slice(&other.counts);
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The ship types.
    pub fn fleet(&self) -> &[ShipType] {
        &self.fleet
    }

    /// How close ships may lie.
    pub fn spacing(&self) -> Spacing {
        self.spacing
    }

    /// What is known about single cells.
    pub fn facts(&self) -> &[(Cell, Fact)] {
        &self.facts
    }

    /// What is known about regions.
    pub fn counts(&self) -> &[RegionCount] {
        &self.counts
    }

    /// The cells of `ship`. Like an index into a slice, its type must be in the fleet.
    pub fn cells(&self, ship: Ship) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.fleet[ship.kind].shape.cells(ship.placement)
    }

    /// The number of cells that the whole fleet covers.
    pub(crate) fn fleet_area(&self) -> usize {
        let areas = self
            .fleet
            .iter()
            .map(|ships| ships.count.saturating_mul(ships.shape.area()));
        areas.fold(0, usize::saturating_add)
    }

    /// Whether the fleet, or a count, wants more cells than the board has.
    pub(crate) fn is_overfull(&self) -> bool {
        let area = self.size.area();
        self.fleet_area() > area || self.counts.iter().any(|rule| rule.count > area)
    }

    fn require_kind(&self, kind: usize) -> Result<(), ProblemError> {
        if kind < self.fleet.len() {
            Ok(())
        } else {
            Err(ProblemError::UnknownKind(kind))
        }
    }
}
