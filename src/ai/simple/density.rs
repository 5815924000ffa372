//! The strategies that count each ship's placements, as if it were the only ship afloat.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Reckoning, highest};
use crate::board::{Cell, Grid};
use crate::game::Sighting;
use crate::model::Spacing;

pub(in crate::ai) fn density(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    let overlaps = overlaps(known, |hits| 100f64.powi(hits.min(100)));
    highest(&known.untried, |cell| overlaps[cell], rng)
}

pub(in crate::ai) fn density_parity(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    if known.has_open_hit() {
        return density(known, rng);
    }
    let overlaps = overlaps(known, |_| 1.0);
    let drawn = known
        .parity_cells()
        .choose_weighted(rng, |&cell| overlaps[cell].powi(2))
        .copied();
    drawn.ok().or_else(|| density(known, rng))
}

pub(in crate::ai) fn weighted_density(known: &Reckoning, rng: &mut dyn Rng) -> Option<Cell> {
    let overlaps = overlaps(known, |hits| match hits {
        0 => 1.0,
        1 => 20.0,
        _ => 200.0 * f64::from(hits),
    });
    highest(&known.untried, |cell| overlaps[cell], rng)
}

/// For each cell, the placements of ships afloat that cover it, each by the `weight` of its open hits.
fn overlaps(known: &Reckoning, weight: fn(i32) -> f64) -> Grid<f64> {
    let size = known.rules.size();
    let is_by_a_wreck = Grid::from_fn(size, |cell| {
        known.rules.spacing() == Spacing::Apart
            && size
                .around(cell)
                .any(|at| matches!(known.chart[at], Sighting::Sunk(_)))
    });
    let mut overlaps = Grid::filled(size, 0.0);
    for (kind, class) in known
        .rules
        .ships()
        .iter()
        .enumerate()
        .filter(|&(kind, _)| known.afloat[kind] > 0)
    {
        let count_hit = |hits, cell| match known.chart[cell] {
            Sighting::Unshot if !is_by_a_wreck[cell] => Some(hits),
            Sighting::Hit(named) if named.is_none_or(|named| named == kind) => Some(hits + 1),
            _ => None,
        };
        for cells in class
            .shape
            .placements(size)
            .map(|placement| class.shape.cells(placement))
        {
            if let Some(hits) = cells.clone().try_fold(0, count_hit) {
                let share = weight(hits) * known.afloat[kind] as f64;
                cells.for_each(|cell| overlaps[cell] += share);
            }
        }
    }
    overlaps
}
