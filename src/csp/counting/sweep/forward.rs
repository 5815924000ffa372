//! The sweep's forward pass, within a budget.

use itertools::{Itertools, izip};

use super::frontier::{FrontierState, find_takers, merge, parts};
use super::layer::Layers;
use super::plan::{SweepPlan, SweepStep};
use super::word::Word;
use crate::threads::side_by_side;
use crate::{Budget, Limit};

/// For carrying one state or one transition through both passes.
const TICKS_PER_TRANSITION: u64 = 20;
/// How much of that is the forward pass.
const SHARE_OF_FORWARD_PASS: f64 = 0.7;
/// The work of a step for each state of its forecast is seldom less than this. The sweep starts
/// with this rate, and after each step also trusts the rate that it has seen.
const LEAST_TICKS_PER_STATE: f64 = 3.0;
/// The early steps are cheap and unlike the rest, so their rate is trusted in full only once this
/// share of the forecast is done.
const SHARE_TO_TRUST: f64 = 0.02;
/// A sweep is given up once the rest is expected to take this many times the work that is left.
const HOPELESS: f64 = 1.5;
/// A smaller step doesn't pay for starting a thread.
const STATES_FOR_TWO_THREADS: usize = 20_000;

/// What the forward pass keeps of the steps behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    Layers,
    /// The same, but if they outgrow the memory they are dropped, once, to be swept again later.
    LatestLayers,
}

/// A finished forward pass.
pub(super) struct ForwardPass {
    pub layers: Layers,
    /// How many of the first steps have no layer.
    pub steps_dropped: usize,
    /// How many states are left after the last. Each is a finished solution.
    pub final_states: usize,
}

pub(super) struct Sweep<'a, Key, Count> {
    plan: &'a SweepPlan,
    keep: Keep,
    /// The forecast states of all steps, those of the steps so far, and the work that those took.
    forecast: f64,
    forecast_done: f64,
    work_done: f64,
    /// The states after the steps so far, in order of key.
    states: Vec<FrontierState<Key, Count>>,
    /// Where each part of the next step gathers its states.
    next: [Vec<FrontierState<Key, Count>>; 2],
    layers: Layers,
    steps_dropped: usize,
    peak_states: usize,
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
            forecast: plan.steps.iter().map(|step| step.states).sum(),
            forecast_done: 0.0,
            work_done: 0.0,
            states: vec![start],
            next: Default::default(),
            layers: Layers::default(),
            steps_dropped: 0,
            peak_states: 0,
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
        self.check_prospects(budget)?;
        let plan = self.plan;
        let states_to_cut = match budget.has_second_core() {
            true => STATES_FOR_TWO_THREADS,
            false => usize::MAX,
        };
        let parts = parts(&self.states, step, plan, states_to_cut);
        let find = |keys| find_takers(&self.states, keys, step, plan, budget);
        let takers: Vec<_> = side_by_side(parts.iter(), find).try_collect()?;
        self.pay(step, takers.iter().flatten().map(Vec::len).sum(), budget)?;
        let layer = side_by_side(
            izip!(&parts, &takers, &mut self.next),
            |(keys, takers, next)| merge(&self.states, keys, takers, step, plan, next, budget),
        )
        .try_collect()?;
        if self.keep != Keep::Nothing {
            self.layers.push(layer);
        }
        let [first, second] = &mut self.next;
        first.append(second);
        std::mem::swap(&mut self.states, first);
        Ok(())
    }

    /// The ways of each present state.
    pub fn ways(&self) -> impl Iterator<Item = Count> {
        self.states.iter().map(|state| state.ways)
    }

    /// After the last step, the number of solutions.
    pub fn solutions(&self) -> u128 {
        self.ways().fold(Count::default(), Count::plus).into()
    }

    pub fn finish(self) -> ForwardPass {
        ForwardPass {
            layers: self.layers,
            steps_dropped: self.steps_dropped,
            final_states: self.states.len(),
        }
    }

    /// Fails if the rest of the sweep is hopeless.
    fn check_prospects(&self, budget: &Budget) -> Result<(), Limit> {
        let seen_rate = self.work_done / self.forecast_done.max(SHARE_TO_TRUST * self.forecast);
        let expected = seen_rate.max(LEAST_TICKS_PER_STATE) * (self.forecast - self.forecast_done);
        if budget.limits_work() && expected > HOPELESS * budget.ticks_left() as f64 {
            return Err(Limit::Work);
        }
        Ok(())
    }

    /// Charges the work and the memory of a step with so many transitions.
    fn pay(
        &mut self,
        step: &SweepStep,
        transitions: usize,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        /// A taker's index, and the transition once it is packed.
        const BYTES_PER_TRANSITION: usize = 8;
        let max_next_states = self.states.len() + transitions;
        let work = TICKS_PER_TRANSITION * max_next_states as u64;
        budget.spend(work)?;
        self.work_done += work as f64;
        self.forecast_done += step.states;

        // Most transitions lead to a state that a skip leads to as well.
        self.peak_states = self.peak_states.max(self.states.len() + transitions / 4);
        let state_bytes = 2 * self.peak_states * size_of::<FrontierState<Key, Count>>();
        let step_bytes = state_bytes + BYTES_PER_TRANSITION * transitions;
        // The second sweep holds the completions where it will stop, too.
        let completion_bytes = self.peak_states * size_of::<Count>();
        let bytes_for_later = self.layers.bytes() + step_bytes + completion_bytes;
        if self.keep == Keep::LatestLayers && budget.check_memory(bytes_for_later).is_err() {
            budget.spend((SHARE_OF_FORWARD_PASS * self.work_done) as u64)?;
            self.steps_dropped = std::mem::take(&mut self.layers).iter().len();
            self.keep = Keep::Layers;
        }
        budget.check_memory(self.layers.bytes() + step_bytes)?;
        if max_next_states >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        Ok(())
    }
}
