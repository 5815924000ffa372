//! Forward checking: after each assignment, remove from the unassigned variables that share a
//! constraint with it every value that it rules out. The removals are not followed any further.

use super::heuristics::{domain_size, order_domain_values, select_unassigned_variable};
use super::look_ahead::forward_check;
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
