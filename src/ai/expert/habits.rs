//! Notices, within one game, how an opponent places ships.
//!
//! The belief takes every layout as equally likely. Each habit here is another kind of opponent,
//! who gives each placement a weight. Ships are taken as independent, so a habit's likelihood can
//! be read off that belief with no more counting. Each ship multiplies it by
//!
//! ```text
//! the mean weight of where the ship may lie / the mean weight on the empty board
//! ```
//!
//! and each placement's chance is then scaled by its weight over the first of those means.

use rustc_hash::FxHashMap;

use crate::ai::belief::{Belief, PossibleShip};
use crate::board::{Cell, Grid};
use crate::game::Rules;
use crate::model::Ship;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    Uniform,
    /// Every ship has a cell on the edge.
    Edges,
    /// The small ships lie along the edge.
    SmallOnEdges,
    /// The same, and the others keep clear of it.
    OnlySmallOnEdges,
    /// No ship has a cell on the edge.
    Inland,
    /// No two ships touch.
    Apart,
}

const HABITS: usize = 6;
/// Each habit, with its chance before any shot. These are small because a false alarm costs turns
/// against a uniform fleet, while a real habit soon shows.
const PRIOR: [(Habit, f64); HABITS] = [
    (Habit::Uniform, 0.92),
    (Habit::Edges, 0.03),
    (Habit::SmallOnEdges, 0.01),
    (Habit::OnlySmallOnEdges, 0.015),
    (Habit::Inland, 0.005),
    (Habit::Apart, 0.02),
];
/// No habit is acted on while there is this much chance of none. One ship on the edge would
/// otherwise draw fire there, which costs turns against a uniform fleet.
const MIN_UNIFORM: f64 = 0.6;
/// The weight of a placement that goes against a habit, where one that keeps to it has 1.
const LAPSE: f64 = 0.02;
/// The same for a small ship that only reaches the edge, and doesn't lie along it.
const HALF_LAPSE: f64 = 0.15;
/// Ships of up to this many cells are the small ones.
const SMALL: usize = 3;
/// A cell with this chance of a ship is taken to hold one.
const KNOWN: f64 = 0.9;

type PerHabit = [f64; HABITS];

/// The placements of one ship, or of all the unfound ships of a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShipKey {
    kind: usize,
    found_at: Option<Cell>,
    has_moved: bool,
}

impl ShipKey {
    fn of(possible: &PossibleShip) -> Self {
        Self {
            kind: possible.ship.kind,
            found_at: possible.found_at,
            has_moved: possible.has_moved,
        }
    }
}

/// The weights of some placements, each counted by its chance.
#[derive(Default)]
struct Weights {
    /// The sum of the chances, which is the expected number of ships.
    ships: f64,
    totals: PerHabit,
}

impl Weights {
    fn add(&mut self, weights: PerHabit, chance: f64) {
        self.ships += chance;
        for (total, weight) in self.totals.iter_mut().zip(weights) {
            *total += chance * weight;
        }
    }

    fn mean(&self, habit: usize) -> f64 {
        if self.totals[habit] > 0.0 {
            self.totals[habit] / self.ships
        } else {
            1.0
        }
    }
}

/// The belief's ships, with their chances over all the habits. `None` while no habit shows.
pub(super) fn reweighed(rules: &Rules, belief: &Belief) -> Option<Vec<PossibleShip>> {
    let known = KnownShips::new(rules, belief);
    let weights: Vec<_> = belief.ships.iter().map(|it| known.weigh(it)).collect();
    let mut groups = FxHashMap::<ShipKey, Weights>::default();
    for (possible, &weights) in belief.ships.iter().zip(&weights) {
        groups
            .entry(ShipKey::of(possible))
            .or_default()
            .add(weights, possible.chance);
    }
    let posterior = posterior(&known, &groups);
    let reweigh = |(possible, weights): (&PossibleShip, PerHabit)| {
        let group = &groups[&ShipKey::of(possible)];
        let scale = |habit: usize| posterior[habit] * weights[habit] / group.mean(habit);
        let mut possible = *possible;
        possible.chance *= (0..HABITS).map(scale).sum::<f64>();
        possible
    };
    let shows = posterior[Habit::Uniform as usize] < MIN_UNIFORM;
    shows.then(|| belief.ships.iter().zip(weights).map(reweigh).collect())
}

