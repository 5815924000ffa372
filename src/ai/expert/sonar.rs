//! When and where to scan.
//!
//! Both a shot and a scan are valued by what they tell about the ships not yet found, in bits,
//! with small ships counting most because they take longest to find.
//!
//! A diamond has 16 cells of one checkerboard colour and 9 of the other. The hunt for the ships of
//! two cells fires on one colour, so a scan that comes up empty spares it 16 shots or only 9.

use super::hunt::Hunt;
use crate::ai::belief::{Belief, PossibleShip};
use crate::ai::defence::{Doctrine, smallness};
use crate::board::{Cell, CellSet};
use crate::game::{Observation, View, sonar_area};

/// A shot this likely to do damage is progress, and nothing is learned by putting it off.
const LIKELY_HIT: f64 = 0.5;
/// A scan tells less than its bits suggest, as the ships that it finds must still be located.
const SCAN_DISCOUNT: f64 = 0.5;
/// Scans are kept only against an opponent with more than this chance of being one who flees.
const LIKELY_TO_FLEE: f64 = 0.5;
/// One is spent once this much of a smallest ship is expected to have fled unfound.
const WORTH_A_KEPT_SCAN: f64 = 0.5;

struct Scan {
    centre: Cell,
    information: f64,
    shots_spared: usize,
}

impl Scan {
    /// The root lets a scan of the right colour win unless it tells a quarter less.
    fn worth(&self) -> f64 {
        self.information * (1.0 + self.shots_spared as f64).sqrt()
    }
}

/// The centre of the best scan, if that is worth more than firing at `shot`.
pub(super) fn better_than(
    view: &View,
    belief: &Belief,
    ships: &[PossibleShip],
    shot: Cell,
    doctrine: &Doctrine,
) -> Option<Cell> {
    if view.scans_left() == 0 || belief.damage_chances()[shot] >= LIKELY_HIT {
        return None;
    }
    if keeps_the_rest(view, belief, doctrine) {
        return None;
    }
    let size = view.rules().size();
    let hunt_cells = Hunt::new(view.rules(), ships).shortening;
    let scans = size.cells().map(|centre| {
        let area = sonar_area(size, centre);
        Scan {
            centre,
            information: information(view, ships, &area),
            shots_spared: (&area & &hunt_cells).len(),
        }
    });
    let best = scans.max_by(|a, b| a.worth().total_cmp(&b.worth()))?;
    let shot_information = information(view, ships, &CellSet::from_iter([shot]));
    (SCAN_DISCOUNT * best.information > shot_information).then_some(best.centre)
}

/// A scan spares more of a fresh hunt for a ship that has fled than of the first, in which shots
/// find the large ships on the way.
fn keeps_the_rest(view: &View, belief: &Belief, doctrine: &Doctrine) -> bool {
    let rules = view.rules();
    let specials = view
        .observations()
        .iter()
        .filter(|&it| *it == Observation::Special);
    let may_move = rules.moves() > 0 && specials.count() < rules.moves() + rules.scans();
    let lost = belief.ships.iter().filter(|it| it.has_fled());
    let suspects = doctrine.suspects().into_iter().zip(belief.suspects);
    let fleeing = suspects.filter(|(it, _)| it.defence.moving != Default::default());
    let lost_ships: f64 = lost
        .map(|it| it.chance * smallness(rules, it.ship.kind))
        .sum();
    let flight_chance: f64 = fleeing.map(|(_, chance)| chance).sum();
    view.scans_left() <= doctrine.scans_kept
        && may_move
        && lost_ships < WORTH_A_KEPT_SCAN
        && flight_chance > LIKELY_TO_FLEE
}

/// The entropy of how many cells of each unfound ship lie in `region`, as if the ships were
/// independent. Each ship's bits are divided by its area squared.
fn information(view: &View, ships: &[PossibleShip], region: &CellSet) -> f64 {
    let classes = view.rules().ships();
    // For each type, the expected number of ships with 0, 1, 2... cells in the region.
    let mut by_overlap: Vec<_> = classes
        .iter()
        .map(|class| vec![0.0; class.shape.area() + 1])
        .collect();
    for &PossibleShip { ship, chance, .. } in ships.iter().filter(|it| it.found_at.is_none()) {
        let cells = classes[ship.kind].shape.cells(ship.placement);
        let overlap = cells.filter(|&cell| region.contains(cell)).count();
        by_overlap[ship.kind][overlap] += chance;
    }
    let by_type = classes.iter().zip(&by_overlap);
    by_type
        .map(|(class, ships)| total_entropy(ships) / (class.shape.area() as f64).powi(2))
        .sum()
}

/// The entropy in bits of the distribution that `weights` are in proportion to, times their sum.
fn total_entropy(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    let possible = weights.iter().filter(|&&weight| weight > 0.0);
    possible
        .map(|weight| -weight * (weight / total).log2())
        .sum()
}
