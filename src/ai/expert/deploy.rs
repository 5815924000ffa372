//! Choosing and placing the player's own ships.

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::board::Grid;
use crate::game::{Action, Illegal, Ocean, View};
use crate::model::PlacedShip;

/// A type is drafted with a weight of its area to this power.
const AREA_EXPONENT: i32 = -4;
/// For the smallest ships, and for those a cell larger. More would hide them better from a hunter
/// who takes every layout as equally likely, but make them easier to guess.
const PLACES_CONSIDERED: [usize; 2] = [12, 3];

/// Mostly small ships, which take longest to find, but never certainly so.
pub(super) fn draft(view: &View, rng: &mut dyn Rng) -> Vec<Action> {
    let rules = view.rules();
    let weight = |&kind: &usize| (rules.area(kind) as f64).powi(AREA_EXPONENT);
    view.picks_by(&mut |budget| {
        let affordable = rules.affordable(budget).collect_vec();
        affordable.choose_weighted(rng, weight).ok().copied()
    })
}

/// A uniformly random fleet, whose ships are then each put at the least exposed of a few places.
/// The small ones decide how long a game lasts, and get the most choice. The large ones get none,
/// so the fleet as a whole shows no habit.
pub(super) fn place(view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
    let rules = view.rules();
    let mut fleet = view.random_placements(rng)?;
    let density = density(view);
    let kinds = view.unplaced();
    let smallest = kinds.iter().map(|&it| rules.area(it)).min().unwrap_or(0);
    for (index, &kind) in kinds.iter().enumerate() {
        let Some(&choices) = PLACES_CONSIDERED.get(rules.area(kind) - smallest) else {
            continue;
        };
        let mut others = view.ocean().clone();
        for (other, (action, &kind)) in fleet.iter().zip(kinds).enumerate() {
            if let Action::Place(pose) = *action
                && other != index
            {
                others.place(kind, pose)?;
            }
        }
        let mut considered = others.free_placements(kind, None).sample(rng, choices);
        considered.shuffle(rng);
        let least_exposed = considered
            .into_iter()
            .min_by_key(|it| exposure(it, &density, &others));
        if let Some(placed) = least_exposed {
            fleet[index] = Action::Place(rules.pose(placed.ship));
        }
    }
    Ok(fleet)
}

/// For each cell, how many placements of the unplaced ships cover it on an empty board.
fn density(view: &View) -> Grid<usize> {
    let mut density = Grid::filled(view.rules().size(), 0);
    for &kind in view.unplaced() {
        for placed in view.rules().placements(kind) {
            for &cell in &placed.cells {
                density[cell] += 1;
            }
        }
    }
    density
}

/// First whether the ship lies beside another, where shots at that one would find it, and then the
/// density of its most exposed cell.
fn exposure(placed: &PlacedShip, density: &Grid<usize>, others: &Ocean) -> (bool, usize) {
    let cells = placed.cells.iter().copied();
    let mut around = cells.clone().flat_map(|cell| density.size().around(cell));
    let is_beside_another = around.any(|cell| others.vessel_at(cell).is_some());
    let densest = cells.map(|cell| density[cell]).max();
    (is_beside_another, densest.unwrap_or(0))
}
