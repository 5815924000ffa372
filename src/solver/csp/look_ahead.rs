//! The pruning step of forward checking, which the least-constraining-value heuristic also tries.

use super::network::{Value, Var};
use super::state::State;
use crate::solver::run::Search;

/// Prunes the neighbours of `var`. Returns `false` as soon as a domain is wiped out.
pub(super) fn forward_check(state: &mut State, var: Var, value: Value) -> Search<bool> {
    let network = state.network;
    for arc in network.arcs_from[var].iter().map(|&arc| &network.arcs[arc]) {
        if !state.is_assigned(arc.to) {
            state.prune(arc.to, &network.variables[var].name, |state, other| {
                state.allows(arc, value, other)
            })?;
            if state.domains[arc.to].is_empty() {
                return Ok(false);
            }
        }
    }
    for &index in &network.sums_with[var] {
        let sum = &network.sums[index];
        // `var` is included for the sake of a sum that has no unassigned variable left.
        for &other in &sum.scope {
            if other == var || !state.is_assigned(other) {
                let rest = state.rest_of_sum(index, other)?;
                state.prune(other, &sum.name, |state, value| {
                    state.fits(sum, rest, other, value)
                })?;
                if state.domains[other].is_empty() {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}
