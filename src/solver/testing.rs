//! Random small problems, and the slowest correct way to solve them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::FleetNetwork;
use crate::Budget;
use crate::board::{Cell, CellSet, Shape, Size};
use crate::csp::cover::Cover;
use crate::model::{Fact, Layout, Problem, Region, Ship, ShipType, Spacing, Violation, allows};

pub(crate) type TestRng = Xoshiro256PlusPlus;

/// How many faces of the die in [`random_fact`] give only what a grid can show.
const DRAWN_FACTS: u8 = 3;
/// How many faces it has in all.
const ALL_FACTS: u8 = 6;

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
        let additions = ships
            .shape
            .placements(problem.size())
            .map(|placement| Ship { kind, placement })
            .collect_vec();
        for _ in 0..ships.count {
            partial = iproduct!(&partial, &additions)
                .filter(|(layout, ship)| layout.ships().last() < Some(ship))
                .map(|(layout, &ship)| layout.ships().iter().copied().chain([ship]).collect())
                .filter(|layout| is_legal_so_far(&bare, layout))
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
    let ships = rng.random_range(0..=size.area().min(20) / 5);
    let mut ships_by_length = [0; 3];
    for _ in 0..ships {
        let length: usize = rng.random_range(1..=3);
        ships_by_length[length - 1] += 1;
    }
    let mut problem = Problem::new(size, straight_fleet(&ships_by_length), Spacing::Apart);
    let share_counted = *[0.2, 0.6, 1.0].choose(rng).unwrap();
    let regions = lines(size)
        .filter(|_| rng.random_bool(share_counted))
        .map(|line| (line, None))
        .collect();
    add_clues(&mut problem, regions, DRAWN_FACTS, rng);
    problem
}

/// A solvable puzzle with all counts, and a hint in about `hinted` of its cells. Its fleet is those
/// of `attempts` random ships, of up to 5 cells, that touch none before them.
pub(crate) fn planted(size: Size, attempts: usize, hinted: f64, rng: &mut TestRng) -> Problem {
    const MAX_LENGTH: usize = 5;
    let mut ships_by_length = [0; MAX_LENGTH];
    let bare = Problem::new(size, straight_fleet(&ships_by_length), Spacing::Apart);
    let mut ships = Vec::new();
    for _ in 0..attempts {
        let kind = rng.random_range(0..MAX_LENGTH);
        let placements = bare.fleet()[kind].shape.placements(size).collect_vec();
        let placement = *placements.choose(rng).unwrap();
        ships.push(Ship { kind, placement });
        if is_legal_so_far(&bare, &Layout::from(ships.clone())) {
            ships_by_length[kind] += 1;
        } else {
            ships.pop();
        }
    }

    let mut problem = Problem::new(size, straight_fleet(&ships_by_length), Spacing::Apart);
    for line in lines(size) {
        let count = cells_in(&bare, &ships, &line, None);
        problem.add_count(line, None, count).unwrap();
    }
    for cell in size.cells() {
        if rng.random_bool(hinted) {
            let ship = ship_at(&bare, &ships, cell);
            let fact = ship.map_or(Fact::Water, |ship| part_at(&bare, ship, cell));
            problem.add_fact(cell, fact).unwrap();
        }
    }
    problem
}

/// A puzzle without hints, from a digit or `?` for each row and column, and a digit for the number
/// of ships of each length from 1.
pub(crate) fn unhinted(rows: &str, columns: &str, fleet: &str) -> Problem {
    let number = |digit: char| digit.to_digit(10).map(|number| number as usize);
    let size = Size::new(rows.len(), columns.len()).unwrap();
    let ships_by_length = fleet.chars().filter_map(number).collect_vec();
    let mut problem = Problem::new(size, straight_fleet(&ships_by_length), Spacing::Apart);
    for (line, digit) in lines(size).zip(rows.chars().chain(columns.chars())) {
        if let Some(count) = number(digit) {
            problem.add_count(line, None, count).unwrap();
        }
    }
    problem
}

/// A problem with bent ships, either spacing, and every kind of fact and count.
pub(crate) fn random_problem(seed: u64) -> Problem {
    const HULLS: [&[(u8, u8)]; 7] = [
        &[(0, 0), (0, 1), (1, 1), (1, 2)],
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
        let shape = Shape::new(hull).unwrap();
        ShipType::new(
            if rng.random() {
                shape.or_mirrored()
            } else {
                shape
            },
            count,
        )
    });
    let fleet = fleet.collect();
    let spacing = *[Spacing::Apart, Spacing::MayTouch].choose(rng).unwrap();
    let mut problem = Problem::new(size, fleet, spacing);
    let mut regions = Vec::new();
    for _ in 0..rng.random_range(0..=3) {
        // One past the last type stands for all of them.
        let kind = rng.random_range(0..=counts.len());
        let region = Region::Cells(random_cells(size, rng));
        regions.push((region, (kind < counts.len()).then_some(kind)));
    }
    add_clues(&mut problem, regions, ALL_FACTS, rng);
    problem
}

