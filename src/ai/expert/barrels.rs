//! The chance that a shot at open water sets off a barrel.
//!
//! Each number of barrels `n` that the rules allow is equally likely, and then each set of water
//! cells for them. With `f` barrels found, `w` cells of water and `u` of those unshot, the
//! likelihood of `n` is `C(u, n - f) / C(w, n)`. The chance for one cell is the posterior mean of
//! `n - f`, over `u`. Both `w` and `u` are expectations under the belief, so may be fractions.

use crate::ai::belief::{Belief, shot_cells};
use crate::game::{Observation, View};

/// The chance that an unshot cell of open water holds a barrel.
pub(super) fn chance(view: &View, belief: &Belief) -> f64 {
    if !view.rules().has_barrels() {
        return 0.0;
    }
    let observations = view.observations().iter();
    let shot = shot_cells(view.observations());
    let found = observations
        .filter(|seen| matches!(seen, Observation::Barrel(_)))
        .count();

    let mut water = 0.0;
    let mut unshot_water = 0.0;
    for (cell, ship_chance) in belief.chances().iter() {
        water += 1.0 - ship_chance;
        if !shot.contains(cell) {
            unshot_water += 1.0 - ship_chance;
        }
    }

    let mut total_likelihood = 0.0;
    let mut weighted_hidden = 0.0;
    for barrels in view.rules().barrels() {
        let ways = binomial(water, barrels);
        if barrels >= found && ways > 0.0 {
            let hidden = barrels - found;
            let likelihood = binomial(unshot_water, hidden) / ways;
            total_likelihood += likelihood;
            weighted_hidden += likelihood * hidden as f64;
        }
    }
    if weighted_hidden > 0.0 {
        (weighted_hidden / total_likelihood / unshot_water).min(1.0)
    } else {
        0.0
    }
}

/// The ways to choose `count` of `cells`, which need not be whole.
fn binomial(cells: f64, count: usize) -> f64 {
    (0..count)
        .map(|nth| (cells - nth as f64).max(0.0) / (nth + 1) as f64)
        .product()
}
