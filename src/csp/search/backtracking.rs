//! Backtracking search: assign one variable at a time, and check each value against what is
//! already assigned. It never changes the domain of an unassigned variable.

use super::event::Event;
use super::order::Order;
use super::state::State;
use crate::csp::meter::Flow;
use crate::csp::network::{Arc, Var};

pub(super) fn solve<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    let Some(var) = order.select_unassigned_variable(state)? else {
        return state.report_solution();
    };
    for value in order.order_domain_values(var, state)? {
        if is_consistent(state, var, value)? {
            state.assign(var, value)?;
            if state.may_improve() {
                solve(state, order)?;
            }
            state.backtrack()?;
        }
    }
    Ok(())
}

/// Whether `var = value` breaks no constraint. A sum is broken once it is exceeded, or out of reach
/// of the unassigned variables.
fn is_consistent<V>(state: &mut State<V>, var: Var, value: usize) -> Flow<bool> {
    let network = state.network;
    for &arc in network.arcs(var) {
        if can_be_checked(state, arc) && !state.is_supported(arc, value)? {
            let value = &network.domain(var)[value];
            state.emit(Event::Reject { arc, value })?;
            return Ok(false);
        }
    }
    Ok(true)
}

/// A binary constraint says nothing until its other variable is assigned.
pub(super) fn can_be_checked<V>(state: &State<V>, arc: Arc) -> bool {
    let other = state.network.other_end(arc);
    other.is_none_or(|other| state.is_assigned(other))
}
