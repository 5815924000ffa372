//! One run of a method: its limits, its counters, and the one door that answers leave by.

use std::ops::ControlFlow;

use web_time::Instant;

use super::error::SolveError;
use crate::Budget;
use crate::csp::{self, Counters, Cutoff, NetworkError, Report};
use crate::model::{Layout, Problem, Ship};

pub(super) type Stop = csp::Stop<SolveError>;

impl From<NetworkError> for Stop {
    fn from(error: NetworkError) -> Self {
        Self::Failed(error.into())
    }
}

impl From<csp::Stop> for Stop {
    fn from(stop: csp::Stop) -> Self {
        match stop {
            csp::Stop::Ended(cutoff) => cutoff.into(),
            csp::Stop::Failed(error) => error.into(),
        }
    }
}

/// `Ok` while the search may go on; from a whole method, `Ok` means that it searched everything.
pub(super) type Search<T = ()> = Result<T, Stop>;

/// The caller's callback. With none, solutions are only counted.
pub(super) type OnLayout<'a> = Option<&'a mut dyn FnMut(Layout) -> ControlFlow<()>>;

/// What a method is handed. Its calls fail with [`Stop`] when the method must end.
pub(super) struct Run<'a> {
    pub counters: Counters,
    problem: &'a Problem,
    on_layout: OnLayout<'a>,
    started: Instant,
    budget: Budget,
    ticks: u64,
    solutions: u64,
    /// The most solutions that are wanted.
    limit: u64,
    /// For a second search that joins in.
    remembered: Option<Vec<Layout>>,
    max_remembered: usize,
}

impl<'a> Run<'a> {
    pub fn new(
        problem: &'a Problem,
        on_layout: OnLayout<'a>,
        budget: Budget,
        limit: Option<u64>,
        max_remembered: usize,
    ) -> Self {
        Self {
            counters: Counters::default(),
            problem,
            on_layout,
            started: Instant::now(),
            budget,
            ticks: 0,
            max_remembered,
            solutions: 0,
            limit: limit.unwrap_or(u64::MAX),
            remembered: Some(Vec::new()),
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
        self.on_layout.is_some() || self.remembered.is_some()
    }

    /// Every solution so far, unless they are many.
    pub fn remembered(&self) -> Option<&[Layout]> {
        self.remembered.as_deref()
    }

    pub fn spend(&mut self, counters: Counters, ticks: u64) {
        self.ticks += ticks;
        self.counters.nodes += counters.nodes;
        self.counters.backtracks += counters.backtracks;
        self.counters.restarts += counters.restarts;
    }

    /// Fails if the time or the work has run out, or the caller has said stop.
    pub fn check_budget(&self) -> Search {
        Ok(self.budget.check_spent(self.ticks)?)
    }

    /// Fails once there are enough solutions.
    pub fn check_limit(&self) -> Search {
        if self.solutions < self.limit {
            Ok(())
        } else {
            Err(Stop::Ended(Cutoff::Enough))
        }
    }

    /// Takes a solution that hasn't been found before.
    pub fn found(&mut self, ships: impl IntoIterator<Item = Ship>) -> Search {
        self.found_earlier(ships)?;
        // A method may hand over thousands of solutions between its own looks at the clock.
        Ok(self.budget.check()?)
    }

    /// The same, whatever the clock says now.
    pub fn found_earlier(&mut self, ships: impl IntoIterator<Item = Ship>) -> Search {
        self.solutions += 1;
        if self.wants_layouts() {
            self.take(Layout::from_iter(ships))?;
        }
        self.check_limit()
    }

    fn take(&mut self, layout: Layout) -> Search {
        self.remembered
            .take_if(|all| all.len() == self.max_remembered);
        if let Some(remembered) = &mut self.remembered {
            remembered.push(layout.clone());
        }
        if let Some(visit) = &mut self.on_layout {
            self.problem
                .check(&layout)
                .map_err(|broken| Stop::Failed(SolveError::WrongAnswer(broken)))?;
            if visit(layout).is_break() {
                return Err(Cutoff::Enough.into());
            }
        }
        Ok(())
    }

    /// Takes a number of new solutions, where no layouts are wanted.
    pub fn counted(&mut self, solutions: u64) -> Search {
        self.remembered.take_if(|_| solutions > 0);
        self.solutions += solutions.min(self.solutions_wanted());
        self.check_limit()
    }

    pub fn finish(self, result: Search) -> Result<Report, SolveError> {
        let report = Report {
            solutions: self.solutions.into(),
            counters: self.counters,
            elapsed: self.started.elapsed(),
            ..Report::REFUTED
        };
        Ok(report.ended_by(Stop::cutoff(result)?))
    }
}
