//! The strategies that look only at the marks around a cell.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Reckoning, highest};
use crate::board::Cell;
use crate::game::Sighting;

pub(in crate::ai) fn random(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    known.untried.choose(rng).copied()
}

pub(in crate::ai) fn sweep(known: &Reckoning, _: &mut dyn Rng) -> Option<Cell> {
    known.untried.first().copied()
}

pub(in crate::ai) fn neighbour(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    let influence = |cell: Cell| match known.chart[cell] {
        Sighting::Unshot => 0.0,
        _ if known.is_hit(cell) => 50.0,
        _ => -10.0,
    };
    let score = |cell| {
        known
            .in_line(cell, 1)
            .map(influence)
            .chain(known.in_line(cell, 2).map(|far| influence(far) / 2.0))
            .sum()
    };
    highest(&known.untried, score, rng)
}

pub(in crate::ai) fn hunt_target(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    beside_a_hit(known, rng).or_else(|| random(known, rng))
}

pub(in crate::ai) fn parity(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    beside_a_hit(known, rng).or_else(|| known.parity_cells().choose(rng).copied())
}

fn beside_a_hit(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    known
        .untried
        .iter()
        .copied()
        .filter(|&cell| known.in_line(cell, 1).any(|beside| known.is_hit(beside)))
        .choose(rng)
}
