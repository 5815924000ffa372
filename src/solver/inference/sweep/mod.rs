//! The frontier sweep: counting by dynamic programming, also called the transfer-matrix method.
//!
//! The sweep crosses the board an item (a cell or a corner) at a time. Each step takes one of the
//! options (placements) that start at its item, or none. Partial layouts that leave the same items
//! taken ahead, and the same ships and counts to come, can be finished in the same ways, so they
//! merge into one *state*.
//!
//! The forward pass keeps `ways(s)`, the number of partial layouts that reach each state. The
//! backward pass finds `completions(s)`, the number of ways to finish from it. Then
//!
//! ```text
//! layouts          = completions(start)
//! marginal(option) = Σ ways(s) × completions(t), over the transitions s → t that take it
//! ```
//!
//! A state is packed into one word (see `plan`). Taking an option adds a constant to it, and a step
//! shifts out its lowest bits. Both keep a sorted list sorted, so a step is a merge of lists, with
//! no hashing. A `forecast` of the states refuses a hopeless count at the start, and a doubtful one
//! as soon as the steps so far tell. The ships of a type and the region counts are both *quotas*.
//!
//! # Example
//!
//! Two ships of two cells, which may touch, in a row `A B C D E`. A state is written as the cell
//! taken ahead and the number of ships to come, and then its ways. Each row is after the step that
//! takes or skips one option.
//!
//! ```text
//! start       (-, 2) 1
//! after AB    (-, 2) 1    (B, 1) 1
//! after BC    (-, 2) 1    (-, 1) 1    (C, 1) 1
//! after CD    (-, 1) 2    (D, 1) 1    (D, 0) 1
//! after DE    (-, 0) 3
//! ```
//!
//! After `CD`, the partial layouts `AB` and `BC` have merged, and `(-, 2)` is dropped, as only one
//! step is left. `DE` can be taken only from `(-, 1)`, so its marginal is `2 × 1`, of 3 layouts.

mod forecast;
mod forward;
mod frontier;
mod layer;
mod paths;
mod plan;
mod quotas;
mod schedule;
mod word;

use forward::{Keep, Sweep};
use layer::Layers;
pub(in crate::solver) use paths::PathSampler;
use plan::{SweepPlan, SweepStep};
use quotas::quotas;
use schedule::Schedule;
use word::Word;

use super::count::{CountError, CoverCount, fits};
use super::exact_cover::ExactCover;
use crate::{Budget, Limit};

/// For scheduling and packing one option.
const WORK_TO_PLAN_AN_OPTION: u64 = 800;

/// `max_layouts` is an upper bound on the count, which decides how wide its numbers must be.
pub(super) fn count(
    cover: &ExactCover,
    max_layouts: f64,
    budget: &mut Budget,
) -> Result<CoverCount, CountError> {
    let mut marginals = vec![0; cover.options.len()];
    let Some(plan) = plan(cover, budget)? else {
        return Ok(CoverCount {
            layouts: 0,
            marginals,
        });
    };
    let layouts = match (plan.is_narrow(), fits::<u64>(max_layouts)) {
        (true, true) => both_passes::<u64, u64>(&plan, &mut marginals, budget)?,
        (true, false) => both_passes::<u64, u128>(&plan, &mut marginals, budget)?,
        (false, true) => both_passes::<u128, u64>(&plan, &mut marginals, budget)?,
        (false, false) => both_passes::<u128, u128>(&plan, &mut marginals, budget)?,
    };
    Ok(CoverCount { layouts, marginals })
}

/// The number of layouts, from the forward pass alone. It must fit in 128 bits.
pub(super) fn total(cover: &ExactCover, budget: &mut Budget) -> Result<u128, CountError> {
    Ok(match plan(cover, budget)? {
        None => 0,
        Some(plan) if plan.is_narrow() => {
            Sweep::<u64, u128>::run(&plan, Keep::Nothing, budget)?.layouts()
        }
        Some(plan) => Sweep::<u128, u128>::run(&plan, Keep::Nothing, budget)?.layouts(),
    })
}

/// `None` if there is no layout. Their number must fit in 128 bits.
pub(super) fn path_sampler(
    cover: &ExactCover,
    budget: &mut Budget,
) -> Result<Option<PathSampler>, CountError> {
    let Some(plan) = plan(cover, budget)? else {
        return Ok(None);
    };
    let forward = if plan.is_narrow() {
        Sweep::<u64, u128>::run(&plan, Keep::Layers, budget)?.finish()
    } else {
        Sweep::<u128, u128>::run(&plan, Keep::Layers, budget)?.finish()
    };
    Ok(PathSampler::new(cover, &plan, forward))
}

/// `None` if some quota plainly can't be met.
fn plan(cover: &ExactCover, budget: &mut Budget) -> Result<Option<SweepPlan>, CountError> {
    budget.spend(WORK_TO_PLAN_AN_OPTION * cover.options.len() as u64)?;
    let Some(quotas) = quotas(cover) else {
        return Ok(None);
    };
    let plan = SweepPlan::new(cover, &Schedule::cheapest(cover), &quotas);
    plan.map(Some).ok_or(CountError::TooWide)
}

/// Fills in `marginals`, and returns the number of layouts.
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
    let mut paid = budget.clone().work(u64::MAX);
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
            for transition in layer.transitions::<Count>(position) {
                let onward = completions[transition.to];
                before[transition.from] = before[transition.from].plus(onward);
                marginal = marginal.plus(transition.ways.times(onward));
            }
            marginals[option.index] = marginal.into();
        }
        std::mem::swap(&mut completions, &mut before);
    }
    Ok(completions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::inference::tests::one_row;

    #[test]
    fn the_worked_example_is_right() {
        let cover = ExactCover::new(&one_row(5, &[(2, 2)])).unwrap();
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
        assert_eq!((count.layouts, count.marginals), (3, vec![2, 1, 1, 2]));
    }
}
