//! The eight strategies that only fire, each by a rule of thumb.

mod density;
mod hunting;
mod shot_state;

pub(super) use density::{density, density_parity, weighted_density};
pub(super) use hunting::{hunt_target, neighbour, parity, random, sweep};
use rand::Rng;
use shot_state::ShotState;

use super::strategy::Strategy;
use crate::board::Cell;
use crate::game::{Action, Observation, Rules, View};

/// Picks one of the untried cells, or has no preference.
type Rule = fn(&ShotState, &mut dyn Rng) -> Option<Cell>;

/// The strategy that fires wherever its rule says.
pub(super) struct Simple(pub Rule);

impl Simple {
    /// The shot of a player who has been told only `observations`.
    pub fn fire(&self, rules: &Rules, observations: &[Observation], rng: &mut dyn Rng) -> Action {
        let Self(rule) = self;
        let state = ShotState::new(rules, observations);
        Action::Fire(rule(&state, rng).unwrap_or(state.untried[0]))
    }
}

impl Strategy for Simple {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        self.fire(view.rules(), view.observations(), rng)
    }
}
