//! Where to fire.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::hunt::{graph, shortens_the_hunt};
use super::{Reason, barrels, endgame, lattice};
use crate::ai::belief::{Belief, PossibleShip, latest_epoch, shot_cells};
use crate::ai::ties::highest;
use crate::board::{Cell, Grid};
use crate::game::{Action, Rules, View, blast_area};
use crate::order::Arrange;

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
/// A shot is after a ship that has fled if more than this share of its progress is on such ships.
const MOSTLY: f64 = 0.5;
const SURE_HIT: f64 = 0.99;
/// A shot with this share of the best score is no mistake.
const SOUND: f64 = 0.6;
/// A cell within this of the highest chance needs no excuse.
const AS_LIKELY: f64 = 0.005;
// Playing out knows nothing of moves and barrels, so they must be unlikely.
const MAX_MOVED: f64 = 0.05;
const MAX_BARREL_CHANCE: f64 = 0.01;

/// The turn's shots, at the cells where each is likeliest to do new damage.
pub(super) fn likeliest(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    let mut cells = worth_a_shot(view, belief);
    let next = || {
        let likeliest = highest(&cells, |cell| belief.damage_chances()[cell], rng)?;
        cells.retain(|&it| it != likeliest);
        Some(likeliest)
    };
    let targets = std::iter::from_fn(next)
        .take(view.volley_size())
        .collect_vec();
    (!targets.is_empty()).then(|| view.volley(targets))
}

/// The best odds of progress, allowing for the last hunt and any blast, or in the endgame the one
/// of the best few that plays out best. After a ship that has fled, it is drawn by its `greed`.
pub(super) fn best(
    view: &View,
    belief: &Belief,
    with_habits: Option<&[PossibleShip]>,
    greed: f64,
    rng: &mut dyn Rng,
) -> Option<(Cell, Option<Reason>)> {
    let ships = with_habits.unwrap_or(&belief.ships);
    let rules = view.rules();
    let barrel_chance = barrels::chance(view, belief);
    let progress = progress(rules, ships);
    let scores = scores(rules, ships, &progress, barrel_chance);
    let score = |cell: Cell| scores[cell];
    let mut targets = worth_a_shot(view, belief);
    let best = highest(&targets, score, rng)?;
    let chance = |cell| belief.damage_chances()[cell];
    let likeliest = highest(&targets, chance, rng)?;
    let hunt = hunt_for_fled(rules, ships, &progress, best, &targets);
    if let Some(shot) = draw(rules, ships, &hunt, &scores, greed, rng) {
        let is_less_likely = chance(shot) < chance(likeliest) - AS_LIKELY;
        return Some((shot, is_less_likely.then_some(Reason::Surprise)));
    }
    let can_look_ahead = belief.moved() <= MAX_MOVED && barrel_chance <= MAX_BARREL_CHANCE;
    let mut shot = best;
    if can_look_ahead && chance(best) < SURE_HIT {
        targets.arrange_by(|&a, &b| score(b).total_cmp(&score(a)));
        let shortlist = [best].into_iter().chain(targets).unique().take(SHORTLIST);
        let shortlist = shortlist.chain([likeliest]).unique().collect_vec();
        shot = endgame::fewest_misses(view, belief, ships, &shortlist).unwrap_or(best);
    }
    let covering = |cell| {
        let there = ships
            .iter()
            .filter(|it| it.parts(rules).contains(&(cell, false)));
        there.map(|it| it.chance).sum::<f64>()
    };
    let reason = (chance(shot) < chance(likeliest) - AS_LIKELY).then(|| match () {
        _ if shot != best => Reason::Endgame,
        _ if with_habits.is_some() && covering(shot) >= covering(likeliest) => Reason::Habit,
        _ if barrel_chance > 0.0 && progress[shot] < progress[likeliest] => Reason::Blast,
        _ => Reason::Hunt,
    });
    Some((shot, reason))
}

/// If the `best` shot is mostly after a ship that has fled, all the `targets` that shorten the hunt.
/// In any order they find it equally soon at worst.
fn hunt_for_fled(
    rules: &Rules,
    ships: &[PossibleShip],
    progress: &Grid<f64>,
    best: Cell,
    targets: &[Cell],
) -> Vec<Cell> {
    let has_fled = |it: &&PossibleShip| it.has_moved && it.found_at.is_none();
    let fled = ships.iter().filter(has_fled).copied().collect_vec();
    if self::progress(rules, &fled)[best] <= MOSTLY * progress[best] {
        return Vec::new();
    }
    let hunt_cells = shortens_the_hunt(rules, ships);
    let shortening = targets.iter().filter(|&&it| hunt_cells.contains(it));
    shortening.copied().collect()
}

/// One of the `hunt`'s cells, by its score for each placement on it. By the score alone, the edge
/// and the gaps between ships, which few placements share, would always come last.
fn draw(
    rules: &Rules,
    ships: &[PossibleShip],
    hunt: &[Cell],
    scores: &Grid<f64>,
    greed: f64,
    rng: &mut dyn Rng,
) -> Option<Cell> {
    if hunt.is_empty() {
        return None;
    }
    let neighbours = graph(rules, ships);
    let weight = |&cell: &Cell| (scores[cell] / neighbours[cell].len() as f64).powf(greed);
    hunt.choose_weighted(rng, weight).ok().copied()
}

/// Whether a shot at `cell` is about as good as any but a sure hit, which loses nothing by waiting.
pub(super) fn is_sound(view: &View, belief: &Belief, ships: &[PossibleShip], cell: Cell) -> bool {
    let progress = progress(view.rules(), ships);
    let scores = scores(
        view.rules(),
        ships,
        &progress,
        barrels::chance(view, belief),
    );
    let unsure = scores
        .iter()
        .filter(|&(it, _)| belief.damage_chances()[it] < SURE_HIT);
    let rival = unsure.max_by(|a, b| a.1.total_cmp(b.1));
    scores[cell] > 0.0
        && rival.is_none_or(|(best, score)| {
            scores[cell] >= SOUND * score
                || !hunt_for_fled(view.rules(), ships, &progress, best, &[cell]).is_empty()
        })
}

/// For each cell, the odds of `progress`, allowing for the last hunt and any blast.
fn scores(
    rules: &Rules,
    ships: &[PossibleShip],
    progress: &Grid<f64>,
    barrel_chance: f64,
) -> Grid<f64> {
    let hunt_cells = shortens_the_hunt(rules, ships);
    let hunted = ships
        .iter()
        .filter(|it| it.found_at.is_none() && rules.area(it.ship.kind) == 2);
    let hunted_ships: f64 = hunted.map(|it| it.chance).sum();
    let hunt_factor = 1.0 + HUNT_BONUS * hunted_ships.min(MAX_HUNTED_SHIPS);
    let lattice_factors = lattice::factors(rules, ships);
    Grid::from_fn(rules.size(), |cell| {
        let mut score = progress[cell] / (1.0 - progress[cell]).max(MIN_MISS_CHANCE);
        if barrel_chance > 0.0 {
            let blast = blast_area(rules.size(), cell);
            score += barrel_chance * blast.map(|at| progress[at]).sum::<f64>();
        }
        if hunt_cells.contains(cell) {
            score *= hunt_factor;
        }
        score * lattice_factors[cell]
    })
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
pub(super) fn worth_a_shot(view: &View, belief: &Belief) -> Vec<Cell> {
    let shot = shot_cells(latest_epoch(view.observations()));
    belief
        .damage_chances()
        .iter()
        .filter(|&(cell, &chance)| chance > 0.0 && !shot.contains(cell))
        .map(|(cell, _)| cell)
        .collect()
}
