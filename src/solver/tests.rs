//! Every method against brute force, and the limits that they share.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::testing::{TestRng, brute_force, random_problem, random_solitaire, seeded};
use super::*;
use crate::board::{Shape, Size};
use crate::model::{Fact, Region, Ship, ShipType, Spacing, Violation};

fn complete_solvers(switches: [bool; 4]) -> Vec<Solver> {
    let [mrv, degree, lcv, symmetry] = switches;
    let textbook = iproduct!(
        Method::ALL.iter().filter(|method| method.takes_settings()),
        Encoding::ALL
    )
    .map(|(&method, &encoding)| {
        Solver::new(method)
            .encoding(encoding)
            .heuristics(Heuristics {
                mrv,
                degree,
                lcv,
                symmetry,
            })
    });
    let sat = Solver::new(Method::Sat);
    textbook
        .chain([
            Solver::new(Method::Auto),
            sat.clone().timeout(Duration::from_secs(3600)),
            sat,
        ])
        .collect()
}

fn assert_finds_exactly(solver: &Solver, problem: &Problem, expected: &BTreeSet<Layout>) {
    let (layouts, report) = solver.all(problem).unwrap();
    assert_eq!(report.ending, Ending::Exhausted);
    assert!(
        layouts.iter().sorted().eq(expected),
        "{solver:?} found {}, not {}: {problem:?}",
        layouts.len(),
        expected.len()
    );
    assert_eq!(
        solver.count(problem).unwrap().solutions,
        expected.len() as u64
    );
}

/// A solvable puzzle with all counts, and a hint in about `hinted` of its cells.
fn planted(size: Size, ships: usize, hinted: f64, rng: &mut TestRng) -> Problem {
    let fleet = |count: &dyn Fn(usize) -> usize| {
        (0..5)
            .map(|kind| ShipType::new(Shape::line(kind + 1), count(kind)))
            .collect()
    };
    let bare = Problem::new(size, fleet(&|_| 0), Spacing::Apart);
    let mut layout: Vec<Ship> = Vec::new();
    for _ in 0..ships {
        let kind = rng.random_range(0..5);
        let placement = *Shape::line(kind + 1)
            .placements(size)
            .collect_vec()
            .choose(rng)
            .unwrap();
        layout.push(Ship { kind, placement });
        if !matches!(
            bare.check(&layout.iter().copied().collect()),
            Err(Violation::Fleet { .. })
        ) {
            layout.pop();
        }
    }
    let mut problem = Problem::new(
        size,
        fleet(&|kind| layout.iter().filter(|ship| ship.kind == kind).count()),
        Spacing::Apart,
    );
    let cells = layout
        .iter()
        .flat_map(|&ship| bare.cells(ship))
        .collect_vec();
    for region in (0..size.height() as u8)
        .map(Region::Row)
        .chain((0..size.width() as u8).map(Region::Column))
    {
        let count = cells.iter().filter(|&&cell| region.contains(cell)).count();
        problem.add_count(region, None, count).unwrap();
    }
    for cell in size.cells().filter(|_| rng.random_bool(hinted)) {
        let ship = layout
            .iter()
            .find(|&&ship| bare.cells(ship).contains(&cell));
        let part = ship.map(|ship| Shape::line(ship.kind + 1).part(ship.placement, cell));
        problem
            .add_fact(cell, part.map_or(Fact::Water, Fact::Part))
            .unwrap();
    }
    problem
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn complete_methods_match_brute_force_on_puzzles(seed: u64, switches: [bool; 4]) {
        let problem = random_solitaire(seed);
        let expected = brute_force(&problem);
        complete_solvers(switches).iter().for_each(|solver| assert_finds_exactly(solver, &problem, &expected));
    }

    #[test]
    fn complete_methods_match_brute_force_on_any_problem(seed: u64, switches: [bool; 4]) {
        let problem = random_problem(seed);
        let expected = brute_force(&problem);
        complete_solvers(switches).iter().for_each(|solver| assert_finds_exactly(solver, &problem, &expected));
    }

    #[test]
    fn min_conflicts_solves_what_can_be_solved(seed: u64) {
        let problem = random_problem(seed);
        let expected = brute_force(&problem);
        prop_assume!(!expected.is_empty());
        let (layout, _) = Solver::new(Method::MinConflicts).seed(seed).first(&problem).unwrap();
        prop_assert!(expected.contains(&layout.unwrap()));
    }
}

