//! Networks at the edges get an error or the right answer, and limits hold.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use itertools::Itertools;

use super::{SYSTEMATIC, complete};
use crate::Budget;
use crate::csp::search::MAX_DEPTH;
use crate::csp::*;

fn counts<V: Clone>(network: &Network<V>) -> Vec<u128> {
    let count = |algorithm| Solver::new(algorithm).count(network).unwrap().solutions;
    complete().map(count).collect()
}

#[test]
fn a_bad_scope_is_refused_and_changes_nothing() {
    let mut other = Network::new();
    let [_, stranger] = ["a", "b"].map(|name| other.add_variable(name, [1]));
    let mut network = Network::new();
    let x = network.add_variable("x", [1, 2, 2]);
    assert!(matches!(
        network.add_binary("twice", [x, x], |a, b| a < b),
        Err(NetworkError::RepeatedVariable { .. })
    ));
    assert!(matches!(
        network.add_all_different("foreign", [x, stranger]),
        Err(NetworkError::UnknownVariable { .. })
    ));
    assert!(matches!(
        network.add_table("ragged", [x], [vec![1], vec![1, 2]]),
        Err(NetworkError::RowLength { row: 1, .. })
    ));
    assert_eq!(counts(&network), [2; 6]);
}

#[test]
fn a_sum_never_wraps() {
    let mut network = Network::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| network.add_variable(name, [i64::MIN, 0, i64::MAX]));
    assert!(matches!(
        network.add_sum("doubled", [(2, x)], 0..),
        Err(NetworkError::Overflow { .. })
    ));
    // Modulo 2^64, two of the least would also make 0.
    network
        .add_sum("zero", [(1, x), (1, y), (1, z)], 0..=0)
        .unwrap();
    assert_eq!(counts(&network), [1; 6]);
}

#[test]
fn sat_refuses_a_closure_that_is_too_large_to_list() {
    let mut network = Network::new();
    let digits = [(); 12].map(|()| network.add_variable("digit", 0..10));
    network.add_predicate("wide", digits, |_| true).unwrap();
    let error = Solver::new(Algorithm::Sat).first(&network).unwrap_err();
    assert!(matches!(error, SearchError::TooLarge { constraint, .. } if constraint == "wide"));
    assert!(
        Solver::new(Algorithm::Ac3)
            .first(&network)
            .unwrap()
            .0
            .is_some()
    );
}

#[test]
fn the_deepest_search_fits_a_thread_and_a_deeper_one_is_refused() {
    let mut network = Network::new();
    for _ in 0..MAX_DEPTH {
        network.add_variable("x", [0]);
    }
    assert_eq!(counts(&network), [1; 6]);
    network.add_variable("x", [0]);
    for algorithm in SYSTEMATIC {
        let error = Solver::new(algorithm).count(&network).unwrap_err();
        assert!(matches!(error, SearchError::TooManyVariables { .. }));
    }
}

#[test]
fn domains_too_large_for_a_table_of_supports_give_the_same_answer() {
    let mut network = Network::new();
    let [x, y] = ["x", "y"].map(|name| network.add_variable(name, 0..20_000_u32));
    network.add_predicate("small", [x], |x| *x[0] < 3).unwrap();
    network
        .add_binary("double", [x, y], |x, y| *y == 2 * x)
        .unwrap();
    for algorithm in [Algorithm::Backtracking, Algorithm::ForwardChecking] {
        assert_eq!(Solver::new(algorithm).count(&network).unwrap().solutions, 3);
    }
}

/// `x + y = z`, each from `-reach` to `reach`.
fn wide_sum(reach: i64) -> Network<i64> {
    let mut network = Network::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| network.add_variable(name, -reach..=reach));
    network
        .add_sum("x + y = z", [(1, x), (1, y), (-1, z)], 0..=0)
        .unwrap();
    network
}

#[test]
fn a_check_on_a_wide_domain_counts_as_much_work() {
    let network = wide_sum(50_000);
    for algorithm in SYSTEMATIC {
        let looks = AtomicU64::new(0);
        let budget =
            Budget::default().stop_when(move || looks.fetch_add(1, Ordering::Relaxed) > 50);
        let report = Solver::new(algorithm)
            .budget(budget)
            .count(&network)
            .unwrap();
        assert_eq!(report.limit, Some(crate::Limit::Stopped));
        // Backtracking checks one value at a time, and the others a domain.
        let checks = if algorithm == Algorithm::Backtracking {
            50
        } else {
            50 * 100_001
        };
        assert!(
            report.counters.checks <= checks && report.counters.nodes <= 50,
            "{algorithm}"
        );
    }
}

#[test]
fn sat_refuses_a_formula_that_is_too_large_to_build() {
    let error = Solver::new(Algorithm::Sat)
        .first(&wide_sum(500_000))
        .unwrap_err();
    assert!(matches!(error, SearchError::FormulaTooLarge { part, .. } if part == "x + y = z"));
}

#[test]
fn every_algorithm_heeds_each_limit() {
    let mut network = Network::new();
    let pigeons = [(); 14].map(|()| network.add_variable("pigeon", 0..13));
    for pair in pigeons.into_iter().array_combinations() {
        network.add_binary("apart", pair, |a, b| a != b).unwrap();
    }
    for &algorithm in Algorithm::ALL {
        for (budget, limit) in [
            (Budget::default().work(1000), crate::Limit::Work),
            (Budget::default().stop_when(|| true), crate::Limit::Stopped),
            (
                Budget::default().timeout(Duration::ZERO),
                crate::Limit::Time,
            ),
        ] {
            let report = Solver::new(algorithm)
                .budget(budget)
                .count(&network)
                .unwrap();
            assert_eq!(
                (report.ending, report.limit),
                (Ending::GaveUp, Some(limit)),
                "{algorithm}"
            );
        }
    }
}
