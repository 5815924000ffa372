//! Forward checking: after each assignment, remove from the unassigned variables that share a
//! constraint with it every value that it rules out. The removals are not followed any further.

use super::ids::Var;
use super::meter::Flow;
use super::order::Order;
use super::state::State;

pub(super) fn solve<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    if node_consistency(state)? {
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
        if forward_check(state, var)? {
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

/// Applies the constraints on a single variable, which no neighbour's assignment would get to.
fn node_consistency<V>(state: &mut State<V>) -> Flow<bool> {
    let network = state.network;
    for arc in network.all_arcs() {
        let is_unary = network.scope(arc.constraint).len() == 1;
        if is_unary && state.revise(arc)? && state.domain_size(arc.var) == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
