//! The search: decide, propagate, learn from each conflict, and restart now and then.
//!
//! Restarts take turns at the ways of deciding (`tactics`).
//!
//! To go on to every solution, it flips its latest decision, and never goes back past a flipped one
//! until all below that is searched (Gebser and others, 2007). That takes no clause for a solution.

use std::sync::Arc;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use varisat::Lit;

use super::analysis::Analysis;
use super::brancher::Brancher;
use super::closures::Closures;
use super::first_fail::FirstFail;
use super::guide::Guide;
use super::integers::{Bound, Side};
use super::propagator::Propagator;
use super::ranges::Ranges;
use super::setup::{Goal, Setup};
use super::tactics::{Tactic, Tactics};
use super::trail::{Conflict, Reason};
use crate::Budget;
use crate::csp::cover::Cover;
use crate::csp::error::Stop;
use crate::csp::luby::luby;
use crate::csp::network::{Network, Var};
use crate::csp::report::Counters;
use crate::csp::solution::Progress;
use crate::csp::tuning::Tuning;

/// One solution mostly has another close by, so this many conflicts are spent near it.
const CONFLICTS_NEAR_A_SOLUTION: u64 = 3000;
const TICKS_PER_DECISION: u64 = 700;
const TICKS_PER_CONFLICT: u64 = 17 * TICKS_PER_DECISION;
/// With no more conflicts than this for each solution, flipping is quicker than learning.
const CONFLICTS_PER_SOLUTION: u64 = 30;
const MAX_CREDIT: u64 = 100 * CONFLICTS_PER_SOLUTION;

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

enum Course {
    Blocking,
    /// With how many more conflicts it may pass by without learning.
    Flipping {
        credit: u64,
    },
    /// The side that is to be small, if the objective has a choice, and how far below its upper
    /// bound the search tries to get.
    Improving {
        cost: Option<Side>,
        stride: i64,
    },
}

