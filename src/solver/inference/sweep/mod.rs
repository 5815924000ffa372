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
//! no hashing.
//!
//! # Example
//!
//! Two ships of two cells, which may touch, in a row `A B C D E`. A state is written as the cell
//! taken ahead and the number of ships to come, and then its ways.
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

mod frontier;
mod plan;
mod quotas;
mod schedule;
mod word;

use frontier::{DEAD, FrontierState, Transition, find_transitions, merge};
use itertools::Itertools;
use plan::{SweepPlan, SweepStep};
use quotas::quotas;
use schedule::Schedule;
use word::Word;

use super::count::{CountError, CoverCount, fits};
use super::exact_cover::ExactCover;
use crate::{Budget, Limit};

/// For carrying one state or one transition through both passes.
const WORK_PER_TRANSITION: u64 = 16;
/// For scheduling and packing one option.
const WORK_TO_PLAN_AN_OPTION: u64 = 500;
/// A count is given up as soon as this many steps like the present one can't be paid for.
const STEPS_TO_AFFORD: usize = 5;
/// A frontier of more than [`WIDE_FRONTIER`] states takes more steps to narrow.
const WIDE_STEPS_TO_AFFORD: usize = 12;
const WIDE_FRONTIER: usize = 400_000;

/// `max_layouts` is an upper bound on the count, which decides how wide its numbers must be.
pub(super) fn count(
    cover: &ExactCover,
    max_layouts: f64,
    budget: &mut Budget,
) -> Result<CoverCount, CountError> {
    budget.spend(WORK_TO_PLAN_AN_OPTION * cover.options.len() as u64)?;
    let mut marginals = vec![0; cover.options.len()];
    let Some(quotas) = quotas(cover) else {
        return Ok(CoverCount {
            layouts: 0,
            marginals,
        });
    };
    let schedule = Schedule::cheapest(cover);
    let plan = SweepPlan::new(cover, &schedule, &quotas).ok_or(CountError::TooWide)?;
    let layouts = match (plan.state_bits < u64::BITS, fits::<u64>(max_layouts)) {
        (true, true) => run::<u64, u64>(&plan, &mut marginals, budget)?,
        (true, false) => run::<u64, u128>(&plan, &mut marginals, budget)?,
        (false, true) => run::<u128, u64>(&plan, &mut marginals, budget)?,
        (false, false) => run::<u128, u128>(&plan, &mut marginals, budget)?,
    };
    Ok(CoverCount { layouts, marginals })
}

fn run<Key: Word, Count: Word>(
    plan: &SweepPlan,
    marginals: &mut [u128],
    budget: &mut Budget,
) -> Result<u128, Limit> {
    let mut sweep = Sweep::<Key, Count>::new(plan);
    for (done, step) in plan.steps.iter().enumerate() {
        sweep.advance(step, budget)?;
        budget.report_progress(done as f64 / plan.steps.len() as f64);
    }
    sweep.backward(marginals, budget)
}

/// What the backward pass needs of a step.
struct Layer<Count> {
    /// For each state before the step, where taking no option leads.
    skips: Vec<u32>,
    /// For each of the step's options.
    transitions: Vec<Vec<Transition<Count>>>,
}

struct Sweep<'a, Key, Count> {
    plan: &'a SweepPlan,
    /// The states after the steps so far, in order of key.
    states: Vec<FrontierState<Key, Count>>,
    /// Where the next step's states are gathered.
    next: Vec<FrontierState<Key, Count>>,
    /// For each step so far.
    layers: Vec<Layer<Count>>,
    layer_bytes: usize,
}

impl<'a, Key: Word, Count: Word> Sweep<'a, Key, Count> {
    fn new(plan: &'a SweepPlan) -> Self {
        let start = FrontierState {
            key: Key::truncate(plan.start),
            ways: Count::truncate(1),
        };
        Self {
            plan,
            states: vec![start],
            next: Vec::new(),
            layers: Vec::new(),
            layer_bytes: 0,
        }
    }

