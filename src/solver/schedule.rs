//! Who searches when. Three searches take turns at a problem, and any of them can finish it.
//!
//! | Search | It is the best where | It starts | It retires |
//! |---|---|---|---|
//! | Tuned | Ships are straight and stay apart | At once, if it takes the problem | Never |
//! | Branch and bound | Counts bind a large fleet | When the tuned search stalls | Once layouts are many |
//! | Learning | Ships get in each other's way | When that stalls too | Once the tuned search has many |
//!
//! Each would find every layout. The learning search is told of all that are found, and branch and
//! bound's repeats are dropped. The tuned search lists far faster, if it finds any, so while it
//! runs the others *hold* theirs back until they settle the question: they are enough, or they are
//! all that there are.
//!
//! Turns are measured in counted work, so the layouts, their order and the counters are the same on
//! any machine and any number of threads.

use std::sync::Arc;

use super::network::FleetNetwork;
use super::run::{Run, Search};
use super::tuned::Rounds;
use super::tuning::{Split, Tuning};
use crate::Budget;
use crate::csp::cover::Cover;
use crate::csp::{BranchAndBound, CountError, Counters, Goal, Learner, Progress};
use crate::model::{Layout, PlacementTable, Problem};

/// With many layouts held, a turn is this many times shorter.
const SHORTENING: u64 = 16;

/// The whole search, for a puzzle on which the `tuned` search has had its head start.
pub(super) fn with_tuned(
    problem: &Problem,
    tuned: &mut dyn Rounds,
    seed: u64,
    tuning: &Tuning,
    run: &mut Run,
) -> Search {
    let budget = run.budget().clone();
    let mut others: Option<GeneralSearches> = None;
    loop {
        let ticks = tuned.plan_round();
        if ticks > 0 && others.is_none() && run.remembered().is_some() {
            others = Some(GeneralSearches::new(
                problem,
                seed,
                tuning,
                tuning.beside_tuned,
                run,
            )?);
        }
        let mut turns = Ok(());
        let mut take_turns = || {
            others.as_mut().is_some_and(|others| {
                turns = others.take_turns(ticks, &budget);
                others.has_settled()
            })
        };
        let goes_on = tuned.run_round(&mut take_turns, run)?;
        others.take_if(|others| !others.catch_up(run));
        if !goes_on {
            return Ok(());
        }
        let within_budget = turns.and_then(|()| run.check_budget());
        if let Some(others) = others
            .as_mut()
            .filter(|it| it.has_settled() || within_budget.is_err())
        {
            others.hand_over(run)?;
            if others.is_exhausted {
                return Ok(());
            }
        }
        within_budget?;
    }
}

/// The whole search, for any problem.
pub(super) fn without_tuned(
    problem: &Problem,
    seed: u64,
    tuning: &Tuning,
    run: &mut Run,
) -> Search {
    let budget = run.budget().clone();
    let mut searches = GeneralSearches::new(problem, seed, tuning, tuning.alone, run)?;
    while !searches.is_exhausted {
        run.check_budget()?;
        searches.take_turn(&budget)?;
        searches.hand_over(run)?;
    }
    Ok(())
}

/// The searches that take any problem, by way of its network.
struct GeneralSearches<'a> {
    problem: &'a Problem,
    seed: u64,
    tuning: &'a Tuning,
    fleet: FleetNetwork,
    /// Until the learning search is set up.
    table: Option<PlacementTable>,
    cover: Option<Arc<Cover>>,
    branch_and_bound: Option<BranchAndBound>,
    learner: Option<Learner>,
    /// The ticks that branch and bound has before the learning search's next turn.
    credit: i64,
    share: i64,
    is_exhausted: bool,
    /// The layouts that any search has found, until only the learning search needs to know.
    known: Vec<Layout>,
    held: Vec<Layout>,
    /// How many of the run's layouts they have been told of, and how many more it wants.
    told: usize,
    wanted: u64,
    /// Since the run was last told.
    counters: Counters,
    ticks: u64,
}

