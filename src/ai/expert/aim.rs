//! Where to fire.

use rand::Rng;

use super::habits;
use super::hunt::shortens_the_hunt;
use crate::ai::Belief;
use crate::ai::belief::{PossibleShip, latest_epoch};
use crate::ai::simple::highest;
use crate::board::{Cell, CellSet};
use crate::game::{Observation, View, blast_area};

/// For each ship of two cells not yet found, how much the odds of a shot that shortens its hunt count
/// for more. A miss there would mostly have to be fired later anyway.
const HUNT_BONUS: f64 = 0.5;

pub(super) fn likeliest(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    highest(
        &worth_a_shot(view, belief),
        |cell| belief.damage_chances()[cell],
        rng,
    )
}

/// The best odds of damage, allowing for the opponent's habits, the last hunt and the chance of a blast.
pub(super) fn best(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    let (rules, barrel) = (view.rules(), barrel_chance(view, belief));
    let (shortens, targets) = (
        shortens_the_hunt(rules, belief),
        habits::targets(rules, belief),
    );
    let is_small = |it: &&PossibleShip| rules.ships()[it.ship.kind].shape.area() == 2;
    let hunted: f64 = belief
        .unfound
        .iter()
        .filter(is_small)
        .map(|it| it.chance)
        .sum();
    let score = |cell: Cell| {
        let blast = if barrel > 0.0 {
            blast_area(rules.size(), cell).map(|at| targets[at]).sum()
        } else {
            0.0
        };
        let miss = (1.0 - targets[cell]).max(1e-9);
        (targets[cell] / miss + barrel * blast)
            * if shortens.contains(cell) {
                1.0 + HUNT_BONUS * hunted.min(2.0)
            } else {
                1.0
            }
    };
    highest(&worth_a_shot(view, belief), score, rng)
}

/// A cell shot since the last special action never is, which bounds the game whatever the belief.
fn worth_a_shot(view: &View, belief: &Belief) -> Vec<Cell> {
    let shot: CellSet = latest_epoch(view.observations())
        .iter()
        .filter_map(Observation::cell)
        .collect();
    belief
        .damage_chances()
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
    let shot: CellSet = view
        .observations()
        .iter()
        .filter_map(Observation::cell)
        .collect();
    let found = view
        .observations()
        .iter()
        .filter(|seen| matches!(seen, Observation::Barrel(_)))
        .count();
    let water = |is_counted: &dyn Fn(Cell) -> bool| {
        belief
            .chances()
            .iter()
            .filter(|&(cell, _)| is_counted(cell))
            .map(|(_, ship)| 1.0 - ship)
            .sum::<f64>()
    };
    let (all, unshot) = (water(&|_| true), water(&|cell| !shot.contains(cell)));
    // Each number of barrels is equally likely, and then each set of cells for them.
    let choose = |cells: f64, count: usize| {
        (0..count)
            .map(|nth| (cells - nth as f64).max(0.0) / (nth + 1) as f64)
            .product::<f64>()
    };
    let (mut total, mut hidden) = (0.0, 0.0);
    for barrels in view
        .rules()
        .barrels()
        .filter(|&barrels| barrels >= found && choose(all, barrels) > 0.0)
    {
        let likelihood = choose(unshot, barrels - found) / choose(all, barrels);
        (total, hidden) = (
            total + likelihood,
            hidden + likelihood * (barrels - found) as f64,
        );
    }
    if hidden > 0.0 {
        (hidden / total / unshot).min(1.0)
    } else {
        0.0
    }
}
