//! AC-3 (Mackworth, 1977), run once before the search and maintained after each assignment.
//!
//! A constraint on many variables gives an arc for each of them. Revising the arc of a sum keeps
//! the values that the bounds of the other variables leave room for.

use super::backtracking::can_be_checked;
use super::event::Event;
use super::order::Order;
use super::state::State;
use crate::csp::meter::Flow;
use crate::csp::network::{Arc, Var};

pub(super) fn solve<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    // Any order will do. This one starts as forward checking does, so the two can be compared.
    let arcs = state.network.all_arcs();
    let (first, binary): (Vec<_>, Vec<_>) = arcs.partition(|&arc| can_be_checked(state, arc));
    for arc in first.into_iter().chain(binary) {
        state.queue.push(arc);
    }
    if ac3(state)? {
        maintain_arc_consistency(state, order)?;
    }
    Ok(())
}

fn maintain_arc_consistency<V>(state: &mut State<V>, order: &mut Order<V>) -> Flow {
    let Some(var) = order.select_unassigned_variable(state)? else {
        return state.report_solution();
    };
    // Assigning a variable its only value takes no support away.
    let is_forced = state.domain_size(var) == 1;
    for value in order.order_domain_values(var, state)? {
        state.assign(var, value)?;
        if !is_forced {
            queue_arcs_into(state, var, None)?;
        }
        if let Some(objective) = state.bound_objective() {
            queue_arcs_into(state, objective, None)?;
        }
        if !state.may_improve() {
            state.queue.clear();
        } else if ac3(state)? {
            maintain_arc_consistency(state, order)?;
        }
        state.backtrack()?;
    }
    Ok(())
}

/// Revises arcs until none is waiting. Returns `false` if a domain is wiped out. A `?` ends the
/// whole search, at a limit or when the caller has had enough.
fn ac3<V>(state: &mut State<V>) -> Flow<bool> {
    while let Some(arc) = state.queue.pop() {
        state.emit(Event::Revise { arc })?;
        if state.revise(arc)? {
            if state.domain_size(arc.var) == 0 {
                state.queue.clear();
                return Ok(false);
            }
            queue_arcs_into(state, arc.var, Some(arc))?;
        }
    }
    Ok(true)
}

/// Queues the arcs whose support may have gone now that `changed` has fewer values. A binary
/// constraint that was the `cause` is left out: the values that it removed had no support
/// in its other variable, and so gave none.
fn queue_arcs_into<V>(state: &mut State<V>, changed: Var, cause: Option<Arc>) -> Flow {
    let network = state.network;
    for &own in network.arcs(changed) {
        let is_binary = network.other_end(own).is_some();
        if cause == Some(own) && is_binary {
            continue;
        }
        state.meter.tick(network.scope(own.constraint).len())?;
        for arc in network.arcs_of(own.constraint) {
            if arc.var != changed && !state.is_assigned(arc.var) {
                state.queue.push(arc);
            }
        }
    }
    Ok(())
}
