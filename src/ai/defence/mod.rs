//! Ways to defend a fleet, each given by a few weights.
//!
//! One family serves three ends. The AI plays one member. It takes its opponent for a mixture of
//! some others. And `cargo bench --bench replies` searches the family for the best reply to the AI,
//! which is how those members are chosen.
//!
//! | File | Job |
//! |---|---|
//! | `pursuit` | What both sides know of how the hunt for a fleet has gone |
//! | `moving` | When to move which ship, where to, and when to scan |
//! | `placing` | Where the ships start |
//! | `doctrine` | The members that the search chose |

mod doctrine;
mod moving;
mod placing;
mod pursuit;

pub(super) use doctrine::SUSPECTS;
pub use doctrine::{Doctrine, Hideout, Suspect, Timing};
pub(super) use moving::{Exposure, Quarry};
pub use moving::{Hiding, Moving, Scanning};
pub use placing::Placing;
pub(super) use placing::{Berth, smallness};
pub(super) use pursuit::Pursuit;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::defender::harmless_fire;
use super::strategy::Strategy;
use crate::board::Cell;
use crate::game::{Action, Illegal, Vessel, View};
use crate::model::PlacedShip;

/// A way to place and move a fleet. As a [`Strategy`] it never tries to win: where it neither moves
/// nor scans, it fires at a cell that it knows to be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Defence {
    /// When it moves which ship.
    pub moving: Moving,
    /// Where to.
    pub hiding: Hiding,
    /// When it scans.
    pub scanning: Scanning,
    /// Where its ships start.
    pub placing: Placing,
}

impl Defence {
    /// The move that it makes now, if any.
    pub(super) fn escape(&self, view: &View, rng: &mut dyn Rng) -> Option<Action> {
        if view.moves_left() == 0 {
            return None;
        }
        let pursuit = pursuit_of(view);
        let afloat = view.ocean().vessels().iter().filter(|it| !it.is_sunk());
        let odds = |vessel| self.moving.odds(&quarry(vessel, &pursuit), &pursuit);
        let choices = Vec::from_iter(afloat.map(|it| (Some(it), odds(it))).chain([(None, 1.0)]));
        let vessel = choices.choose_weighted(rng, |it| it.1).ok()?.0?;

        let from = vessel.cells()[0];
        let free = view.ocean().free_placements(vessel.ship().kind, Some(from));
        let elsewhere = Vec::from_iter(free.filter(|it| it.ship != vessel.ship()));
        let damage = Vec::from_iter(vessel.parts().map(|(_, is_damaged)| is_damaged));
        let weight = |to: &&PlacedShip| self.hiding.weight(&pursuit.shelter(&to.cells, &damage));
        let to = elsewhere.choose_weighted(rng, weight).ok()?;
        Some(Action::Move(from, view.rules().pose(to.ship)))
    }
}

impl Strategy for Defence {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        if let Some(escape) = self.escape(view, rng) {
            return escape;
        }
        if view.scans_left() > 0 && rng.random::<f64>() < self.scanning.chance(&pursuit_of(view)) {
            return Action::Sonar(Cell::new(0, 0));
        }
        harmless_fire(view)
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        self.placing.place(view, &|_| 1.0, rng)
    }
}

/// The opponent's hunt for the player's own fleet.
fn pursuit_of(view: &View) -> Pursuit<'_> {
    let fleet = Vec::from_iter(view.ocean().vessels().iter().map(|it| it.ship().kind));
    let mut pursuit = Pursuit::new(view.rules(), &fleet);
    view.revealed().iter().for_each(|it| pursuit.note(it));
    pursuit
}

fn quarry(vessel: &Vessel, pursuit: &Pursuit) -> Quarry {
    Quarry {
        kind: vessel.ship().kind,
        whole_parts: vessel.cells().len() - vessel.damage(),
        exposure: pursuit.exposure(vessel.hits()),
    }
}
