//! Random small problems, and the slowest correct way to solve them.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Cell, CellSet, Shape, Size};
use crate::model::{Fact, Layout, Problem, Region, Ship, ShipType, Spacing, Violation};

pub(crate) type TestRng = Xoshiro256PlusPlus;

/// `cases` cases from a fixed seed, so that a run is repeatable.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// Every layout that the checker accepts.
pub(crate) fn brute_force(problem: &Problem) -> BTreeSet<Layout> {
    let bare = Problem::new(problem.size(), problem.fleet().to_vec(), problem.spacing());
    let mut partial = BTreeSet::from([Layout::from_iter([])]);
    for (kind, ships) in problem.fleet().iter().enumerate() {
        for _ in 0..ships.count {
            let additions = ships
                .shape
                .placements(problem.size())
                .map(|placement| Ship { kind, placement })
                .collect_vec();
            let extended = partial.iter().cartesian_product(&additions);
            partial = extended
                .filter(|(layout, ship)| layout.ships().last() < Some(ship))
                .map(|(layout, &ship)| layout.ships().iter().copied().chain([ship]).collect())
                .filter(|layout| {
                    matches!(bare.check(layout), Ok(()) | Err(Violation::Fleet { .. }))
                })
                .collect();
        }
    }
    partial.retain(|layout| problem.check(layout).is_ok());
    partial
}

/// A puzzle on at most 5x5 cells, with some clues missing and now and then a false one.
pub(crate) fn random_solitaire(seed: u64) -> Problem {
    let rng = &mut TestRng::seed_from_u64(seed);
    let size = Size::new(rng.random_range(1..=5), rng.random_range(3..=5)).unwrap();
    let lengths = (0..rng.random_range(0..=size.area().min(20) / 5))
        .map(|_| rng.random_range(1..=3))
        .counts();
    let fleet = (1..=3).map(|length| {
        ShipType::new(
            Shape::line(length),
            lengths.get(&length).copied().unwrap_or(0),
        )
    });
    let mut problem = Problem::new(size, fleet.collect(), Spacing::Apart);
    let rows = (0..size.height() as u8).map(Region::Row);
    let regions = rows
        .chain((0..size.width() as u8).map(Region::Column))
        .map(|region| (region, None));
    let share = *[0.2, 0.6, 1.0].choose(rng).unwrap();
    let regions = regions.filter(|_| rng.random_bool(share)).collect();
    add_clues(&mut problem, regions, 3, rng);
    problem
}

/// A problem with bent ships, either spacing, and every kind of fact and count.
pub(crate) fn random_problem(seed: u64) -> Problem {
    const HULLS: [&[(u8, u8)]; 6] = [
        &[(0, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (0, 1), (0, 2)],
        &[(0, 0), (1, 0), (1, 1)],
        &[(0, 1), (1, 0), (1, 1), (1, 2)],
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
    ];
    let rng = &mut TestRng::seed_from_u64(seed);
    let size = Size::new(rng.random_range(2..=4), rng.random_range(3..=5)).unwrap();
    let counts = *[&[1][..], &[2], &[1, 1], &[2, 1], &[1, 0, 1], &[1, 1, 1]]
        .choose(rng)
        .unwrap();
    let fleet = counts.iter().map(|&count| {
        let hull = HULLS
            .choose(rng)
            .unwrap()
            .iter()
            .map(|&(row, col)| Cell::new(row, col));
        ShipType::new(Shape::new(hull).unwrap(), count)
    });
    let mut problem = Problem::new(
        size,
        fleet.collect(),
        *[Spacing::Apart, Spacing::MayTouch].choose(rng).unwrap(),
    );
    let regions = (0..rng.random_range(0..=3)).map(|_| {
        let kind = rng.random_range(0..=counts.len());
        (
            Region::Cells(random_cells(size, rng)),
            (kind < counts.len()).then_some(kind),
        )
    });
    let regions = regions.collect();
    add_clues(&mut problem, regions, 6, rng);
    problem
}

fn random_cells(size: Size, rng: &mut TestRng) -> CellSet {
    size.cells().filter(|_| rng.random()).collect()
}

/// Reads clues off one layout, and one time in twenty off another.
fn add_clues(
    problem: &mut Problem,
    regions: Vec<(Region, Option<usize>)>,
    kinds_of_fact: u8,
    rng: &mut TestRng,
) {
    let layouts = Vec::from_iter(brute_force(problem));
    let Some(truth) = layouts.choose(rng) else {
        return;
    };
    let source = |rng: &mut TestRng| {
        if rng.random_bool(0.05) {
            layouts.choose(rng).unwrap()
        } else {
            truth
        }
    };
    for (region, kind) in regions {
        let ships = source(rng)
            .ships()
            .iter()
            .filter(|ship| kind.is_none_or(|kind| kind == ship.kind));
        let count = ships
            .flat_map(|&ship| problem.cells(ship))
            .filter(|&cell| region.contains(cell))
            .count();
        problem.add_count(region, kind, count).unwrap();
    }
    let cells = problem.size().cells().collect_vec();
    for _ in 0..rng.random_range(0..=5) {
        let cell = *cells.choose(rng).unwrap();
        let ship = source(rng)
            .ships()
            .iter()
            .copied()
            .find(|&ship| problem.cells(ship).contains(&cell));
        let fact = ship.map_or(Fact::Water, |ship| {
            match rng.random_range(0..kinds_of_fact) {
                0 => Fact::Ship,
                1 | 2 => Fact::Part(problem.fleet()[ship.kind].shape.part(ship.placement, cell)),
                3 => Fact::Kind(ship.kind),
                _ => {
                    let some = random_cells(problem.size(), rng);
                    if problem.cells(ship).all(|at| some.contains(at)) {
                        Fact::Within(some)
                    } else {
                        Fact::Beyond(some)
                    }
                }
            }
        });
        problem.add_fact(cell, fact).unwrap();
    }
}
