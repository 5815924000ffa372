//! How likely each placement is, when every layout of a problem is equally likely.
//!
//! A problem is first reduced to a `Cover`. Its layouts are then counted, by `enumerate` for a few
//! ships or `sweep` for many, or else drawn at random (`draws`). `moves` draws whole histories of
//! a fleet whose ships may have moved.

mod bits;
mod cover;
mod draws;
mod enumerate;
mod moves;
mod sweep;
mod sweep_plan;
#[cfg(test)]
mod tests;
mod triples;
mod urn;

use cover::Cover;
use draws::Sampler;
pub(crate) use moves::{Epoch, MoveOdds, estimate_moved};
use rand::Rng;

use crate::model::{Problem, ProblemError, Ship};
use crate::{Budget, Limit};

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

/// The number of layouts, and how many of them have each placement.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub layouts: u128,
    pub placements: Vec<(Ship, u128)>,
}

/// The same from weighted random draws.
#[derive(Debug, Default)]
pub(crate) struct Estimate {
    /// The number of layouts; for histories, each weighted by the chance of its moves.
    pub layouts: f64,
    /// How many equally weighted draws would be as good.
    pub draws: f64,
    /// Each placement with its damaged parts, a bit each in the hull's order, and its chance.
    pub placements: Vec<(Ship, u64, f64)>,
}

/// A problem made ready for counting and drawing.
pub(crate) struct Inference {
    /// `None` where propagation alone shows that there is no layout.
    cover: Option<Cover>,
    sampler: Option<Sampler>,
}

impl Inference {
    /// Spends at most about `work` on the ways to cover the hits, beyond a pass over the placements.
    pub fn new(problem: &Problem, work: u64) -> Self {
        let Some(mut cover) = Cover::new(problem) else {
            return Self {
                cover: None,
                sampler: None,
            };
        };
        let mut sampler = Sampler::new(&cover, work);
        if let Some(used) = sampler
            .as_ref()
            .map(|sampler| sampler.used_pieces(&cover))
            .filter(|used| used.contains(&false))
        {
            let Some(smaller) = cover.reduced(used) else {
                return Self {
                    cover: None,
                    sampler: None,
                };
            };
            sampler = Sampler::new(&smaller, work);
            cover = smaller;
        }
        let is_possible = sampler.as_ref().is_none_or(|sampler| sampler.tries() > 0.0);
        Self {
            cover: is_possible.then_some(cover),
            sampler,
        }
    }

    /// Whether there is plainly no layout. `false` doesn't prove that there is one.
    pub fn is_refuted(&self) -> bool {
        self.cover.is_none()
    }

    /// Counts every layout, by whichever method should be quicker.
    pub fn count(&self, mut budget: Budget) -> Result<Census, CountError> {
        let Some(cover) = &self.cover else {
            return Ok(Census::default());
        };
        let most_layouts = self
            .sampler
            .as_ref()
            .map_or_else(|| cover.most_layouts(), Sampler::tries);
        if most_layouts >= 2f64.powi(127) {
            return Err(CountError::Overflow);
        }
        let enumerating = enumerate::expected_work(cover, most_layouts);
        let affordable =
            enumerating.filter(|&work| work < budget.work_left().min(enumerate::MOST_WORK));
        // The sweep goes first on a fraction of that work, as it is sometimes far quicker.
        let mut sweeping = budget
            .clone()
            .work(affordable.map_or(budget.work_left(), |work| work / 8));
        let (layouts, shares) = match (sweep::count(cover, most_layouts, &mut sweeping), affordable)
        {
            (Err(_), Some(_)) => enumerate::count(cover, &mut budget)?,
            (result, _) => result?,
        };
        let pinned = cover.pinned.iter().map(|&ship| (ship, layouts));
        let placements = cover
            .pieces
            .iter()
            .map(|piece| piece.ship)
            .zip(shares)
            .chain(pinned);
        Ok(Census {
            layouts,
            placements: placements.filter(|&(_, count)| count > 0).collect(),
        })
    }

    /// Draws layouts independently until `work` is spent. There may be no draw at all.
    pub fn estimate(&self, work: u64, rng: &mut dyn Rng) -> Estimate {
        match (&self.cover, &self.sampler) {
            (Some(cover), Some(sampler)) => sampler.estimate(cover, work, rng),
            _ => Estimate::default(),
        }
    }
}
