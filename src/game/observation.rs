//! What a player is told about the other ocean.

use crate::board::{Cell, CellSet, Size};

/// One report. A ship's type is its index in [`Rules::ships`](super::Rules::ships).
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Observation {
    /// There was no ship at this cell.
    Miss(Cell),
    /// There was a ship at this cell; where sinking is announced, one that stayed afloat.
    Hit {
        /// The cell.
        cell: Cell,
        /// Its type, if the rules report it.
        kind: Option<usize>,
    },
    /// There was a ship at this cell, and it has sunk.
    Sunk {
        /// The cell.
        cell: Cell,
        /// Its type, if the rules report it.
        kind: Option<usize>,
        /// All its cells, if the rules report them.
        hull: Option<CellSet>,
    },
    /// A barrel exploded at this cell. The cells of its blast are reported next.
    Barrel(Cell),
    /// The result of a sonar scan.
    Sonar {
        /// The middle of the diamond.
        centre: Cell,
        /// For each type, how many of its cells lie in the diamond.
        counts: Vec<usize>,
    },
    /// The opponent spent a turn on a move or a scan.
    Special,
    /// Under salvo rules, the player has so many ships afloat. A referee never says this: it is for
    /// a game that is kept elsewhere.
    Afloat(usize),
}

impl Observation {
    /// The cell that was shot, if this reports a shot.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Miss(cell)
            | Self::Hit { cell, .. }
            | Self::Sunk { cell, .. }
            | Self::Barrel(cell) => Some(cell),
            Self::Sonar { .. } | Self::Special | Self::Afloat(_) => None,
        }
    }

    /// The cells of the ship that sank, if this reports them.
    pub fn hull(&self) -> Option<&CellSet> {
        match self {
            Self::Sunk { hull, .. } => hull.as_ref(),
            _ => None,
        }
    }

    /// The ship's type, if this reports a hit with it.
    pub(crate) fn kind(&self) -> Option<usize> {
        match *self {
            Self::Hit { kind, .. } | Self::Sunk { kind, .. } => kind,
            _ => None,
        }
    }

    /// Whether this reports a ship at its cell.
    pub fn is_hit(&self) -> bool {
        matches!(self, Self::Hit { .. } | Self::Sunk { .. })
    }
}

/// How many steps from its centre a scan reaches.
pub const SONAR_REACH: usize = 3;

/// How many rows and columns from its barrel a blast reaches.
pub(crate) const BLAST_REACH: i8 = 2;

/// The diamond that a scan covers.
pub fn sonar_area(size: Size, centre: Cell) -> CellSet {
    size.cells()
        .filter(|&cell| cell.steps_to(centre) <= SONAR_REACH)
        .collect()
}

/// The square that an exploding barrel hits.
pub fn blast_area(size: Size, barrel: Cell) -> impl Iterator<Item = Cell> {
    itertools::iproduct!(-BLAST_REACH..=BLAST_REACH, -BLAST_REACH..=BLAST_REACH)
        .filter_map(move |(down, right)| size.step(barrel, down, right))
}
