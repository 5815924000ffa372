//! The frontier sweep: counting by dynamic programming, also called the transfer-matrix method.
//!
//! The sweep crosses a cover an item at a time. Each step takes one of the options that start at
//! its item, or none. Partial solutions that leave the same items taken ahead, and the same groups
//! and counts to fill, can be finished in the same ways, so they merge into one *state*.
//!
//! The forward pass keeps `ways(s)`, the number of partial solutions that reach each state. The
//! backward pass finds `completions(s)`, the number of ways to finish from it. Then
//!
//! ```text
//! solutions          = completions(start)
//! marginal(option) = Σ ways(s) × completions(t), over the transitions s → t that take it
//! ```
//!
//! A state is packed into one word (see `plan`). Taking an option adds a constant to it, and a step
//! shifts out its lowest bits. Both keep a sorted list sorted, so a step is a merge of lists, with
//! no hashing. A `forecast` of the states refuses a hopeless count at the start, and a doubtful one
//! as soon as the steps so far tell. The groups and the counts are both *quotas*.
//!
//! # Example
//!
//! Two options are wanted, of those that use two items in a row of `A B C D E`. A state is the item
//! taken ahead and the number of options to come, and then its ways. Each row is after the step
//! that takes or skips one option.
//!
//! ```text
//! start       (-, 2) 1
//! after AB    (-, 2) 1    (B, 1) 1
//! after BC    (-, 2) 1    (-, 1) 1    (C, 1) 1
//! after CD    (-, 1) 2    (D, 1) 1    (D, 0) 1
//! after DE    (-, 0) 3
//! ```
//!
//! After `CD`, the partial solutions `AB` and `BC` have merged, and `(-, 2)` is dropped, as only
//! one step is left. `DE` can be taken only from `(-, 1)`, so its marginal is `2 × 1`, of 3
//! solutions.

mod forecast;
mod forward;
mod frontier;
mod layer;
mod plan;
mod quotas;
mod schedule;
mod word;

use forward::{Keep, Sweep};
pub(super) use layer::Layer;
use layer::Layers;
use plan::{SweepPlan, SweepStep};
use quotas::quotas;
use schedule::Schedule;
use word::Word;

use super::diagram::Diagram;
use super::{CoverCount, fits};
use crate::csp::cover::Cover;
use crate::csp::error::CountError;
use crate::{Budget, Limit};

/// Each quota has a share for every option.
const MAX_SHARES: usize = 20_000_000;
/// For scheduling and packing one option.
const TICKS_TO_PLAN_AN_OPTION: u64 = 800;

/// `max_solutions` is an upper bound on the count, which decides how wide its numbers must be.
pub(super) fn count(
    cover: &Cover,
    max_solutions: f64,
    budget: &mut Budget,
) -> Result<CoverCount, CountError> {
    let mut marginals = vec![0; cover.ids.len()];
    let Some(plan) = plan(cover, budget)? else {
        return Ok(CoverCount {
            solutions: 0,
            marginals,
        });
    };
    let solutions = match (plan.is_narrow(), fits::<u64>(max_solutions)) {
        (true, true) => both_passes::<u64, u64>(&plan, &mut marginals, budget)?,
        (true, false) => both_passes::<u64, u128>(&plan, &mut marginals, budget)?,
        (false, true) => both_passes::<u128, u64>(&plan, &mut marginals, budget)?,
        (false, false) => both_passes::<u128, u128>(&plan, &mut marginals, budget)?,
    };
    Ok(CoverCount {
        solutions: unsaturated(solutions)?,
        marginals,
    })
}

/// The number of solutions, from the forward pass alone.
pub(super) fn total(cover: &Cover, budget: &mut Budget) -> Result<u128, CountError> {
    unsaturated(match plan(cover, budget)? {
        None => 0,
        Some(plan) if plan.is_narrow() => {
            Sweep::<u64, u128>::run(&plan, Keep::Nothing, budget)?.solutions()
        }
        Some(plan) => Sweep::<u128, u128>::run(&plan, Keep::Nothing, budget)?.solutions(),
    })
}

fn unsaturated(solutions: u128) -> Result<u128, CountError> {
    (solutions < u128::MAX)
        .then_some(solutions)
        .ok_or(CountError::Overflow)
}

