//! Every method against brute force, and the limits that they share.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::testing::{
    TestRng, any_problem, brute_force, planted, random_problem, random_solitaire, seeded, unhinted,
};
use super::tuning::Tuning;
use super::*;
use crate::Budget;
use crate::board::{CellSet, Grid, Shape, Size};
use crate::csp::{self, Algorithm};
use crate::model::{Fact, Layout, Problem, ShipType, Spacing};

/// `method`, changing its ways so soon that small problems go through them all.
fn hasty(method: Method) -> Solver {
    let mut solver = Solver::new(method);
    solver.tuning = Tuning::TINY;
    solver
}

/// Each method that can find every solution, in each of its forms.
fn complete_solvers(switches: [bool; 5]) -> Vec<Solver> {
    let [mrv, degree, longest, lcv, symmetry] = switches;
    let heuristics = Heuristics {
        mrv,
        degree,
        longest,
        lcv,
        symmetry,
    };
    let mut solvers = vec![
        Solver::new(Method::Auto),
        Solver::new(Method::Learning),
        Solver::new(Method::Sat),
        hasty(Method::Auto),
        hasty(Method::Learning),
        // With a deadline varisat writes a proof, and may run on a thread.
        hasty(Method::Sat).budget(Budget::default().timeout(Duration::from_secs(3600))),
    ];
    for (&method, &encoding) in iproduct!(Method::ALL, Encoding::ALL) {
        if method.takes_settings() {
            solvers.push(
                Solver::new(method)
                    .encoding(encoding)
                    .heuristics(heuristics),
            );
        }
    }
    solvers
}

