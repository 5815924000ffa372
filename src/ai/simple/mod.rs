//! The eight strategies that only fire, each by a rule of thumb.

mod density;
mod hunting;
mod reckoning;

pub(super) use density::{density, density_parity, weighted_density};
pub(super) use hunting::{hunt_target, neighbour, parity, random, sweep};
use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use reckoning::Reckoning;

use super::Strategy;
use super::belief::latest_epoch;
use crate::board::Cell;
use crate::game::{Action, View};

/// A rule picks among the untried cells, of which there is always one.
pub(super) struct Simple(pub fn(&Reckoning, &mut dyn Rng) -> Option<Cell>);

impl Simple {
    /// Acts as if the game had begun with the opponent's last special action.
    pub fn act_since_special(&self, view: &View, rng: &mut dyn Rng) -> Action {
        self.fire(
            &Reckoning::new(view.rules(), latest_epoch(view.observations())),
            rng,
        )
    }

    fn fire(&self, reckoning: &Reckoning, rng: &mut dyn Rng) -> Action {
        Action::Fire(self.0(reckoning, rng).unwrap_or(reckoning.untried[0]))
    }
}

impl Strategy for Simple {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        self.fire(&Reckoning::new(view.rules(), view.observations()), rng)
    }
}

/// The cell with the highest score, with ties broken at random.
pub(super) fn highest(
    cells: &[Cell],
    score: impl Fn(Cell) -> f64,
    rng: &mut dyn Rng,
) -> Option<Cell> {
    cells
        .iter()
        .copied()
        .max_set_by(|&a, &b| score(a).total_cmp(&score(b)))
        .choose(rng)
        .copied()
}