/// With a weight for each option id. `None` if there is no solution.
pub(super) fn diagram(
    cover: &Cover,
    weights: &[f64],
    budget: &mut Budget,
) -> Result<Option<Diagram>, CountError> {
    let Some(plan) = plan(cover, budget)? else {
        return Ok(None);
    };
    let forward = if plan.is_narrow() {
        Sweep::<u64, u128>::run(&plan, Keep::Layers, budget)?.finish()
    } else {
        Sweep::<u128, u128>::run(&plan, Keep::Layers, budget)?.finish()
    };
    let ids = |step: &SweepStep| step.options.iter().map(|it| cover.ids[it.index]).collect();
    let steps = plan.steps.iter().map(ids).zip(forward.layers.iter());
    Diagram::new(steps, forward.final_states, &cover.pinned, weights, budget)
}

/// `None` if some quota plainly can't be met.
fn plan(cover: &Cover, budget: &mut Budget) -> Result<Option<SweepPlan>, CountError> {
    budget.spend(TICKS_TO_PLAN_AN_OPTION * cover.ids.len() as u64)?;
    if cover.wanted.len() * cover.ids.len() > MAX_SHARES {
        return Err(CountError::TooWide);
    }
    let Some(quotas) = quotas(cover) else {
        return Ok(None);
    };
    let plan = SweepPlan::new(cover, &Schedule::cheapest(cover), &quotas);
    plan.map(Some).ok_or(CountError::TooWide)
}

/// Fills in `marginals`, and returns the number of solutions.
fn both_passes<Key: Word, Count: Word>(
    plan: &SweepPlan,
    marginals: &mut [u128],
    budget: &mut Budget,
) -> Result<u128, Limit> {
    let forward = Sweep::<Key, Count>::run(plan, Keep::LatestLayers, budget)?.finish();
    let (early, late) = plan.steps.split_at(forward.steps_dropped);
    let ends = vec![Count::truncate(1); forward.final_states];
    let completions = backward(late, forward.layers, ends, marginals, budget)?;
    // The work of sweeping the early steps again was paid when their layers were dropped.
    let mut paid = budget.clone().ticks(u64::MAX);
    let mut again = Sweep::<Key, Count>::new(plan, Keep::Layers);
    for step in early {
        again.advance(step, &mut paid)?;
    }
    let completions = backward(early, again.finish().layers, completions, marginals, budget)?;
    Ok(completions[0].into())
}

/// From the `completions` of the states after `steps` to those of the states before them.
fn backward<Count: Word>(
    steps: &[SweepStep],
    layers: Layers,
    mut completions: Vec<Count>,
    marginals: &mut [u128],
    budget: &Budget,
) -> Result<Vec<Count>, Limit> {
    let mut before = Vec::new();
    for (step, layer) in steps.iter().zip(layers.iter()).rev() {
        budget.check()?;
        layer.follow_skips(&completions, Count::default(), &mut before);
        for (position, option) in step.options.iter().enumerate() {
            let mut marginal = Count::default();
            layer.transitions::<Count>(position).for_each(|transition| {
                let onward = completions[transition.to];
                before[transition.from] = before[transition.from].plus(onward);
                marginal = marginal.plus(transition.ways.times(onward));
            });
            marginals[option.index] = marginal.into();
        }
        std::mem::swap(&mut completions, &mut before);
    }
    Ok(completions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::testing::{cover_of, one_row};

    #[test]
    fn the_worked_example_is_right() {
        let cover = cover_of(&one_row(5, &[(2, 2)])).unwrap();
        let budget = &mut Budget::default();
        let plan = plan(&cover, budget).unwrap().unwrap();
        let mut sweep = Sweep::<u64, u64>::new(&plan, Keep::Nothing);
        let mut ways = Vec::new();
        for step in &plan.steps {
            sweep.advance(step, budget).unwrap();
            ways.push(Vec::from_iter(sweep.ways()));
        }
        assert_eq!(ways, [&[1, 1][..], &[1, 1, 1], &[2, 1, 1], &[3]]);
        let count = count(&cover, 6.0, budget).unwrap();
        assert_eq!((count.solutions, count.marginals), (3, vec![2, 1, 1, 2]));
    }
}
