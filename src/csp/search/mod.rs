//! The textbook's searches. Each has a file of its own, in the names of Russell and Norvig's
//! *Artificial Intelligence: A Modern Approach*.

mod ac3;
mod backtracking;
mod domains;
mod event;
mod forward_checking;
mod heuristics;
mod look_ahead;
mod min_conflicts;
mod order;
mod propagators;
mod queue;
mod state;

pub use event::Event;
pub use heuristics::{Degree, Lcv, Mrv, RandomOrder};
pub(super) use min_conflicts::LocalSettings;
pub(super) use order::Order;
pub use order::{ValueOrder, VariableOrder};
pub(super) use state::Observer;
pub use state::State;

use super::algorithm::Algorithm;
use super::error::{SearchError, Stop};
use super::meter::Meter;
use super::network::Network;
use super::objective::Objective;
use super::solution::OnSolution;

/// The systematic algorithms recurse once for each variable. This many levels fit in a thread's
/// stack of 2 MB, even unoptimised.
pub(super) const MAX_DEPTH: usize = 4096;

/// What only the textbook's searches take.
pub(super) struct Textbook<'a, V> {
    pub order: Order<'a, V>,
    pub local: LocalSettings,
    pub observer: Option<Box<Observer<'a, V>>>,
}

impl<V> Textbook<'_, V> {
    pub fn solve(
        &mut self,
        network: &Network<V>,
        algorithm: Algorithm,
        objective: Option<&Objective>,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let variables = network.variables().len();
        if variables > MAX_DEPTH && algorithm != Algorithm::MinConflicts {
            let limit = MAX_DEPTH;
            return Err(SearchError::TooManyVariables { variables, limit }.into());
        }
        network
            .check_listed(network.variables())
            .map_err(SearchError::from)?;
        let mut state = State::new(network, algorithm, meter.budget.clone(), on_solution);
        state.objective = objective;
        if let Some(observer) = &mut self.observer {
            state.observer = Some(observer.as_mut());
        }
        let order = &mut self.order;
        let flow = match algorithm {
            _ if state.is_trivially_unsatisfiable() => Ok(()),
            Algorithm::Backtracking => backtracking::solve(&mut state, order),
            Algorithm::ForwardChecking => forward_checking::solve(&mut state, order),
            Algorithm::Ac3 => ac3::solve(&mut state, order),
            _ => min_conflicts::solve(&mut state, self.local),
        };
        meter.counters = state.counters();
        Ok(flow?)
    }

    /// For each variable, its values in the order of the heuristics, before any search. `None` if
    /// there are no heuristics for values.
    pub fn rank_values(
        &mut self,
        network: &Network<V>,
        meter: &Meter,
    ) -> Result<Option<Vec<Vec<usize>>>, Stop> {
        if self.order.of_values.is_empty() {
            return Ok(None);
        }
        network
            .check_listed(network.variables())
            .map_err(SearchError::from)?;
        let ignore = &mut |_: &[usize], _| Ok(());
        let mut state = State::new(
            network,
            Algorithm::ForwardChecking,
            meter.budget.clone(),
            ignore,
        );
        let ranked = network
            .variables()
            .map(|var| self.order.order_domain_values(var, &mut state));
        Ok(Some(ranked.collect::<Result<_, _>>()?))
    }
}
