//! Uniformly random layouts of a board where nothing is known but water, by rejection sampling.
//!
//! Each ship is placed independently, and any clash starts the whole fleet again. Retrying only the
//! last ship would be quicker, but would favour some layouts over others.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::{Rng, RngExt};

use crate::board::{Cell, Grid};
use crate::model::{Fact, Layout, PlacementTable, Problem, Ship};

pub(crate) struct RejectionSampler {
    table: PlacementTable,
    /// For each type, the placements that it may take.
    allowed: Vec<Vec<usize>>,
    /// A type for each ship, largest first so that a clash shows early.
    kinds: Vec<usize>,
}

/// For each cell, the last attempt in which a ship claimed it. This saves clearing the board.
struct Claims {
    claimed_in: Grid<u64>,
    attempt: u64,
}

impl RejectionSampler {
    /// Whether `problem` has no counts, and no facts but water.
    pub fn takes(problem: &Problem) -> bool {
        let mut facts = problem.facts().iter();
        problem.counts().is_empty() && facts.all(|(_, fact)| *fact == Fact::Water)
    }

    /// For a problem that it [`takes`](Self::takes).
    pub fn new(problem: &Problem) -> Self {
        let fleet = problem.fleet();
        let kinds = (0..fleet.len())
            .sorted_by_key(|&kind| Reverse(fleet[kind].shape.area()))
            .flat_map(|kind| std::iter::repeat_n(kind, fleet[kind].count));
        let table = PlacementTable::new(problem);
        Self {
            allowed: table.of_kind.iter().cloned().map(Vec::from_iter).collect(),
            table,
            kinds: kinds.collect(),
        }
    }

    /// Only layouts in which each ship has a cell that `is_wanted`.
    pub fn touching(mut self, is_wanted: impl Fn(Cell) -> bool) -> Self {
        for allowed in &mut self.allowed {
            allowed
                .retain(|&placement| self.table[placement].cells.iter().any(|&it| is_wanted(it)));
        }
        self
    }

    /// A layout, unless `attempts` run out first.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized), attempts: &mut u64) -> Option<Layout> {
        if self.kinds.iter().any(|&kind| self.allowed[kind].is_empty()) {
            return None;
        }
        let mut ships = Vec::with_capacity(self.kinds.len());
        let mut claims = Claims {
            claimed_in: Grid::filled(self.table.covering.size(), 0),
            attempt: 0,
        };
        while ships.len() < self.kinds.len() {
            *attempts = attempts.checked_sub(1)?;
            self.place_until_a_clash(&mut ships, &mut claims, rng);
        }
        Some(ships.into())
    }

    /// One attempt, which leaves in `ships` those that were placed.
    fn place_until_a_clash(
        &self,
        ships: &mut Vec<Ship>,
        claims: &mut Claims,
        rng: &mut (impl Rng + ?Sized),
    ) {
        claims.attempt += 1;
        ships.clear();
        for &kind in &self.kinds {
            let allowed = &self.allowed[kind];
            let placed = &self.table[allowed[rng.random_range(0..allowed.len())]];
            let is_claimed = |&cell: &Cell| claims.claimed_in[cell] == claims.attempt;
            if placed.cells.iter().any(is_claimed) {
                return;
            }
            for cell in placed.claim.iter() {
                claims.claimed_in[cell] = claims.attempt;
            }
            ships.push(placed.ship);
        }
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
        const DRAWS_PER_LAYOUT: usize = 400;
        for spacing in [Spacing::MayTouch, Spacing::Apart] {
            let fleet = vec![
                ShipType::new(Shape::line(1), 2),
                ShipType::new(Shape::line(3), 1),
            ];
            let problem = Problem::new(Size::new(3, 4).unwrap(), fleet, spacing);
            let layouts = brute_force(&problem);
            let sampler = RejectionSampler::new(&problem);
            let rng = &mut TestRng::seed_from_u64(1);
            let drawn = (0..DRAWS_PER_LAYOUT * layouts.len())
                .map(|_| sampler.draw(rng, &mut 10_000).unwrap())
                .counts();
            assert!(drawn.keys().sorted().eq(&layouts));
            // Pearson's statistic is within four standard deviations of its mean.
            let chi_square: f64 = drawn
                .values()
                .map(|&seen| seen.abs_diff(DRAWS_PER_LAYOUT).pow(2) as f64)
                .map(|square| square / DRAWS_PER_LAYOUT as f64)
                .sum();
            let freedom = layouts.len() as f64 - 1.0;
            assert!(
                chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(),
                "{chi_square} on {freedom}"
            );
        }
    }
}
