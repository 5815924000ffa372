//! Keeps the hunt on one lattice of diagonals.
//!
//! Every straight ship of length L has just one cell with `(row + col) mod L = k`, and one with
//! `(row - col) mod L = k`. So each of those 2L *lattices* is a way to be sure of finding it, and the
//! one with the fewest cells still to shoot is the cheapest. Greedy play strays between them, and
//! leaves gaps that take a shot each.

use std::collections::BTreeMap;

use super::hunt::NEGLIGIBLE;
use crate::ai::belief::PossibleShip;
use crate::board::{Cell, CellSet, Grid};
use crate::game::Rules;

/// A lattice with one more cell to shoot has e^-0.7 of the share, or about half.
const PENALTY_PER_CELL: f64 = 0.7;
/// A length is hunted while at least this many ships of it are expected to be unfound.
const MIN_UNFOUND: f64 = 0.5;
/// The logarithm of the factor for the best lattice of the shortest ship that is longer than two.
const BONUS_ALONE: f64 = 0.3;
/// The same while a ship of two cells is hunted too, and also that ship's own.
const BONUS_SHARED: f64 = 0.1;

/// For each cell, how much more the odds of a shot count for the lattices that it is on.
pub(super) fn factors(rules: &Rules, ships: &[PossibleShip]) -> Grid<f64> {
    let mut by_length = BTreeMap::<usize, Vec<&PossibleShip>>::new();
    for possible in ships.iter().filter(|it| it.found_at.is_none()) {
        let shape = &rules.ships()[possible.ship.kind].shape;
        if shape.is_straight() {
            by_length.entry(shape.area()).or_default().push(possible);
        }
    }
    by_length.retain(|_, ships| ships.iter().map(|it| it.chance).sum::<f64>() >= MIN_UNFOUND);
    let shortest = by_length.get_key_value(&2);
    let bonus = match shortest {
        Some(_) => BONUS_SHARED,
        None => BONUS_ALONE,
    };
    let mut factors = Grid::filled(rules.size(), 1.0);
    for (&length, ships) in shortest.into_iter().chain(by_length.range(3..).next()) {
        let shares = shares(&reach(rules, ships), length);
        for cell in rules.size().cells() {
            let share: f64 = lattices(cell, length).map(|it| shares[it]).iter().sum();
            factors[cell] *= (bonus * share).exp();
        }
    }
    factors
}

/// The cells that the placements cover, leaving out the very unlikely ones.
fn reach(rules: &Rules, ships: &[&PossibleShip]) -> CellSet {
    let chances = ships.iter().map(|it| it.chance);
    let typical = chances.clone().map(|it| it * it).sum::<f64>() / chances.sum::<f64>();
    let likely = ships.iter().filter(|it| it.chance >= NEGLIGIBLE * typical);
    let parts = likely.flat_map(|it| it.parts(rules));
    parts.map(|(cell, _)| cell).collect()
}

/// The numbers of the two lattices through `cell`.
fn lattices(cell: Cell, length: usize) -> [usize; 2] {
    let row = usize::from(cell.row);
    let col = usize::from(cell.col) % length;
    [(row + col) % length, length + (row + length - col) % length]
}

/// A share of 1 for the lattices, most of it to those with the fewest of `cells`.
fn shares(cells: &CellSet, length: usize) -> Vec<f64> {
    let mut sizes = vec![0.0; 2 * length];
    for lattice in cells.iter().flat_map(|cell| lattices(cell, length)) {
        sizes[lattice] += 1.0;
    }
    let fewest = sizes.iter().copied().fold(f64::MAX, f64::min);
    let weight = |size: &f64| (PENALTY_PER_CELL * (fewest - size)).exp();
    let total: f64 = sizes.iter().map(weight).sum();
    sizes.iter().map(|size| weight(size) / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Belief, Effort};
    use crate::game::Observation;
    use crate::seed::stream_rng;

    #[test]
    fn the_hunt_stays_on_the_diagonals_that_it_began() {
        let rules = "height = 6\nwidth = 6\nship = [{ name = 'junk', letter = 'j', length = 3 }]";
        let rules: Rules = rules.parse().unwrap();
        let misses = [(2, 1), (1, 2), (3, 3), (4, 2)];
        let misses = misses.map(|(row, col)| Observation::Miss(Cell::new(row, col)));
        let belief = Belief::infer(&rules, &misses, Effort::Fast, &mut stream_rng(0, 0)).unwrap();
        let factors = factors(&rules, &belief.ships);
        let on_them = |cell: &Cell| (cell.row + cell.col).is_multiple_of(3);
        let (on, off): (Vec<_>, Vec<_>) = rules.size().cells().partition(on_them);
        for (on, off) in itertools::iproduct!(on, off) {
            assert!(factors[on] > factors[off], "{on:?} and {off:?}");
        }
    }
}
