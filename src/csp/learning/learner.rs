//! The search: decide, propagate, learn from each conflict, and restart now and then.

use std::sync::Arc;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use varisat::Lit;

use super::analysis::Analysis;
use super::brancher::Brancher;
use super::closures::Closures;
use super::formula::Formula;
use super::propagator::{Conflict, Propagator};
use super::trail::{Reason, Value};
use crate::Budget;
use crate::csp::cover::Cover;
use crate::csp::encoding::{Literals, encode};
use crate::csp::error::Stop;
use crate::csp::ids::Var;
use crate::csp::luby::luby;
use crate::csp::meter::Meter;
use crate::csp::network::Network;
use crate::csp::relaxation::Guesser;
use crate::csp::report::Counters;
use crate::csp::solution::Progress;
use crate::csp::tuning::Tuning;

/// One solution mostly has another close by, so this many conflicts are spent near it.
const CONFLICTS_NEAR_A_SOLUTION: u64 = 3000;
const TICKS_PER_DECISION: u64 = 700;
const TICKS_PER_CONFLICT: u64 = 17 * TICKS_PER_DECISION;
const TICKS_PER_SUM: u64 = 100;
/// A guess takes a value whose chance is above this. The chance of a value that follows from others
/// is the sum of theirs, so it takes more.
const LIKELY: f32 = 0.3;
const LIKELY_IF_DEFINED: f32 = 0.5;

/// For something that is done every so many conflicts.
#[derive(Default)]
struct Timer {
    times_done: u64,
    due_at: u64,
}

impl Timer {
    /// If so, it is next due after `interval` of the number of times that it has been.
    fn is_due(&mut self, conflicts: u64, interval: impl Fn(u64) -> u64) -> bool {
        let is_due = conflicts >= self.due_at;
        if is_due {
            self.times_done += 1;
            self.due_at = conflicts + interval(self.times_done);
        }
        is_due
    }
}

pub(crate) struct Learner {
    literals: Literals,
    state: Propagator,
    analysis: Analysis,
    brancher: Brancher,
    /// The same network, for guesses from its relaxation.
    cover: Option<Arc<Cover>>,
    guesser: Option<Guesser>,
    rng: Xoshiro256PlusPlus,
    tuning: Tuning,
    conflicts: u64,
    restart: Timer,
    reduction: Timer,
    guess: Timer,
    is_exhausted: bool,
    /// Kept only for its allocation.
    conflict: Vec<Lit>,
}

