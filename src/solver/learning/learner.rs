//! The search: decide, propagate, learn from each conflict, and restart now and then.

use itertools::Itertools;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::analysis::Analysis;
use super::brancher::Brancher;
use super::encode::Variables;
use super::formula::Formula;
use super::propagator::{Conflict, Propagator};
use super::trail::{Reason, Value};
use crate::csp::Counters;
use crate::model::{Layout, PlacedShip, PlacementTable, Problem};
use crate::solver::luby::luby;
use crate::solver::progress::Progress;
use crate::solver::relaxation::Guesser;

/// The conflicts between restarts, and between guesses, are these times Luby's sequence. Tests take
/// small ones, so that problems small enough for brute force go through it all.
const RESTART_UNIT: u64 = if cfg!(test) { 2 } else { 100 };
const GUESS_UNIT: u64 = if cfg!(test) { 8 } else { 300 };
/// The least conflicts between two reductions of the learnt clauses.
const REDUCTION_INTERVAL: u64 = if cfg!(test) { 10 } else { 2000 };
/// One solution mostly has another close by, so this many conflicts are spent near it.
const CONFLICTS_NEAR_A_SOLUTION: u64 = 3000;
/// A conflict takes about as long as this many decisions.
const STEPS_PER_CONFLICT: u64 = 16;

/// Something that is done every so many conflicts.
#[derive(Default)]
struct Chore {
    times_done: u64,
    due_at: u64,
}

impl Chore {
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

pub(in crate::solver) struct Learner<'a> {
    problem: &'a Problem,
    table: PlacementTable,
    variables: Variables,
    state: Propagator,
    analysis: Analysis,
    brancher: Brancher,
    guesser: Option<Guesser>,
    rng: Xoshiro256PlusPlus,
    conflicts: u64,
    restart: Chore,
    reduction: Chore,
    guess: Chore,
    is_exhausted: bool,
}

impl<'a> Learner<'a> {
    /// `None` if propagation alone shows that there is no layout.
    pub fn new(
        problem: &'a Problem,
        table: PlacementTable,
        formula: Formula,
        seed: u64,
    ) -> Option<Self> {
        let variables = Variables::of(problem);
        let count = formula.variables;
        Propagator::new(formula).map(|state| Self {
            problem,
            brancher: Brancher::new(count, problem, &table),
            table,
            variables,
            state,
            analysis: Analysis::new(count),
            guesser: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            conflicts: 0,
            restart: Chore::default(),
            reduction: Chore {
                times_done: 0,
                due_at: REDUCTION_INTERVAL,
            },
            guess: Chore::default(),
            is_exhausted: false,
        })
    }

    /// Searches for a layout that it hasn't had, for at most so many steps.
    pub fn advance(&mut self, mut steps: u64, counters: &mut Counters) -> Progress {
        while steps > 0 && !self.is_exhausted {
            steps -= 1;
            if let Err(conflict) = self.state.propagate() {
                steps = steps.saturating_sub(STEPS_PER_CONFLICT);
                counters.backtracks += 1;
                self.learn(conflict);
            } else if self
                .restart
                .is_due(self.conflicts, |times| RESTART_UNIT * luby(times))
            {
                counters.restarts += u64::from(self.conflicts > 0);
                self.start_afresh();
            } else if let Some(decision) = self.brancher.choose(&self.state.trail) {
                counters.nodes += 1;
                self.state.trail.decide(decision);
            } else {
                let is_taken = |&it: &usize| {
                    self.state.trail.value(self.variables.placement(it)) == Value::True
                };
                let taken = (0..self.table.all.len()).filter(is_taken).collect_vec();
                self.forbid(&taken);
                return Progress::Found(taken.iter().map(|&it| self.table[it].ship).collect());
            }
        }
        if self.is_exhausted {
            Progress::Exhausted
        } else {
            Progress::Paused
        }
    }

    /// Takes a solution that was found elsewhere as if it had been found here.
    pub fn exclude(&mut self, layout: &Layout) {
        let is_taken = |placed: &PlacedShip| layout.ships().binary_search(&placed.ship).is_ok();
        self.forbid(&self.table.all.iter().positions(is_taken).collect_vec());
    }

    /// Rules out the layout of these placements, and looks near it next.
    fn forbid(&mut self, taken: &[usize]) {
        self.backtrack(0);
        let mut chances = vec![0.0; self.table.all.len()];
        for &placement in taken {
            chances[placement] = 1.0;
        }
        self.brancher.aim_at(&chances, self.variables, &self.table);
        self.brancher.hold_target();
        self.guess.due_at = self.conflicts + CONFLICTS_NEAR_A_SOLUTION;
        let clause = taken.iter().map(|&it| !self.variables.placement(it));
        self.is_exhausted |= self.state.require(&clause.collect_vec()).is_none();
    }

    fn backtrack(&mut self, level: u32) {
        self.state
            .backtrack(level, |literal| self.brancher.reopen(literal));
    }

    fn learn(&mut self, conflict: Conflict) {
        let Some(&last_decision) = self.state.trail.decisions.last() else {
            self.is_exhausted = true;
            return;
        };
        self.conflicts += 1;
        self.analysis.analyse(&self.state, conflict);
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
        if self.reduction.is_due(self.conflicts, |times| {
            REDUCTION_INTERVAL + REDUCTION_INTERVAL * times / 8
        }) {
            self.state.simplify();
            self.guesser = None;
        }
        if self
            .guess
            .is_due(self.conflicts, |times| GUESS_UNIT * luby(times))
        {
            let is_possible =
                |it| self.state.trail.value(self.variables.placement(it)) != Value::False;
            let guesser = || Guesser::new(self.problem, &self.table, is_possible);
            let chances = self
                .guesser
                .get_or_insert_with(guesser)
                .guess(&mut self.rng);
            self.brancher.aim_at(&chances, self.variables, &self.table);
        }
    }
}
