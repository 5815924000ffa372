//! The textbook's heuristics. They use only what a user's own can.

use super::order::{ValueOrder, VariableOrder};
use super::state::State;
use crate::csp::ids::Var;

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
