//! The best solution against brute force, and ranges of any width.

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::random::RandomNetwork;
use super::{complete, with_heuristics};
use crate::Budget;
use crate::csp::*;
use crate::solver::testing::{TestRng, seeded};

/// Returns the network, its variable for the value, and the best value by dynamic programming.
fn knapsack(seed: u64, items: usize) -> (Network<i64>, Var, i64) {
    let rng = &mut TestRng::seed_from_u64(seed);
    let weights = (0..items).map(|_| rng.random_range(10..100)).collect_vec();
    let values = weights
        .iter()
        .map(|it| it + rng.random_range(-5..15))
        .collect_vec();
    let room = weights.iter().sum::<i64>() / 2;
    let mut best = vec![0; room as usize + 1];
    for (&weight, value) in weights.iter().zip(&values) {
        for used in (weight as usize..best.len()).rev() {
            best[used] = best[used].max(best[used - weight as usize] + value);
        }
    }
    let mut network = Network::new();
    let taken = weights
        .iter()
        .map(|_| network.add_variable("item", 0..=1))
        .collect_vec();
    let total = network
        .add_integer("value", 0..=values.iter().sum())
        .unwrap();
    network
        .add_sum("weight", weights.into_iter().zip(taken.clone()), ..=room)
        .unwrap();
    network
        .add_sum(
            "value",
            values.into_iter().zip(taken).chain([(-1, total)]),
            0..=0,
        )
        .unwrap();
    (network, total, best[room as usize])
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_complete_algorithm_finds_the_best_and_shows_each_improvement(
        seed: u64, heuristics: [bool; 4], is_maximum: bool,
    ) {
        let networks = [RandomNetwork::of_size(seed, 5, 3), RandomNetwork::of_ranges(seed, 4, 3), RandomNetwork::of_tasks(seed)];
        for (random, algorithm) in networks.iter().cartesian_product(complete().collect_vec()) {
            let var = random.network.variables().nth(seed as usize % 3).unwrap();
            let sign = if is_maximum { -1 } else { 1 };
            let all = random.brute_force();
            let mut costs = Vec::new();
            let mut solver = with_heuristics(algorithm, heuristics).observer(|event, _| {
                if let Event::Improvement { value, .. } = event {
                    costs.push(sign * *value);
                }
                ControlFlow::Continue(())
            });
            let optimise = if is_maximum { Solver::maximize } else { Solver::minimize };
            let (best, report) = optimise(&mut solver, &random.network, var).unwrap();
            drop(solver);
            let expected = all.iter().map(|it| sign * it[var.index()]).min();
            prop_assert_eq!(best.as_ref().map(|it| sign * it[var]), expected, "{}", algorithm);
            prop_assert!(best.is_none_or(|it| all.contains(&it.values().to_vec())));
            prop_assert_eq!((report.is_optimal(), report.is_unsolvable()), (!all.is_empty(), all.is_empty()));
            prop_assert!(costs.is_sorted_by(|a, b| a > b) && costs.last().copied() == expected);
        }
    }

    #[test]
    fn the_linear_bound_keeps_the_best_knapsack(seed: u64, is_hasty: bool) {
        let (network, value, expected) = knapsack(seed, 14);
        let mut solver = with_heuristics(Algorithm::Learning, [false, false, false, is_hasty]);
        prop_assert_eq!(solver.maximize(&network, value).unwrap().0.unwrap()[value], expected);
    }
}

#[test]
fn a_budget_that_ends_hands_back_the_best_so_far() {
    let (network, value, best) = knapsack(1, 12);
    for algorithm in complete() {
        let has_one = std::sync::Arc::new(std::sync::OnceLock::new());
        let signal = has_one.clone();
        let mut last = None;
        let (found, report) = Solver::new(algorithm)
            .budget(Budget::default().stop_when(move || signal.get().is_some()))
            .observer(|event, _| {
                if let Event::Improvement { value, .. } = event {
                    last = Some(*value);
                    _ = has_one.set(());
                }
                ControlFlow::Continue(())
            })
            .maximize(&network, value)
            .unwrap();
        assert_eq!(report.limit, Some(crate::Limit::Stopped), "{algorithm}");
        assert!(!report.is_optimal() && last.is_some_and(|it| it <= best));
        assert_eq!(found.map(|it| it[value]), last);
    }
}

