//! The relaxation's proofs, against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::bound::Bound;
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;
use crate::Budget;
use crate::csp::Network;
use crate::csp::cover::Cover;
use crate::model::PlacementTable;
use crate::solver::testing::{TestRng, any_problem, brute_force, cover_of, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_factors_make_the_bound_refuse_a_solution(seed: u64, rounds in 0..40usize) {
        let problem = any_problem(seed);
        let layouts = brute_force(&problem);
        prop_assume!(!layouts.is_empty());
        let cover = cover_of(&problem).unwrap();
        let system = System::new(&cover);
        let mut subproblem = Subproblem::whole(&system);
        let mut matrix = Matrix::of(&system, &mut subproblem, 0.0).unwrap();
        matrix.fit(&mut subproblem, rounds);
        if rounds % 2 == 0 {
            matrix = Matrix::of(&system, &mut subproblem, 0.1).unwrap();
            matrix.fit(&mut subproblem, rounds);
        }
        let rng = &mut TestRng::seed_from_u64(seed);
        for factor in subproblem.sum_factors.iter_mut().chain(&mut subproblem.item_factors) {
            if rng.random_bool(0.05) {
                *factor = [0.0, 1e-300, 1e300, f64::INFINITY, f64::NAN][rng.random_range(0..5)];
            }
        }
        let bound = Bound::new(&system, &matrix, &mut subproblem);
        prop_assert!(bound.slack >= 0.0);
        let table = PlacementTable::new(&problem);
        let used: BTreeSet<_> = layouts.iter().flat_map(|it| it.ships()).collect();
        for (column, &option) in subproblem.open.iter().enumerate() {
            let ship = table[cover.ids[option as usize] as usize].ship;
            prop_assert!(bound.allows(column) || !used.contains(&ship));
        }
    }
}

#[test]
fn the_worked_example_is_right_and_the_fit_finds_such_prices() {
    let mut network = Network::new();
    let shares = [[2, 0], [2, 0], [0, 2], [0, 2], [1, 1], [1, 1]];
    let options = shares.map(|_| network.add_boolean("option"));
    network.add_count("group", options, 1..=1).unwrap();
    for count in 0..2 {
        let terms = shares.iter().map(|it| it[count]).zip(options);
        network.add_sum("count", terms, 2..=2).unwrap();
    }
    let system = System::new(&Cover::new(&network, &Budget::default()).unwrap().unwrap());
    let mut subproblem = Subproblem::whole(&system);
    let matrix = Matrix::of_sums(&system, &subproblem, 0.0);
    let mut priced = subproblem.clone();
    // The group's primary item comes first.
    priced.sum_factors = Vec::from([0.0, 1.0, 1.0, -2.0].map(f64::exp));
    assert_eq!(
        Bound::new(&system, &matrix, &mut priced).slack.round(),
        -2.0
    );

    assert!(Bound::new(&system, &matrix, &mut subproblem).slack >= 0.0);
    matrix.fit(&mut subproblem, 8);
    assert!(Bound::new(&system, &matrix, &mut subproblem).slack < 0.0);
}
