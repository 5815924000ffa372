//! AC-3 (Mackworth, 1977), run once before the search and maintained after each assignment.
//!
//! A sum has many variables, so it gives an arc for each of them, and revising that arc keeps the
//! values that the bounds of the other variables leave room for.

use std::collections::{HashSet, VecDeque};

use super::heuristics::{domain_size, order_domain_values, select_unassigned_variable};
use super::network::{Network, Var};
use super::state::State;
use crate::solver::run::Search;

pub(in crate::solver) fn solve(state: &mut State) -> Search {
    let mut queue = Queue::default();
    for var in 0..state.domains.len() {
        queue.add_arcs_into(state, var, None)?;
    }
    for (sum, constraint) in state.network.sums.iter().enumerate() {
        for &var in &constraint.scope {
            queue.add(Arc::Sum { sum, var });
        }
    }
    if ac3(state, queue)? {
        maintain_arc_consistency(state)
    } else {
        Ok(())
    }
}

fn maintain_arc_consistency(state: &mut State) -> Search {
    let Some(var) = select_unassigned_variable(state, domain_size)? else {
        return state.report_solution();
    };
    for value in order_domain_values(state, var)? {
        state.assign(var, value)?;
        let mut queue = Queue::default();
        queue.add_arcs_into(state, var, None)?;
        if ac3(state, queue)? {
            maintain_arc_consistency(state)?;
        }
        state.backtrack()?;
    }
    Ok(())
}

/// Revises arcs until none is waiting. Returns `false` if a domain is wiped out.
fn ac3(state: &mut State, mut queue: Queue) -> Search<bool> {
    while let Some(arc) = queue.pop() {
        if let Some(var) = revise(state, arc)? {
            if state.domains[var].is_empty() {
                return Ok(false);
            }
            queue.add_arcs_into(state, var, Some(arc))?;
        }
    }
    Ok(true)
}

/// Removes the values that have no support along `arc`, and returns their variable if there were
/// any.
fn revise(state: &mut State, arc: Arc) -> Search<Option<Var>> {
    let network = state.network;
    match arc {
        Arc::Binary(index) => {
            let arc = &network.arcs[index];
            let has_support = |state: &mut State, value| {
                for other in 0..state.domains[arc.to].len() {
                    if state.allows(arc, value, state.domains[arc.to][other])? {
                        return Ok(true);
                    }
                }
                Ok(false)
            };
            let revised = state.prune(arc.from, &network.variables[arc.to].name, has_support)?;
            Ok(revised.then_some(arc.from))
        }
        Arc::Sum { sum, var } => {
            let rest = state.rest_of_sum(sum, var)?;
            let sum = &network.sums[sum];
            let fits = |state: &mut State, value| state.fits(sum, rest, var, value);
            let revised = state.prune(var, &sum.name, fits)?;
            Ok(revised.then_some(var))
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arc {
    Binary(usize),
    Sum { sum: usize, var: Var },
}

/// First in, first out, and no arc twice.
#[derive(Default)]
struct Queue {
    order: VecDeque<Arc>,
    waiting: HashSet<Arc>,
}

impl Queue {
    fn add(&mut self, arc: Arc) {
        if self.waiting.insert(arc) {
            self.order.push_back(arc);
        }
    }

    fn pop(&mut self) -> Option<Arc> {
        let arc = self.order.pop_front()?;
        self.waiting.remove(&arc);
        Some(arc)
    }

    /// Adds the arcs whose support may have gone now that `changed` has fewer values. The binary
    /// constraint that removed them is left out: those values supported nothing along it.
    fn add_arcs_into(&mut self, state: &mut State, changed: Var, cause: Option<Arc>) -> Search {
        let network = state.network;
        for &leaving in &network.arcs_from[changed] {
            if cause != Some(Arc::Binary(leaving)) {
                self.add(Arc::Binary(Network::reverse(leaving)));
            }
        }
        for &sum in &network.sums_with[changed] {
            for &var in network.sums[sum]
                .scope
                .iter()
                .filter(|&&var| var != changed)
            {
                state.run.tick()?;
                self.add(Arc::Sum { sum, var });
            }
        }
        Ok(())
    }
}
