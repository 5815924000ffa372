//! The two strategies that work from the true posterior.

mod aim;
mod barrels;
mod deploy;
mod endgame;
mod escape;
mod habits;
mod hunt;
mod lattice;
mod reserve;
mod sonar;

use rand::Rng;

use super::belief::{Belief, Effort, latest_epoch};
use super::simple::{self, Simple};
use super::strategy::Strategy;
use crate::game::{Action, Illegal, View};

pub(super) struct Expert {
    policy: Policy,
    effort: Effort,
    was_exact: bool,
    margin: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) enum Policy {
    /// Fires at the likeliest cell, and leaves all else to chance.
    Greedy,
    /// Plays the whole game as well as it can: it also drafts, places, scans and moves.
    Exact,
}

impl Expert {
    pub fn new(policy: Policy, effort: Effort) -> Self {
        Self {
            policy,
            effort,
            was_exact: false,
            margin: None,
        }
    }
}

impl Strategy for Expert {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let belief = Belief::infer(view.rules(), view.observations(), self.effort, rng).ok();
        self.was_exact = belief.as_ref().and_then(Belief::layouts).is_some();
        self.margin = Some(belief.as_ref().map_or(1.0, Belief::error));
        let action = belief.and_then(|belief| match self.policy {
            Policy::Greedy => aim::likeliest(view, &belief, rng).map(Action::Fire),
            Policy::Exact => best_action(view, &belief, rng),
        });
        // Without a belief there is still a game to finish.
        let lately = latest_epoch(view.observations());
        action.unwrap_or_else(|| Simple(simple::weighted_density).fire(view.rules(), lately, rng))
    }

    fn draft(&mut self, view: &View, rng: &mut dyn Rng) -> Vec<Action> {
        match self.policy {
            Policy::Greedy => view.random_picks(rng),
            Policy::Exact => deploy::draft(view, rng),
        }
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        match self.policy {
            Policy::Greedy => view.random_placements(rng),
            Policy::Exact => deploy::place(view, rng),
        }
    }

    fn was_exact(&self) -> bool {
        self.was_exact
    }

    fn margin(&self) -> Option<f64> {
        self.margin
    }
}

/// What the strongest strategy does with this belief. `None` if it sees nothing left to fire at, or
/// if the belief is about other rules.
pub fn best_action(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    if belief.rules != *view.rules() {
        return None;
    }
    let with_habits = habits::reweighed(view.rules(), belief);
    let ships = with_habits.as_ref().unwrap_or(&belief.ships);
    let shot = aim::best(view, belief, with_habits.as_deref(), rng)?;
    if let Some(escape) = escape::best_move(view, belief, rng) {
        return Some(escape);
    }
    Some(match sonar::better_than(view, belief, ships, shot) {
        Some(centre) => Action::Sonar(centre),
        None => Action::Fire(shot),
    })
}
