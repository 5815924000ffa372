//! Forward checking: after each assignment, remove from the unassigned variables that share a
//! constraint with it every value that it rules out. The removals are not followed any further.
//!
//! A value that backtracking would reject is always gone by then, so with the same order of
//! variables and values it never visits more nodes.

use super::backtracking::can_be_checked;
use super::order::Order;
use super::state::State;
use crate::csp::meter::Flow;
use crate::csp::network::Var;

pub(super) fn solve<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    if check_before_assigning(state)? {
        search(state, order)?;
    }
    Ok(())
}

fn search<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    let Some(var) = order.select_unassigned_variable(state)? else {
        return state.report_solution();
    };
    for value in order.order_domain_values(var, state)? {
        state.assign(var, value)?;
        if state.may_improve() && forward_check(state, var)? {
            search(state, order)?;
        }
        state.backtrack()?;
    }
    Ok(())
}

/// Prunes the neighbours of `var`. Returns `false` as soon as a domain is wiped out.
pub(super) fn forward_check<V>(state: &mut State<V>, var: Var) -> Flow<bool> {
    let network = state.network;
    for own in network.arcs(var) {
        for arc in network.arcs_of(own.constraint) {
            if !state.is_assigned(arc.var) && state.revise(arc)? && state.domain_size(arc.var) == 0
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Applies, once each, the constraints that rule values out with nothing assigned: those on one
/// variable, and the sums and others on many.
fn check_before_assigning<V>(state: &mut State<V>) -> Flow<bool> {
    for arc in state.network.all_arcs() {
        if can_be_checked(state, arc) && state.revise(arc)? && state.domain_size(arc.var) == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