    /// One step of the forward pass.
    fn advance(&mut self, step: &SweepStep, budget: &mut Budget) -> Result<(), Limit> {
        let mut transitions = find_transitions(&self.states, step, self.plan, budget)?;
        self.pay(transitions.iter().map(Vec::len).sum(), budget)?;
        let next = &mut self.next;
        let skips = merge(
            &self.states,
            &mut transitions,
            step,
            self.plan,
            next,
            budget,
        )?;
        self.layers.push(Layer { skips, transitions });
        std::mem::swap(&mut self.states, &mut self.next);
        Ok(())
    }

    /// Charges the work and the memory of a step with so many transitions.
    fn pay(&mut self, transitions: usize, budget: &mut Budget) -> Result<(), Limit> {
        let max_next_states = self.states.len() + transitions;
        let work = WORK_PER_TRANSITION * max_next_states as u64;
        let steps_to_afford = if self.states.len() > WIDE_FRONTIER {
            WIDE_STEPS_TO_AFFORD
        } else {
            STEPS_TO_AFFORD
        };
        let steps_left = self.plan.steps.len() - self.layers.len();
        if work * steps_left.min(steps_to_afford) as u64 > budget.work_left() {
            return Err(Limit::Work);
        }
        budget.spend(work)?;

        let transition_bytes = size_of::<Transition<Count>>() * transitions;
        self.layer_bytes += size_of::<u32>() * self.states.len() + transition_bytes;
        let states_held = self.states.capacity() + self.next.capacity().max(max_next_states);
        let state_bytes = size_of::<FrontierState<Key, Count>>() * states_held;
        // The next step's transitions are found before they are paid for, so leave room for twice
        // as many as these.
        budget.check_memory(self.layer_bytes + state_bytes + 2 * transition_bytes)?;
        if max_next_states >= DEAD as usize {
            return Err(Limit::Memory);
        }
        Ok(())
    }

    /// The backward pass. Fills in `marginals`, and returns the number of layouts.
    fn backward(self, marginals: &mut [u128], budget: &Budget) -> Result<u128, Limit> {
        let mut completions = vec![Count::truncate(1); self.states.len()];
        for (step, layer) in self.plan.steps.iter().zip(self.layers).rev() {
            budget.check()?;
            let by_skipping = |&to: &u32| completions.get(to as usize).copied().unwrap_or_default();
            let mut before = layer.skips.iter().map(by_skipping).collect_vec();
            for (option, transitions) in step.options.iter().zip(&layer.transitions) {
                let mut marginal = Count::default();
                for transition in transitions {
                    let onward = completions[transition.to as usize];
                    let from = &mut before[transition.from as usize];
                    *from = from.plus(onward);
                    marginal = marginal.plus(transition.ways.times(onward));
                }
                marginals[option.index] = marginal.into();
            }
            completions = before;
        }
        Ok(completions[0].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::inference::tests::one_row;

    #[test]
    fn the_worked_example_is_right() {
        let cover = ExactCover::new(&one_row(5, &[(2, 2)])).unwrap();
        let schedule = Schedule::cheapest(&cover);
        let plan = SweepPlan::new(&cover, &schedule, &quotas(&cover).unwrap()).unwrap();
        let budget = &mut Budget::default();
        let mut sweep = Sweep::<u64, u64>::new(&plan);
        let mut ways = Vec::new();
        for step in &plan.steps {
            sweep.advance(step, budget).unwrap();
            ways.push(sweep.states.iter().map(|state| state.ways).collect_vec());
        }
        assert_eq!(ways, [&[1, 1][..], &[1, 1, 1], &[2, 1, 1], &[3]]);
        let mut marginals = [0; 4];
        assert_eq!(sweep.backward(&mut marginals, budget), Ok(3));
        assert_eq!(marginals, [2, 1, 1, 2]);
    }
}
