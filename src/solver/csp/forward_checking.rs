//! Forward checking: after each assignment, remove from the unassigned variables that share a
//! constraint with it every value that it rules out. The removals are not followed any further.

use super::heuristics::{domain_size, order_domain_values, select_unassigned_variable};
use super::network::{Value, Var};
use super::state::State;
use crate::solver::run::Search;

pub(in crate::solver) fn solve(state: &mut State) -> Search {
    let Some(var) = select_unassigned_variable(state, domain_size)? else {
        return state.report_solution();
    };
    for value in order_domain_values(state, var)? {
        state.assign(var, value)?;
        if forward_check(state, var, value)? {
            solve(state)?;
        }
        state.backtrack()?;
    }
    Ok(())
}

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
