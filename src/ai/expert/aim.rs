//! Where to fire.

use rand::Rng;

use super::hunt::shortens_the_hunt;
use crate::ai::Belief;
use crate::ai::belief::latest_epoch;
use crate::ai::simple::highest;
use crate::board::{Cell, CellSet, Grid};
use crate::game::{Observation, View, blast_area};

/// How much more a find is worth on a cell that also shortens the last hunt.
const HUNT_BONUS: f64 = 0.2;

pub(super) fn likeliest(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    highest(&worth_a_shot(view, belief), |cell| belief.targets[cell], rng)
}

/// The likeliest cell, with a bonus for shortening the last hunt and for the chance of a blast.
pub(super) fn best(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    let size = view.rules().size();
    let (shortens, barrel) = (shortens_the_hunt(view.rules(), belief), barrel_chance(view, belief));
    let mut discovery = Grid::filled(size, 0.0);
    for &(ship, chance) in &belief.unfound {
        view.rules().ships()[ship.kind].shape.cells(ship.placement).for_each(|cell| discovery[cell] += chance);
    }
    let score = |cell: Cell| {
        let chance = belief.targets[cell];
        let blast = if barrel > 0.0 { blast_area(size, cell).map(|at| belief.targets[at]).sum() } else { 0.0 };
        chance
            + (1.0 - chance) * barrel * blast
            + if shortens.contains(cell) { HUNT_BONUS * discovery[cell] } else { 0.0 }
    };
    highest(&worth_a_shot(view, belief), score, rng)
}

/// A cell shot since the last special action never is, which bounds the game whatever the belief.
fn worth_a_shot(view: &View, belief: &Belief) -> Vec<Cell> {
    let shot: CellSet = latest_epoch(view.observations()).iter().filter_map(Observation::cell).collect();
    belief
        .targets
        .iter()
        .filter(|&(cell, &chance)| chance > 0.0 && !shot.contains(cell))
        .map(|(cell, _)| cell)
        .collect()
}

/// The chance that an unshot cell of open water holds a barrel.
fn barrel_chance(view: &View, belief: &Belief) -> f64 {
    if !view.rules().has_barrels() {
        return 0.0;
    }
    let shot: CellSet = view.observations().iter().filter_map(Observation::cell).collect();
    let found = view.observations().iter().filter(|seen| matches!(seen, Observation::Barrel(_))).count();
    let water = |is_counted: &dyn Fn(Cell) -> bool| {
        belief.chances().iter().filter(|&(cell, _)| is_counted(cell)).map(|(_, ship)| 1.0 - ship).sum::<f64>()
    };
    let (all, unshot) = (water(&|_| true), water(&|cell| !shot.contains(cell)));
    // Each number of barrels is equally likely, and then each set of cells for them.
    let choose = |cells: f64, count: usize| {
        (0..count).map(|nth| (cells - nth as f64).max(0.0) / (nth + 1) as f64).product::<f64>()
    };
    let (mut total, mut hidden) = (0.0, 0.0);
    for barrels in view.rules().barrels().filter(|&barrels| barrels >= found && choose(all, barrels) > 0.0) {
        let likelihood = choose(unshot, barrels - found) / choose(all, barrels);
        (total, hidden) = (total + likelihood, hidden + likelihood * (barrels - found) as f64);
    }
    if hidden > 0.0 { (hidden / total / unshot).min(1.0) } else { 0.0 }
}
