//! The built-in heuristics. They use only what a user's own can.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::order::{ValueOrder, VariableOrder};
use super::state::State;
use crate::csp::network::Var;

/// Minimum remaining values: the variable with the fewest legal values goes next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mrv;

impl<V> VariableOrder<V> for Mrv {
    fn rank(&mut self, var: Var, state: &mut State<V>) -> i64 {
        state.count_legal_values(var) as i64
    }
}

/// The variable that shares the most constraints with other unassigned ones goes next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Degree;

impl<V> VariableOrder<V> for Degree {
    fn rank(&mut self, var: Var, state: &mut State<V>) -> i64 {
        let network = state.network();
        let is_open = |&other: &Var| other != var && !state.is_assigned(other);
        let scopes = network
            .arcs(var)
            .iter()
            .map(|arc| network.scope(arc.constraint));
        let degree = scopes.filter(|scope| scope.iter().any(is_open)).count();
        -(degree as i64)
    }
}

/// Least constraining value: the value that rules out the fewest others goes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lcv;

impl<V: PartialEq> ValueOrder<V> for Lcv {
    fn rank(&mut self, var: Var, value: &V, state: &mut State<V>) -> i64 {
        match state.count_ruled_out(var, value) {
            Some(values) => values as i64,
            None => i64::MAX,
        }
    }
}

/// Tries values in a random order, which is the same for the same seed. It gives varied solutions,
/// though not each as often as the next: for that, see [`Solver::sampler`](crate::csp::Solver::sampler).
#[derive(Clone, Debug)]
pub struct RandomOrder(Xoshiro256PlusPlus);

impl RandomOrder {
    /// The order for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl<V> ValueOrder<V> for RandomOrder {
    fn rank(&mut self, _: Var, _: &V, _: &mut State<V>) -> i64 {
        self.0.random()
    }
}