/// The chance of each habit.
fn posterior(known: &KnownShips, groups: &FxHashMap<ShipKey, Weights>) -> PerHabit {
    let kinds = 0..known.rules.ships().len();
    let on_empty_board: Vec<_> = kinds.map(|kind| known.on_empty_board(kind)).collect();
    let mut logs = PRIOR.map(|(_, chance)| chance.ln());
    for (group, weights) in groups.iter().filter(|(group, _)| !group.has_moved) {
        for (index, (habit, _)) in PRIOR.into_iter().enumerate() {
            // Two found ships that touch each see the other.
            let is_shared = habit == Habit::Apart && group.found_at.is_some();
            let ships = weights.ships * if is_shared { 0.5 } else { 1.0 };
            logs[index] +=
                ships * (weights.mean(index) / on_empty_board[group.kind].mean(index)).ln();
        }
    }
    let highest = logs.into_iter().fold(f64::MIN, f64::max);
    let chances = logs.map(|log| (log - highest).exp());
    chances.map(|chance| chance / chances.iter().sum::<f64>())
}

/// What a placement is weighed against.
struct KnownShips<'a> {
    rules: &'a Rules,
    is_ship: Grid<bool>,
    /// For each cell, how many of those around it hold a ship.
    ships_around: Grid<usize>,
}

impl<'a> KnownShips<'a> {
    fn new(rules: &'a Rules, belief: &Belief) -> Self {
        let size = rules.size();
        let is_ship = Grid::from_fn(size, |cell| belief.chances()[cell] >= KNOWN);
        let ships_around = |cell| size.around(cell).filter(|&it| is_ship[it]).count();
        Self {
            rules,
            ships_around: Grid::from_fn(size, ships_around),
            is_ship,
        }
    }

    fn weigh(&self, possible: &PossibleShip) -> PerHabit {
        let weights = self.weights(possible.ship);
        // Habits of placing say less about where a ship is moved to.
        if possible.has_moved {
            weights.map(f64::sqrt)
        } else {
            weights
        }
    }

    /// Over the placements that are clear of the known ships.
    fn on_empty_board(&self, kind: usize) -> Weights {
        let mut weights = Weights::default();
        for placed in self.rules.placements(kind) {
            if placed.cells.iter().all(|&cell| !self.is_ship[cell]) {
                weights.add(self.weights(placed.ship), 1.0);
            }
        }
        weights
    }

    fn weights(&self, ship: Ship) -> PerHabit {
        let shape = &self.rules.ships()[ship.kind].shape;
        let cells = shape.cells(ship.placement);
        let on_edge = cells
            .clone()
            .filter(|&it| self.rules.size().is_edge(it))
            .count();
        let keeps = |is_kept: bool| if is_kept { 1.0 } else { LAPSE };
        let along_edge = match on_edge {
            0 => LAPSE,
            _ if on_edge < shape.area() => HALF_LAPSE,
            _ => 1.0,
        };
        let is_small = shape.area() <= SMALL;
        PRIOR.map(|(habit, _)| match habit {
            Habit::Edges => keeps(on_edge > 0),
            Habit::SmallOnEdges | Habit::OnlySmallOnEdges if is_small => along_edge,
            Habit::OnlySmallOnEdges | Habit::Inland => keeps(on_edge == 0),
            Habit::Apart => keeps(!self.touches_a_ship(cells.clone())),
            Habit::Uniform | Habit::SmallOnEdges => 1.0,
        })
    }

    fn touches_a_ship(&self, cells: impl Iterator<Item = Cell> + Clone) -> bool {
        cells.clone().any(|cell| {
            let is_own = |&own: &Cell| own != cell && own.touches(cell) && self.is_ship[own];
            self.ships_around[cell] > 0
                && self.ships_around[cell] > cells.clone().filter(is_own).count()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::belief::Effort;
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
                let length = rules.area(kind) as u8;
                hits.extend((top..top + length).map(|row| Observation::Hit {
                    cell: Cell::new(row, col),
                    kind: Some(kind),
                }));
            }
            let belief = Belief::infer(&rules, &hits, Effort::Fast, &mut stream_rng(0, 0)).unwrap();
            let on_edge = Cell::new(19, 4);
            let ships = reweighed(&rules, &belief).unwrap_or(belief.ships.clone());
            let there = ships
                .iter()
                .filter(|it| it.parts(&rules).any(|(cell, _)| cell == on_edge));
            there.map(|it| it.chance).sum::<f64>() / belief.chances()[on_edge]
        };
        assert!(edge_gain([0, 9]) > 2.0);
        assert!(edge_gain([3, 6]) < 1.01);
    }
}
