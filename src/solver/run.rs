//! One run of a method: its limits, its counters, and the one door that answers leave by.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Instant;

use super::report::{Counters, Ending, Report, SolveError};
use crate::model::{Layout, Problem, Ship};
use crate::{Budget, Limit};

/// Steps that are deeper are indented no further, so that a trace stays readable.
const MAX_INDENTED_DEPTH: usize = 20;
/// How many small pieces of work pass between looks at the budget, which may read the clock.
const TICKS_PER_CHECK: u32 = 256;

/// One assignment, pruning or backtrack of a textbook method. It displays as a line of text.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    depth: usize,
    text: fmt::Arguments<'a>,
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indent = 2 * self.depth.min(MAX_INDENTED_DEPTH);
        write!(f, "{:indent$}{}", "", self.text)
    }
}

/// Why a method must stop before it has searched everything.
#[derive(Debug)]
pub(super) enum Stop {
    Ended(Ending),
    Failed(SolveError),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Ended(match limit {
            Limit::Time => Ending::TimedOut,
            Limit::Stopped => Ending::Stopped,
            Limit::Work | Limit::Memory => Ending::GaveUp,
        })
    }
}

/// `Ok` while the search may go on; from a whole method, `Ok` means that it searched everything.
pub(super) type Search<T = ()> = Result<T, Stop>;

type Watcher<'a> = &'a mut dyn FnMut(Step) -> ControlFlow<()>;

/// The caller's callbacks. With none for layouts, solutions are only counted.
#[derive(Default)]
pub(super) struct Listener<'a> {
    pub layouts: Option<&'a mut dyn FnMut(Layout) -> ControlFlow<()>>,
    pub steps: Option<Watcher<'a>>,
}

/// What a method is handed. Its calls fail with [`Stop`] when the method must end.
pub(super) struct Run<'a> {
    pub counters: Counters,
    problem: &'a Problem,
    listener: Listener<'a>,
    started: Instant,
    budget: Budget,
    ticks: u32,
    solutions: u64,
    /// The most solutions that are wanted.
    limit: u64,
    is_muted: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        problem: &'a Problem,
        listener: Listener<'a>,
        budget: Budget,
        limit: Option<u64>,
    ) -> Self {
        Self {
            counters: Counters::default(),
            problem,
            listener,
            started: Instant::now(),
            budget,
            ticks: 0,
            solutions: 0,
            limit: limit.unwrap_or(u64::MAX),
            is_muted: false,
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    pub fn solutions_wanted(&self) -> u64 {
        self.limit - self.solutions
    }

    pub fn wants_layouts(&self) -> bool {
        self.listener.layouts.is_some()
    }

    /// Notes a small piece of work, and now and then checks the budget.
    #[inline]
    pub fn tick(&mut self) -> Search {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_PER_CHECK) {
            self.check_budget()
        } else {
            Ok(())
        }
    }

    /// Fails if the time or the nodes have run out, or the caller has said stop.
    pub fn check_budget(&self) -> Search {
        self.budget.check()?;
        if self.counters.nodes > self.budget.work_left() {
            Err(Limit::Work.into())
        } else {
            Ok(())
        }
    }

    /// Fails once there are enough solutions.
    pub fn check_limit(&self) -> Search {
        if self.solutions < self.limit {
            Ok(())
        } else {
            Err(Stop::Ended(Ending::Enough))
        }
    }

    /// Takes a solution that hasn't been found before.
    pub fn found(&mut self, ships: impl IntoIterator<Item = Ship>) -> Search {
        self.solutions += 1;
        if let Some(visit) = &mut self.listener.layouts {
            let layout = Layout::from_iter(ships);
            self.problem
                .check(&layout)
                .map_err(|broken| Stop::Failed(SolveError::WrongAnswer(broken)))?;
            stop_on_break(visit(layout))?;
        }
        self.check_limit()?;
        // A method may hand over thousands of solutions between its own looks at the clock.
        Ok(self.budget.check()?)
    }

    /// Takes a number of new solutions, where no layouts are wanted.
    pub fn counted(&mut self, solutions: u64) -> Search {
        self.solutions += solutions.min(self.solutions_wanted());
        self.check_limit()
    }

    pub fn is_tracing(&self) -> bool {
        self.listener.steps.is_some() && !self.is_muted
    }

    pub fn trace(&mut self, depth: usize, text: fmt::Arguments) -> Search {
        match &mut self.listener.steps {
            Some(watch) => stop_on_break(watch(Step { depth, text })),
            None => Ok(()),
        }
    }

    /// Switches the trace off and on, for work that is only a heuristic looking ahead.
    pub fn mute(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    pub fn finish(self, result: Search) -> Result<Report, SolveError> {
        let ending = match result {
            Ok(()) => Ending::Exhausted,
            Err(Stop::Ended(ending)) => ending,
            Err(Stop::Failed(error)) => return Err(error),
        };
        Ok(Report {
            solutions: self.solutions,
            ending,
            counters: self.counters,
            elapsed: self.started.elapsed(),
        })
    }
}

/// A callback that breaks off has had enough.
fn stop_on_break(flow: ControlFlow<()>) -> Search {
    if flow.is_break() {
        Err(Stop::Ended(Ending::Enough))
    } else {
        Ok(())
    }
}
