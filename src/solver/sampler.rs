//! Random layouts, each as likely as the next wherever that can be had.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::inference::{CountError, Inference, PathSampler};
use super::rejection::RejectionSampler;
use super::walk::Walk;
use crate::Budget;
use crate::model::{Layout, Problem};

/// Rejection sampling is trusted if this many tries succeed in a trial. One lucky layout wouldn't
/// show that the next can be found.
const TRIAL_LAYOUTS: usize = 5;
const TRIAL_ATTEMPTS: u64 = 1_000_000;
const ATTEMPTS_PER_CHECK: usize = 1000;
/// For getting a problem ready to be counted.
const PREPARATION_WORK: u64 = 100_000_000;
/// The most that a count takes before it gives way to a walk: a few seconds.
const MAX_COUNTING_WORK: u64 = 4_000_000_000;
const MAX_COUNTING_BYTES: u64 = 1 << 30;
/// The tries for each ship in one draw by a walk.
const ROUNDS_PER_DRAW: usize = 2_000;

/// Draws layouts of one problem. Make it with [`Solver::sampler`](super::Solver::sampler).
pub struct Sampler(Source);

enum Source {
    Rejection(RejectionSampler),
    Count(PathSampler),
    /// Every layout, of which there is at least one.
    List(Vec<Layout>),
    Walk {
        walk: Walk,
        start: Layout,
    },
}

impl Sampler {
    /// A random layout.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Layout {
        let drawn = match &self.0 {
            Source::Rejection(sampler) => sampler.draw(rng, &mut { u64::MAX }),
            Source::Count(sampler) => Some(sampler.draw(rng)),
            Source::List(layouts) => layouts.choose(rng).cloned(),
            Source::Walk { walk, start } => Some(walk.wander(start, ROUNDS_PER_DRAW, rng)),
        };
        drawn.expect("a sampler is made only for a problem that has a layout")
    }

    /// Whether every layout is equally likely. If not, the problem was too crowded for random tries
    /// and too large to count, and each draw is a random walk from a layout that a search found.
    pub fn is_uniform(&self) -> bool {
        !matches!(self.0, Source::Walk { .. })
    }

    /// `None` if random tries aren't enough.
    pub(super) fn by_rejection(problem: &Problem, budget: &Budget) -> Option<Self> {
        if !RejectionSampler::takes(problem) || problem.is_overfull() {
            return None;
        }
        let sampler = RejectionSampler::new(problem);
        // The seed is fixed so that a problem is always drawn from in the same way.
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
        let mut layouts = 0;
        for _ in (0..TRIAL_ATTEMPTS).step_by(ATTEMPTS_PER_CHECK) {
            budget.check().ok()?;
            let mut attempts = ATTEMPTS_PER_CHECK as u64;
            while sampler.draw(rng, &mut attempts).is_some() {
                layouts += 1;
                if layouts == TRIAL_LAYOUTS {
                    return Some(Self(Source::Rejection(sampler)));
                }
            }
        }
        None
    }

    /// `None` if there is no layout.
    pub(super) fn by_count(problem: &Problem, budget: &Budget) -> Result<Option<Self>, CountError> {
        budget.check()?;
        // The caller's work is in a search's nodes.
        let budget = budget.clone().work(MAX_COUNTING_WORK);
        let budget = budget.at_most(MAX_COUNTING_WORK, MAX_COUNTING_BYTES);
        let paths = Inference::new(problem, PREPARATION_WORK).into_path_sampler(budget)?;
        Ok(paths.map(|paths| Self(Source::Count(paths))))
    }

    /// `None` if there is no layout.
    pub(super) fn from_all(layouts: Vec<Layout>) -> Option<Self> {
        (!layouts.is_empty()).then_some(Self(Source::List(layouts)))
    }

    pub(super) fn by_walk(problem: &Problem, start: Layout) -> Self {
        let walk = Walk::new(problem);
        Self(Source::Walk { walk, start })
    }
}

impl std::fmt::Debug for Sampler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Sampler")
            .field("is_uniform", &self.is_uniform())
            .finish_non_exhaustive()
    }
}