fn random_cells(size: Size, rng: &mut TestRng) -> CellSet {
    size.cells().filter(|_| rng.random()).collect()
}

/// Adds some facts, and a count for each region, of one type or of all. It reads them off one
/// layout, and one time in twenty off another.
fn add_clues(
    problem: &mut Problem,
    regions: Vec<(Region, Option<usize>)>,
    faces: u8,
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
        let count = cells_in(problem, source(rng).ships(), &region, kind);
        problem.add_count(region, kind, count).unwrap();
    }
    let cells = problem.size().cells().collect_vec();
    for _ in 0..rng.random_range(0..=5) {
        let cell = *cells.choose(rng).unwrap();
        let fact = match ship_at(problem, source(rng).ships(), cell) {
            Some(ship) => random_fact(problem, ship, cell, faces, rng),
            None => Fact::Water,
        };
        problem.add_fact(cell, fact).unwrap();
    }
}

/// Something true of a `cell` of `ship`, chosen by a die with so many `faces`.
fn random_fact(problem: &Problem, ship: Ship, cell: Cell, faces: u8, rng: &mut TestRng) -> Fact {
    match rng.random_range(0..faces) {
        0 => Fact::Ship,
        1 | 2 => part_at(problem, ship, cell),
        3 if allows(problem, &Fact::Through, cell, ship) => Fact::Through,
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
}

/// A type for each length from 1, with so many ships.
fn straight_fleet(ships_by_length: &[usize]) -> Vec<ShipType> {
    let types = ships_by_length.iter().zip(1..);
    types
        .map(|(&count, length)| ShipType::new(Shape::line(length), count))
        .collect()
}

/// The rows, and then the columns.
fn lines(size: Size) -> impl Iterator<Item = Region> {
    let rows = (0..size.height() as u8).map(Region::Row);
    let columns = (0..size.width() as u8).map(Region::Column);
    rows.chain(columns)
}

/// Whether a problem without clues finds no fault in `layout` but its number of ships.
fn is_legal_so_far(bare: &Problem, layout: &Layout) -> bool {
    matches!(bare.check(layout), Ok(()) | Err(Violation::Fleet { .. }))
}

/// How many cells of `region` the `ships` cover: those of type `kind`, or all.
fn cells_in(problem: &Problem, ships: &[Ship], region: &Region, kind: Option<usize>) -> usize {
    ships
        .iter()
        .filter(|ship| kind.is_none_or(|kind| kind == ship.kind))
        .flat_map(|&ship| problem.cells(ship))
        .filter(|&cell| region.contains(cell))
        .count()
}

fn ship_at(problem: &Problem, ships: &[Ship], cell: Cell) -> Option<Ship> {
    ships
        .iter()
        .copied()
        .find(|&ship| problem.cells(ship).contains(&cell))
}

fn part_at(problem: &Problem, ship: Ship, cell: Cell) -> Fact {
    Fact::Part(problem.fleet()[ship.kind].shape.part(ship.placement, cell))
}

/// An empty board for straight ships, given as each type's length and number.
pub(crate) fn empty_board(size: Size, fleet: &[(usize, usize)], spacing: Spacing) -> Problem {
    let ships = |&(length, count): &(usize, usize)| ShipType::new(Shape::line(length), count);
    Problem::new(size, fleet.iter().map(ships).collect(), spacing)
}

/// The board of the worked examples: one row, in which ships may touch.
pub(crate) fn one_row(width: usize, fleet: &[(usize, usize)]) -> Problem {
    empty_board(Size::new(1, width).unwrap(), fleet, Spacing::MayTouch)
}

/// By brute force, how many layouts have each placement that any has.
pub(crate) fn exact_marginals(problem: &Problem) -> BTreeMap<Ship, u128> {
    let mut marginals = BTreeMap::new();
    for layout in brute_force(problem) {
        for &ship in layout.ships() {
            *marginals.entry(ship).or_default() += 1;
        }
    }
    marginals
}

/// Asserts that `draw` gives only what is `possible`, and all of it once it has enough work.
pub(crate) fn assert_draws_reach<T: Ord + Debug>(
    possible: &BTreeSet<T>,
    mut draw: impl FnMut(u64) -> BTreeSet<T>,
) {
    let mut drawn = BTreeSet::new();
    for work in [300_000, 3_000_000, 30_000_000, 300_000_000] {
        drawn.extend(draw(work));
        if drawn.is_superset(possible) {
            break;
        }
    }
    assert_eq!(&drawn, possible);
}

/// A puzzle or any other problem, by the seed's lowest bit.
pub(crate) fn any_problem(seed: u64) -> Problem {
    if seed.is_multiple_of(2) {
        random_solitaire(seed)
    } else {
        random_problem(seed)
    }
}

/// An option's id is its index in the problem's table of placements.
pub(crate) fn cover_of(problem: &Problem) -> Option<Cover> {
    Cover::new(&FleetNetwork::new(problem).network, &Budget::default()).unwrap()
}
