//! Which variable to assign next, and in which order to try its values.

use std::cmp::Reverse;

use super::look_ahead::forward_check;
use super::network::{Value, Var};
use super::state::State;
use crate::solver::report::Counters;
use crate::solver::run::Search;

/// The unassigned variable with the fewest `remaining_values`, then the highest degree, then the
/// lowest index. A heuristic that is switched off sees only ties.
pub(super) fn select_unassigned_variable(
    state: &mut State,
    remaining_values: fn(&mut State, Var) -> Search<usize>,
) -> Search<Option<Var>> {
    let mut best = None;
    for var in 0..state.assignment.len() {
        if !state.is_assigned(var) {
            state.run.tick()?;
            let remaining = if state.heuristics.mrv {
                remaining_values(state, var)?
            } else {
                0
            };
            let degree = if state.heuristics.degree {
                degree(state, var)
            } else {
                0
            };
            let rank = (remaining, Reverse(degree), var);
            best = Some(best.map_or(rank, |best| rank.min(best)));
        }
    }
    Ok(best.map(|(_, _, var)| var))
}

/// The remaining values, for a method that keeps its domains pruned.
pub(super) fn domain_size(state: &mut State, var: Var) -> Search<usize> {
    Ok(state.domains[var].len())
}

/// How many constraints `var` shares with other unassigned variables.
fn degree(state: &State, var: Var) -> usize {
    let network = state.network;
    let is_open = |other: Var| other != var && !state.is_assigned(other);
    let binary = network.arcs_from[var]
        .iter()
        .filter(|&&arc| is_open(network.arcs[arc].to));
    let sums = network.sums_with[var]
        .iter()
        .filter(|&&sum| network.sums[sum].scope.iter().copied().any(is_open));
    binary.count() + sums.count()
}

/// The values of `var`, with the least constraining first if that heuristic is on.
pub(super) fn order_domain_values(state: &mut State, var: Var) -> Search<Vec<Value>> {
    let values = state.domains[var].clone();
    if !state.heuristics.lcv || values.len() < 2 {
        return Ok(values);
    }
    let mut ranked = Vec::new();
    for value in values {
        ranked.push((values_ruled_out(state, var, value)?, value));
    }
    ranked.sort_by_key(|&(ruled_out, _)| ruled_out);
    Ok(ranked.into_iter().map(|(_, value)| value).collect())
}

/// How many values forward checking would remove after `var = value`. The trial's constraint
/// checks count as work, but it is no node of the search.
fn values_ruled_out(state: &mut State, var: Var, value: Value) -> Search<u64> {
    let before = state.run.counters;
    state.run.mute(true);
    let survives = state
        .assign(var, value)
        .and_then(|()| forward_check(state, var, value));
    state.backtrack()?;
    state.run.mute(false);
    let after = state.run.counters;
    state.run.counters = Counters {
        checks: after.checks,
        ..before
    };
    Ok(if survives? {
        after.prunings - before.prunings
    } else {
        u64::MAX
    })
}
