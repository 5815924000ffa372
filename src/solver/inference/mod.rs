//! How likely each placement is, when every layout of a problem is equally likely.
//!
//! A problem is first restated as an exact cover problem (`exact_cover`). Its layouts are then
//! counted, by `enumerate` for a few ships or `sweep` for many, or else drawn at random
//! (`sampler`). `histories` weighs whole histories of a fleet whose ships may have moved.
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
mod histories;
mod sampler;
mod sampling_graph;
mod sweep;
#[cfg(test)]
mod tests;
mod triples;

use count::CoverCount;
pub use count::{CountError, Marginals};
pub use estimate::{Basis, Certain, Estimate, Marginal};
use exact_cover::{ExactCover, ProvedCells};
pub(super) use histories::infer as infer_histories;
pub use histories::{Departure, Histories, HistoryCount, HistoryError, MoveModel, Timeline};
use rand::Rng;
use sampler::Sampler;
pub(super) use sweep::PathSampler;

use crate::Budget;
use crate::model::Problem;

/// The sweep is sometimes far quicker than enumeration, so it gets this fraction of that work
/// first.
const SWEEP_TRIAL_DIVISOR: u64 = 2;

/// A problem made ready for counting and drawing.
pub(super) struct Inference<'a> {
    problem: &'a Problem,
    /// `None` where propagation alone shows that there is no layout.
    cover: Option<ExactCover>,
    /// `None` also where the hits and counts are too many to draw from.
    sampler: Option<Sampler>,
}

impl<'a> Inference<'a> {
    /// Spends about `work` at most on the ways to cover the hits, beyond a pass over the
    /// placements.
    pub fn new(problem: &'a Problem, work: u64) -> Self {
        Self::unless_refuted(problem, work).unwrap_or(Self {
            problem,
            cover: None,
            sampler: None,
        })
    }

    fn unless_refuted(problem: &'a Problem, work: u64) -> Option<Self> {
        if problem.is_overfull() {
            return None;
        }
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
            problem,
            cover: Some(cover),
            sampler,
        })
    }

    /// Counts every layout, by whichever method should be quicker.
    pub fn count(&self, budget: Budget) -> Result<Marginals, CountError> {
        let Some(cover) = &self.cover else {
            return Ok(Marginals::new(self.problem, 0, Default::default()));
        };
        let count = sweep_or_enumerate(cover, self.max_layouts(cover)?, budget)?;
        Ok(Marginals::of_cover(self.problem, cover, count))
    }

    /// The number of layouts alone, which takes less memory.
    pub fn total(&self, mut budget: Budget) -> Result<u128, CountError> {
        let Some(cover) = &self.cover else {
            return Ok(0);
        };
        let max_layouts = self.max_layouts(cover)?;
        let work = enumerate::expected_work(cover, max_layouts);
        if work.is_some_and(|work| work < enumerate::MAX_WORK) {
            return Ok(sweep_or_enumerate(cover, max_layouts, budget)?.layouts);
        }
        sweep::total(cover, &mut budget)
    }

    /// Counts the layouts so that they can be drawn uniformly. `None` if there are none.
    pub fn into_path_sampler(self, mut budget: Budget) -> Result<Option<PathSampler>, CountError> {
        let Some(cover) = &self.cover else {
            return Ok(None);
        };
        self.max_layouts(cover)?;
        sweep::path_sampler(cover, &mut budget)
    }

    /// Draws layouts independently until `work` is spent. There may be no draw at all.
    pub fn estimate(&self, work: u64, rng: &mut dyn Rng) -> Estimate {
        let Some(cover) = &self.cover else {
            return Estimate::not_found();
        };
        let estimate = match &self.sampler {
            Some(sampler) => sampler.estimate(cover, work, rng),
            None => Estimate::not_found(),
        };
        let ProvedCells { ship, water } = cover.proved_cells(self.problem);
        Estimate {
            certain: Certain {
                ship,
                water,
                is_complete: false,
            },
            ..estimate
        }
    }

    /// An upper bound on the layouts, if that fits a count.
    fn max_layouts(&self, cover: &ExactCover) -> Result<f64, CountError> {
        let max_layouts = match &self.sampler {
            Some(sampler) => sampler.outcomes(),
            None => cover.max_layouts(),
        };
        count::fits::<u128>(max_layouts)
            .then_some(max_layouts)
            .ok_or(CountError::Overflow)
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