/// Far too little to look at each value of a wide range.
fn thrifty<'a>() -> Solver<'a, i64> {
    Solver::default().budget(Budget::default().work(20_000))
}

#[test]
fn a_solution_far_from_the_ends_of_wide_ranges_is_found_without_stepping_there() {
    const TOP: i64 = 1_000_000_000;
    for seed in 0..1000 {
        let mut rng = TestRng::seed_from_u64(seed);
        let mut network = Network::new();
        let planted = [(); 4].map(|()| {
            let var = network.add_integer("x", 0..=TOP).unwrap();
            (var, rng.random_range(0..=TOP))
        });
        for _ in 0..4 {
            let terms = planted.map(|it| (rng.random_range(-2..=2_i64), it));
            let total: i64 = terms.iter().map(|(times, it)| times * it.1).sum();
            let least = total - rng.random_range(0..TOP / 10);
            let terms = terms.map(|(times, it)| (times, it.0));
            network.add_sum("sum", terms, least..).unwrap();
        }
        let mut solver = Solver::default().budget(Budget::default().work(2_000_000));
        assert!(solver.first(&network).unwrap().0.is_some(), "seed {seed}");
    }
}

#[test]
fn the_width_of_a_range_costs_nothing() {
    for top in [100_000, 1 << 60] {
        let mut network = Network::new();
        let [x, y, z] = ["x", "y", "z"].map(|name| network.add_integer(name, 0..=top).unwrap());
        network
            .add_sum("x + y = z", [(1, x), (1, y), (-1, z)], 0..=0)
            .unwrap();
        network.add_sum("x > y", [(1, x), (-1, y)], 1..).unwrap();
        network.add_sum("z is large", [(1, z)], top / 2..).unwrap();
        assert!(thrifty().first(&network).unwrap().0.is_some());
        let best = thrifty().minimize(&network, x).unwrap();
        assert_eq!(
            (best.0.unwrap()[x], best.1.is_optimal()),
            (top / 4 + 1, true)
        );
        network.add_sum("y > x", [(1, y), (-1, x)], 1..).unwrap();
        assert!(thrifty().first(&network).unwrap().1.is_unsolvable());
    }
}

#[test]
fn wide_ranges_take_closures_and_all_different() {
    let mut network = Network::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| network.add_integer(name, 0..=100_000).unwrap());
    network
        .add_sum("x + y = z", [(1, x), (1, y), (-1, z)], 0..=0)
        .unwrap();
    network.add_binary("x > y", [x, y], |x, y| x > y).unwrap();
    network
        .add_predicate("z is large", [z], |z| *z[0] >= 50_000)
        .unwrap();
    network.add_all_different("apart", [x, y, z]).unwrap();
    let budget = Budget::default().work(200_000);
    let found = Solver::default()
        .budget(budget)
        .first(&network)
        .unwrap()
        .0
        .unwrap();
    assert!(
        found[x] + found[y] == found[z]
            && found[x] > found[y]
            && found[y] > 0
            && found[z] >= 50_000
    );
}

#[test]
fn matching_sees_at_once_that_some_variables_have_too_few_values() {
    let mut network = Network::new();
    let mut all = vec![network.add_variable("roomy", 0..30)];
    all.extend([(); 13].map(|()| network.add_variable("crowded", 0..12)));
    network.add_all_different("all different", all).unwrap();
    for algorithm in [
        Algorithm::ForwardChecking,
        Algorithm::Ac3,
        Algorithm::Learning,
    ] {
        let (_, report) = Solver::new(algorithm).first(&network).unwrap();
        assert!(
            report.is_unsolvable() && report.counters.nodes == 0,
            "{algorithm}"
        );
    }
}
