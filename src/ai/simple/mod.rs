//! The eight strategies that only fire, each by a rule of thumb.

mod density;
mod hunting;
mod shot_state;

pub(super) use density::{density, density_parity, weighted_density};
pub(super) use hunting::{hunt_target, neighbour, parity, random, sweep};
use rand::Rng;
use shot_state::ShotState;

use super::belief::latest_epoch;
use super::strategy::Strategy;
use crate::board::Cell;
use crate::game::{Action, View};

/// Picks one of the untried cells, or has no preference.
type Rule = fn(&ShotState, &mut dyn Rng) -> Option<Cell>;

/// The strategy that fires wherever its rule says.
pub(super) struct Simple(pub Rule);

impl Simple {
    /// Acts as if the game had begun with the opponent's last special action.
    pub fn act_since_special(&self, view: &View, rng: &mut dyn Rng) -> Action {
        let state = ShotState::new(view.rules(), latest_epoch(view.observations()));
        self.fire(&state, rng)
    }

    fn fire(&self, state: &ShotState, rng: &mut dyn Rng) -> Action {
        let Self(rule) = self;
        Action::Fire(rule(state, rng).unwrap_or(state.untried[0]))
    }
}

impl Strategy for Simple {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        self.fire(&ShotState::new(view.rules(), view.observations()), rng)
    }
}