fn assert_complete_solvers_match_brute_force(problem: &Problem, switches: [bool; 5]) {
    let expected = brute_force(problem);
    for solver in complete_solvers(switches) {
        assert_finds_exactly(&solver, problem, &expected);
    }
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
        expected.len() as u128
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn complete_methods_match_brute_force_on_puzzles(seed: u64, switches: [bool; 5]) {
        assert_complete_solvers_match_brute_force(&random_solitaire(seed), switches);
    }

    #[test]
    fn complete_methods_match_brute_force_on_any_problem(seed: u64, switches: [bool; 5]) {
        assert_complete_solvers_match_brute_force(&random_problem(seed), switches);
    }

    #[test]
    fn the_solutions_of_a_problems_network_are_its_layouts(seed: u64) {
        let problem = any_problem(seed);
        let expected = Vec::from_iter(brute_force(&problem));
        for algorithm in [Algorithm::Ac3, Algorithm::Sat, Algorithm::Learning, Algorithm::BranchAndBound] {
            prop_assert_eq!(&layouts_of_network(&problem, algorithm).0, &expected, "{}", algorithm);
        }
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
    for (height, width, attempts, hinted) in boards {
        // More puzzles of the sizes that are quick.
        for _ in 0..(800 / (height * width)).max(1) {
            let problem = planted(Size::new(height, width).unwrap(), attempts, hinted, rng);
            let (layouts, _) = Solver::new(Method::Sat).all(&problem).unwrap();
            let expected = BTreeSet::from_iter(layouts);
            assert!(!expected.is_empty());
            assert_finds_exactly(&Solver::default(), &problem, &expected);
            assert_finds_exactly(&hasty(Method::Auto), &problem, &expected);
            assert_finds_exactly(&hasty(Method::Learning), &problem, &expected);
        }
    }
}

/// Crowded boards with clues that may be false take real searches, to "none" and "one" above all.
#[test]
fn learning_agrees_with_sat_on_none_one_and_several() {
    let rng = &mut TestRng::seed_from_u64(2);
    let mut verdicts = [0; 3];
    let mut conflicts = 0;
    for seed in 0..270 {
        let size = Size::new(8, 9).unwrap();
        let mut problem = planted(size, [20, 400][seed as usize % 2], 0.0, rng);
        for _ in 0..seed % 3 {
            let cell = size.cells().choose(rng).unwrap();
            problem.add_fact(cell, Fact::Ship).unwrap();
        }
        let count = |solver: Solver| solver.seed(seed).limit(3).count(&problem).unwrap();
        let expected = count(Solver::new(Method::Sat)).solutions;
        let learnt = count(hasty(Method::Learning));
        assert_eq!(
            [learnt.solutions, count(hasty(Method::Auto)).solutions],
            [expected; 2],
            "{problem:?}"
        );
        // Below, between and above the numbers at which the searches change their ways.
        let limit = [3, 7, 40, 9, 1000][seed as usize % 5];
        let listed = |threads| {
            let solver = hasty(Method::Auto).threads(threads).limit(limit);
            solver.all(&problem).unwrap().0
        };
        assert_eq!(listed(1), listed(3));
        verdicts[expected.min(2) as usize] += 1;
        conflicts += learnt.counters.backtracks;
    }
    assert!(
        verdicts.iter().all(|&it| it >= 10) && conflicts > 2000,
        "{verdicts:?}, {conflicts}"
    );
}

/// By an algorithm of the toolkit alone, in order, with any repeats.
fn layouts_of_network(problem: &Problem, algorithm: Algorithm) -> (Vec<Layout>, Report) {
    let fleet = FleetNetwork::new(problem);
    let mut solver = csp::Solver::new(algorithm);
    solver.tuning = csp::Tuning::TINY;
    let (solutions, report) = solver.all(&fleet.network).unwrap();
    (
        solutions
            .iter()
            .map(|it| fleet.layout(it))
            .sorted()
            .collect(),
        report,
    )
}

#[test]
fn branch_and_bound_agrees_with_sat_on_crowded_boards() {
    let rng = &mut TestRng::seed_from_u64(4);
    let mut verdicts = [0; 3];
    let mut backtracks = 0;
    for round in 0..240 {
        let size = Size::new(8, 9).unwrap();
        let mut problem = planted(size, 400, 0.0, rng);
        for _ in 0..round % 3 {
            let cell = size.cells().choose(rng).unwrap();
            problem.add_fact(cell, Fact::Ship).unwrap();
        }
        let (expected, _) = layouts_of_network(&problem, Algorithm::Sat);
        let (found, report) = layouts_of_network(&problem, Algorithm::BranchAndBound);
        assert_eq!(found, expected, "{problem:?}");
        verdicts[found.len().min(2)] += 1;
        backtracks += report.counters.backtracks;
    }
    assert!(verdicts.iter().all(|&it| it >= 10), "{verdicts:?}");
    assert!(backtracks > 1000, "{backtracks}");
}

#[test]
fn every_method_stops_at_its_timeout() {
    let rng = &mut TestRng::seed_from_u64(1);
    let problem = planted(Size::new(30, 30).unwrap(), 200, 0.0, rng);
    for &method in Method::ALL {
        let report = Solver::new(method)
            .budget(Budget::default().timeout(Duration::from_millis(300)))
            .count(&problem)
            .unwrap();
        assert_eq!(report.limit, Some(crate::Limit::Time), "{method:?}");
    }
}

#[test]
fn every_method_stops_at_its_limit() {
    let problem = unhinted("???", "???", "01");
    for (&method, limit) in iproduct!(Method::ALL, [0, 5]) {
        let (layouts, report) = Solver::new(method).limit(limit).all(&problem).unwrap();
        let distinct = layouts.iter().unique().count() as u64;
        assert_eq!(distinct, limit, "{method:?}");
        assert_eq!(report.ending, Ending::Enough, "{method:?}");
    }
}

#[test]
fn min_conflicts_never_claims_that_there_is_no_solution() {
    let crowded = unhinted("??", "??", "2");
    let (_, report) = Solver::new(Method::MinConflicts)
        .budget(Budget::default().timeout(Duration::from_millis(20)))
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
            let solver = Solver::new(method).heuristics(Heuristics::NONE);
            solver.count(&problem).unwrap().counters.nodes
        });
        assert!(nodes.is_sorted(), "{nodes:?}");
        for (total, nodes) in totals.iter_mut().zip(nodes) {
            *total += nodes;
        }
    }
    assert!(totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}

#[test]
fn a_portfolio_finds_each_solution_once_and_in_the_same_order_on_any_threads() {
    let problem = unhinted("31221312", "22131222", "441");
    let (alone, report) = hasty(Method::Auto).all(&problem).unwrap();
    let (together, shared_report) = hasty(Method::Auto).threads(3).all(&problem).unwrap();
    assert!(alone == together);
    assert_eq!(report.counters, shared_report.counters);
    assert!(report.counters.backtracks > 100);

    let (by_sat, _) = Solver::new(Method::Sat).all(&problem).unwrap();
    assert!(alone.iter().sorted().eq(by_sat.iter().sorted()));
}

