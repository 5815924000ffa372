//! The strategies that look only at the marks around a cell.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::shot_state::ShotState;
use crate::ai::ties::highest;
use crate::board::Cell;
use crate::game::Sighting;

/// What a hit and a miss add to the score of a cell beside them, for [`neighbour`].
const HIT_SCORE: f64 = 50.0;
const MISS_SCORE: f64 = -10.0;

/// Any untried cell.
pub(in crate::ai) fn random(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    state.untried.choose(rng).copied()
}

/// The first untried cell in reading order.
pub(in crate::ai) fn sweep(state: &ShotState, _: &mut dyn Rng) -> Option<Cell> {
    state.untried.first().copied()
}

/// Near hits and away from misses. A mark two cells off in a line counts half.
pub(in crate::ai) fn neighbour(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    let influence = |cell: Cell| match state.chart[cell] {
        Sighting::Unshot => 0.0,
        _ if state.is_hit(cell) => HIT_SCORE,
        _ => MISS_SCORE,
    };
    let score = |cell| {
        let near = state.in_line(cell, 1).map(influence);
        let far = state.in_line(cell, 2).map(|at| influence(at) / 2.0);
        near.chain(far).sum()
    };
    highest(&state.untried, score, rng)
}

/// Beside any hit, or else anywhere that the rules leave open.
pub(in crate::ai) fn hunt_target(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    beside_a_hit(state, rng).or_else(|| any_open(state, &state.untried, rng))
}

/// Beside any hit, or else on the diagonals that the smallest ship must cross.
pub(in crate::ai) fn parity(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    beside_a_hit(state, rng)
        .or_else(|| any_open(state, &state.parity_cells(), rng))
        .or_else(|| any_open(state, &state.untried, rng))
}

fn any_open(state: &ShotState, cells: &[Cell], rng: &mut dyn Rng) -> Option<Cell> {
    let mut open = cells.to_vec();
    open.retain(|&cell| !state.is_too_close(cell));
    open.choose(rng).copied()
}

fn beside_a_hit(state: &ShotState, rng: &mut dyn Rng) -> Option<Cell> {
    state
        .untried
        .iter()
        .copied()
        .filter(|&cell| !state.is_too_close(cell))
        .filter(|&cell| state.in_line(cell, 1).any(|beside| state.is_hit(beside)))
        .choose(rng)
}
