//! An algorithm with its heuristics, its limits and its observer.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use super::algorithm::Algorithm;
use super::cover::Cover;
use super::error::{CountError, SearchError, Stop};
use super::learning::Learner;
use super::meter::Meter;
use super::network::Network;
use super::relaxation::BranchAndBound;
use super::report::{Ending, Report};
use super::sat::Oracle;
use super::search::{Event, LocalSettings, Order, State, Textbook, ValueOrder, VariableOrder};
use super::solution::{OnSolution, Progress, Solution};
use super::tuning::Tuning;
use crate::Budget;

/// Between looks at the budget.
const TICKS_PER_TURN: u64 = 100_000;

/// Solves networks whose values are `V`.
///
/// With no heuristics, variables and values go in the order that they were added. Backtracking,
/// forward checking and AC-3 take at most 4,096 variables.
pub struct Solver<'a, V> {
    pub(super) algorithm: Algorithm,
    textbook: Textbook<'a, V>,
    limit: Option<u64>,
    pub(super) budget: Budget,
    pub(crate) tuning: Tuning,
}

/// The settings.
impl<'a, V> Solver<'a, V> {
    /// `algorithm`, with no heuristics and no limits.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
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
        self
    }

    /// Adds a heuristic for the order of values. It breaks the ties of those added before it.
    pub fn value_order(mut self, heuristic: impl ValueOrder<V> + 'a) -> Self {
        self.textbook.order.of_values.push(Box::new(heuristic));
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

    /// Seeds min-conflicts. The default is 0.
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
        self.run(network, self.limit, &mut |assignment| {
            visit(Solution::new(network, assignment))
        })
    }

    /// Counts the solutions without building them. The count is whole if the report ends
    /// [`Ending::Exhausted`].
    ///
    /// Where there are more than a few, [`Algorithm::Learning`] counts them without visiting each,
    /// if the network is narrow enough.
    pub fn count(&mut self, network: &Network<V>) -> Result<Report, SearchError> {
        let skip = &mut |_: &[usize]| ControlFlow::Continue(());
        let few = self.tuning.few_solutions;
        if self.algorithm != Algorithm::Learning || self.limit.is_some() {
            return self.run(network, self.limit, skip);
        }
        let started = Instant::now();
        let mut report = self.run(network, Some(few), skip)?;
        if report.ending == Ending::Enough {
            match self.count_unvisited(network) {
                Ok(Some(solutions)) => {
                    report = Report {
                        solutions,
                        ending: Ending::Exhausted,
                        ..report
                    }
                }
                Ok(None) => report = self.run(network, None, skip)?,
                Err(limit) => report.ending = limit.into(),
            }
        }
        Ok(Report {
            elapsed: started.elapsed(),
            ..report
        })
    }

    pub(super) fn run(
        &mut self,
        network: &Network<V>,
        limit: Option<u64>,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<Report, SearchError> {
        let started = Instant::now();
        let limit = limit.unwrap_or(u64::MAX);
        let mut solutions = 0;
        let on_solution = &mut |assignment: &[usize]| {
            solutions += 1;
            if visit(assignment).is_break() || solutions >= limit {
                return Err(Ending::Enough);
            }
            Ok(())
        };
        let meter = &mut Meter::new(self.budget.clone());
        let result = match self.algorithm {
            _ if limit == 0 => Err(Ending::Enough.into()),
            Algorithm::Sat => self.ask_sat(network, meter, on_solution),
            Algorithm::Learning => self.learn(network, meter, on_solution),
            Algorithm::BranchAndBound => self.branch_and_bound(network, meter, on_solution),
            algorithm => self.textbook.solve(network, algorithm, meter, on_solution),
        };
        Ok(Report {
            solutions: solutions.into(),
            ending: Stop::ending(result)?,
            counters: meter.counters,
            elapsed: started.elapsed(),
        })
    }

    fn ask_sat(
        &self,
        network: &Network<V>,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let mut oracle = Oracle::new(network, &self.budget, &self.tuning)?;
        meter.counters = oracle.size;
        while let Some(assignment) = oracle.next_solution()? {
            on_solution(&assignment)?;
        }
        Ok(())
    }

    fn learn(
        &self,
        network: &Network<V>,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let Some(mut learner) = Learner::new(network, &self.budget, &self.tuning)? else {
            return Ok(());
        };
        let turn =
            |ticks: &mut u64| learner.advance(network, TICKS_PER_TURN, ticks, &mut meter.counters);
        self.take_turns(turn, on_solution)
    }

    fn branch_and_bound(
        &self,
        network: &Network<V>,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let search = match Cover::new(network, &self.budget) {
            Ok(None) => return Ok(()),
            Ok(Some(cover)) => BranchAndBound::new(Arc::new(cover), &self.tuning),
            Err(CountError::Limit(limit)) => return Err(limit.into()),
            Err(_) => None,
        };
        match search {
            Some(mut search) => self.take_turns(
                |ticks| search.advance(ticks, &mut meter.counters),
                on_solution,
            ),
            None => self.learn(network, meter, on_solution),
        }
    }

    /// Each `turn` adds its work to the ticks that it is given.
    fn take_turns(
        &self,
        mut turn: impl FnMut(&mut u64) -> Progress,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let mut ticks = 0;
        loop {
            self.budget.check_spent(ticks)?;
            match turn(&mut ticks) {
                Progress::Found(assignment) => on_solution(&assignment)?,
                Progress::Exhausted => return Ok(()),
                Progress::Paused => {}
            }
        }
    }
}
