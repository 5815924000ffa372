//! A [`Solver`]'s settings, and the searches that visit layouts one by one.
//!
//! To add a method, write a function from a `Problem` and a `Run` that hands each layout to
//! `Run::found` and calls `Run::check_budget` as it works, then name it in [`Method`] and
//! `Solver::search`.

use std::ops::ControlFlow;

use super::error::SolveError;
use super::method::{Encoding, Heuristics, Method};
use super::run::{OnLayout, Run, Search};
use super::sat::SatOracle;
use super::textbook::{self, FleetValue, Moment, Watcher};
use super::tuning::{Split, Tuning};
use super::{schedule, tuned};
use crate::Budget;
use crate::csp::{Algorithm, Network, Report};
use crate::model::{Layout, Problem};

/// A method with its settings and limits. Every layout that it returns has passed
/// [`Problem::check`].
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) method: Method,
    encoding: Encoding,
    heuristics: Heuristics,
    seed: u64,
    noise: Option<f64>,
    restart_after: Option<usize>,
    pub(super) limit: Option<u64>,
    pub(super) budget: Budget,
    threads: Option<usize>,
    pub(super) tuning: Tuning,
}

impl Solver {
    /// `method` with no limits. [`Solver::default`] is the tuned search.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            ..Self::default()
        }
    }

    /// Sets the variables that backtracking, forward checking and AC-3 work on.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the heuristics of backtracking, forward checking and AC-3.
    pub fn heuristics(self, heuristics: Heuristics) -> Self {
        Self { heuristics, ..self }
    }

    /// Sets the seed of the methods that make random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the chance that a move of min-conflicts takes a random value. The default is 0.1.
    pub fn noise(self, chance: f64) -> Self {
        Self {
            noise: Some(chance),
            ..self
        }
    }

    /// Has min-conflicts restart after this many moves for each ship. The default is 40.
    pub fn restart_after(self, moves_per_ship: usize) -> Self {
        Self {
            restart_after: Some(moves_per_ship),
            ..self
        }
    }

    /// Stops after this many solutions.
    pub fn limit(self, solutions: impl Into<Option<u64>>) -> Self {
        Self {
            limit: solutions.into(),
            ..self
        }
    }

    /// Lets the tuned search spread a hard puzzle over up to this many threads, or with 0, one for
    /// each core. The solutions and their order are the same on any number.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Gives up when `budget` runs out. Its deadline holds for all runs together.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The first solution, if one is found. The report tells "none exists" from "gave up".
    pub fn first(&self, problem: &Problem) -> Result<(Option<Layout>, Report), SolveError> {
        let (mut layouts, report) = self.clone().limit(1).all(problem)?;
        Ok((layouts.pop(), report))
    }

    /// All solutions, within the limits.
    pub fn all(&self, problem: &Problem) -> Result<(Vec<Layout>, Report), SolveError> {
        let mut layouts = Vec::new();
        let report = self.for_each(problem, |layout| {
            layouts.push(layout);
            ControlFlow::Continue(())
        })?;
        Ok((layouts, report))
    }

    /// Hands each solution to `visit` as it is found, until that breaks off.
    pub fn for_each(
        &self,
        problem: &Problem,
        mut visit: impl FnMut(Layout) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        self.run(problem, Some(&mut visit), None)
    }

    /// Like [`Solver::for_each`], and hands `watch` each step of a textbook method, with the state
    /// that it leaves.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    ///
    /// use battleship::puzzle::Puzzle;
    /// use battleship::solver::{Method, Solver};
    ///
    /// let puzzle: Puzzle = "2020\n2011\n21".parse()?;
    /// let mut propagated = 0;
    /// Solver::new(Method::Ac3).observe(&puzzle.problem(), |_| Continue(()), |moment| {
    ///     propagated += usize::from(moment.is_propagated);
    ///     Continue(())
    /// })?;
    /// assert!(propagated > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observe(
        &self,
        problem: &Problem,
        mut visit: impl FnMut(Layout) -> ControlFlow<()>,
        mut watch: impl FnMut(&Moment) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        self.run(problem, Some(&mut visit), Some(&mut watch))
    }

    /// The constraint network that the textbook methods solve, in this solver's encoding. Add to
    /// it, solve it with [`csp::Solver`](crate::csp::Solver), and turn each solution back with
    /// `Layout::from`.
    ///
    /// The variables are named `ship3.1` for the first ship of three cells, or `r2c5` for a cell.
    /// With the `symmetry` heuristic equal ships stay in order, so each layout is one solution.
    ///
    /// ```
    /// use battleship::csp::{self, Algorithm};
    /// use battleship::model::Layout;
    /// use battleship::{puzzle::Puzzle, solver::Solver};
    ///
    /// let puzzle: Puzzle = "??\n??\n01\n00\n00".parse()?;
    /// let mut network = Solver::default().network(&puzzle.problem())?;
    /// let ship = network.variable("ship2.1").ok_or("no such ship")?;
    /// network.add_predicate("in the bottom row", [ship], |values| {
    ///     values[0].cells().iter().all(|cell| cell.row == 1)
    /// })?;
    /// let (solutions, _) = csp::Solver::new(Algorithm::Ac3).all(&network)?;
    /// let grid = puzzle.draw(&Layout::from(&solutions[0]));
    /// assert_eq!(puzzle.alphabet().write(&grid), "..\n<>\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn network(&self, problem: &Problem) -> Result<Network<FleetValue>, SolveError> {
        Ok(textbook::network(problem, self.encoding, self.heuristics)?)
    }

    /// Whether the tuned search takes `problem`.
    pub(super) fn is_tuned_for(problem: &Problem) -> bool {
        !problem.is_overfull() && tuned::Solitaire::recognise(problem).is_some()
    }

    /// Counts the solutions one by one, without building them.
    pub(super) fn visit(&self, problem: &Problem) -> Result<Report, SolveError> {
        self.run(problem, None, None)
    }

    fn run<'a>(
        &self,
        problem: &'a Problem,
        on_layout: OnLayout<'a>,
        watcher: Watcher,
    ) -> Result<Report, SolveError> {
        let mut run = Run::new(
            problem,
            on_layout,
            self.budget.clone(),
            self.limit,
            self.tuning.max_remembered,
        );
        let result = run
            .check_limit()
            .and_then(|()| self.search(problem, &mut run, watcher));
        run.finish(result)
    }

    fn search(&self, problem: &Problem, run: &mut Run, watcher: Watcher) -> Search {
        if problem.is_overfull() {
            return Ok(());
        }
        let systematic = |algorithm| textbook::TextbookSearch {
            algorithm,
            encoding: self.encoding,
            heuristics: self.heuristics,
            seed: self.seed,
            noise: self.noise,
            restart_after: self.restart_after,
        };
        let settings = match self.method {
            Method::Auto => return self.search_tuned(problem, run),
            Method::Sat => {
                return SatOracle::new(problem, &self.budget, &self.tuning.engines)?.solve(run);
            }
            Method::Learning => {
                let alone = Tuning {
                    alone: Split {
                        head_start_ticks: 0,
                        share: 0,
                    },
                    ..self.tuning
                };
                return schedule::without_tuned(problem, self.seed, &alone, run);
            }
            Method::Backtracking => systematic(Algorithm::Backtracking),
            Method::ForwardChecking => systematic(Algorithm::ForwardChecking),
            Method::Ac3 => systematic(Algorithm::Ac3),
            Method::MinConflicts => textbook::TextbookSearch {
                encoding: Encoding::Ships,
                heuristics: Heuristics::NONE,
                ..systematic(Algorithm::MinConflicts)
            },
        };
        textbook::solve(problem, settings, run, watcher)
    }

    fn search_tuned(&self, problem: &Problem, run: &mut Run) -> Search {
        let Some(puzzle) = tuned::Solitaire::recognise(problem) else {
            return schedule::without_tuned(problem, self.seed, &self.tuning, run);
        };
        let settings = tuned::TunedSettings::new(self.seed, self.threads.unwrap_or(1), self.tuning);
        match tuned::start(&puzzle, settings, run)? {
            Some(mut rounds) => {
                schedule::with_tuned(problem, rounds.as_mut(), self.seed, &self.tuning, run)
            }
            None => Ok(()),
        }
    }
}
