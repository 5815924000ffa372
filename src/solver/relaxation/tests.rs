//! The relaxation's proofs and its search, against brute force and SAT.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::Diver;
use super::bound::Bound;
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;
use crate::board::Size;
use crate::csp::Counters;
use crate::model::{Fact, Layout, PlacementTable, Problem};
use crate::solver::progress::Progress;
use crate::solver::testing::{
    TestRng, brute_force, planted, random_problem, random_solitaire, seeded, unhinted,
};
use crate::solver::{Method, Solver};

/// In order, with any repeats.
fn dive_for_all(problem: &Problem, counters: &mut Counters) -> Vec<Layout> {
    let mut diver = Diver::new(problem, &PlacementTable::new(problem)).unwrap();
    let mut layouts = Vec::new();
    loop {
        match diver.advance(&mut 0, counters) {
            Progress::Found(layout) => layouts.push(layout),
            Progress::Paused => {}
            Progress::Exhausted => return layouts.into_iter().sorted().collect(),
        }
    }
}

fn any_problem(seed: u64, is_puzzle: bool) -> Problem {
    match is_puzzle {
        true => random_solitaire(seed),
        false => random_problem(seed),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn diving_finds_what_brute_force_does(seed: u64, is_puzzle: bool) {
        let problem = any_problem(seed, is_puzzle);
        let found = dive_for_all(&problem, &mut Counters::default());
        prop_assert_eq!(found, Vec::from_iter(brute_force(&problem)));
    }

    #[test]
    fn no_factors_make_the_bound_refuse_a_layout(seed: u64, is_puzzle: bool, rounds in 0..40usize) {
        let problem = any_problem(seed, is_puzzle);
        let layouts = brute_force(&problem);
        prop_assume!(!layouts.is_empty());
        let table = PlacementTable::new(&problem);
        let system = System::new(&problem, &table);
        let mut subproblem = Subproblem::whole(&system);
        let matrix = Matrix::of(&system, &mut subproblem).unwrap();
        matrix.fit(&mut subproblem, rounds);
        let rng = &mut TestRng::seed_from_u64(seed);
        for factor in subproblem.sum_factors.iter_mut().chain(&mut subproblem.item_factors) {
            if rng.random_bool(0.05) {
                *factor = [0.0, 1e-300, 1e300, f64::INFINITY, f64::NAN][rng.random_range(0..5)];
            }
        }
        let bound = Bound::new(&matrix, &subproblem);
        prop_assert!(bound.slack >= 0.0);
        let used: BTreeSet<_> = layouts.iter().flat_map(Layout::ships).collect();
        for (column, &placement) in subproblem.open.iter().enumerate() {
            prop_assert!(bound.allows(column) || !used.contains(&table[placement as usize].ship));
        }
    }
}

#[test]
fn diving_agrees_with_sat_on_crowded_boards() {
    let rng = &mut TestRng::seed_from_u64(4);
    let mut verdicts = [0; 3];
    let mut counters = Counters::default();
    for round in 0..240 {
        let size = Size::new(8, 9).unwrap();
        let mut problem = planted(size, 400, 0.0, rng);
        for _ in 0..round % 3 {
            let cell = size.cells().choose(rng).unwrap();
            problem.add_fact(cell, Fact::Ship).unwrap();
        }
        let (expected, _) = Solver::new(Method::Sat).all(&problem).unwrap();
        let found = dive_for_all(&problem, &mut counters);
        assert!(found.iter().eq(expected.iter().sorted()), "{problem:?}");
        verdicts[found.len().min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&it| it >= 10), "{verdicts:?}");
    assert!(counters.backtracks > 1000, "{counters:?}");
}

#[test]
fn the_worked_example_is_right_and_the_fit_finds_such_prices() {
    let problem = unhinted("22", "????", "01");
    let system = System::new(&problem, &PlacementTable::new(&problem));
    let mut subproblem = Subproblem::whole(&system);
    let matrix = Matrix::of_sums(&system, &subproblem);
    let mut priced = subproblem.clone();
    priced.sum_factors = Vec::from([1.0, 1.0, 0.0, -2.0].map(f64::exp));
    assert_eq!(Bound::new(&matrix, &priced).slack.round(), -2.0);

    assert!(Bound::new(&matrix, &subproblem).slack >= 0.0);
    matrix.fit(&mut subproblem, 8);
    assert!(Bound::new(&matrix, &subproblem).slack < 0.0);
}
