//! An algorithm with its heuristics, its limits and its observer.

use std::ops::ControlFlow;

use super::algorithm::Algorithm;
use super::error::SearchError;
use super::network::{Network, Var, number};
use super::objective::Objective;
use super::report::Report;
use super::search::{Event, LocalSettings, Order, State, Textbook, ValueOrder, VariableOrder};
use super::solution::Solution;
use super::tuning::Tuning;
use crate::Budget;

/// Solves networks whose values are `V`.
///
/// [`Solver::default`] suits most problems. In the textbook's searches, variables and values go in
/// the order that they were added unless a heuristic says otherwise. Backtracking, forward checking
/// and AC-3 take at most 4,096 variables.
pub struct Solver<'a, V> {
    pub(super) algorithm: Algorithm,
    /// Whether the caller chose it.
    is_chosen: bool,
    pub(super) textbook: Textbook<'a, V>,
    limit: Option<u64>,
    pub(super) budget: Budget,
    pub(crate) tuning: Tuning,
}

/// The learning search, or AC-3 once it is given a [`Solver::variable_order`] to follow.
impl<V> Default for Solver<'_, V> {
    fn default() -> Self {
        Self {
            is_chosen: false,
            ..Self::new(Algorithm::Learning)
        }
    }
}

/// What a run is to find.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub limit: Option<u64>,
    /// If so, each solution must be better than the last.
    pub objective: Option<&'a Objective>,
}

impl Wanted<'_> {
    pub fn all() -> Self {
        Self::at_most(None)
    }

    fn at_most(limit: Option<u64>) -> Self {
        Self {
            limit,
            objective: None,
        }
    }
}

/// The settings.
impl<'a, V> Solver<'a, V> {
    /// `algorithm`, with no heuristics and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            is_chosen: true,
            textbook: Textbook {
                order: Order::new(),
                local: LocalSettings::default(),
                observer: None,
            },
            tuning: Tuning::default(),
            limit: None,
            budget: Budget::default(),
        }
    }

    /// Adds a heuristic for the next variable. It breaks the ties of those added before it.
    pub fn variable_order(mut self, heuristic: impl VariableOrder<V> + 'a) -> Self {
        self.textbook.order.of_variables.push(Box::new(heuristic));
        if !self.is_chosen {
            self.algorithm = Algorithm::Ac3;
        }
        self
    }

    /// Adds a heuristic for the order of values. It breaks the ties of those added before it.
    pub fn value_order(mut self, heuristic: impl ValueOrder<V> + 'a) -> Self {
        self.textbook.order.of_values.push(Box::new(heuristic));
        self
    }

    /// Hands `observe` each step, with the state that it leaves, until that breaks off. Beyond the
    /// textbook's searches, the only steps are solutions and improvements.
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
        self.textbook.observer = Some(Box::new(observe));
        self
    }

    /// Stops after this many solutions.
    pub fn limit(mut self, solutions: impl Into<Option<u64>>) -> Self {
        self.limit = solutions.into();
        self
    }

    /// Gives up when `budget` runs out or says stop.
    ///
    /// With no limit on work or time, min-conflicts gives up after 300 million constraint checks.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Seeds min-conflicts and the learning search. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.textbook.local.seed = seed;
        self
    }

    /// Sets the chance that a move of min-conflicts takes a random value. The default is 0.1.
    pub fn noise(mut self, chance: f64) -> Self {
        self.textbook.local.noise = chance;
        self
    }

    /// Has min-conflicts restart after this many moves for each variable. The default is 40.
    pub fn restart_after(mut self, moves_per_variable: usize) -> Self {
        self.textbook.local.moves_per_variable = moves_per_variable;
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
        let limit = self.limit.unwrap_or(1).min(1);
        self.last(network, Wanted::at_most(Some(limit)))
    }

    /// The solution with the lowest value of `var`, or the best so far if the budget runs out.
    /// [`Report::is_optimal`] says which.
    ///
    /// ```
    /// use battleship::csp::{Network, Solver};
    ///
    /// // The fewest coins of 1, 7 and 10 that make 14.
    /// let mut network = Network::new();
    /// let [ones, sevens, tens, coins] = [(); 4].map(|()| network.add_variable("coins", 0..=14));
    /// network.add_sum("amount", [(1, ones), (7, sevens), (10, tens)], 14..=14)?;
    /// network.add_sum("coins", [(1, ones), (1, sevens), (1, tens), (-1, coins)], 0..=0)?;
    /// let (best, report) = Solver::default().minimize(&network, coins)?;
    /// assert!(report.is_optimal());
    /// assert_eq!(best.ok_or("no solution")?.values(), [0, 2, 0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(
        &mut self,
        network: &Network<V>,
        var: Var,
    ) -> Result<(Option<Solution<V>>, Report), SearchError>
    where
        V: Copy + TryInto<i64>,
    {
        self.optimize(network, &Objective::new(network, var, 1, number)?)
    }

    /// Like [`Solver::minimize`], for the highest value.
    pub fn maximize(
        &mut self,
        network: &Network<V>,
        var: Var,
    ) -> Result<(Option<Solution<V>>, Report), SearchError>
    where
        V: Copy + TryInto<i64>,
    {
        self.optimize(network, &Objective::new(network, var, -1, number)?)
    }

    fn optimize(
        &mut self,
        network: &Network<V>,
        objective: &Objective,
    ) -> Result<(Option<Solution<V>>, Report), SearchError> {
        let wanted = Wanted {
            limit: self.limit,
            objective: Some(objective),
        };
        self.last(network, wanted)
    }

    fn last(
        &mut self,
        network: &Network<V>,
        wanted: Wanted,
    ) -> Result<(Option<Solution<V>>, Report), SearchError> {
        let mut last = None;
        let report = self.run(network, wanted, &mut |assignment| {
            last = Some(Solution::new(network, assignment));
            ControlFlow::Continue(())
        })?;
        Ok((last, report))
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
        self.run(network, Wanted::at_most(self.limit), &mut |assignment| {
            visit(Solution::new(network, assignment))
        })
    }

    /// Counts the solutions without building them. The count is whole if the report ends
    /// [`Ending::Exhausted`](super::Ending::Exhausted).
    ///
    /// Where there are more than a few, [`Algorithm::Learning`] counts them without visiting each,
    /// if the network is narrow enough.
    pub fn count(&mut self, network: &Network<V>) -> Result<Report, SearchError> {
        if self.algorithm == Algorithm::Learning
            && self.limit.is_none()
            && self.textbook.observer.is_none()
        {
            return self.visit_or_count(network);
        }
        self.run(network, Wanted::at_most(self.limit), &mut |_| {
            ControlFlow::Continue(())
        })
    }
}
