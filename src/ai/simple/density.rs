//! The strategies that count each ship's placements, as if it were the only ship afloat.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::shot_state::ShotState;
use crate::ai::ties::highest;
use crate::board::{Cell, Grid};
use crate::game::Sighting;
use crate::model::{PlacedShip, Spacing};

/// For [`density`], each open hit that a placement covers multiplies its weight by this.
const HIT_FACTOR: f64 = 100.0;
/// Further hits don't count, so that the weight stays finite.
const MAX_COUNTED_HITS: i32 = 100;

/// For [`weighted_density`], the weight of a placement on one open hit.
const LONE_HIT_WEIGHT: f64 = 20.0;
/// Its weight for each hit, if it is on several.
const WEIGHT_PER_HIT: f64 = 200.0;

/// The cell that most placements cover, with far more weight on those that explain more hits.
pub(in crate::ai) fn density(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    let densities = densities(state, |hits| HIT_FACTOR.powi(hits.min(MAX_COUNTED_HITS)));
    highest(&state.untried, |cell| densities[cell], rng)
}

/// [`density`] around an open hit. Otherwise one of the parity cells, drawn by its density squared.
pub(in crate::ai) fn density_parity(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    if state.has_open_hit() {
        return density(state, rng);
    }
    let densities = densities(state, |_| 1.0);
    let cells = state.parity_cells();
    match cells.choose_weighted(rng, |&cell| densities[cell].powi(2)) {
        Ok(&cell) => Some(cell),
        Err(_) => density(state, rng),
    }
}

/// [`density`] with weights that grow more slowly.
pub(in crate::ai) fn weighted_density(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    let densities = densities(state, |hits| match hits {
        0 => 1.0,
        1 => LONE_HIT_WEIGHT,
        _ => WEIGHT_PER_HIT * f64::from(hits),
    });
    highest(&state.untried, |cell| densities[cell], rng)
}

/// For each cell, the sum over the ships afloat and their placements that cover it, of the `weight`
/// for the placement's number of open hits.
fn densities(state: &ShotState, weight: fn(i32) -> f64) -> Grid<f64> {
    let size = state.rules.size();
    let must_be_water = Grid::from_fn(size, |cell| {
        let is_sunk = |at: Cell| matches!(state.chart[at], Sighting::Sunk(_));
        state.rules.spacing() == Spacing::Apart && size.around(cell).any(is_sunk)
    });
    let mut densities = Grid::filled(size, 0.0);
    for kind in state.afloat_kinds() {
        for placed in state.rules.placements(kind) {
            let Some(hits) = open_hits(state, &must_be_water, placed) else {
                continue;
            };
            let share = weight(hits) * state.afloat[kind] as f64;
            for &cell in &placed.cells {
                densities[cell] += share;
            }
        }
    }
    densities
}

/// How many open hits `placed` covers, or `None` if no ship afloat can lie there.
fn open_hits(state: &ShotState, must_be_water: &Grid<bool>, placed: &PlacedShip) -> Option<i32> {
    let mut hits = 0;
    for &cell in &placed.cells {
        match state.chart[cell] {
            Sighting::Unshot if !must_be_water[cell] => {}
            Sighting::Hit(named) if named.is_none_or(|kind| kind == placed.ship.kind) => hits += 1,
            _ => return None,
        }
    }
    Some(hits)
}
