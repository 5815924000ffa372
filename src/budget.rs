//! What a computation may spend: work, memory and time, until its caller says stop.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::available_parallelism;
use std::time::Duration;

use web_time::Instant;

/// The engines price their operations in *ticks* of about a nanosecond, such as one constraint check.
pub(crate) const TICKS_PER_STEP: u64 = 100;

/// Limits on a search or a count. The default has none.
///
/// A deadline is a moment and not a length of time, so the calls that share a budget share it too.
/// Work is counted and not timed, so a limit on it gives the same outcome on any machine. The
/// clock is read only if there is a deadline.
///
/// ```
/// use std::time::Duration;
///
/// use battleship::{Budget, Limit};
/// use battleship::puzzle::Puzzle;
/// use battleship::solver::Solver;
///
/// let open_sea: Puzzle = format!("??????????\n??????????\n4321\n{}", "0000000000\n".repeat(10)).parse()?;
/// let budget = Budget::default().timeout(Duration::from_secs(60)).stop_when(|| true);
/// let report = Solver::default().budget(budget).count(&open_sea.problem())?;
/// assert_eq!(report.limit, Some(Limit::Stopped));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    ticks: u64,
    memory: u64,
    has_second_core: bool,
    deadline: Option<Instant>,
    signal: Option<Shared<Signal>>,
    progress: Option<Shared<dyn Fn(f64) + Send + Sync>>,
    /// The work spent since the deadline and the signal were last looked at.
    unchecked_ticks: u64,
}

/// A callback is only ever called, so a panic elsewhere can't leave it half changed.
type Shared<T> = Arc<AssertUnwindSafe<Box<T>>>;

struct Signal {
    says_stop: Box<dyn Fn() -> bool + Send + Sync>,
    /// Once given, the signal stands: a search may cut corners after it, and rely on the next check
    /// to fail.
    is_given: AtomicBool,
}

/// The part of a [`Budget`] that ran out. Every report and error that has run out holds one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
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
            ticks: u64::MAX,
            memory: u64::MAX,
            has_second_core: false,
            deadline: None,
            signal: None,
            progress: None,
            unchecked_ticks: 0,
        }
    }
}

impl Budget {
    /// Allows each call this many steps of work. A step is a node of a textbook search, or a
    /// hundred constraint checks, or as much of any other method. Ten million take about a second.
    pub fn work(self, steps: u64) -> Self {
        self.ticks(steps.saturating_mul(TICKS_PER_STEP))
    }

    /// Allows counting this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Lets a large count use a second thread, if the machine has a core for it. The outcome and the
    /// work are the same.
    pub fn second_core(self) -> Self {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| available_parallelism().map_or(1, usize::from));
        Self {
            has_second_core: *CORES > 1,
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

    /// The same, and fails if these `ticks` are more than it allows.
    pub(crate) fn check_spent(&self, ticks: u64) -> Result<(), Limit> {
        self.check()?;
        if ticks > self.ticks {
            Err(Limit::Work)
        } else {
            Ok(())
        }
    }

    pub(crate) fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// With no more than this much work and memory.
    pub(crate) fn at_most(&self, ticks: u64, bytes: u64) -> Self {
        let budget = self.clone();
        budget
            .ticks(self.ticks.min(ticks))
            .memory(self.memory.min(bytes))
    }

    /// With this limit on memory, unless it has one.
    pub(crate) fn or_memory(&self, bytes: u64) -> Self {
        self.clone().memory(if self.memory == u64::MAX {
            bytes
        } else {
            self.memory
        })
    }

    /// Why a call that had this budget gave up.
    pub(crate) fn limit_reached(&self) -> Limit {
        self.check().err().unwrap_or(Limit::Work)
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

    pub(crate) fn has_second_core(&self) -> bool {
        self.has_second_core
    }

    pub(crate) fn limits_work(&self) -> bool {
        self.ticks < u64::MAX
    }

    pub(crate) fn ticks_left(&self) -> u64 {
        self.ticks
    }

    /// Takes `ticks` off what is left, and now and then calls [`Budget::check`].
    #[inline]
    pub(crate) fn spend(&mut self, ticks: u64) -> Result<(), Limit> {
        const TICKS_PER_CHECK: u64 = 100_000;
        self.ticks = self.ticks.checked_sub(ticks).ok_or(Limit::Work)?;
        self.unchecked_ticks = self.unchecked_ticks.saturating_add(ticks);
        if self.unchecked_ticks < TICKS_PER_CHECK {
            return Ok(());
        }
        self.unchecked_ticks = 0;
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
            .field("work", &(self.ticks / TICKS_PER_STEP))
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