#[test]
fn the_random_problems_include_impossible_unique_and_ambiguous_ones() {
    for generator in [random_solitaire, random_problem] {
        let kinds = (0..200)
            .map(|seed| brute_force(&generator(seed)).len().min(2))
            .counts();
        assert!((0..=2).all(|solutions| kinds[&solutions] >= 5), "{kinds:?}");
    }
}

#[test]
fn the_tuned_search_matches_sat_at_every_board_width() {
    let rng = &mut TestRng::seed_from_u64(1);
    let boards = [
        (8, 8, 14, 0.0),
        (9, 10, 14, 0.02),
        (16, 16, 30, 0.3),
        (17, 6, 14, 0.1),
        (32, 32, 30, 0.6),
        (64, 64, 40, 0.7),
    ];
    for (height, width, ships, hinted) in boards {
        for _ in 0..(800 / (height * width)).max(1) {
            let problem = planted(Size::new(height, width).unwrap(), ships, hinted, rng);
            let expected = Solver::new(Method::Sat).all(&problem).unwrap().0;
            assert!(!expected.is_empty());
            assert_finds_exactly(
                &Solver::default(),
                &problem,
                &expected.into_iter().collect(),
            );
        }
    }
}

#[test]
fn every_method_stops_at_its_timeout() {
    let problem = planted(
        Size::new(30, 30).unwrap(),
        200,
        0.0,
        &mut TestRng::seed_from_u64(1),
    );
    for &method in Method::ALL {
        let report = Solver::new(method)
            .timeout(Duration::from_millis(300))
            .count(&problem)
            .unwrap();
        assert_eq!(report.ending, Ending::TimedOut, "{method:?}");
    }
}

#[test]
fn every_method_stops_at_its_limit() {
    let problem = Problem::new(
        Size::new(3, 3).unwrap(),
        vec![ShipType::new(Shape::line(2), 1)],
        Spacing::Apart,
    );
    for (&method, limit) in iproduct!(Method::ALL, [0, 5]) {
        let (layouts, report) = Solver::new(method).limit(limit).all(&problem).unwrap();
        assert_eq!(
            (layouts.iter().unique().count() as u64, report.ending),
            (limit, Ending::Enough),
            "{method:?}"
        );
    }
}

#[test]
fn min_conflicts_never_claims_that_there_is_no_solution() {
    let crowded = Problem::new(
        Size::new(2, 2).unwrap(),
        vec![ShipType::new(Shape::line(1), 2)],
        Spacing::Apart,
    );
    let (_, report) = Solver::new(Method::MinConflicts)
        .timeout(Duration::from_millis(20))
        .first(&crowded)
        .unwrap();
    assert!(report.gave_up() && !report.is_unsolvable());
}

#[test]
fn stronger_inference_visits_no_more_nodes() {
    let rng = &mut TestRng::seed_from_u64(3);
    let mut totals = [0; 3];
    for _ in 0..10 {
        let problem = planted(Size::new(7, 7).unwrap(), 16, 0.0, rng);
        let nodes = [Method::Ac3, Method::ForwardChecking, Method::Backtracking].map(|method| {
            Solver::new(method)
                .heuristics(Heuristics::NONE)
                .count(&problem)
                .unwrap()
                .counters
                .nodes
        });
        assert!(nodes.is_sorted(), "{nodes:?}");
        totals = [0, 1, 2].map(|index| totals[index] + nodes[index]);
    }
    assert!(totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

#[test]
fn a_crew_finds_each_solution_once_and_in_the_same_order_on_any_threads() {
    let text = format!(
        "3 1 2 2 1 3 1 2\n2 2 1 3 1 2 2 2\n4 4 1\n{}",
        "00000000\n".repeat(8)
    );
    let problem = text.parse::<crate::puzzle::Puzzle>().unwrap().problem();
    let run = |solver: Solver| solver.all(&problem).unwrap();
    let ((alone, report), (together, shared_report)) =
        (run(Solver::default()), run(Solver::default().threads(3)));
    assert!(
        alone == together
            && report.counters == shared_report.counters
            && report.counters.backtracks > 100
    );
    assert!(
        alone
            .into_iter()
            .sorted()
            .eq(run(Solver::new(Method::Sat)).0.into_iter().sorted())
    );
}

#[test]
fn counts_that_want_more_than_the_fleet_has_leave_no_solution() {
    let text = format!("1 0 1 0 1\n1 0 1 0 1\n2\n{}", "00000\n".repeat(5));
    assert!(
        Solver::default()
            .count(&text.parse::<crate::puzzle::Puzzle>().unwrap().problem())
            .unwrap()
            .is_unsolvable()
    );
}
