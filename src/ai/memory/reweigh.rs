//! A belief under the theories about placing, and their chances given it.
//!
//! The belief takes every layout as equally likely. Ships are taken as independent, so a theory's
//! likelihood can be read off it with no more counting. Each ship multiplies that by
//!
//! ```text
//! the mean weight of where the ship may lie / the mean weight on the empty board
//! ```
//!
//! and each placement's chance is then scaled by its weight over the first of those means.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use super::habits::{Habit, Habits, Theories};
use crate::ai::belief::{Belief, PossibleShip};
use crate::board::{Cell, Grid};
use crate::game::Rules;
use crate::model::Ship;

/// No habit is acted on while there is this much chance of none. One ship on the edge would
/// otherwise draw fire there, which costs turns against a uniform fleet.
const MIN_UNIFORM: f64 = 0.6;
/// A cell with this chance of a ship is taken to hold one.
const KNOWN: f64 = 0.9;

/// What some theories make of a belief.
struct Verdict {
    /// By theory.
    chances: Vec<f64>,
    /// By the belief's ship, what multiplies its chance. `None` while no habit shows.
    factors: Option<Vec<f64>>,
}

impl Habits {
    /// The belief's ships, with their chances over all the theories. `None` while no habit shows.
    pub fn reweighed(&self, belief: &Belief) -> Option<Vec<PossibleShip>> {
        let mut ships = None;
        for factors in self
            .verdicts(belief)
            .into_iter()
            .filter_map(|it| it.factors)
        {
            let ships = ships.get_or_insert_with(|| belief.ships.clone());
            ships
                .iter_mut()
                .zip(factors)
                .for_each(|(it, factor)| it.chance *= factor);
        }
        ships
    }

    /// Each theory's chance, given `belief`.
    pub(super) fn chances(&self, belief: &Belief) -> impl Iterator<Item = (Habit, f64)> {
        let habits = self.places.iter().chain(&self.spacings).map(|it| it.0);
        habits.zip(self.verdicts(belief).into_iter().flat_map(|it| it.chances))
    }

    fn verdicts(&self, belief: &Belief) -> [Verdict; 2] {
        let of_places = belief.ships.iter().map(|it| &self.weights[&it.ship][..]);
        let of_places = weigh(&self.places, belief, &of_places.collect_vec(), 1.0);

        let known = KnownShips::new(&self.rules, belief);
        // By type, and whether it touches.
        let weights = (0..self.rules.ships().len()).map(|kind| {
            let share = known.touching_share(kind);
            let mean = |habit: Habit| 1.0 + share * (habit.touching() - 1.0);
            let if_clear = self.spacings.iter().map(|it| 1.0 / mean(it.0));
            let if_touching = self.spacings.iter().map(|it| it.0.touching() / mean(it.0));
            [if_clear.collect_vec(), if_touching.collect_vec()]
        });
        let weights = weights.collect_vec();
        let of =
            |it: &PossibleShip| &weights[it.ship.kind][usize::from(known.touches(it.ship))][..];
        // Two found ships that touch each see the other, so each counts half.
        let of_spacings = weigh(
            &self.spacings,
            belief,
            &belief.ships.iter().map(of).collect_vec(),
            0.5,
        );
        [of_places, of_spacings]
    }
}

/// What a placement competes for with others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// Being the ship that was hit at this cell, whatever its type.
    Found(Cell),
    /// Being an unfound ship of this type.
    Unfound(usize),
}

/// The placements that have one role.
struct Group {
    /// The sum of their chances, which is the expected number of ships.
    ships: f64,
    /// By theory, the sum of their chances times their weights.
    totals: Vec<f64>,
}

/// `weights` are by the belief's ship and by theory. A ship that is found counts `found_share` times.
fn weigh(theories: &Theories, belief: &Belief, weights: &[&[f64]], found_share: f64) -> Verdict {
    // How a player places says nothing of where they move to.
    let key = |it: &PossibleShip| {
        (!it.has_moved && it.chance > 0.0)
            .then_some(it.found_at.map_or(Role::Unfound(it.ship.kind), Role::Found))
    };
    let mut groups = BTreeMap::new();
    for (possible, weights) in belief.ships.iter().zip(weights) {
        let Some(key) = key(possible) else { continue };
        let group = groups.entry(key).or_insert_with(|| Group {
            ships: 0.0,
            totals: vec![0.0; theories.len()],
        });
        group.ships += possible.chance;
        for (total, weight) in group.totals.iter_mut().zip(*weights) {
            *total += possible.chance * weight;
        }
    }
    let mut logs = theories.iter().map(|it| it.1.ln()).collect_vec();
    for (role, group) in &groups {
        let ships = group.ships
            * if matches!(role, Role::Found(_)) {
                found_share
            } else {
                1.0
            };
        for (log, total) in logs.iter_mut().zip(&group.totals) {
            *log += ships * (total / group.ships).ln();
        }
    }
    let highest = logs.iter().copied().fold(f64::MIN, f64::max);
    let total: f64 = logs.iter().map(|log| (log - highest).exp()).sum();
    let chances = logs
        .iter()
        .map(|log| (log - highest).exp() / total)
        .collect_vec();
    let factor = |(possible, weights): (&PossibleShip, &&[f64])| {
        key(possible).map_or(1.0, |key| {
            let Group { ships, totals } = &groups[&key];
            let by_theory = izip!(&chances, *weights, totals);
            by_theory
                .map(|(chance, weight, total)| chance * weight * ships / total)
                .sum()
        })
    };
    let shows = chances[0] < MIN_UNIFORM;
    Verdict {
        factors: shows.then(|| belief.ships.iter().zip(weights).map(factor).collect()),
        chances,
    }
}

/// What a placement may touch.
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

    /// Of the placements that are clear of the known ships, those that touch one.
    fn touching_share(&self, kind: usize) -> f64 {
        let placements = self.rules.placements(kind).iter();
        let clear = placements.filter(|it| it.cells.iter().all(|&cell| !self.is_ship[cell]));
        let touching = clear
            .clone()
            .filter(|it| it.cells.iter().any(|&cell| self.ships_around[cell] > 0));
        touching.count() as f64 / clear.count().max(1) as f64
    }

    fn touches(&self, ship: Ship) -> bool {
        let cells = self.rules.ships()[ship.kind].shape.cells(ship.placement);
        cells.clone().any(|cell: Cell| {
            let is_own = |&own: &Cell| own != cell && own.touches(cell) && self.is_ship[own];
            self.ships_around[cell] > 0
                && self.ships_around[cell] > cells.clone().filter(is_own).count()
        })
    }
}
