//! Notices, within one game, an opponent who keeps ships to the edge of the board.
//!
//! Such an opponent is a second hypothesis beside the uniform one, with a small prior. It gives
//! each placement a weight: 1 on the edge, and less inland. Ships are taken as independent, so its
//! likelihood can be read off the uniform posterior with no more counting. Each ship multiplies the
//! odds by its weight if it is found, or else by the mean weight of where it may still lie, over
//! the mean weight on the empty board.

use crate::ai::belief::{Belief, PossibleShip};
use crate::board::Grid;
use crate::game::Rules;
use crate::model::Ship;

/// The chance of such an opponent, before any shot.
const PRIOR: f64 = 0.05;
/// How likely such an opponent is to pick a placement off the edge, against one on it.
const INLAND_WEIGHT: f64 = 0.05;

/// The weights of some placements, each counted by its chance.
#[derive(Clone, Default)]
struct Weights {
    /// The sum of the chances, which is the expected number of ships.
    ships: f64,
    total: f64,
}

impl Weights {
    fn add(&mut self, weight: f64, chance: f64) {
        self.ships += chance;
        self.total += chance * weight;
    }

    fn mean(&self) -> f64 {
        if self.ships > 0.0 {
            self.total / self.ships
        } else {
            1.0
        }
    }
}

/// The chance that a shot at each cell does new damage, over both hypotheses.
pub(super) fn damage_chances(rules: &Rules, belief: &Belief) -> Grid<f64> {
    let mut unfound = vec![Weights::default(); rules.ships().len()];
    for &PossibleShip { ship, chance, .. } in &belief.unfound {
        unfound[ship.kind].add(weight(rules, ship), chance);
    }
    let habit_chance = habit_chance(rules, belief, &unfound);
    let mut chances = belief.damage_chances().clone();
    for &PossibleShip { ship, chance, .. } in &belief.unfound {
        let relative_weight = weight(rules, ship) / unfound[ship.kind].mean();
        let change = habit_chance * chance * (relative_weight - 1.0);
        for cell in rules.ships()[ship.kind].shape.cells(ship.placement) {
            chances[cell] += change;
        }
    }
    chances
}

/// The posterior chance that the opponent keeps to the edge. `unfound` is by type.
fn habit_chance(rules: &Rules, belief: &Belief, unfound: &[Weights]) -> f64 {
    let mut log_odds = (PRIOR / (1.0 - PRIOR)).ln();
    for (kind, unfound) in unfound.iter().enumerate() {
        let mut empty_board = Weights::default();
        for placed in rules.placements(kind) {
            empty_board.add(weight(rules, placed.ship), 1.0);
        }
        let mut found_log_odds = 0.0;
        for &PossibleShip { ship, chance, .. } in &belief.found {
            if ship.kind == kind {
                found_log_odds += chance * (weight(rules, ship) / empty_board.mean()).ln();
            }
        }
        log_odds += unfound.ships * (unfound.mean() / empty_board.mean()).ln();
        log_odds += found_log_odds;
    }
    1.0 / (1.0 + (-log_odds).exp())
}

fn weight(rules: &Rules, ship: Ship) -> f64 {
    let mut cells = rules.ships()[ship.kind].shape.cells(ship.placement);
    if cells.any(|cell| rules.size().is_edge(cell)) {
        1.0
    } else {
        INLAND_WEIGHT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::belief::Effort;
    use crate::board::Cell;
    use crate::game::Observation;
    use crate::seed::stream_rng;

    #[test]
    fn ships_found_on_the_edge_draw_fire_there_and_ships_found_inland_do_not() {
        let rules = Rules::preset("v1").unwrap();
        // Both carriers, the battleships and a destroyer are hit, lying down two columns.
        let edge_gain = |[left, right]: [u8; 2]| {
            let mut hits = Vec::new();
            for (name, top, col) in [
                ("carrier", 1, left),
                ("carrier", 1, right),
                ("battleship", 8, left),
                ("battleship", 8, right),
                ("battleship", 13, left),
                ("destroyer", 13, right),
            ] {
                let kind = rules.find_ship(name).unwrap();
                let length = rules.ships()[kind].shape.area() as u8;
                hits.extend((top..top + length).map(|row| Observation::Hit {
                    cell: Cell::new(row, col),
                    kind: Some(kind),
                }));
            }
            let belief = Belief::infer(&rules, &hits, Effort::Fast, &mut stream_rng(0, 0)).unwrap();
            let on_edge = Cell::new(19, 4);
            damage_chances(&rules, &belief)[on_edge] / belief.damage_chances()[on_edge]
        };
        assert!(edge_gain([0, 9]) > 2.0);
        assert!((edge_gain([3, 6]) - 1.0).abs() < 0.001);
    }
}
