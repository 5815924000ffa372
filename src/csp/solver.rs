//! An algorithm with its heuristics, its limits and its observer.

use std::ops::ControlFlow;
use std::time::Instant;

use super::algorithm::Algorithm;
use super::error::SearchError;
use super::event::Event;
use super::meter::Flow;
use super::network::Network;
use super::order::{Order, ValueOrder, VariableOrder};
use super::report::{Counters, Ending, Report};
use super::solution::Solution;
use super::state::{Observer, OnSolution, State};
use super::{ac3, backtracking, forward_checking, min_conflicts, sat};
use crate::Budget;

/// The systematic algorithms recurse once for each variable. This many levels fit in a thread's
/// stack of 2 MB, even unoptimised.
pub(super) const MAX_DEPTH: usize = 4096;

/// Solves networks whose values are `V`.
///
/// With no heuristics, variables and values go in the order that they were added. Backtracking,
/// forward checking and AC-3 take at most 4,096 variables.
pub struct Solver<'a, V> {
    algorithm: Algorithm,
    order: Order<'a, V>,
    local: min_conflicts::Settings,
    observer: Option<Box<Observer<'a, V>>>,
    limit: Option<u64>,
    budget: Budget,
}

/// The settings.
impl<'a, V> Solver<'a, V> {
    /// `algorithm`, with no heuristics and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            order: Order::new(),
            local: min_conflicts::Settings::default(),
            observer: None,
            limit: None,
            budget: Budget::default(),
        }
    }

    /// Adds a heuristic for the next variable. It breaks the ties of those added before it.
    pub fn variable_order(mut self, heuristic: impl VariableOrder<V> + 'a) -> Self {
        self.order.of_variables.push(Box::new(heuristic));
        self
    }

    /// Adds a heuristic for the order of values. It breaks the ties of those added before it.
    pub fn value_order(mut self, heuristic: impl ValueOrder<V> + 'a) -> Self {
        self.order.of_values.push(Box::new(heuristic));
        self
    }

    /// Hands `observe` each step, with the state that it leaves, until that breaks off.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use battleship::csp::{Algorithm, Event, Network, Solver};
    ///
    /// let mut network = Network::new();
    /// let [x, y] = ["x", "y"].map(|name| network.add_variable(name, 1..=3));
    /// network.add_binary("x < y", [x, y], |x, y| x < y)?;
    ///
    /// let mut lines = Vec::new();
    /// Solver::new(Algorithm::Ac3)
    ///     .observer(|event, state| {
    ///         if let Event::Prune { arc, values, .. } = event {
    ///             let name = state.network().variable_name(arc.var);
    ///             lines.push(format!("{name} loses {values:?}"));
    ///         }
    ///         ControlFlow::Continue(())
    ///     })
    ///     .first(&network)?;
    /// assert_eq!(lines, ["x loses [3]", "y loses [1]"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observer(
        mut self,
        observe: impl FnMut(Event<V>, &State<V>) -> ControlFlow<()> + 'a,
    ) -> Self {
        self.observer = Some(Box::new(observe));
        self
    }

    /// Stops after this many solutions.
    pub fn limit(mut self, solutions: impl Into<Option<u64>>) -> Self {
        self.limit = solutions.into();
        self
    }

    /// Gives up when `budget` runs out or says stop. Its work is in nodes.
    ///
    /// With no limit on work or time, min-conflicts gives up after 300 million constraint checks.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Seeds min-conflicts. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.local.seed = seed;
        self
    }

    /// Sets the chance that a move of min-conflicts takes a random value. The default is 0.1.
    pub fn noise(mut self, chance: f64) -> Self {
        self.local.noise = chance;
        self
    }

    /// Has min-conflicts restart after this many moves for each variable. The default is 40.
    pub fn restart_after(mut self, moves_per_variable: usize) -> Self {
        self.local.moves_per_variable = moves_per_variable;
        self
    }
}

/// The questions.
impl<V: Clone> Solver<'_, V> {
    /// The first solution, if one is found. The report tells "none exists" from "gave up".
    pub fn first(
        &mut self,
        network: &Network<V>,
    ) -> Result<(Option<Solution<V>>, Report), SearchError> {
        let mut first = None;
        let report = self.for_each(network, |solution| {
            first = Some(solution);
            ControlFlow::Break(())
        })?;
        Ok((first, report))
    }

    /// All solutions, within the limits.
    pub fn all(&mut self, network: &Network<V>) -> Result<(Vec<Solution<V>>, Report), SearchError> {
        let mut solutions = Vec::new();
        let report = self.for_each(network, |solution| {
            solutions.push(solution);
            ControlFlow::Continue(())
        })?;
        Ok((solutions, report))
    }

    /// Hands each solution to `visit` as it is found, until that breaks off.
    pub fn for_each(
        &mut self,
        network: &Network<V>,
        mut visit: impl FnMut(Solution<V>) -> ControlFlow<()>,
    ) -> Result<Report, SearchError> {
        self.run(network, &mut |assignment| {
            let values = network.variables().zip(assignment);
            let values = values.map(|(var, &value)| network.domain(var)[value].clone());
            visit(Solution(values.collect()))
        })
    }

    /// Counts the solutions without building them. The count is whole if the report ends
    /// [`Ending::Exhausted`].
    pub fn count(&mut self, network: &Network<V>) -> Result<Report, SearchError> {
        self.run(network, &mut |_| ControlFlow::Continue(()))
    }

    fn run(
        &mut self,
        network: &Network<V>,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<Report, SearchError> {
        let started = Instant::now();
        let budget = self.budget.clone();
        let limit = self.limit.unwrap_or(u64::MAX);
        let mut solutions = 0;
        let mut on_solution = |assignment: &[usize]| {
            solutions += 1;
            if visit(assignment).is_break() || solutions >= limit {
                return Err(Ending::Enough);
            }
            Ok(())
        };
        let mut counters = Counters::default();
        let flow = if limit == 0 {
            Err(Ending::Enough)
        } else if self.algorithm == Algorithm::Sat {
            sat::solve(network, budget, &mut counters, &mut on_solution)?
        } else {
            self.search(network, budget, &mut counters, &mut on_solution)?
        };
        Ok(Report {
            solutions: solutions.into(),
            ending: flow.err().unwrap_or(Ending::Exhausted),
            counters,
            elapsed: started.elapsed(),
        })
    }

    fn search(
        &mut self,
        network: &Network<V>,
        budget: Budget,
        counters: &mut Counters,
        on_solution: &mut OnSolution,
    ) -> Result<Flow, SearchError> {
        let variables = network.variables().len();
        if variables > MAX_DEPTH && self.algorithm != Algorithm::MinConflicts {
            return Err(SearchError::TooManyVariables {
                variables,
                limit: MAX_DEPTH,
            });
        }
        let mut state = State::new(network, self.algorithm, budget, on_solution);
        if let Some(observer) = &mut self.observer {
            state.observer = Some(observer.as_mut());
        }
        let order = &mut self.order;
        let flow = match self.algorithm {
            _ if state.is_trivially_unsatisfiable() => Ok(()),
            Algorithm::Backtracking => backtracking::solve(&mut state, order),
            Algorithm::ForwardChecking => forward_checking::solve(&mut state, order),
            Algorithm::Ac3 => ac3::solve(&mut state, order),
            Algorithm::MinConflicts | Algorithm::Sat => {
                min_conflicts::solve(&mut state, self.local)
            }
        };
        *counters = state.counters();
        Ok(flow)
    }
}
