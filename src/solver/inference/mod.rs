//! How likely each placement is, when every layout of a problem is equally likely.
//!
//! A problem is first restated as an exact cover problem (`exact_cover`). Its layouts are then
//! counted, by `enumerate` for a few ships or `sweep` for many, or else drawn at random
//! (`sampler`). `moves` draws whole histories of a fleet whose ships may have moved.
//!
//! A placement's *marginal* is the number of layouts that have it, or for an estimate their chance.
//! *Work* is in the units of [`Budget::work`], and each `WORK_PER_…` constant is the price of one
//! operation in them. Prices decide which method runs and how many draws are made, so changing one
//! changes seeded results.

mod count;
mod demand;
mod enumerate;
mod estimate;
mod exact_cover;
mod moves;
mod sampler;
mod sampling_graph;
mod sweep;
#[cfg(test)]
mod tests;
mod triples;

pub use count::CountError;
use count::CoverCount;
pub(crate) use count::ModelCount;
pub(crate) use estimate::{DamagedParts, Estimate};
use exact_cover::ExactCover;
pub(crate) use moves::{Epoch, EpochSet, MoveWeights, estimate_moved};
use rand::Rng;
use sampler::Sampler;

use crate::Budget;
use crate::model::Problem;

/// The sweep is sometimes far quicker than enumeration, so it gets this fraction of that work first.
const SWEEP_TRIAL_DIVISOR: u64 = 8;

/// A problem made ready for counting and drawing.
pub(crate) struct Inference {
    /// `None` where propagation alone shows that there is no layout.
    cover: Option<ExactCover>,
    /// `None` also where the hits and counts are too many to draw from.
    sampler: Option<Sampler>,
}

impl Inference {
    const REFUTED: Self = Self {
        cover: None,
        sampler: None,
    };

    /// Spends about `work` at most on the ways to cover the hits, beyond a pass over the placements.
    pub fn new(problem: &Problem, work: u64) -> Self {
        Self::unless_refuted(problem, work).unwrap_or(Self::REFUTED)
    }

    fn unless_refuted(problem: &Problem, work: u64) -> Option<Self> {
        let mut cover = ExactCover::new(problem)?;
        let mut sampler = Sampler::new(&cover, work);
        // An option that no try can have is in no layout, and the counters go faster without it.
        if let Some(used) = sampler.as_ref().map(|it| it.used_options(&cover))
            && used.len() < cover.options.len()
        {
            cover = cover.reduced(used)?;
            sampler = Sampler::new(&cover, work);
        }
        let is_possible = sampler.as_ref().is_none_or(|it| it.outcomes() > 0.0);
        is_possible.then_some(Self {
            cover: Some(cover),
            sampler,
        })
    }

    /// Whether there is plainly no layout. `false` doesn't prove that there is one.
    pub fn is_refuted(&self) -> bool {
        self.cover.is_none()
    }

    /// Counts every layout, by whichever method should be quicker.
    pub fn count(&self, budget: Budget) -> Result<ModelCount, CountError> {
        let Some(cover) = &self.cover else {
            return Ok(ModelCount::default());
        };
        let max_layouts = match &self.sampler {
            Some(sampler) => sampler.outcomes(),
            None => cover.max_layouts(),
        };
        if !count::fits::<u128>(max_layouts) {
            return Err(CountError::Overflow);
        }
        let count = sweep_or_enumerate(cover, max_layouts, budget)?;
        Ok(ModelCount::new(cover, count))
    }

    /// Draws layouts independently until `work` is spent. There may be no draw at all.
    pub fn estimate(&self, work: u64, rng: &mut dyn Rng) -> Estimate {
        match (&self.cover, &self.sampler) {
            (Some(cover), Some(sampler)) => sampler.estimate(cover, work, rng),
            _ => Estimate::default(),
        }
    }
}

fn sweep_or_enumerate(
    cover: &ExactCover,
    max_layouts: f64,
    mut budget: Budget,
) -> Result<CoverCount, CountError> {
    let affordable = budget.work_left().min(enumerate::MAX_WORK);
    match enumerate::expected_work(cover, max_layouts) {
        Some(work) if work < affordable => {
            let mut trial = budget.clone().work(work / SWEEP_TRIAL_DIVISOR);
            sweep::count(cover, max_layouts, &mut trial)
                .or_else(|_| enumerate::count(cover, &mut budget))
        }
        _ => sweep::count(cover, max_layouts, &mut budget),
    }
}
