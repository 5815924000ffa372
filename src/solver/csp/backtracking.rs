//! Backtracking search: assign one variable at a time, and check each value against what is
//! already assigned. It never changes the domain of an unassigned variable.

use super::heuristics::{order_domain_values, select_unassigned_variable};
use super::network::{Value, Var};
use super::state::State;
use crate::solver::run::Search;

pub(in crate::solver) fn solve(state: &mut State) -> Search {
    let Some(var) = select_unassigned_variable(state, count_legal_values)? else {
        return state.report_solution();
    };
    for value in order_domain_values(state, var)? {
        match broken_constraint(state, var, value)? {
            Some(reason) => state.trace(|network| {
                format!(
                    "reject {} = {} ({reason})",
                    network.variables[var].name,
                    (network.value_name)(value)
                )
            })?,
            None => {
                state.assign(var, value)?;
                solve(state)?;
                state.backtrack()?;
            }
        }
    }
    Ok(())
}

/// Names a constraint that `var = value` would break. A sum is broken once it is exceeded, or out
/// of reach of the unassigned variables.
fn broken_constraint<'a>(
    state: &mut State<'a, '_>,
    var: Var,
    value: Value,
) -> Search<Option<&'a str>> {
    let network = state.network;
    for arc in network.arcs_from[var].iter().map(|&arc| &network.arcs[arc]) {
        if let Some(other) = state.assignment[arc.to]
            && !state.allows(arc, value, other)?
        {
            return Ok(Some(&network.variables[arc.to].name));
        }
    }
    for &sum in &network.sums_with[var] {
        let rest = state.rest_of_sum(sum, var)?;
        if !state.fits(&network.sums[sum], rest, var, value)? {
            return Ok(Some(&network.sums[sum].name));
        }
    }
    Ok(None)
}

/// Domains never shrink here, so the minimum-remaining-values heuristic has to try each value.
fn count_legal_values(state: &mut State, var: Var) -> Search<usize> {
    let mut legal = 0;
    for value in state.domains[var].clone() {
        legal += usize::from(broken_constraint(state, var, value)?.is_none());
    }
    Ok(legal)
}
