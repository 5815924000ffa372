//! The worked example, and the sampler against trying every move.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::board::{Cell, CellSet};
use crate::model::{Layout, PlacedShip, Problem, Region, Ship};
use crate::solver::inference::DamagedParts;
use crate::solver::inference::tests::{assert_draws_reach, one_row};
use crate::solver::testing::{TestRng, brute_force, random_problem, seeded};

/// The weights of the worked example.
struct ExampleWeights;

impl MoveWeights for ExampleWeights {
    fn max_moves(&self) -> usize {
        2
    }

    fn timing(&self, _: EpochSet) -> f64 {
        0.5
    }

    fn ship(&self, damage: DamagedParts) -> f64 {
        if damage.is_empty() { 1.0 } else { 3.0 }
    }

    fn destination(&self, placed: &PlacedShip, _: usize) -> u32 {
        1 + u32::from(placed.cells.contains(&Cell::new(0, 2)))
    }
}

#[test]
fn the_worked_example_is_right() {
    let second = one_row(4, &[(2, 1), (1, 1)]);
    let mut first = second.clone();
    first.add_fact(Cell::new(0, 0), Fact::Kind(0)).unwrap();
    first.add_fact(Cell::new(0, 2), Fact::Water).unwrap();
    let rng = &mut TestRng::seed_from_u64(1);
    let estimate = estimate_moved(&[first, second], &ExampleWeights, 30_000_000, rng).unwrap();
    assert!((estimate.layouts - 0.5).abs() < 0.01);
    // The long ship at AB and BC, with its first part damaged, and the short one at C and D.
    let expected = [
        (0, 0, 0.5),
        (0, 1, 0.5),
        (1, 2, 1.0 / 6.0),
        (1, 3, 5.0 / 6.0),
    ];
    assert_eq!(estimate.marginals.len(), expected.len());
    for (marginal, (kind, col, chance)) in estimate.marginals.iter().zip(expected) {
        assert_eq!(marginal.ship.kind, kind);
        assert_eq!(marginal.ship.placement.corner.col, col);
        assert_eq!(marginal.damage.contains(0), kind == 0);
        assert!((marginal.chance - chance).abs() < 0.01, "{marginal:?}");
    }
}

/// A fleet at some moment of a history.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Moment {
    ships: Vec<(Ship, DamagedParts)>,
    has_moved: bool,
}

impl Moment {
    fn first(layout: &Layout) -> Self {
        let whole = |&ship: &Ship| (ship, DamagedParts::EMPTY);
        Self {
            ships: layout.ships().iter().map(whole).collect(),
            has_moved: false,
        }
    }

    fn layout(&self) -> Layout {
        self.ships.iter().map(|&(ship, _)| ship).collect()
    }

    /// The positions in `ships` of those that are afloat.
    fn afloat(&self, board: &Problem) -> Vec<usize> {
        let ships = self.ships.iter();
        ships
            .positions(|(ship, damage)| damage.len() < board.cells(*ship).count())
            .collect()
    }

    /// This fleet, and each that one move makes of it on the empty `board`.
    fn after_a_chance_to_move(&self, board: &Problem) -> Vec<Self> {
        let mut moments = vec![self.clone()];
        for index in self.afloat(board) {
            let (Ship { kind, .. }, damage) = self.ships[index];
            for placement in board.fleet()[kind].shape.placements(board.size()) {
                let mut moved = self.clone();
                moved.ships[index] = (Ship { kind, placement }, damage);
                moved.ships.sort_unstable();
                moved.has_moved = true;
                if board.check(&moved.layout()).is_ok() {
                    moments.push(moved);
                }
            }
        }
        moments
    }

    /// This fleet with the hits of `epoch`, if it agrees with that.
    fn after(mut self, epoch: &Epoch) -> Option<Self> {
        epoch.check(&self.layout()).ok()?;
        let shot: CellSet = epoch.facts().iter().map(|&(cell, _)| cell).collect();
        for (ship, damage) in &mut self.ships {
            damage.extend(epoch.cells(*ship).positions(|cell| shot.contains(cell)));
        }
        Some(self)
    }
}

/// A few shots at `truth` on the empty `board`, and sometimes a scan.
fn observe(board: &Problem, truth: &Layout, names_types: bool, rng: &mut TestRng) -> Epoch {
    let kind_at = |cell: Cell| {
        let mut ships = truth.ships().iter();
        let ship = ships.find(|&&ship| board.cells(ship).contains(&cell));
        ship.map(|ship| ship.kind)
    };
    let mut epoch = board.clone();
    for _ in 0..rng.random_range(1..=4) {
        let cell = board.size().cells().choose(rng).unwrap();
        let fact = match kind_at(cell) {
            None => Fact::Water,
            Some(kind) if names_types => Fact::Kind(kind),
            Some(_) => Fact::Ship,
        };
        epoch.add_fact(cell, fact).unwrap();
    }
    if rng.random() {
        let kind = names_types.then(|| rng.random_range(0..board.fleet().len()));
        let region: CellSet = board.size().cells().filter(|_| rng.random()).collect();
        let found = region.iter().filter_map(kind_at);
        let count = found
            .filter(|&it| kind.is_none_or(|kind| kind == it))
            .count();
        epoch.add_count(Region::Cells(region), kind, count).unwrap();
    }
    epoch
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn sampling_misses_no_possible_placement_or_damage(
        seed: u64,
        epoch_count in 2..=3usize,
        names_types: bool,
    ) {
        let source = random_problem(seed);
        let board = Problem::new(source.size(), source.fleet().to_vec(), source.spacing());
        let mut moments: BTreeSet<_> = brute_force(&board).iter().map(Moment::first).collect();
        prop_assume!(!moments.is_empty());
        let rng = &mut TestRng::seed_from_u64(seed);
        let mut epochs = Vec::new();
        while epochs.len() < epoch_count {
            if !epochs.is_empty() {
                moments = moments.iter().flat_map(|it| it.after_a_chance_to_move(&board)).collect();
            }
            let truth = moments.iter().choose(rng).unwrap().layout();
            let epoch = observe(&board, &truth, names_types, rng);
            moments = moments.into_iter().filter_map(|it| it.after(&epoch)).collect();
            epochs.push(epoch);
        }
        moments.retain(|moment| moment.has_moved && !moment.afloat(&board).is_empty());
        let possible = moments.into_iter().flat_map(|moment| moment.ships).collect();
        assert_draws_reach(&possible, |work| {
            let estimate = estimate_moved(&epochs, &ExampleWeights, work, rng).unwrap_or_else(Estimate::not_found);
            estimate.marginals.iter().map(|it| (it.ship, it.damage)).collect()
        });
    }
}
