//! Branch and bound and the learning search, taking turns at one problem.
//!
//! The first is the better where counts bind a large fleet, and the second where ships get in each
//! other's way. Either can finish the search. The learner is told of every layout, and so goes on
//! alone once they are many.

use super::learning::{Formula, Learner, encode};
use super::progress::Progress;
use super::relaxation::Diver;
use super::run::{MAX_REMEMBERED, Run, Search};
use crate::Budget;
use crate::csp::Counters;
use crate::model::{Layout, PlacementTable, Problem};

/// The learner's turn. A step is about as long as one of its decisions.
const STEPS_PER_TURN: u64 = if cfg!(test) { 4 } else { 256 };
/// The diver's steps before the learner is set up, which most problems don't outlast.
const HEAD_START: i64 = if cfg!(test) { 6 } else { 10_000 };
/// After that the diver has this many steps for each of the learner's.
const DIVER_SHARE: u64 = if cfg!(test) { 1 } else { 4 };

pub(super) struct Team<'a> {
    problem: &'a Problem,
    seed: u64,
    /// Until the learner takes it.
    table: Option<PlacementTable>,
    learner: Option<Learner<'a>>,
    diver: Option<Diver>,
    /// The layouts so far, for as long as there is a diver.
    known: Vec<Layout>,
    /// The steps that the diver has before the learner's next turn.
    credit: i64,
}

impl<'a> Team<'a> {
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        let table = PlacementTable::new(problem);
        Self {
            problem,
            seed,
            diver: Diver::new(problem, &table),
            table: Some(table),
            learner: None,
            known: Vec::new(),
            credit: HEAD_START,
        }
    }

    /// Gives one of the two a turn, and adds what that costs to `steps`.
    pub fn advance(
        &mut self,
        steps: &mut u64,
        counters: &mut Counters,
        budget: &Budget,
    ) -> Progress {
        if let Some(diver) = self.diver.as_mut().filter(|_| self.credit > 0) {
            let before = *steps;
            let progress = diver.advance(steps, counters);
            self.credit -= (*steps - before) as i64;
            if let Progress::Found(layout) = &progress {
                if self.known.contains(layout) {
                    return Progress::Paused;
                }
                self.exclude(layout);
            }
            return progress;
        }
        if let Some(table) = &self.table {
            // It fails only if the budget is spent, which the caller sees next.
            let Ok(formula) = encode(self.problem, table, budget) else {
                return Progress::Paused;
            };
            self.set_the_learner_up(formula);
        }
        let Some(learner) = &mut self.learner else {
            return Progress::Exhausted;
        };
        *steps += STEPS_PER_TURN;
        self.credit += (STEPS_PER_TURN * DIVER_SHARE) as i64;
        let progress = learner.advance(STEPS_PER_TURN, counters);
        if let Progress::Found(layout) = &progress {
            self.remember(layout);
        }
        progress
    }

    /// Takes a layout that was found elsewhere as if it had been found here.
    pub fn exclude(&mut self, layout: &Layout) {
        if let Some(learner) = &mut self.learner {
            learner.exclude(layout);
        }
        self.remember(layout);
    }

    fn set_the_learner_up(&mut self, formula: Formula) {
        let table = self.table.take();
        self.learner =
            table.and_then(|table| Learner::new(self.problem, table, formula, self.seed));
        if let Some(learner) = &mut self.learner {
            self.known.iter().for_each(|it| learner.exclude(it));
        }
    }

    fn remember(&mut self, layout: &Layout) {
        if self.diver.is_some() || self.table.is_some() {
            self.known.push(layout.clone());
        }
        self.diver.take_if(|_| self.known.len() > MAX_REMEMBERED);
    }
}

/// The whole search, for a problem that the tuned search doesn't take.
pub(super) fn solve(problem: &Problem, seed: u64, run: &mut Run) -> Search {
    let budget = run.budget().clone();
    let mut team = Team::new(problem, seed);
    loop {
        match team.advance(&mut 0, &mut run.counters, &budget) {
            Progress::Found(layout) => run.found(Vec::from(layout))?,
            Progress::Exhausted => return Ok(()),
            Progress::Paused => {}
        }
        run.check_budget()?;
    }
}
