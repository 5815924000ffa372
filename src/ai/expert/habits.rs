//! Notices, within one game, an opponent who keeps ships to the edge of the board.
//!
//! Such an opponent is a second hypothesis beside the uniform one, with a small prior. Ships are
//! taken as independent, so its likelihood can be read off the uniform posterior with no more counting.

use crate::ai::Belief;
use crate::ai::belief::PossibleShip;
use crate::board::Grid;
use crate::game::Rules;
use crate::model::Ship;

const PRIOR: f64 = 0.05;
/// How likely such an opponent is to pick a placement off the edge, against one on it.
const INLAND: f64 = 0.05;

/// The chance that a shot at each cell does new damage, over both hypotheses.
pub(super) fn targets(rules: &Rules, belief: &Belief) -> Grid<f64> {
    let cells = |ship: Ship| rules.ships()[ship.kind].shape.cells(ship.placement);
    let liking = |ship: Ship| {
        if cells(ship).any(|cell| rules.size().is_edge(cell)) {
            1.0
        } else {
            INLAND
        }
    };
    let mean_liking = |placements: &mut dyn Iterator<Item = PossibleShip>| {
        let (ships, liked) = placements.fold((0.0, 0.0), |sums, PossibleShip { ship, chance }| {
            (sums.0 + chance, sums.1 + chance * liking(ship))
        });
        (ships, if ships > 0.0 { liked / ships } else { 1.0 })
    };
    let (mut log_odds, mut unfound_liking) = ((PRIOR / (1.0 - PRIOR)).ln(), Vec::new());
    for (kind, class) in rules.ships().iter().enumerate() {
        let is_of_kind = |it: &PossibleShip| it.ship.kind == kind;
        let (_, at_first) = mean_liking(
            &mut class
                .shape
                .placements(rules.size())
                .map(|placement| PossibleShip { ship: Ship { kind, placement }, chance: 1.0 }),
        );
        let (unfound, now) = mean_liking(&mut belief.unfound.iter().copied().filter(is_of_kind));
        let found = belief.found.iter().copied().filter(is_of_kind);
        log_odds += unfound * (now / at_first).ln();
        log_odds += found
            .map(|PossibleShip { ship, chance }| chance * (liking(ship) / at_first).ln())
            .sum::<f64>();
        unfound_liking.push(now);
    }
    let (habit, mut targets) = (
        1.0 / (1.0 + (-log_odds).exp()),
        belief.damage_chances().clone(),
    );
    for &PossibleShip { ship, chance } in &belief.unfound {
        let change = habit * chance * (liking(ship) / unfound_liking[ship.kind] - 1.0);
        cells(ship).for_each(|cell| targets[cell] += change);
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Effort;
    use crate::board::Cell;
    use crate::game::Observation;
    use crate::seed::stream_rng;

    #[test]
    fn ships_found_on_the_edge_draw_fire_there_and_ships_found_inland_do_not() {
        let rules = Rules::preset("v1").unwrap();
        let edge_gain = |columns: [u8; 2]| {
            let ships = [
                (3, 6, 1, 0),
                (3, 6, 1, 1),
                (2, 4, 8, 0),
                (2, 4, 8, 1),
                (2, 4, 13, 0),
                (1, 3, 13, 1),
            ];
            let hits = ships.into_iter().flat_map(|(kind, length, top, side)| {
                (top..top + length).map(move |row| Observation::Hit {
                    cell: Cell::new(row, columns[side]),
                    kind: Some(kind),
                })
            });
            let belief = Belief::infer(
                &rules,
                &Vec::from_iter(hits),
                Effort::Fast,
                &mut stream_rng(0, 0),
            )
            .unwrap();
            targets(&rules, &belief)[Cell::new(19, 4)] / belief.damage_chances()[Cell::new(19, 4)]
        };
        assert!(edge_gain([0, 9]) > 2.0);
        assert!((edge_gain([3, 6]) - 1.0).abs() < 0.001);
    }
}
