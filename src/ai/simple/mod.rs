//! The eight strategies that only fire, each by a rule of thumb.

mod density;
mod hunting;
mod reckoning;

pub(super) use density::{density, density_parity, weighted_density};
pub(super) use hunting::{hunt_target, neighbour, parity, random, sweep};
use rand::Rng;
use rand::seq::IndexedRandom;
use reckoning::Reckoning;

use super::Strategy;
use crate::board::Cell;
use crate::game::{Action, View};

/// A rule picks among the untried cells, of which there is always one.
pub(super) struct Simple(pub fn(&Reckoning, &mut dyn Rng) -> Option<Cell>);

impl Strategy for Simple {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let reckoning = Reckoning::new(view.rules(), view.observations());
        Action::Fire(self.0(&reckoning, rng).unwrap_or(reckoning.untried[0]))
    }
}

/// The cell with the highest score, with ties broken at random.
fn highest(cells: &[Cell], score: impl Fn(Cell) -> f64, rng: &mut dyn Rng) -> Option<Cell> {
    use itertools::Itertools;
    cells.iter().copied().max_set_by(|&a, &b| score(a).total_cmp(&score(b))).choose(rng).copied()
}