pub(crate) struct Learner {
    state: Propagator,
    analysis: Analysis,
    brancher: Brancher,
    first_fail: FirstFail,
    tactics: Tactics,
    ranges: Ranges,
    course: Course,
    /// For each level from 1 to the last flipped one, whether its decision is.
    is_flipped: Vec<bool>,
    guide: Option<Guide>,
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
        goal: Goal,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<Option<Self>, Stop> {
        let Some(Setup {
            state,
            brancher,
            ranges,
            cost,
        }) = Setup::new(network, goal, budget, tuning)?
        else {
            return Ok(None);
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let first_fail = FirstFail::new(&state.literals.takes, None, &mut rng);
        let is_advised = network
            .variables()
            .any(|var| network.advice.priority(var) != 1.0);
        let tactics = [
            (first_fail.len() > 0).then_some(Tactic::FirstFail),
            Some(Tactic::Activity),
            is_advised.then_some(Tactic::Contrary),
            (!ranges.is_empty()).then_some(Tactic::InOrder),
        ];
        Ok(Some(Self {
            tactics: Tactics::new(tactics.into_iter().flatten()),
            analysis: Analysis::new(state.trail.variables()),
            brancher,
            first_fail,
            state,
            ranges,
            course: match goal {
                Goal::Another => Course::Blocking,
                Goal::One | Goal::Every => Course::Flipping { credit: 0 },
                Goal::Better(_) => Course::Improving { cost, stride: 0 },
            },
            is_flipped: Vec::new(),
            guide: None,
            rng,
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
        self.guide = cover.map(Guide::new);
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Has it try each variable's values in their `ranked` order, or in a random one.
    pub fn order_values(&mut self, ranked: Option<&[Vec<usize>]>, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.first_fail = FirstFail::new(&self.state.literals.takes, ranked, &mut self.rng);
        let Some(ranked) = ranked else {
            return;
        };
        let favourites = Vec::from_iter(ranked.iter().map(|values| values[0]));
        self.brancher.aim_at_all(&favourites, &self.state.literals);
        self.ranges.prefer(&self.brancher.phases);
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
            let outcome = self.state.propagate(network, end - *ticks);
            *ticks += std::mem::take(&mut self.state.ticks);
            if let Err(conflict) = outcome {
                counters.backtracks += 1;
                *ticks += self.resolve(conflict);
            } else if matches!(outcome, Ok(false)) {
                break;
            } else if self
                .restart
                .is_due(self.conflicts, |times| unit * luby(times))
            {
                counters.restarts += u64::from(self.conflicts > 0);
                self.start_afresh();
            } else if let Some(decision) = self.choose(ticks) {
                *ticks += TICKS_PER_DECISION;
                counters.nodes += 1;
                self.state.trail.decide(decision);
            } else {
                *ticks += TICKS_PER_DECISION;
                let variables = (0..self.state.sizes.len()).map(Var::at);
                let assignment =
                    Vec::from_iter(variables.filter_map(|it| self.state.only_value(it)));
                self.go_on_from(&assignment);
                return Progress::Found(assignment);
            }
        }
        if self.is_exhausted {
            Progress::Exhausted
        } else {
            Progress::Paused
        }
    }

    /// The next decision. `None` if everything is decided.
    fn choose(&mut self, ticks: &mut u64) -> Option<Lit> {
        let Propagator {
            integers, trail, ..
        } = &mut self.state;
        if let Course::Improving {
            cost: Some(cost),
            stride: stride @ 1..,
        } = self.course
            && trail.level() == 0
            && integers.lower(cost) < integers.upper(cost)
        {
            let (lower, upper) = (integers.lower(cost), integers.upper(cost));
            let most = upper - stride.min((upper - lower + 1) / 2);
            return Some(integers.literal(Bound::at_most(cost, most), trail));
        }
        let is_dense = matches!(self.course, Course::Flipping { credit: 1.. });
        let preferred = match self.tactics.current() {
            tactic if tactic == Tactic::FirstFail || is_dense => {
                *ticks += self.first_fail.len() as u64;
                self.first_fail.choose(&self.state, &self.brancher)
            }
            Tactic::InOrder => self.ranges.choose(&mut self.state, &mut self.rng),
            _ => None,
        };
        let boolean = preferred.or_else(|| self.brancher.choose(&self.state));
        boolean.or_else(|| self.ranges.choose(&mut self.state, &mut self.rng))
    }

    fn go_on_from(&mut self, assignment: &[usize]) {
        match &mut self.course {
            Course::Blocking => self.exclude(assignment),
            Course::Flipping { credit } => {
                *credit = (*credit + CONFLICTS_PER_SOLUTION).min(MAX_CREDIT);
                self.flip();
            }
            Course::Improving { cost: None, .. } => self.is_exhausted = true,
            &mut Course::Improving {
                cost: Some(cost),
                ref mut stride,
            } => {
                *stride = stride.saturating_mul(2).max(1);
                self.brancher.aim_at_all(assignment, &self.state.literals);
                self.brancher.grow(self.state.trail.variables());
                self.state
                    .trail
                    .literals
                    .iter()
                    .for_each(|&it| self.brancher.aim_at(it));
                self.brancher.hold_target(true);
                let better = self.state.integers.lower(cost) - 1;
                self.backtrack(0);
                let Propagator {
                    integers, trail, ..
                } = &mut self.state;
                self.is_exhausted = better < integers.lower(cost);
                if !self.is_exhausted {
                    let literal = integers.literal(Bound::at_most(cost, better), trail);
                    trail.assign(literal, Reason::None);
                }
            }
        }
    }

    /// Rules out a solution, wherever it was found, and looks near it next. It must be of a network
    /// of Booleans, and the goal must be [`Goal::Another`].
    pub fn exclude(&mut self, assignment: &[usize]) {
        self.backtrack(0);
        self.brancher.aim_at_all(assignment, &self.state.literals);
        self.brancher.hold_target(true);
        self.guess.due_at = self.conflicts + CONFLICTS_NEAR_A_SOLUTION;
        let clause = self.state.literals.forbidding(assignment);
        for &literal in &clause {
            self.brancher.favour(literal, 1.0);
        }
        self.is_exhausted |= self.state.require(&clause).is_none();
    }

    /// Replaces the latest decision that hasn't been flipped by its opposite.
    fn flip(&mut self) {
        let levels = 0..self.state.trail.level() as usize;
        let Some(index) = levels
            .rev()
            .find(|&it| self.is_flipped.get(it) != Some(&true))
        else {
            self.is_exhausted = true;
            return;
        };
        let mut opposite = !self.state.trail.literals[self.state.trail.decisions[index]];
        self.backtrack(index as u32);
        let Propagator {
            integers, trail, ..
        } = &mut self.state;
        if let Some(bound) = integers
            .meaning(opposite)
            .filter(|_| integers.is_passing(opposite.index()))
        {
            opposite = integers.literal(bound, trail);
        }
        trail.decide(opposite);
        self.is_flipped.resize(index, false);
        self.is_flipped.push(true);
    }

    /// The level that the search doesn't go back past.
    fn floor(&self) -> u32 {
        self.is_flipped.len() as u32
    }

    fn backtrack(&mut self, level: u32) {
        self.brancher.grow(self.state.trail.variables());
        self.state
            .backtrack(level, |literal| self.brancher.reopen(literal));
        self.ranges.reopen();
    }

    /// Goes on from a conflict, and returns the ticks that this took.
    fn resolve(&mut self, conflict: Conflict) -> u64 {
        if let Course::Flipping {
            credit: credit @ 1..,
        } = &mut self.course
        {
            *credit -= 1;
            self.flip();
            return TICKS_PER_DECISION;
        }
        self.conflict.clear();
        self.state.explain_conflict(conflict, &mut self.conflict);
        // Some constraints notice a conflict several levels after it arose.
        let levels = self
            .conflict
            .iter()
            .map(|&it| self.state.trail.assignment(it).level);
        self.backtrack(levels.max().unwrap_or(0));
        if self.state.trail.level() <= self.floor() {
            self.flip();
        } else {
            self.learn();
        }
        TICKS_PER_CONFLICT
    }

    fn learn(&mut self) {
        self.conflicts += 1;
        self.analysis.analyse(&self.state, &self.conflict);
        for &literal in &self.analysis.clause {
            self.state.integers.keep(literal);
        }
        let Propagator {
            integers, trail, ..
        } = &self.state;
        let involved = self.analysis.involved.iter().copied();
        let sound = &trail.literals[..trail.decisions[trail.level() as usize - 1]];
        self.brancher.note_conflict(
            involved.clone().filter(|&it| !integers.is_passing(it)),
            sound,
        );
        self.tactics.note_conflict(self.analysis.glue());
        if self.first_fail.len() > 0 {
            self.first_fail
                .note_conflict(involved.filter_map(|it| self.state.owner(it)));
        }
        self.backtrack(self.analysis.jump_level(&self.state).max(self.floor()));
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.state.clauses.add(clause, self.analysis.glue())),
        };
        self.state.trail.assign(clause[0], reason);
    }

    fn start_afresh(&mut self) {
        self.backtrack(self.floor());
        self.tactics.choose();
        self.brancher.is_contrary = self.tactics.current() == Tactic::Contrary;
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
            self.guide.iter_mut().for_each(Guide::refresh);
        }
        if let Course::Improving { stride, .. } = &mut self.course {
            *stride /= 2;
        }
        if self
            .guess
            .is_due(self.conflicts, |times| guess_unit * luby(times))
        {
            if let Some(guide) = &mut self.guide {
                guide.aim(&mut self.brancher, &self.state, &mut self.rng);
            }
            self.brancher
                .hold_target(matches!(self.course, Course::Improving { .. }));
        }
    }
}
