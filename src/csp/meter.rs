//! The counters of a search, held against its budget.

use super::report::{Counters, Cutoff};
use crate::budget::TICKS_PER_STEP;
use crate::{Budget, Limit};

/// `Ok` while the search may go on. From a whole algorithm, `Ok` means that it searched everything.
pub(super) type Flow<T = ()> = Result<T, Cutoff>;

/// How many small pieces of work pass between looks at the budget, which may read the clock.
const TICKS_PER_LOOK: u64 = 4096;

pub(super) struct Meter {
    pub counters: Counters,
    pub budget: Budget,
    /// Since the last look.
    ticks: u64,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            counters: Counters::default(),
            budget,
            // The first tick looks, so that a budget which is already spent allows nothing.
            ticks: TICKS_PER_LOOK,
        }
    }

    /// Notes work that no counter shows.
    #[inline]
    pub fn tick(&mut self, ticks: usize) -> Flow {
        self.ticks += ticks as u64;
        if self.ticks >= TICKS_PER_LOOK {
            // A failure leaves the ticks standing, so the next call fails too.
            self.budget.check()?;
            self.ticks = 0;
        }
        Ok(())
    }

    #[inline]
    pub fn count_checks(&mut self, checks: usize) -> Flow {
        self.counters.checks += checks as u64;
        if self.counters.checks > self.budget.ticks_left() {
            return Err(Limit::Work.into());
        }
        self.tick(checks)
    }

    pub fn count_node(&mut self) -> Flow {
        if self.counters.nodes >= self.budget.ticks_left() / TICKS_PER_STEP {
            return Err(Limit::Work.into());
        }
        self.counters.nodes += 1;
        self.tick(1)
    }
}
