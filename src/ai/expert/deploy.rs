//! Choosing and placing the player's own ships.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::Grid;
use crate::game::{Action, Illegal, Stage, View};

/// A type is drafted with a weight of its area to this power.
const AREA_EXPONENT: i32 = -4;
/// More fleets to choose from would hide better from a density shooter, but be easier to guess.
const FLEETS_CONSIDERED: usize = 12;

/// Mostly small ships, which take longest to find, but never certainly so.
pub(super) fn draft(view: &View, rng: &mut dyn Rng) -> Vec<Action> {
    let Stage::Drafting(mut budget) = view.stage() else {
        return Vec::new();
    };
    let classes = view.rules().ships();
    let weight = |&kind: &usize| (classes[kind].shape.area() as f64).powi(AREA_EXPONENT);
    let mut picks = Vec::new();
    loop {
        let affordable = view.rules().affordable(budget).collect_vec();
        let Ok(&kind) = affordable.choose_weighted(rng, weight) else {
            return picks;
        };
        budget -= classes[kind].shape.area();
        picks.push(Action::Draft(classes[kind].letter));
    }
}

/// Of a few uniformly random fleets, the one that lies least where placements overlap most.
pub(super) fn place(view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
    let density = density(view);
    let mut best = view.random_placements(rng)?;
    for _ in 1..FLEETS_CONSIDERED {
        let fleet = view.random_placements(rng)?;
        if exposure(view, &density, &fleet) < exposure(view, &density, &best) {
            best = fleet;
        }
    }
    Ok(best)
}

/// For each cell, how many placements of the unplaced ships cover it on an empty board.
fn density(view: &View) -> Grid<f64> {
    let mut density = Grid::filled(view.rules().size(), 0.0);
    for &kind in view.unplaced() {
        for placed in view.rules().placements(kind) {
            for &cell in &placed.cells {
                density[cell] += 1.0;
            }
        }
    }
    density
}

/// The sum over `fleet` of each ship's highest density, over its area squared: a ship is as exposed
/// as its most exposed cell, and the small ones decide how long a game lasts.
fn exposure(view: &View, density: &Grid<f64>, fleet: &[Action]) -> f64 {
    let mut total = 0.0;
    for (action, &kind) in fleet.iter().zip(view.unplaced()) {
        let shape = &view.rules().ships()[kind].shape;
        if let Action::Place(pose) = action
            && let Some(placement) = pose.placement(shape)
        {
            let densities = shape.cells(placement).map(|cell| density[cell]);
            total += densities.fold(0.0, f64::max) / (shape.area() as f64).powi(2);
        }
    }
    total
}
