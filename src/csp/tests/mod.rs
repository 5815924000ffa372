//! Every algorithm against brute force, and what it does with awkward networks.

mod awkward;
mod distribution;
mod events;
mod optimising;
pub(super) mod random;

use std::collections::BTreeSet;
use std::fmt::Debug;

use itertools::Itertools;
use proptest::prelude::*;
use random::RandomNetwork;

use super::*;
use crate::solver::testing::seeded;

const SYSTEMATIC: [Algorithm; 3] = [
    Algorithm::Backtracking,
    Algorithm::ForwardChecking,
    Algorithm::Ac3,
];

/// The algorithms that can find every solution.
fn complete() -> impl Iterator<Item = Algorithm> {
    SYSTEMATIC.into_iter().chain([
        Algorithm::Sat,
        Algorithm::Learning,
        Algorithm::BranchAndBound,
    ])
}

fn with_heuristics<'a, V: PartialEq>(
    algorithm: Algorithm,
    [mrv, degree, lcv, is_hasty]: [bool; 4],
) -> Solver<'a, V> {
    let mut solver = Solver::new(algorithm);
    if is_hasty {
        solver.tuning = Tuning::TINY;
    }
    if mrv {
        solver = solver.variable_order(Mrv);
    }
    if degree {
        solver = solver.variable_order(Degree);
    }
    if lcv {
        solver = solver.value_order(Lcv);
    }
    solver
}

fn assert_finds_each_solution_once<V: Clone + Ord + Debug>(
    random: &RandomNetwork<V>,
    heuristics: [bool; 4],
) {
    let expected = random.brute_force();
    for algorithm in complete() {
        let mut solver = with_heuristics(algorithm, heuristics);
        let (solutions, report) = solver.all(&random.network).unwrap();
        let found = solutions
            .iter()
            .map(|it| it.values().to_vec())
            .sorted()
            .collect_vec();
        assert_eq!(found, expected, "{algorithm}");
        assert_eq!(report.ending, Ending::Exhausted);
        let count = solver.count(&random.network).unwrap();
        assert_eq!(count.solutions, expected.len() as u128, "{algorithm}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_complete_algorithm_finds_each_solution_once(seed: u64, heuristics: [bool; 4]) {
        assert_finds_each_solution_once(&RandomNetwork::new(seed), heuristics);
        assert_finds_each_solution_once(&RandomNetwork::of_booleans(seed), heuristics);
        assert_finds_each_solution_once(&RandomNetwork::of_ranges(seed, 3, 3), heuristics);
        assert_finds_each_solution_once(&RandomNetwork::of_tasks(seed), heuristics);
    }

    /// The search for one leaves out the solutions that only rename colours.
    #[test]
    fn a_colouring_is_found_just_where_there_is_one(seed: u64) {
        let random = RandomNetwork::of_colours(seed);
        let expected = random.brute_force();
        let (found, _) = Solver::default().first(&random.network).unwrap();
        prop_assert_eq!(found.is_some(), !expected.is_empty());
        prop_assert!(found.is_none_or(|it| expected.contains(&it.values().to_vec())));
    }

    #[test]
    fn a_random_order_of_values_loses_nothing_and_follows_its_seed(seed: u64) {
        let random = RandomNetwork::new(seed);
        for algorithm in complete() {
            let all = || {
                let mut solver = Solver::new(algorithm).value_order(RandomOrder::new(seed));
                let solutions = solver.all(&random.network).unwrap().0;
                solutions.iter().map(|it| it.values().to_vec()).collect_vec()
            };
            prop_assert_eq!(all(), all());
            prop_assert_eq!(all().into_iter().sorted().collect_vec(), random.brute_force());
        }
    }

    #[test]
    fn min_conflicts_finds_a_solution_just_where_there_is_one(seed: u64) {
        let random = RandomNetwork::new(seed);
        let expected = BTreeSet::from_iter(random.brute_force());
        let moves = if expected.is_empty() { 300 } else { 1_000_000 };
        let (found, _) = Solver::new(Algorithm::MinConflicts)
            .seed(seed)
            .budget(crate::Budget::default().work(moves))
            .first(&random.network)
            .unwrap();
        prop_assert_eq!(found.is_some(), !expected.is_empty());
        prop_assert!(found.is_none_or(|it| expected.contains(it.values())));
    }

    /// Too large for brute force, and hard enough to learn from sums and closures.
    #[test]
    fn learning_agrees_with_forward_checking_on_larger_networks(seed: u64, is_hasty: bool) {
        let network = RandomNetwork::of_size(seed, 9, 9).network;
        let count = |algorithm| {
            let mut solver = with_heuristics(algorithm, [true, false, false, is_hasty]).limit(300);
            solver.count(&network).unwrap().solutions
        };
        prop_assert_eq!(count(Algorithm::Learning), count(Algorithm::ForwardChecking));
    }

    #[test]
    fn arc_consistency_visits_the_fewest_nodes(seed: u64) {
        let random = RandomNetwork::new(seed);
        let nodes = SYSTEMATIC.map(|algorithm| {
            Solver::new(algorithm).count(&random.network).unwrap().counters.nodes
        });
        prop_assert!(nodes[2] <= nodes[0].min(nodes[1]), "{:?}", nodes);
    }
}
