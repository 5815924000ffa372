//! What counting gives: the number of layouts with each placement's marginal, or a reason why not.

use super::exact_cover::ExactCover;
use crate::Limit;
use crate::model::{ProblemError, Ship};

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

/// The number of a problem's layouts, and how many of them have each placement.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct ModelCount {
    pub layouts: u128,
    /// Only the placements that some layout has.
    pub marginals: Vec<CountedMarginal>,
}

/// How many layouts have `ship`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CountedMarginal {
    pub ship: Ship,
    pub layouts: u128,
}

impl ModelCount {
    pub(super) fn new(cover: &ExactCover, count: CoverCount) -> Self {
        let marginals = cover
            .by_ship(count.marginals, count.layouts)
            .filter(|&(_, layouts)| layouts > 0)
            .map(|(ship, layouts)| CountedMarginal { ship, layouts });
        Self {
            layouts: count.layouts,
            marginals: marginals.collect(),
        }
    }
}
