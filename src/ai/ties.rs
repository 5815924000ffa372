//! Choosing the best cell without favouring any part of the board.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::board::Cell;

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
