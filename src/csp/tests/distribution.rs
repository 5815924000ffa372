//! Counts, marginals, weights and draws, against brute force.

use std::fmt::Debug;
use std::hash::Hash;

use itertools::Itertools;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::random::RandomNetwork;
use crate::Budget;
use crate::csp::*;
use crate::solver::testing::{TestRng, seeded};

/// With no memory to count in, the solutions are visited.
fn both_ways<'a, V>() -> [Solver<'a, V>; 2] {
    let without_memory = Solver::new(Algorithm::Ac3).budget(Budget::default().memory(0));
    [Solver::new(Algorithm::Learning), without_memory]
}

/// Gives half of the networks some weights. Returns each solution with its chance.
fn weigh<V: Clone + Ord + Hash>(
    random: &mut RandomNetwork<V>,
    rng: &mut TestRng,
) -> Vec<(Vec<V>, f64)> {
    let mut solutions = random
        .brute_force()
        .into_iter()
        .map(|it| (it, 1.0))
        .collect_vec();
    let share = if rng.random() { 0.5 } else { 0.0 };
    for var in random.network.variables() {
        if rng.random_bool(share) {
            let domain = random.network.domain(var).iter();
            let weights = domain
                .map(|value| (value.clone(), rng.random_range(0.2..4.0)))
                .collect_vec();
            let weight = |value: &V| weights.iter().find(|it| it.0 == *value).unwrap().1;
            random.network.set_weights(var, weight).unwrap();
            solutions
                .iter_mut()
                .for_each(|(values, it)| *it *= weight(&values[var.index()]));
        }
    }
    let total: f64 = solutions.iter().map(|it| it.1).sum();
    solutions
        .into_iter()
        .map(|(values, weight)| (values, weight / total))
        .collect()
}

fn assert_marginals<V: Clone + Ord + Hash + Debug>(mut random: RandomNetwork<V>, seed: u64) {
    let solutions = weigh(&mut random, &mut TestRng::seed_from_u64(seed));
    for mut solver in both_ways() {
        let marginals = solver.marginals(&random.network).unwrap();
        assert_eq!(marginals.solutions, solutions.len() as u128);
        for var in random.network.variables() {
            for (index, value) in random.network.domain(var).iter().enumerate() {
                let with = solutions.iter().filter(|it| it.0[var.index()] == *value);
                assert_eq!(marginals.counts(var)[index], with.clone().count() as u128);
                assert!(
                    (marginals.chances(var)[index] - with.map(|it| it.1).sum::<f64>()).abs() < 1e-9
                );
            }
        }
    }
}

fn assert_draws<V: Clone + Ord + Hash + Debug>(mut random: RandomNetwork<V>, seed: u64) {
    const DRAWS: usize = 3000;
    let rng = &mut TestRng::seed_from_u64(seed);
    let solutions = weigh(&mut random, rng);
    for mut solver in both_ways() {
        let sampler = solver.sampler(&random.network).unwrap();
        assert_eq!(sampler.is_some(), !solutions.is_empty());
        let draws = sampler.iter().flat_map(|it| {
            (0..DRAWS)
                .map(|_| it.draw(rng).values().to_vec())
                .collect_vec()
        });
        let mut drawn = draws.counts();
        for (values, chance) in &solutions {
            let expected = chance * DRAWS as f64;
            let times = drawn.remove(values).unwrap_or(0) as f64;
            assert!(
                (times - expected).abs() <= 5.0 * expected.sqrt() + 4.0,
                "{times} for {expected}"
            );
        }
        assert!(drawn.is_empty(), "{drawn:?}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn marginals_match_brute_force(seed: u64) {
        assert_marginals(RandomNetwork::new(seed), seed);
        assert_marginals(RandomNetwork::of_booleans(seed), seed);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn draws_are_in_proportion_to_weight(seed: u64) {
        assert_draws(RandomNetwork::new(seed), seed);
        assert_draws(RandomNetwork::of_booleans(seed), seed);
    }
}

/// A path of regions in three colours.
fn path(regions: usize) -> Network<u8> {
    let mut network = Network::new();
    let regions = (0..regions)
        .map(|_| network.add_variable("region", 0..3))
        .collect_vec();
    for (&a, &b) in regions.iter().tuple_windows() {
        network.add_binary("border", [a, b], |a, b| a != b).unwrap();
    }
    network
}

#[test]
fn a_narrow_network_is_counted_without_visiting_its_solutions() {
    let mut solver = Solver::new(Algorithm::Learning);
    let report = solver.count(&path(120)).unwrap();
    assert_eq!(
        (report.solutions, report.ending),
        (3 << 119, Ending::Exhausted)
    );
    assert_eq!(
        solver.marginals(&path(130)).unwrap_err(),
        CountError::Overflow
    );

    let longer = path(2000);
    let colours = solver
        .sampler(&longer)
        .unwrap()
        .unwrap()
        .draw(&mut TestRng::seed_from_u64(1));
    assert!(colours.values().iter().tuple_windows().all(|(a, b)| a != b));
}

#[test]
fn a_weight_must_be_above_zero() {
    let mut network = path(1);
    let region = network.variable("region").unwrap();
    for weight in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(
            network.set_weights(region, |_| weight),
            Err(NetworkError::Weight { .. })
        ));
    }
}
