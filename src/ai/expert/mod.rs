//! The two strategies that work from the true posterior.

mod advice;
mod aim;
mod barrels;
mod endgame;
mod hunt;
mod lattice;
mod sonar;
mod volley;

pub use advice::{Advice, Reason, best_action};
use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::belief::{Belief, Effort, latest_epoch};
use super::defence::Doctrine;
use super::memory::{Habits, Memory};
use super::simple::{self, Simple};
use super::strategy::Strategy;
use crate::game::{Action, Illegal, View};

/// A type is drafted with a weight of its area to this power: mostly small ships, which take longest
/// to find, but never certainly so.
const DRAFT_EXPONENT: i32 = -4;

pub(super) struct Expert {
    policy: Policy,
    effort: Effort,
    doctrine: Doctrine,
    memory: Memory,
    /// What those two make of the rules last played under.
    habits: Option<Habits>,
    was_exact: bool,
    margin: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Policy {
    /// Fires at the likeliest cell, and leaves all else to chance.
    Greedy,
    /// Plays the whole game as well as it can: it also drafts, places, scans, moves and learns.
    Exact,
}

impl Expert {
    pub fn new(policy: Policy, effort: Effort, doctrine: Doctrine) -> Self {
        Self {
            policy,
            effort,
            doctrine,
            memory: Memory::default(),
            habits: None,
            was_exact: false,
            margin: None,
        }
    }

    fn choose(&mut self, view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
        if self.policy == Policy::Greedy {
            return aim::likeliest(view, belief, rng);
        }
        let rules = view.rules();
        self.habits.take_if(|it| it.rules != *rules);
        let habits = self
            .habits
            .get_or_insert_with(|| Habits::new(rules, &self.memory, &self.doctrine));
        advice::advise(view, belief, habits, &self.doctrine, rng).map(|it| it.action)
    }
}

impl Strategy for Expert {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let (rules, seen) = (view.rules(), view.observations());
        let suspects = self.memory.suspects(rules, &self.doctrine);
        let belief = Belief::infer_among(rules, seen, &suspects, self.effort, rng).ok();
        self.was_exact = belief.as_ref().and_then(Belief::layouts).is_some();
        self.margin = Some(belief.as_ref().map_or(1.0, Belief::error));
        let action = belief.and_then(|belief| self.choose(view, &belief, rng));
        // Without a belief there is still a game to finish.
        action.unwrap_or_else(|| {
            Simple(simple::weighted_density).fire(rules, latest_epoch(seen), rng)
        })
    }

    fn draft(&mut self, view: &View, rng: &mut dyn Rng) -> Vec<Action> {
        if self.policy == Policy::Greedy {
            return view.random_picks(rng);
        }
        let rules = view.rules();
        let weight = |&kind: &usize| (rules.area(kind) as f64).powi(DRAFT_EXPONENT);
        view.picks_by(&mut |budget| {
            let affordable = rules.affordable(budget).collect_vec();
            affordable.choose_weighted(rng, weight).ok().copied()
        })
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        match self.policy {
            Policy::Greedy => view.random_placements(rng),
            Policy::Exact => self.memory.place(view, &self.doctrine, rng),
        }
    }

    fn learn(&mut self, view: &View) {
        if self.policy == Policy::Exact {
            self.memory.learn_by(view, &self.doctrine);
            self.habits = None;
        }
    }

    fn memory(&self) -> Option<&Memory> {
        (self.policy == Policy::Exact).then_some(&self.memory)
    }

    fn remember(&mut self, memory: Memory) {
        if self.policy == Policy::Exact {
            self.memory = memory;
            self.habits = None;
        }
    }

    fn was_exact(&self) -> bool {
        self.was_exact
    }

    fn margin(&self) -> Option<f64> {
        self.margin
    }
}
