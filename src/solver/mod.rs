//! Six ways to solve a fleet problem, behind one interface: [`Solver`].
//!
//! To add a method, write a function from a `Problem` and a `Run` that hands each layout to
//! `Run::found` and calls `Run::tick` as it works, then name it in [`Method`] and `Solver::search`.

mod conflict;
mod csp;
pub(crate) mod inference;
mod method;
mod report;
mod run;
mod sat;
mod scatter;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tuned;

use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use conflict::minimal_conflict;
pub use inference::CountError;
pub use method::{Encoding, Heuristics, Method};
pub use report::{Counters, Ending, Report, SolveError};
pub use run::Step;
use run::{Listener, Run, Search};
pub use sat::dimacs;
pub(crate) use scatter::Scatter;

use crate::Budget;
use crate::model::{Layout, Problem};

/// A method with its settings and limits. Every layout that it returns has passed
/// [`Problem::check`].
#[derive(Clone, Debug, Default)]
pub struct Solver {
    method: Method,
    encoding: Encoding,
    heuristics: Heuristics,
    seed: u64,
    timeout: Option<Duration>,
    limit: Option<u64>,
    budget: Budget,
    threads: Option<usize>,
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

    /// Gives up on a problem after this long.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self {
            timeout: timeout.into(),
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

    /// Gives up when `budget` runs out. Unlike [`Solver::timeout`], its deadline holds for all
    /// runs together.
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
        let listener = Listener {
            layouts: Some(&mut visit),
            steps: None,
        };
        self.run(problem, listener)
    }

    /// Like [`Solver::for_each`], and hands `watch` each step of a textbook method.
    pub fn trace(
        &self,
        problem: &Problem,
        mut visit: impl FnMut(Layout) -> ControlFlow<()>,
        mut watch: impl FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        let listener = Listener {
            layouts: Some(&mut visit),
            steps: Some(&mut watch),
        };
        self.run(problem, listener)
    }

    /// Counts the solutions without building them. The count is whole if the report ends
    /// [`Ending::Exhausted`].
    pub fn count(&self, problem: &Problem) -> Result<Report, SolveError> {
        self.run(problem, Listener::default())
    }

    fn run<'a>(&self, problem: &'a Problem, listener: Listener<'a>) -> Result<Report, SolveError> {
        let budget = self.budget.clone().timeout(self.timeout);
        let mut run = Run::new(problem, listener, budget, self.limit);
        let result = run
            .check_limit()
            .and_then(|()| self.search(problem, &mut run));
        run.finish(result)
    }

    fn search(&self, problem: &Problem, run: &mut Run) -> Search {
        // Settled here so that no method builds a variable for each ship of an absurd fleet.
        let area = problem.size().area();
        if problem.fleet_area() > area || problem.counts().iter().any(|rule| rule.count > area) {
            return Ok(());
        }
        let textbook =
            |algorithm, run| csp::solve(problem, algorithm, self.encoding, self.heuristics, run);
        match self.method {
            Method::Auto => match tuned::Solitaire::recognise(problem) {
                Some(puzzle) => {
                    let settings = tuned::Settings::new(self.seed, self.threads.unwrap_or(1));
                    tuned::solve(&puzzle, settings, run)
                }
                None => sat::solve(problem, run),
            },
            Method::Backtracking => textbook(csp::backtracking::solve, run),
            Method::ForwardChecking => textbook(csp::forward_checking::solve, run),
            Method::Ac3 => textbook(csp::ac3::solve, run),
            Method::MinConflicts => csp::solve_locally(problem, self.seed, run),
            Method::Sat => sat::solve(problem, run),
        }
    }
}
