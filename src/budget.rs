//! What a computation may spend: work, memory and time, until its caller says stop.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Limits on a search or a count. The default has none.
///
/// A deadline is a moment and not a length of time, so the calls that share a budget share it too.
/// Work is counted and not timed, so a limit on it gives the same outcome on any machine. The
/// clock is read only if there is a deadline.
///
/// ```
/// use std::time::Duration;
///
/// use battleship::Budget;
/// use battleship::puzzle::Puzzle;
/// use battleship::solver::{Ending, Solver};
///
/// let open_sea: Puzzle = format!("??????????\n??????????\n4321\n{}", "0000000000\n".repeat(10)).parse()?;
/// let budget = Budget::default().timeout(Duration::from_secs(60)).stop_when(|| true);
/// let report = Solver::default().budget(budget).count(&open_sea.problem())?;
/// assert_eq!(report.ending, Ending::Stopped);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    work: u64,
    checks: u64,
    memory: u64,
    deadline: Option<Instant>,
    signal: Option<Shared<Signal>>,
    progress: Option<Shared<dyn Fn(f64) + Send + Sync>>,
    /// The work spent since the deadline and the signal were last looked at.
    unchecked_work: u64,
}

/// A callback is only ever called, so a panic elsewhere can't leave it half changed.
type Shared<T> = Arc<AssertUnwindSafe<Box<T>>>;

struct Signal {
    says_stop: Box<dyn Fn() -> bool + Send + Sync>,
    /// Once given, the signal stands: a search may cut corners after it, and rely on the next check
    /// to fail.
    is_given: AtomicBool,
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The work.
    #[error("it would take more work than is allowed")]
    Work,
    /// The memory.
    #[error("it needs more memory than is allowed")]
    Memory,
    /// The time.
    #[error("the time ran out")]
    Time,
    /// The caller said stop.
    #[error("it was stopped")]
    Stopped,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            work: u64::MAX,
            checks: u64::MAX,
            memory: u64::MAX,
            deadline: None,
            signal: None,
            progress: None,
            unchecked_work: 0,
        }
    }
}

impl Budget {
    /// Allows each call this much work: nodes for a search, and for counting, units of about a
    /// nanosecond.
    pub fn work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Allows each call of backtracking, forward checking, AC-3 or min-conflicts this many
    /// constraint checks. Their nodes differ widely in cost, and their checks don't.
    pub fn checks(self, checks: u64) -> Self {
        Self { checks, ..self }
    }

    /// Allows counting this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Sets the deadline this long from now, unless there is an earlier one.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        let wanted = timeout
            .into()
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            deadline: self.deadline.into_iter().chain(wanted).min(),
            ..self
        }
    }

    /// Asks `says_stop` now and then, from any thread of the search, and ends the search once it is
    /// true.
    pub fn stop_when(self, says_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let signal = Signal {
            says_stop: Box::new(says_stop),
            is_given: AtomicBool::new(false),
        };
        Self {
            signal: Some(Arc::new(AssertUnwindSafe(Box::new(signal)))),
            ..self
        }
    }

    /// Tells `listen` now and then which share of a count is done, from 0 to 1.
    pub fn on_progress(self, listen: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(AssertUnwindSafe(Box::new(listen)))),
            ..self
        }
    }

    /// Fails once the deadline has passed or the caller has said stop, and ever after.
    pub fn check(&self) -> Result<(), Limit> {
        if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Limit::Time);
        }
        let Some(signal) = &self.signal else {
            return Ok(());
        };
        if signal.is_given.load(Ordering::Relaxed) || (signal.says_stop)() {
            signal.is_given.store(true, Ordering::Relaxed);
            return Err(Limit::Stopped);
        }
        Ok(())
    }

    /// With no more than this much work and memory.
    pub(crate) fn at_most(&self, work: u64, bytes: u64) -> Self {
        let budget = self.clone();
        budget
            .work(self.work.min(work))
            .memory(self.memory.min(bytes))
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.check().is_err()
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// Whether [`Budget::check`] can ever fail.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.deadline.is_some() || self.signal.is_some()
    }

    pub(crate) fn limits_work(&self) -> bool {
        self.work < u64::MAX
    }

    pub(crate) fn work_left(&self) -> u64 {
        self.work
    }

    pub(crate) fn max_checks(&self) -> u64 {
        self.checks
    }

    /// Takes `work` off what is left, and now and then calls [`Budget::check`].
    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Limit> {
        /// About a tenth of a millisecond.
        const WORK_PER_CHECK: u64 = 100_000;
        self.work = self.work.checked_sub(work).ok_or(Limit::Work)?;
        self.unchecked_work = self.unchecked_work.saturating_add(work);
        if self.unchecked_work < WORK_PER_CHECK {
            return Ok(());
        }
        self.unchecked_work = 0;
        self.check()
    }

    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), Limit> {
        if bytes as u64 > self.memory {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report_progress(&self, share: f64) {
        if let Some(listen) = &self.progress {
            (listen.0)(share);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Budget")
            .field("work", &self.work)
            .field("checks", &self.checks)
            .field("memory", &self.memory)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_timeout_never_extends_an_earlier_one() {
        let budget = Budget::default()
            .timeout(Duration::ZERO)
            .timeout(Duration::from_secs(3600))
            .timeout(None);
        assert_eq!(budget.check(), Err(Limit::Time));
        assert_eq!(Budget::default().timeout(Duration::MAX).check(), Ok(()));
    }

    #[test]
    fn a_signal_once_given_stands_for_every_copy() {
        let says_stop = AtomicBool::new(true);
        let budget = Budget::default().stop_when(move || says_stop.swap(false, Ordering::Relaxed));
        let copy = budget.clone();
        assert_eq!([budget.check(), copy.check()], [Err(Limit::Stopped); 2]);
    }
}