#[test]
fn counts_that_want_more_than_the_fleet_has_leave_no_solution() {
    let problem = unhinted("10101", "10101", "2");
    assert!(Solver::default().count(&problem).unwrap().is_unsolvable());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_method_answers_every_question_as_brute_force_does(seed: u64, is_puzzle: bool) {
        let problem = if is_puzzle { random_solitaire(seed) } else { random_problem(seed) };
        let layouts = brute_force(&problem);
        let covers = |layout: &Layout, cell| {
            layout.ships().iter().any(|&ship| problem.cells(ship).contains(&cell))
        };
        let with_ship = |cell| layouts.iter().filter(|it| covers(it, cell)).count() as u128;
        let cells_in = |wanted: usize| {
            let cells = problem.size().cells();
            cells.filter(|&cell| with_ship(cell) == wanted as u128).collect::<CellSet>()
        };
        for &method in Method::ALL.iter().filter(|&&it| it != Method::MinConflicts) {
            let solver = Solver::new(method);
            let marginals = solver.marginals(&problem).unwrap();
            prop_assert_eq!(marginals.layouts, layouts.len() as u128);
            prop_assert_eq!(&marginals.with_ship, &Grid::from_fn(problem.size(), with_ship));
            prop_assert_eq!(solver.count(&problem).unwrap().solutions, marginals.layouts);

            let certain = solver.certain(&problem).unwrap();
            let expected = (cells_in(layouts.len()), cells_in(0), true);
            prop_assert_eq!(
                certain.map(|it| (it.ship, it.water, it.is_complete)),
                (!layouts.is_empty()).then_some(expected)
            );
        }
    }

    #[test]
    fn a_sampler_draws_every_layout_about_equally_often(seed: u64) {
        const DRAWS_PER_LAYOUT: usize = 100;
        let problem = random_problem(seed);
        let layouts = brute_force(&problem);
        prop_assume!(layouts.len() < 300);
        let sampler = Solver::default().sampler(&problem).unwrap();
        prop_assert_eq!(sampler.is_some(), !layouts.is_empty());
        let rng = &mut TestRng::seed_from_u64(seed);
        let draws = 0..DRAWS_PER_LAYOUT * layouts.len();
        let drawn = draws.map(|_| sampler.as_ref().unwrap().draw(rng)).counts();
        prop_assert!(drawn.keys().sorted().eq(&layouts));
        // Five standard deviations.
        prop_assert!(drawn.values().all(|&times| times.abs_diff(DRAWS_PER_LAYOUT) <= 50));
    }

    #[test]
    fn a_walk_stays_among_the_layouts(seed: u64) {
        let problem = random_problem(seed);
        let walk = inference::FleetCounter::new(&problem, u64::MAX).walk();
        let rng = &mut TestRng::seed_from_u64(seed);
        for layout in brute_force(&problem).iter().take(20) {
            prop_assert_eq!(problem.check(&walk.wander(layout, 5, rng)), Ok(()));
        }
    }

    #[test]
    fn an_estimate_calls_certain_only_what_is(seed: u64, is_puzzle: bool, has_work: bool) {
        let problem = if is_puzzle { random_solitaire(seed) } else { random_problem(seed) };
        let solver = Solver::default().budget(crate::Budget::default().work(0));
        let work = if has_work { 200_000 } else { 1 };
        let estimate = solver.estimate(&problem, work, &mut TestRng::seed_from_u64(seed));
        let Some(certain) = Solver::default().certain(&problem).unwrap() else {
            prop_assert!(matches!(estimate.basis, Basis::Counted(it) if it.layouts == 0));
            return Ok(());
        };
        prop_assert!(estimate.layouts > 0.0);
        prop_assert!((&estimate.certain.ship - &certain.ship).is_empty());
        prop_assert!((&estimate.certain.water - &certain.water).is_empty());
        prop_assert!(!has_work || estimate.certain == certain);
    }
}

#[test]
fn a_count_goes_past_what_could_be_visited_and_past_64_bits() {
    let fleet = vec![ShipType::new(Shape::line(1), 20)];
    let problem = Problem::new(Size::new(12, 12).unwrap(), fleet, Spacing::MayTouch);
    let twenty_of_144: u128 = (1..=20).fold(1, |ways, nth| ways * (145 - nth) / nth);
    let report = Solver::default().count(&problem).unwrap();
    assert_eq!(
        (report.solutions, report.ending),
        (twenty_of_144, Ending::Exhausted)
    );
}