impl Learner {
    /// `None` if propagation alone shows that there is no solution.
    pub fn new<V>(
        network: &Network<V>,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<Option<Self>, Stop> {
        let mut formula = Formula::new(tuning.max_listed_tuples);
        let literals = encode(network, &mut formula, &mut Meter::new(budget.clone()))?;
        let mut weights = vec![1.0; formula.variables];
        for var in network.variables() {
            for literal in literals.takes.get(var.0) {
                weights[literal.index()] = network.advice.priority(var);
            }
        }
        let state = Propagator::new(formula, network, &literals.takes);
        Ok(state.map(|state| Self {
            literals,
            state,
            analysis: Analysis::new(weights.len()),
            brancher: Brancher::new(weights),
            cover: None,
            guesser: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            tuning: *tuning,
            conflicts: 0,
            restart: Timer::default(),
            reduction: Timer {
                times_done: 0,
                due_at: tuning.reduction_interval,
            },
            guess: Timer::default(),
            is_exhausted: false,
            conflict: Vec::new(),
        }))
    }

    /// Has it aim at guesses from the relaxation of `cover`, which is of the same network.
    pub fn guide(&mut self, cover: Option<Arc<Cover>>, seed: u64) {
        self.cover = cover;
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Searches for a solution that it hasn't had, until it has added about `allowed` to `ticks`.
    pub fn advance(
        &mut self,
        network: &dyn Closures,
        allowed: u64,
        ticks: &mut u64,
        counters: &mut Counters,
    ) -> Progress {
        let end = *ticks + allowed;
        while *ticks < end && !self.is_exhausted {
            let unit = self.tuning.restart_unit;
            if let Err(conflict) = self.state.propagate(network, &self.literals.takes, ticks) {
                *ticks += TICKS_PER_CONFLICT;
                counters.backtracks += 1;
                self.learn(conflict);
            } else if !self.state.is_propagated() {
                *ticks += TICKS_PER_SUM;
            } else if self
                .restart
                .is_due(self.conflicts, |times| unit * luby(times))
            {
                counters.restarts += u64::from(self.conflicts > 0);
                self.start_afresh();
            } else if let Some(decision) = self.brancher.choose(&self.state.trail) {
                *ticks += TICKS_PER_DECISION;
                counters.nodes += 1;
                self.state.trail.decide(decision);
            } else {
                *ticks += TICKS_PER_DECISION;
                let assignment = self
                    .literals
                    .assignment(|it| self.state.trail.value(it) == Value::True);
                self.exclude(&assignment);
                return Progress::Found(assignment);
            }
        }
        if self.is_exhausted {
            Progress::Exhausted
        } else {
            Progress::Paused
        }
    }

    /// Rules out a solution, wherever it was found, and looks near it next.
    pub fn exclude(&mut self, assignment: &[usize]) {
        self.backtrack(0);
        for (takes, &value) in self.literals.takes.iter().zip(assignment) {
            takes.iter().for_each(|&it| self.brancher.aim_at(!it));
            self.brancher.aim_at(takes[value]);
        }
        self.brancher.hold_target(true);
        self.guess.due_at = self.conflicts + CONFLICTS_NEAR_A_SOLUTION;
        let clause = self.literals.forbidding(assignment);
        for &literal in &clause {
            self.brancher.favour(literal, 1.0);
        }
        self.is_exhausted |= self.state.require(&clause).is_none();
    }

    fn backtrack(&mut self, level: u32) {
        self.state
            .backtrack(level, |literal| self.brancher.reopen(literal));
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflict.clear();
        self.state.explain_conflict(conflict, &mut self.conflict);
        // A closure may notice a conflict some levels after it arose.
        let levels = self
            .conflict
            .iter()
            .map(|&it| self.state.trail.assignment(it).level);
        self.backtrack(levels.max().unwrap_or(0));
        let Some(&last_decision) = self.state.trail.decisions.last() else {
            self.is_exhausted = true;
            return;
        };
        self.conflicts += 1;
        self.analysis.analyse(&self.state, &self.conflict);
        let sound = &self.state.trail.literals[..last_decision];
        self.brancher.note_conflict(&self.analysis.involved, sound);
        self.backtrack(self.analysis.jump_level(&self.state));
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.state.clauses.add(clause, self.analysis.glue())),
        };
        self.state.trail.assign(clause[0], reason);
    }

    fn start_afresh(&mut self) {
        self.backtrack(0);
        let Tuning {
            reduction_interval: interval,
            guess_unit,
            ..
        } = self.tuning;
        if self
            .reduction
            .is_due(self.conflicts, |times| interval + interval * times / 8)
        {
            self.state.simplify();
            self.guesser = None;
        }
        if self
            .guess
            .is_due(self.conflicts, |times| guess_unit * luby(times))
        {
            self.aim_at_a_guess();
            self.brancher.hold_target(false);
        }
    }

    fn aim_at_a_guess(&mut self) {
        let Some(cover) = &self.cover else {
            return;
        };
        let takes = |var: Var, value: usize| self.literals.takes.get(var.0)[value];
        let is_possible = |option| {
            let value = cover.dictionary.value_of(cover.ids[option]);
            value.is_none_or(|(var, value)| {
                self.state.trail.value(takes(var, value)) != Value::False
            })
        };
        let guesser = self
            .guesser
            .get_or_insert_with(|| Guesser::new(cover, is_possible));
        let chances = cover.by_id(&guesser.guess(&mut self.rng), 1.0);
        for choice in cover.dictionary.choices() {
            let chance: f32 = choice.ids.iter().map(|&id| chances[id as usize]).sum();
            let literal = takes(choice.var, choice.value);
            let likely = if choice.is_defined {
                LIKELY_IF_DEFINED
            } else {
                LIKELY
            };
            self.brancher.aim_at(literal ^ (chance <= likely));
            if !choice.is_defined {
                self.brancher.favour(literal, chance);
            }
        }
    }
}
