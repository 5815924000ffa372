//! Uniformly random layouts of a board where nothing is known but water.
//!
//! Each ship is placed independently, and any clash starts the whole fleet again. Retrying only the
//! last ship would be quicker, but would favour some layouts over others.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::{Rng, RngExt};

use crate::board::{Cell, Grid};
use crate::model::PlacementTable;
use crate::model::{Layout, Problem};

pub(crate) struct Scatter {
    candidates: PlacementTable,
    /// For each type, the candidates that it may take.
    allowed: Vec<Vec<usize>>,
    /// A type for each ship, largest first so that a clash shows early.
    ships: Vec<usize>,
    /// For each cell, the last attempt in which a ship claimed it.
    claimed_in: Grid<u64>,
    attempt: u64,
}

impl Scatter {
    /// `problem` must have no counts, and no facts but water.
    pub fn new(problem: &Problem) -> Self {
        let fleet = problem.fleet();
        let kinds = (0..fleet.len()).sorted_by_key(|&kind| Reverse(fleet[kind].shape.area()));
        let candidates = PlacementTable::new(problem);
        Self {
            allowed: candidates
                .of_kind
                .iter()
                .map(|range| range.clone().collect())
                .collect(),
            candidates,
            ships: kinds
                .flat_map(|kind| std::iter::repeat_n(kind, fleet[kind].count))
                .collect(),
            claimed_in: Grid::filled(problem.size(), 0),
            attempt: 0,
        }
    }

    /// Only layouts in which each ship has a cell that `is_wanted`.
    pub fn touching(mut self, is_wanted: impl Fn(Cell) -> bool) -> Self {
        let is_kept = |index: &usize| {
            self.candidates.all[*index]
                .cells
                .iter()
                .copied()
                .any(&is_wanted)
        };
        self.allowed
            .iter_mut()
            .for_each(|allowed| allowed.retain(is_kept));
        self
    }

    /// A layout, unless `attempts` run out first.
    pub fn draw(&mut self, rng: &mut (impl Rng + ?Sized), attempts: &mut u64) -> Option<Layout> {
        if self.ships.iter().any(|&kind| self.allowed[kind].is_empty()) {
            return None;
        }
        let mut placed = Vec::with_capacity(self.ships.len());
        while placed.len() < self.ships.len() {
            *attempts = attempts.checked_sub(1)?;
            self.attempt += 1;
            placed.clear();
            for &kind in &self.ships {
                let candidate = &self.candidates.all
                    [self.allowed[kind][rng.random_range(0..self.allowed[kind].len())]];
                if candidate
                    .cells
                    .iter()
                    .any(|&cell| self.claimed_in[cell] == self.attempt)
                {
                    break;
                }
                candidate
                    .claim
                    .iter()
                    .for_each(|cell| self.claimed_in[cell] = self.attempt);
                placed.push(candidate.ship);
            }
        }
        Some(placed.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::board::{Shape, Size};
    use crate::model::{ShipType, Spacing};
    use crate::solver::testing::{TestRng, brute_force};

    #[test]
    fn every_layout_is_equally_likely() {
        const EACH: usize = 400;
        for spacing in [Spacing::MayTouch, Spacing::Apart] {
            let fleet = vec![
                ShipType::new(Shape::line(1), 2),
                ShipType::new(Shape::line(3), 1),
            ];
            let problem = Problem::new(Size::new(3, 4).unwrap(), fleet, spacing);
            let layouts = brute_force(&problem);
            let (mut scatter, rng) = (Scatter::new(&problem), &mut TestRng::seed_from_u64(1));
            let drawn = (0..EACH * layouts.len())
                .map(|_| scatter.draw(rng, &mut 10_000).unwrap())
                .counts();
            assert!(drawn.keys().sorted().eq(&layouts));
            let chi_square: f64 = drawn
                .values()
                .map(|&seen| seen.abs_diff(EACH).pow(2) as f64 / EACH as f64)
                .sum();
            let freedom = layouts.len() as f64 - 1.0;
            assert!(
                chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(),
                "{chi_square} on {freedom}"
            );
        }
    }
}
