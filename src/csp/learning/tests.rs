//! Every explanation against a simple checker: no solution has its causes and denies its effect.

use itertools::Itertools;
use proptest::prelude::*;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use varisat::Lit;

use super::integers::Bound;
use super::propagator::Propagator;
use super::setup::{Goal, Setup};
use super::trail::{Reason, Value};
use crate::Budget;
use crate::csp::tests::random::RandomNetwork;
use crate::csp::{Network, Tuning, Var};
use crate::solver::testing::{TestRng, seeded};

/// `None` if there is seen to be no solution.
fn start(network: &Network<i64>) -> Option<Propagator> {
    let setup = Setup::new(network, Goal::Every, &Budget::default(), &Tuning::TINY);
    let mut state = setup.ok().unwrap()?.state;
    state.propagate(network, u64::MAX).ok()?;
    Some(state)
}

/// That `var` has at most the value with this index, or for one with literals, exactly that.
fn at_most(state: &mut Propagator, var: Var, value: usize) -> Option<Lit> {
    let Some(side) = state.range_of(var) else {
        let literal = state.literals.takes.get(var.index())[value];
        return (state.trail.value(literal) == Value::Open).then_some(literal);
    };
    let is_open =
        (state.integers.lower(side)..state.integers.upper(side)).contains(&(value as i64));
    is_open.then(|| {
        state
            .integers
            .literal(Bound::at_most(side, value as i64), &mut state.trail)
    })
}

fn at_least(state: &mut Propagator, var: Var, value: usize) -> Option<Lit> {
    let side = state.range_of(var)?;
    let least = value as i64;
    let is_open = state.integers.lower(side) < least && least <= state.integers.upper(side);
    is_open.then(|| {
        state
            .integers
            .literal(Bound { side, least }, &mut state.trail)
    })
}

/// The state in which every variable has its value in `solution`, with all that follows.
fn at_solution(network: &Network<i64>, solution: &[i64]) -> Propagator {
    let mut state = start(network).expect("there is a solution");
    let index = |var: Var| {
        network
            .domain(var)
            .iter()
            .position(|&it| it == solution[var.index()])
    };
    for (var, bound) in network.variables().cartesian_product([at_most, at_least]) {
        if let Some(literal) = bound(&mut state, var, index(var).unwrap()) {
            state.trail.decide(literal);
            assert!(
                state.propagate(network, u64::MAX).is_ok(),
                "a solution conflicts"
            );
        }
    }
    assert!(
        network
            .variables()
            .all(|var| state.only_value(var) == index(var))
    );
    state
}

/// Whether `literal` of `state` holds in `solution`.
fn holds(state: &Propagator, literal: Lit, solution: &Propagator) -> bool {
    match state.integers.meaning(literal) {
        Some(bound) => solution.integers.lower(bound.side) >= bound.least,
        None => solution.trail.value(literal) == Value::True,
    }
}

/// Decides at random until there is a conflict, and checks every reason on the way.
fn check_explanations(network: &Network<i64>, solutions: &[Propagator], rng: &mut TestRng) {
    let Some(mut state) = start(network) else {
        return assert!(solutions.is_empty());
    };
    let settled = state.trail.literals.len();
    let mut nogoods = Vec::new();
    for _ in 0..8 {
        let var = network.variables().choose(rng).unwrap();
        let Some(literal) = at_most(
            &mut state,
            var,
            rng.random_range(0..network.domain_size(var)),
        ) else {
            continue;
        };
        state.trail.decide(literal ^ rng.random::<bool>());
        if let Err(conflict) = state.propagate(network, u64::MAX) {
            let mut causes = Vec::new();
            state.explain_conflict(conflict, &mut causes);
            assert!(
                causes
                    .iter()
                    .all(|&it| state.trail.value(it) == Value::True)
            );
            nogoods.push(causes);
            break;
        }
    }
    for &literal in &state.trail.literals[settled..] {
        let assignment = state.trail.assignment(literal);
        if assignment.reason != Reason::None {
            let mut causes = Vec::new();
            state.explain(assignment.reason, assignment.position, &mut causes);
            assert!(
                causes
                    .iter()
                    .all(|&it| state.trail.is_true_before(it, assignment.position))
            );
            nogoods.push([causes, vec![!literal]].concat());
        }
    }
    for (nogood, solution) in nogoods.iter().cartesian_product(solutions) {
        assert!(
            !nogood.iter().all(|&it| holds(&state, it, solution)),
            "{nogood:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Few constraints leave many solutions, which a reason that is too short would cut off.
    #[test]
    fn no_solution_contradicts_an_explanation(seed: u64, constraints in 1..=3_usize) {
        let rng = &mut TestRng::seed_from_u64(seed);
        let networks = [
            RandomNetwork::of_size(seed, 5, constraints),
            RandomNetwork::of_ranges(seed, 3, constraints),
            RandomNetwork::of_tasks(seed),
        ];
        for random in networks {
            let solutions = random.brute_force().into_iter().sample(rng, 40);
            let solutions = solutions.iter().map(|it| at_solution(&random.network, it)).collect_vec();
            for _ in 0..5 {
                check_explanations(&random.network, &solutions, rng);
            }
        }
    }
}
