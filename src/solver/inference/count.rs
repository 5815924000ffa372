//! What counting gives: the number of layouts with each placement's marginal, or a reason why not.

use std::collections::BTreeMap;

use super::exact_cover::ExactCover;
use crate::Limit;
use crate::board::Grid;
use crate::model::{Problem, ProblemError, Ship};

/// Why the layouts weren't counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The budget ran out.
    #[error("the count was given up, as {0}")]
    Limit(#[from] Limit),
    /// The count might not fit.
    #[error("there may be more layouts than fit in 128 bits")]
    Overflow,
    /// Neither way of counting can hold the problem.
    #[error("too many ships can overlap on a board this wide for either way of counting")]
    TooWide,
    /// The ships aren't known, so there is no one set of layouts.
    #[error("under these rules the fleet is secret")]
    SecretFleet,
    /// The evidence names a cell or a type that there isn't.
    #[error(transparent)]
    Invalid(#[from] ProblemError),
    /// Local search never knows that it has seen every layout.
    #[error("min-conflicts can't tell when it has seen every layout")]
    Incomplete,
    /// A fault in a solver. No input should cause one.
    #[error("{0}")]
    Failed(String),
}

/// Whether the unsigned type `Count` holds `bound`, with a bit to spare for the bound's rounding.
pub(super) fn fits<Count>(bound: f64) -> bool {
    let bits = u8::BITS as i32 * size_of::<Count>() as i32;
    bound < 2f64.powi(bits - 1)
}

/// A counter's answer, in terms of the exact cover.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct CoverCount {
    pub layouts: u128,
    /// For each option, the number of layouts that have it.
    pub marginals: Vec<u128>,
}

/// The number of a problem's layouts, and how many of them have each placement and each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marginals {
    /// How many layouts there are.
    pub layouts: u128,
    /// How many of them cover each cell.
    pub with_ship: Grid<u128>,
    /// How many of them have each placement. Those that none has are left out.
    pub placements: BTreeMap<Ship, u128>,
}

impl Marginals {
    pub(in crate::solver) fn new(
        problem: &Problem,
        layouts: u128,
        placements: BTreeMap<Ship, u128>,
    ) -> Self {
        let mut with_ship = Grid::filled(problem.size(), 0);
        for (&ship, layouts) in &placements {
            for cell in problem.cells(ship) {
                with_ship[cell] += layouts;
            }
        }
        Self {
            layouts,
            with_ship,
            placements,
        }
    }

    pub(super) fn of_cover(problem: &Problem, cover: &ExactCover, count: CoverCount) -> Self {
        let placements = cover
            .by_ship(count.marginals, count.layouts)
            .filter(|&(_, layouts)| layouts > 0);
        Self::new(problem, count.layouts, placements.collect())
    }
}
