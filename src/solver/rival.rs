//! A [`Team`] as a rival to another search of the same problem.
//!
//! Each would find every solution, so the rival *holds* its own back until they settle the
//! question: they are enough, or they are all that there are. The other search lists solutions far
//! faster, if it finds any. So the rival takes short turns once it has many, and retires once the
//! other has.

use super::progress::Progress;
use super::run::{MAX_REMEMBERED, Run, Search};
use super::team::Team;
use crate::Budget;
use crate::csp::Counters;
use crate::model::{Layout, Problem};

/// It waits once it holds this many layouts, which bounds its memory.
const MAX_HELD: usize = if cfg!(test) { 8 } else { 2000 };
/// A short turn is this many times shorter.
const SHORTENING: u64 = 16;

pub(super) struct Rival<'a> {
    /// `None` once there is nothing more to find.
    team: Option<Team<'a>>,
    held: Vec<Layout>,
    /// How many of the run's solutions the team has been told of, and how many more are wanted.
    told: usize,
    wanted: u64,
    counters: Counters,
}

impl<'a> Rival<'a> {
    /// `None` if `run` has had many solutions already.
    pub fn new(problem: &'a Problem, seed: u64, run: &mut Run) -> Option<Self> {
        run.remembered()?;
        let mut rival = Self {
            team: Some(Team::new(problem, seed)),
            held: Vec::new(),
            told: 0,
            wanted: 0,
            counters: Counters::ZERO,
        };
        rival.catch_up(run);
        Some(rival)
    }

    pub fn work(&mut self, steps: u64, budget: &Budget) {
        let mut spent = 0;
        while !self.has_won() && self.held.len() < MAX_HELD && !budget.is_spent() {
            let allowed = match self.held.len() {
                ..=MAX_REMEMBERED => steps,
                _ => steps.div_ceil(SHORTENING),
            };
            let Some(team) = self.team.as_mut().filter(|_| spent < allowed) else {
                return;
            };
            match team.advance(&mut spent, &mut self.counters, budget) {
                Progress::Found(layout) => self.held.push(layout),
                Progress::Exhausted => self.team = None,
                Progress::Paused => {}
            }
        }
    }

    /// Adds its counters to those of `run`, and learns of the other search's solutions. Says
    /// whether it goes on.
    pub fn catch_up(&mut self, run: &mut Run) -> bool {
        run.add_counters(std::mem::take(&mut self.counters));
        let Some(solutions) = run.remembered() else {
            return false;
        };
        for layout in &solutions[self.told..] {
            self.held.retain(|held| held != layout);
            if let Some(team) = &mut self.team {
                team.exclude(layout);
            }
        }
        self.told = solutions.len();
        self.wanted = run.solutions_wanted();
        true
    }

    /// Whether what it holds ends the search, if the run has had nothing since it caught up.
    pub fn has_won(&self) -> bool {
        self.team.is_none() || self.held.len() as u64 >= self.wanted
    }

    /// For when the other search will find no more.
    pub fn hand_over(self, run: &mut Run) -> Search {
        self.held
            .into_iter()
            .try_for_each(|layout| run.found_earlier(Vec::from(layout)))
    }
}
