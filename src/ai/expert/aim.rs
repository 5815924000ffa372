//! Where to fire.

use itertools::Itertools;
use rand::Rng;

use super::hunt::shortens_the_hunt;
use super::{barrels, endgame, lattice, reserve};
use crate::ai::belief::{Belief, PossibleShip, latest_epoch, shot_cells};
use crate::ai::ties::highest;
use crate::board::{Cell, Grid};
use crate::game::{Rules, View, blast_area};

/// For each ship of two cells not yet found, how much more the odds count of a shot that shortens
/// its hunt. A miss there would mostly have to be fired later anyway.
const HUNT_BONUS: f64 = 0.4;
/// The bonus is given for at most this many ships.
const MAX_HUNTED_SHIPS: f64 = 2.0;
/// Finding a ship is worth its area to this power. A large one turns up during the hunt for the
/// small ones anyway.
const AREA_EXPONENT: f64 = -1.5;
/// Finding a smallest ship is worth this many hits on one that is found, which would come anyway.
const FINDING_WORTH: f64 = 1.9;
/// Hitting a lost ship on a damaged part finds it too, though it does no damage.
const OLD_DAMAGE_WORTH: f64 = 0.7;
/// Keeps the odds of a certain hit finite.
const MIN_MISS_CHANCE: f64 = 1e-9;
/// So many of the best shots are played out. In trials, more gained nothing.
const SHORTLIST: usize = 4;
const SURE_HIT: f64 = 0.99;
// Playing out knows nothing of moves, habits and barrels, so they must be unlikely.
const MAX_MOVED: f64 = 0.05;
const MAX_BARREL_CHANCE: f64 = 0.01;

/// The cell where a shot is likeliest to do new damage.
pub(super) fn likeliest(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Cell> {
    let chance = |cell| belief.damage_chances()[cell];
    highest(&worth_a_shot(view, belief), chance, rng)
}

/// The best odds of progress, allowing for the last hunt and any blast, or in the endgame the one
/// of the best few that plays out best.
pub(super) fn best(
    view: &View,
    belief: &Belief,
    with_habits: Option<&[PossibleShip]>,
    rng: &mut dyn Rng,
) -> Option<Cell> {
    let ships = with_habits.unwrap_or(&belief.ships);
    let rules = view.rules();
    let progress = progress(rules, ships);
    let barrel_chance = barrels::chance(view, belief);
    let hunt_cells = shortens_the_hunt(rules, ships);
    let hunted = ships
        .iter()
        .filter(|it| it.found_at.is_none() && rules.area(it.ship.kind) == 2);
    let hunted_ships: f64 = hunted.map(|it| it.chance).sum();
    let hunt_factor = 1.0 + HUNT_BONUS * hunted_ships.min(MAX_HUNTED_SHIPS);
    let lattice_factors = lattice::factors(rules, ships);
    let score = |cell: Cell| {
        let mut score = progress[cell] / (1.0 - progress[cell]).max(MIN_MISS_CHANCE);
        if barrel_chance > 0.0 {
            let blast = blast_area(rules.size(), cell);
            score += barrel_chance * blast.map(|at| progress[at]).sum::<f64>();
        }
        if hunt_cells.contains(cell) {
            score *= hunt_factor;
        }
        score * lattice_factors[cell]
    };
    let mut targets = worth_a_shot(view, belief);
    let held_back = reserve::held_back(view, belief, &targets);
    targets.retain(|cell| !held_back.contains(cell));
    let best = highest(&targets, score, rng)?;
    let can_look_ahead =
        belief.moved() <= MAX_MOVED && with_habits.is_none() && barrel_chance <= MAX_BARREL_CHANCE;
    if !can_look_ahead || belief.damage_chances()[best] >= SURE_HIT {
        return Some(best);
    }
    let likeliest = highest(&targets, |cell| belief.damage_chances()[cell], rng);
    targets.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let shortlist = [best].into_iter().chain(targets).unique().take(SHORTLIST);
    let shortlist = shortlist.chain(likeliest).unique().collect_vec();
    Some(endgame::fewest_misses(view, belief, &shortlist).unwrap_or(best))
}

/// For each cell, the chance of damaging a ship that is found, or of finding another by its worth.
fn progress(rules: &Rules, ships: &[PossibleShip]) -> Grid<f64> {
    let areas = rules.ships().iter().map(|class| class.shape.area() as f64);
    let smallest = areas.clone().fold(f64::MAX, f64::min);
    let worths: Vec<_> = areas
        .map(|it| FINDING_WORTH * (it / smallest).powf(AREA_EXPONENT))
        .collect();
    let mut progress = Grid::filled(rules.size(), 0.0);
    for possible in ships {
        for (cell, is_damaged) in possible.parts(rules) {
            progress[cell] += possible.chance
                * match (possible.found_at, is_damaged) {
                    (Some(_), false) => 1.0,
                    (Some(_), true) => 0.0,
                    (None, false) => worths[possible.ship.kind],
                    (None, true) => worths[possible.ship.kind] * OLD_DAMAGE_WORTH,
                };
        }
    }
    progress
}

/// The cells where a shot may do damage. Those shot since the last special action are left out,
/// which bounds the game whatever the belief.
fn worth_a_shot(view: &View, belief: &Belief) -> Vec<Cell> {
    let shot = shot_cells(latest_epoch(view.observations()));
    belief
        .damage_chances()
        .iter()
        .filter(|&(cell, &chance)| chance > 0.0 && !shot.contains(cell))
        .map(|(cell, _)| cell)
        .collect()
}
