//! What sampling gives: marginals from weighted draws, and how far they can be trusted.

use super::marginals::Marginals;
use crate::board::{BitSet, CellSet};
use crate::model::Ship;

/// The parts of a ship that have been hit, by their positions in its hull.
pub(super) type DamagedParts = BitSet<[u64; 1]>;

/// The chance of each placement, and how far those chances can be trusted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Where the numbers come from.
    pub basis: Basis,
    /// About how many layouts there are. After a search, only how many different ones were seen.
    pub layouts: f64,
    /// The placements that were seen. Unless they were counted, others may be possible too.
    pub marginals: Vec<Marginal>,
    /// The cells that are proved to be ship or water.
    pub certain: Certain,
}

/// Where the numbers of an [`Estimate`] come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Basis {
    /// Every layout was counted. There may be none.
    Counted(Marginals),
    /// Layouts were drawn independently and without bias.
    Drawn {
        /// The effective sample size: how many equally weighted draws would be as good.
        draws: f64,
    },
    /// No draw succeeded, so a search supplied layouts. They are not uniform.
    Searched,
    /// No layout was found, though there may be one.
    NotFound,
}

/// The cells that are the same in every layout, as far as that was proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certain {
    /// Every layout covers these.
    pub ship: CellSet,
    /// No layout covers these.
    pub water: CellSet,
    /// Whether each other cell is known to go both ways.
    pub is_complete: bool,
}

/// The chance that a ship lies somewhere, with some damage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Marginal {
    /// The ship and its placement.
    pub ship: Ship,
    /// Filled in only for histories. Where nothing has moved, the hits on its cells say as much.
    pub(super) damage: DamagedParts,
    /// Whether it came here by a move.
    pub has_moved: bool,
    /// From 0 to 1.
    pub chance: f64,
}

impl Marginal {
    pub(in crate::solver) fn unmoved(ship: Ship, chance: f64) -> Self {
        Self {
            ship,
            damage: DamagedParts::EMPTY,
            has_moved: false,
            chance,
        }
    }

    /// For a history, whether the ship's cell at this position of its hull has been hit.
    pub fn is_damaged(&self, part: usize) -> bool {
        part < DamagedParts::CAPACITY && self.damage.contains(part)
    }
}

impl Estimate {
    pub(in crate::solver) fn not_found() -> Self {
        Self {
            basis: Basis::NotFound,
            layouts: 0.0,
            marginals: Vec::new(),
            certain: Certain::default(),
        }
    }

    /// The effective sample size. A count is as good as infinitely many draws, and a search as
    /// none.
    pub fn draws(&self) -> f64 {
        match self.basis {
            Basis::Counted(_) => f64::INFINITY,
            Basis::Drawn { draws } => draws,
            Basis::Searched | Basis::NotFound => 0.0,
        }
    }
}

impl From<&Marginals> for Certain {
    fn from(count: &Marginals) -> Self {
        let cells_in = |wanted: u128| {
            let cells = count.with_ship.iter();
            cells.filter_map(move |(cell, &layouts)| (layouts == wanted).then_some(cell))
        };
        Self {
            ship: cells_in(count.layouts).collect(),
            water: cells_in(0).collect(),
            is_complete: true,
        }
    }
}

impl From<Marginals> for Estimate {
    fn from(count: Marginals) -> Self {
        let total = count.layouts as f64;
        let marginals = count.placements.iter();
        let marginals = marginals.map(|(&ship, &it)| Marginal::unmoved(ship, it as f64 / total));
        Self {
            layouts: total,
            marginals: marginals.collect(),
            certain: Certain::from(&count),
            basis: Basis::Counted(count),
        }
    }
}
