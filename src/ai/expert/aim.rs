//! Where to fire.

use rand::Rng;

use super::hunt::shortens_the_hunt;
use super::{barrels, habits};
use crate::ai::belief::{Belief, PossibleShip, latest_epoch};
use crate::ai::ties::highest;
use crate::board::{Cell, CellSet};
use crate::game::{Observation, Rules, View, blast_area};

/// For each ship of two cells not yet found, how much more the odds count of a shot that shortens
/// its hunt. A miss there would mostly have to be fired later anyway.
const HUNT_BONUS: f64 = 0.5;
/// The bonus is given for at most this many ships.
const MAX_HUNTED_SHIPS: f64 = 2.0;
/// Keeps the odds of a certain hit finite.
const MIN_MISS_CHANCE: f64 = 1e-9;

/// The cell where a shot is likeliest to do new damage.
pub(super) fn likeliest(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    let chance = |cell| belief.damage_chances()[cell];
    highest(&worth_a_shot(view, belief), chance, rng)
}

/// The best odds of damage, allowing for the opponent's habits, the last hunt and any blast.
pub(super) fn best(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    let rules = view.rules();
    let damage_chances = habits::damage_chances(rules, belief);
    let barrel_chance = barrels::chance(view, belief);
    let hunt_cells = shortens_the_hunt(rules, belief);
    let hunt_factor = 1.0 + HUNT_BONUS * hunted_ships(rules, belief).min(MAX_HUNTED_SHIPS);
    let score = |cell: Cell| {
        let chance = damage_chances[cell];
        let mut score = chance / (1.0 - chance).max(MIN_MISS_CHANCE);
        if barrel_chance > 0.0 {
            let blast = blast_area(rules.size(), cell);
            score += barrel_chance * blast.map(|at| damage_chances[at]).sum::<f64>();
        }
        if hunt_cells.contains(cell) {
            score *= hunt_factor;
        }
        score
    };
    highest(&worth_a_shot(view, belief), score, rng)
}

/// The expected number of ships of two cells that are not yet found.
fn hunted_ships(rules: &Rules, belief: &Belief) -> f64 {
    let mut ships = 0.0;
    for &PossibleShip { ship, chance, .. } in &belief.unfound {
        if rules.ships()[ship.kind].shape.area() == 2 {
            ships += chance;
        }
    }
    ships
}

/// The cells where a shot may do damage. Those shot since the last special action are left out,
/// which bounds the game whatever the belief.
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
