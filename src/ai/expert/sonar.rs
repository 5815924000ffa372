//! When and where to scan.
//!
//! Both a shot and a scan are valued by what they tell about the ships not yet found, in bits, with
//! small ships counting most because they take longest to find.

use crate::ai::Belief;
use crate::ai::belief::PossibleShip;
use crate::board::{Cell, CellSet};
use crate::game::{View, sonar_area};

/// A shot this likely to do damage is progress, and nothing is learned by putting it off.
const LIKELY_HIT: f64 = 0.5;
/// A scan tells less than its bits suggest, as the ships that it finds must still be located.
const SCAN_DISCOUNT: f64 = 0.5;

/// The centre of the best scan, if that is worth more than firing at `shot`.
pub(super) fn better_than(view: &View, belief: &Belief, shot: Cell) -> Option<Cell> {
    if view.scans_left() == 0 || belief.damage_chances()[shot] >= LIKELY_HIT {
        return None;
    }
    let size = view.rules().size();
    let scans = size
        .cells()
        .map(|centre| (information(view, belief, &sonar_area(size, centre)), centre));
    let (worth, centre) = scans.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (SCAN_DISCOUNT * worth > information(view, belief, &CellSet::from_iter([shot])))
        .then_some(centre)
}

/// The entropy of how much of each unfound ship lies in `region`, as if the ships were independent.
fn information(view: &View, belief: &Belief, region: &CellSet) -> f64 {
    let classes = view.rules().ships();
    let mut chances: Vec<Vec<f64>> = classes
        .iter()
        .map(|class| vec![0.0; class.shape.area() + 1])
        .collect();
    for &PossibleShip { ship, chance } in &belief.unfound {
        chances[ship.kind][classes[ship.kind]
            .shape
            .cells(ship.placement)
            .filter(|&cell| region.contains(cell))
            .count()] += chance;
    }
    let worth = |by_overlap: &Vec<f64>| {
        let ships: f64 = by_overlap.iter().sum();
        let bits: f64 = by_overlap
            .iter()
            .filter(|&&chance| chance > 0.0)
            .map(|chance| -chance * (chance / ships).log2())
            .sum();
        bits / ((by_overlap.len() - 1) as f64).powi(2)
    };
    chances.iter().map(worth).sum()
}