impl<'a> GeneralSearches<'a> {
    fn new(
        problem: &'a Problem,
        seed: u64,
        tuning: &'a Tuning,
        split: Split,
        run: &mut Run,
    ) -> Search<Self> {
        let table = PlacementTable::new(problem);
        let fleet = FleetNetwork::of_sums(problem, &table);
        let (cover, is_exhausted) = match Cover::new(&fleet.network, run.budget()) {
            Ok(Some(cover)) => (Some(Arc::new(cover)), false),
            Ok(None) => (None, true),
            Err(CountError::Limit(limit)) => return Err(limit.into()),
            Err(_) => (None, false),
        };
        let relaxed = cover.clone().filter(|_| split.share > 0);
        let mut searches = Self {
            problem,
            seed,
            tuning,
            fleet,
            table: Some(table),
            cover,
            branch_and_bound: relaxed.and_then(|cover| BranchAndBound::new(cover, &tuning.engines)),
            learner: None,
            credit: split.head_start_ticks,
            share: split.share,
            is_exhausted,
            known: Vec::new(),
            held: Vec::new(),
            told: 0,
            wanted: 0,
            counters: Counters::ZERO,
            ticks: 0,
        };
        searches.catch_up(run);
        Ok(searches)
    }

    /// Whether what they hold ends the search, if the run has had nothing since they caught up.
    fn has_settled(&self) -> bool {
        self.is_exhausted || self.held.len() as u64 >= self.wanted
    }

    fn take_turns(&mut self, ticks: u64, budget: &Budget) -> Search {
        while !self.has_settled() && self.held.len() < self.tuning.max_held && !budget.is_spent() {
            let has_many = self.held.len() > self.tuning.max_remembered;
            if self.ticks
                >= if has_many {
                    ticks.div_ceil(SHORTENING)
                } else {
                    ticks
                }
            {
                break;
            }
            self.take_turn(budget)?;
        }
        Ok(())
    }

    fn take_turn(&mut self, budget: &Budget) -> Search {
        let before = self.ticks;
        let progress =
            if let Some(search) = self.branch_and_bound.as_mut().filter(|_| self.credit > 0) {
                let progress = search.advance(&mut self.ticks, &mut self.counters);
                self.credit -= (self.ticks - before) as i64;
                if let Progress::Found(assignment) = &progress {
                    let layout = self.fleet.layout_of(assignment);
                    if !self.known.contains(&layout) {
                        self.exclude(&layout);
                        self.held.push(layout);
                    }
                }
                progress
            } else {
                self.set_the_learner_up(budget)?;
                let turn = self.tuning.ticks_per_turn;
                self.credit += turn as i64 * self.share;
                let progress = match &mut self.learner {
                    Some(learner) => learner.advance(
                        &self.fleet.network,
                        turn,
                        &mut self.ticks,
                        &mut self.counters,
                    ),
                    None => Progress::Exhausted,
                };
                if let Progress::Found(assignment) = &progress {
                    let layout = self.fleet.layout_of(assignment);
                    self.remember(&layout);
                    self.held.push(layout);
                }
                progress
            };
        self.is_exhausted = matches!(progress, Progress::Exhausted);
        Ok(())
    }

    fn set_the_learner_up(&mut self, budget: &Budget) -> Search {
        let Some(table) = self.table.take() else {
            return Ok(());
        };
        self.fleet.add_clauses(self.problem, &{ table });
        self.learner = Learner::new(
            &self.fleet.network,
            Goal::Another,
            budget,
            &self.tuning.engines,
        )?;
        // It has no closures for the learner to ask.
        self.fleet.network = Default::default();
        if let Some(learner) = &mut self.learner {
            learner.guide(self.cover.take(), self.seed);
            for layout in &self.known {
                learner.exclude(&self.fleet.assignment_of(self.problem, layout));
            }
        }
        Ok(())
    }

    /// Takes a layout that the learning search didn't find.
    fn exclude(&mut self, layout: &Layout) {
        if let Some(learner) = &mut self.learner {
            learner.exclude(&self.fleet.assignment_of(self.problem, layout));
        }
        self.remember(layout);
    }

    fn remember(&mut self, layout: &Layout) {
        if self.branch_and_bound.is_some() || self.table.is_some() {
            self.known.push(layout.clone());
        }
        self.branch_and_bound
            .take_if(|_| self.known.len() > self.tuning.max_remembered);
    }

    /// Learns of the tuned search's layouts. Says whether they are still few.
    fn catch_up(&mut self, run: &mut Run) -> bool {
        self.report_work(run);
        let Some(layouts) = run.remembered() else {
            return false;
        };
        for layout in &layouts[self.told..] {
            self.held.retain(|held| held != layout);
            self.exclude(layout);
        }
        self.told = layouts.len();
        self.wanted = run.solutions_wanted();
        true
    }

    fn report_work(&mut self, run: &mut Run) {
        run.spend(
            std::mem::take(&mut self.counters),
            std::mem::take(&mut self.ticks),
        );
    }

    fn hand_over(&mut self, run: &mut Run) -> Search {
        self.report_work(run);
        self.held
            .drain(..)
            .try_for_each(|layout| run.found_earlier(Vec::from(layout)))
    }
}
