//! Model counting on a [`Cover`]: how many solutions there are and how many have each option, and
//! random draws.
//!
//! | File | What it does |
//! |---|---|
//! | `enumerate`, `triples` | Count where few options are chosen |
//! | `sweep` | Counts where many are |
//! | `diagram` | Keeps a sweep's paths, to weigh, draw or list them |
//! | `outcomes`, `demand` | Make a graph of the solutions that there would be without clashes |
//! | `paths` | Counts and draws on such a graph |
//! | `walk` | Goes from one solution to others, where nothing else works |
//!
//! An option's *marginal* is the number of solutions that have it. Work is in the ticks of a
//! [`Budget`], and each `TICKS_PER_…` constant is the price of one operation. Prices decide which
//! method runs and how many draws are made, so changing one changes seeded results.

mod demand;
mod diagram;
mod enumerate;
mod outcomes;
pub(crate) mod paths;
mod sweep;
#[cfg(test)]
mod tests;
mod triples;
mod walk;

pub(crate) use demand::{Demand, PrimarySet};
pub(crate) use diagram::Diagram;
pub(crate) use outcomes::Estimate;
use outcomes::Outcomes;
use rand::Rng;
pub(crate) use walk::Walk;

use super::cover::{Cover, OptionId};
use super::error::CountError;
use super::network::Network;
use crate::Budget;
use crate::seed::stream_rng;

/// The sweep is sometimes far quicker than enumeration, so it gets this fraction of that work
/// first.
const SWEEP_TRIAL_DIVISOR: u64 = 2;
/// Rejection sampling is trusted if this many tries succeed in a trial. One lucky solution wouldn't
/// show that the next can be found.
const TRIAL_SOLUTIONS: usize = 5;
const TRIAL_TRIES: u64 = 1_000_000;
const TRIES_PER_CHECK: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CoverCount {
    pub solutions: u128,
    /// For each option; from a [`Counter`], for each id.
    pub marginals: Vec<u128>,
}

/// Whether the unsigned type `Count` holds `bound`, with a bit to spare for the bound's rounding.
pub(crate) fn fits<Count>(bound: f64) -> bool {
    let bits = u8::BITS as i32 * size_of::<Count>() as i32;
    bound < 2f64.powi(bits - 1)
}

/// A network made ready for counting and drawing.
pub(crate) struct Counter {
    pub cover: Cover,
    /// `None` where the primary items and counts are too many to draw from.
    outcomes: Option<Outcomes>,
}

impl Counter {
    /// Spends about these `ticks` at most, beyond a pass over the network. `None` if that shows
    /// that there is no solution.
    pub fn new<V>(
        network: &Network<V>,
        ticks: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, CountError> {
        Ok(Cover::new(network, budget)?.and_then(|cover| Self::of_cover(cover, ticks)))
    }

    fn of_cover(mut cover: Cover, ticks: u64) -> Option<Self> {
        let mut outcomes = Outcomes::new(&cover, ticks);
        // An option that no try can have is in no solution, and the counters go faster without it.
        if let Some(used) = outcomes.as_ref().map(|it| it.used_options(&cover))
            && used.len() < cover.ids.len()
        {
            cover = cover.reduced(used)?;
            outcomes = Outcomes::new(&cover, ticks);
        }
        let is_possible = outcomes.as_ref().is_none_or(|it| it.number() > 0.0);
        is_possible.then_some(Self { cover, outcomes })
    }

    /// An upper bound on the solutions.
    pub fn max_solutions(&self) -> f64 {
        self.outcomes
            .as_ref()
            .map_or_else(|| self.cover.max_solutions(), Outcomes::number)
    }

    /// Counts every solution, by whichever method should be quicker.
    pub fn marginals(&self, mut budget: Budget) -> Result<CoverCount, CountError> {
        let cover = &self.cover;
        let bound = self.max_solutions();
        let affordable = budget.ticks_left().min(enumerate::MAX_WORK);
        let count = match enumerate::expected_work(cover, bound) {
            Some(work) if work < affordable => {
                let mut trial = budget.clone().ticks(work / SWEEP_TRIAL_DIVISOR);
                sweep::count(cover, bound, &mut trial)
                    .or_else(|_| enumerate::count(cover, &mut budget))?
            }
            _ => sweep::count(cover, bound, &mut budget)?,
        };
        Ok(CoverCount {
            marginals: cover.by_id(&count.marginals, count.solutions),
            ..count
        })
    }

    /// The number of solutions alone, which takes less memory.
    pub fn total(&self, mut budget: Budget) -> Result<u128, CountError> {
        let work = enumerate::expected_work(&self.cover, self.max_solutions());
        if work.is_some_and(|work| work < enumerate::MAX_WORK) {
            return Ok(self.marginals(budget)?.solutions);
        }
        sweep::total(&self.cover, &mut budget)
    }

    /// With a weight for each option id, or none. `None` if there is no solution.
    pub fn diagram(
        &self,
        weights: Option<Vec<f64>>,
        mut budget: Budget,
    ) -> Result<Option<Diagram>, CountError> {
        let weights = weights.unwrap_or_else(|| vec![1.0; self.cover.dictionary.option_count()]);
        sweep::diagram(&self.cover, &weights, &mut budget)
    }

    /// Draws solutions independently until `ticks` are spent. `None` if no draw succeeds.
    pub fn estimate(&self, ticks: u64, rng: &mut dyn Rng) -> Option<Estimate> {
        self.outcomes.as_ref()?.estimate(&self.cover, ticks, rng)
    }

    /// A solution, each as likely as the next, unless the random `tries` run out first.
    pub fn draw(&self, tries: &mut u64, rng: &mut dyn Rng) -> Option<Vec<OptionId>> {
        let options = self.outcomes.as_ref()?.draw_one(&self.cover, tries, rng)?;
        Some(self.cover.solution(options))
    }

    /// Whether enough random tries succeed for [`Counter::draw`] to be relied on.
    pub fn can_draw(&self, budget: &Budget) -> bool {
        // The seed is fixed so that a network is always drawn from in the same way.
        let rng = &mut stream_rng(0, 0);
        let batches = (0..TRIAL_TRIES)
            .step_by(TRIES_PER_CHECK)
            .take_while(|_| !budget.is_spent());
        let mut solutions = 0;
        for _ in batches {
            let mut tries = TRIES_PER_CHECK as u64;
            solutions += std::iter::from_fn(|| self.draw(&mut tries, rng))
                .take(TRIAL_SOLUTIONS)
                .count();
            if solutions >= TRIAL_SOLUTIONS {
                return true;
            }
        }
        false
    }
}
