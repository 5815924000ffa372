//! The sweep's forward pass, within a budget.

use super::frontier::{DEAD, FrontierState, Transition, find_transitions, merge};
use super::plan::{SweepPlan, SweepStep};
use super::word::Word;
use crate::{Budget, Limit};

/// For carrying one state or one transition through both passes.
const WORK_PER_TRANSITION: u64 = 16;
/// A count is given up as soon as this many steps like the present one can't be paid for.
const STEPS_TO_AFFORD: usize = 5;
/// A frontier of more than [`WIDE_FRONTIER`] states takes more steps to narrow.
const WIDE_STEPS_TO_AFFORD: usize = 12;
const WIDE_FRONTIER: usize = 400_000;

/// What the forward pass keeps of the steps behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    Layers,
}

/// What a backward pass needs of a step.
pub(super) struct Layer<Count> {
    /// For each state before the step, where taking no option leads.
    pub skips: Vec<u32>,
    /// For each of the step's options, in order of the state that they come from.
    pub transitions: Vec<Vec<Transition<Count>>>,
}

impl<Count: Word> Layer<Count> {
    /// The completions of the states before the step, from those of the states `after` it.
    pub fn completions_before(&self, after: &[Count]) -> Vec<Count> {
        let by_skipping = |&to: &u32| after.get(to as usize).copied().unwrap_or_default();
        let mut before: Vec<Count> = self.skips.iter().map(by_skipping).collect();
        for transition in self.transitions.iter().flatten() {
            let from = &mut before[transition.from as usize];
            *from = from.plus(after[transition.to as usize]);
        }
        before
    }
}

/// A finished forward pass.
pub(super) struct Layers<Count> {
    /// For each step.
    pub layers: Vec<Layer<Count>>,
    /// How many states are left after the last. Each is a finished layout.
    pub final_states: usize,
}

pub(super) struct Sweep<'a, Key, Count> {
    plan: &'a SweepPlan,
    keep: Keep,
    steps_done: usize,
    /// The states after the steps so far, in order of key.
    states: Vec<FrontierState<Key, Count>>,
    /// Where the next step's states are gathered.
    next: Vec<FrontierState<Key, Count>>,
    layers: Vec<Layer<Count>>,
    layer_bytes: usize,
}

impl<'a, Key: Word, Count: Word> Sweep<'a, Key, Count> {
    pub fn new(plan: &'a SweepPlan, keep: Keep) -> Self {
        let start = FrontierState {
            key: Key::truncate(plan.start),
            ways: Count::truncate(1),
        };
        Self {
            plan,
            keep,
            steps_done: 0,
            states: vec![start],
            next: Vec::new(),
            layers: Vec::new(),
            layer_bytes: 0,
        }
    }

    /// Takes every step.
    pub fn run(plan: &'a SweepPlan, keep: Keep, budget: &mut Budget) -> Result<Self, Limit> {
        let mut sweep = Self::new(plan, keep);
        for (done, step) in plan.steps.iter().enumerate() {
            sweep.advance(step, budget)?;
            budget.report_progress(done as f64 / plan.steps.len() as f64);
        }
        Ok(sweep)
    }

    pub fn advance(&mut self, step: &SweepStep, budget: &mut Budget) -> Result<(), Limit> {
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
        if self.keep == Keep::Layers {
            self.layers.push(Layer { skips, transitions });
        }
        self.steps_done += 1;
        std::mem::swap(&mut self.states, &mut self.next);
        Ok(())
    }

    /// The ways of each present state.
    pub fn ways(&self) -> impl Iterator<Item = Count> {
        self.states.iter().map(|state| state.ways)
    }

    /// After the last step, the number of layouts.
    pub fn layouts(&self) -> u128 {
        self.ways().fold(Count::default(), Count::plus).into()
    }

    pub fn into_layers(self) -> Layers<Count> {
        Layers {
            layers: self.layers,
            final_states: self.states.len(),
        }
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
        let steps_left = self.plan.steps.len() - self.steps_done;
        if work * steps_left.min(steps_to_afford) as u64 > budget.work_left() {
            return Err(Limit::Work);
        }
        budget.spend(work)?;

        if self.keep == Keep::Nothing {
            self.layer_bytes = 0;
        }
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
}
