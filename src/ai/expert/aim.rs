//! Where to fire.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::hunt::Hunt;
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
pub(super) const AS_LIKELY: f64 = 0.005;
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
    let prospects = Prospects::new(view, belief, ships);
    let (progress, barrel_chance) = (&prospects.progress, prospects.barrel_chance);
    let score = |cell: Cell| prospects.scores[cell];
    let mut targets = worth_a_shot(view, belief);
    let best = highest(&targets, score, rng)?;
    let chance = |cell| belief.damage_chances()[cell];
    let likeliest = highest(&targets, chance, rng)?;
    if prospects.is_after_fled(best)
        && let Some(shot) = prospects.draw(&targets, greed, rng)
    {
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

/// Whether a shot at `cell` is about as good as any but a sure hit, which loses nothing by waiting.
pub(super) fn is_sound(view: &View, belief: &Belief, ships: &[PossibleShip], cell: Cell) -> bool {
    let prospects = Prospects::new(view, belief, ships);
    let scores = &prospects.scores;
    let unsure = scores
        .iter()
        .filter(|&(it, _)| belief.damage_chances()[it] < SURE_HIT);
    let rival = unsure.max_by(|a, b| a.1.total_cmp(b.1));
    let might_be_drawn =
        |best| prospects.is_after_fled(best) && prospects.hunt.shortening.contains(cell);
    scores[cell] > 0.0
        && rival.is_none_or(|(best, score)| scores[cell] >= SOUND * score || might_be_drawn(best))
}

/// What a shot at each cell offers.
struct Prospects<'a> {
    rules: &'a Rules,
    ships: &'a [PossibleShip],
    hunt: Hunt,
    barrel_chance: f64,
    progress: Grid<f64>,
    /// The odds of `progress`, allowing for the last hunt and any blast.
    scores: Grid<f64>,
}

impl<'a> Prospects<'a> {
    fn new(view: &'a View, belief: &Belief, ships: &'a [PossibleShip]) -> Self {
        let rules = view.rules();
        let hunt = Hunt::new(rules, ships);
        let barrel_chance = barrels::chance(view, belief);
        let progress = progress(rules, ships);
        let hunted = ships
            .iter()
            .filter(|it| it.found_at.is_none() && rules.area(it.ship.kind) == 2);
        let hunted_ships: f64 = hunted.map(|it| it.chance).sum();
        let hunt_factor = 1.0 + HUNT_BONUS * hunted_ships.min(MAX_HUNTED_SHIPS);
        let lattice_factors = lattice::factors(rules, ships);
        let scores = Grid::from_fn(rules.size(), |cell| {
            let mut score = progress[cell] / (1.0 - progress[cell]).max(MIN_MISS_CHANCE);
            if barrel_chance > 0.0 {
                let blast = blast_area(rules.size(), cell);
                score += barrel_chance * blast.map(|at| progress[at]).sum::<f64>();
            }
            if hunt.shortening.contains(cell) {
                score *= hunt_factor;
            }
            score * lattice_factors[cell]
        });
        Self {
            rules,
            ships,
            hunt,
            barrel_chance,
            progress,
            scores,
        }
    }

    /// Whether a shot at `cell` is mostly after a ship that has fled.
    fn is_after_fled(&self, cell: Cell) -> bool {
        let fled = self.ships.iter().filter(|it| it.has_fled());
        progress(self.rules, fled)[cell] > MOSTLY * self.progress[cell]
    }

    /// One of the `targets` that shorten the hunt: in any order they find a ship equally soon at
    /// worst. It is drawn by its score for each placement on it. By the score alone, the edge and the
    /// gaps between ships, which few placements share, would always come last.
    fn draw(&self, targets: &[Cell], greed: f64, rng: &mut dyn Rng) -> Option<Cell> {
        let mut cells = targets.to_vec();
        cells.retain(|&it| self.hunt.shortening.contains(it));
        let weight =
            |&cell: &Cell| (self.scores[cell] / self.hunt.placements_on(cell) as f64).powf(greed);
        cells.choose_weighted(rng, weight).ok().copied()
    }
}

/// For each cell, the chance of damaging a ship that is found, or of finding another by its worth.
fn progress<'a>(rules: &Rules, ships: impl IntoIterator<Item = &'a PossibleShip>) -> Grid<f64> {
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
