//! Where a player's ships start: a fleet weighs the product of its placements' weights.

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::moving::odds;
use crate::board::{Cell, Size};
use crate::game::{Action, Illegal, Ocean, Rules, View};
use crate::model::PlacedShip;

/// How often each ship is drawn again, given the others (Gibbs sampling from a uniform fleet).
const SWEEPS: usize = 3;

/// The logarithm of a placement's weight. Those about cells are added in full if they hold for all
/// of its cells. The default places uniformly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placing {
    /// Some cell is on the edge.
    pub reaches_edge: f64,
    /// The cells are on the edge.
    pub edge: f64,
    /// The same for a smallest ship, and less of it for a larger one.
    pub small_on_edge: f64,
    /// They are corners.
    pub corner: f64,
    /// They are one step in from the edge.
    pub second_ring: f64,
    /// It touches another ship, also at a corner.
    pub touching: f64,
}

impl Placing {
    pub(in crate::ai) const UNIFORM: Self = Self {
        reaches_edge: 0.0,
        edge: 0.0,
        small_on_edge: 0.0,
        corner: 0.0,
        second_ring: 0.0,
        touching: 0.0,
    };

    /// How people place. It is fitted to how often 59,708 fleets covered each cell of the classic
    /// board (cliambrown/battleship-data, MIT), and is within 0.009 of those shares on average.
    pub const PEOPLE: Self = Self {
        edge: 0.72,
        corner: 2.25,
        second_ring: 0.5,
        ..Self::UNIFORM
    };

    /// On an empty board.
    pub(in crate::ai) fn weight(&self, berth: &Berth) -> f64 {
        odds(
            self.reaches_edge * f64::from(berth.edge > 0.0)
                + (self.edge + self.small_on_edge * berth.smallness) * berth.edge
                + self.corner * berth.corner
                + self.second_ring * berth.second_ring,
        )
    }

    /// Draws the ships that are still to be placed. `factor` multiplies each weight.
    pub(in crate::ai) fn place(
        &self,
        view: &View,
        factor: &dyn Fn(&PlacedShip) -> f64,
        rng: &mut dyn Rng,
    ) -> Result<Vec<Action>, Illegal> {
        let rules = view.rules();
        let mut fleet = view.random_placements(rng)?;
        for (index, &kind) in (0..SWEEPS).flat_map(|_| view.unplaced().iter().enumerate()) {
            let others = ocean_without(view, &fleet, index)?;
            let weight = |placed: &PlacedShip| {
                let mut around = placed.cells.iter().flat_map(|&it| rules.size().around(it));
                let touches = around.any(|cell| others.vessel_at(cell).is_some());
                self.weight(&Berth::of(rules, placed))
                    * factor(placed)
                    * odds(self.touching * f64::from(touches))
            };
            let free = others.free_placements(kind, None);
            let weighed = Vec::from_iter(free.map(|it| (it.ship, weight(it))));
            if let Ok(&(ship, _)) = weighed.choose_weighted(rng, |it| it.1) {
                fleet[index] = Action::Place(rules.pose(ship));
            }
        }
        Ok(fleet)
    }
}

/// What [`Placing`] weighs of a placement. All but `smallness` are shares of its cells.
#[derive(Default)]
pub(in crate::ai) struct Berth {
    smallness: f64,
    edge: f64,
    corner: f64,
    second_ring: f64,
}

impl Berth {
    pub fn of(rules: &Rules, placed: &PlacedShip) -> Self {
        let mut berth = Self {
            smallness: smallness(rules, placed.ship.kind),
            ..Self::default()
        };
        let share = 1.0 / placed.cells.len() as f64;
        for &cell in &placed.cells {
            let [down, across] = steps_from_edges(rules.size(), cell);
            match down.min(across) {
                0 => berth.edge += share,
                1 => berth.second_ring += share,
                _ => {}
            }
            if down.max(across) == 0 {
                berth.corner += share;
            }
        }
        berth
    }
}

/// 1 for the smallest type, and less for one that is sooner found.
pub(in crate::ai) fn smallness(rules: &Rules, kind: usize) -> f64 {
    let smallest = rules.ships().iter().map(|it| it.shape.area()).min();
    (smallest.unwrap_or(1) as f64 / rules.area(kind) as f64).powi(2)
}

/// From the nearer of the top and the bottom, and of the sides.
fn steps_from_edges(size: Size, cell: Cell) -> [usize; 2] {
    [(cell.row, size.height()), (cell.col, size.width())]
        .map(|(at, lines)| usize::from(at).min(lines - 1 - usize::from(at)))
}

/// The player's ocean with all of `fleet` but the ship at `index`.
fn ocean_without(view: &View, fleet: &[Action], index: usize) -> Result<Ocean, Illegal> {
    let mut ocean = view.ocean().clone();
    for (other, (action, &kind)) in fleet.iter().zip(view.unplaced()).enumerate() {
        if let Action::Place(pose) = *action
            && other != index
        {
            ocean.place(kind, pose)?;
        }
    }
    Ok(ocean)
}
