//! The two strategies that work from the true posterior.

mod aim;
mod defence;
mod habits;
mod hunt;
mod sonar;

use rand::Rng;

use super::simple::{self, Simple};
use super::{Belief, Effort, Strategy};
use crate::board::Cell;
use crate::game::{Action, Illegal, View};

/// Fires at the likeliest cell, or with `plans_ahead`, plays the whole game as well as it can.
pub(super) struct Expert {
    plans_ahead: bool,
    effort: Effort,
    was_exact: bool,
}

impl Expert {
    pub fn greedy(effort: Effort) -> Self {
        Self {
            plans_ahead: false,
            effort,
            was_exact: false,
        }
    }

    pub fn exact(effort: Effort) -> Self {
        Self {
            plans_ahead: true,
            ..Self::greedy(effort)
        }
    }
}

impl Strategy for Expert {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let belief = Belief::infer(view.rules(), view.observations(), self.effort, rng).ok();
        self.was_exact = belief
            .as_ref()
            .is_some_and(|belief| belief.layouts().is_some());
        let action = belief.and_then(|belief| {
            if self.plans_ahead {
                best_action(view, &belief, rng)
            } else {
                aim::likeliest(view, &belief, rng).map(Action::Fire)
            }
        });
        // Without a belief there is still a game to finish.
        action.unwrap_or_else(|| Simple(simple::weighted_density).act_since_special(view, rng))
    }

    fn draft(&mut self, view: &View, rng: &mut dyn Rng) -> Vec<Action> {
        if self.plans_ahead {
            defence::draft(view, rng)
        } else {
            view.random_picks(rng)
        }
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        if self.plans_ahead {
            defence::place(view, rng)
        } else {
            view.random_placements(rng)
        }
    }

    fn was_exact(&self) -> bool {
        self.was_exact
    }
}

/// What the strongest strategy does with this belief. `None` if it sees nothing left to fire at, or
/// if the belief is about other rules.
pub fn best_action(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    if belief.rules() != view.rules() {
        return None;
    }
    let shot: Cell = aim::best(view, belief, rng)?;
    let scan = || sonar::better_than(view, belief, shot).map(Action::Sonar);
    Some(
        defence::escape(view, belief, rng)
            .or_else(scan)
            .unwrap_or(Action::Fire(shot)),
    )
}
