//! What a run is asked, where it is cut off, and how it is timed.

use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use itertools::Itertools;

use super::cases::Case;
use super::lineup::Contestant;
use super::tables::compact;
use crate::cli::printing::exit::Outcome;
use crate::cli::puzzles::counters::duration;
use battleship::Budget;
use battleship::Limit;
use battleship::model::Layout;
use battleship::solver::{Method, Report};

/// Without some limit on its work, min-conflicts would give up at one of its own.
const ENDLESS_WORK: u64 = 1 << 56;
/// Windows adds up processor time only at each timer interrupt.
const CLOCK_STEP: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

/// What every run is asked, and allowed.
#[derive(Clone)]
pub(super) struct Task {
    /// `None` for all.
    pub solutions: Option<u64>,
    /// One for each repeat.
    pub seeds: Vec<u64>,
    /// In the steps of [`Budget::work`].
    pub work: Option<u64>,
    /// Of processor time.
    pub timeout: Option<Duration>,
}

impl Task {
    /// The report's `elapsed` is processor time.
    pub fn run(
        &self,
        contestant: &Contestant,
        case: &Case,
        seed: u64,
    ) -> Outcome<(Vec<Layout>, Report)> {
        let mut budget = Budget::default().work(self.work.unwrap_or(ENDLESS_WORK));
        let clock = Clock::start(contestant.method);
        let (in_use, released) = mpsc::channel::<()>();
        match self.timeout {
            None => drop(in_use),
            Some(timeout) => {
                let has_run_out = clock.alarm(timeout);
                budget = budget.stop_when(move || {
                    let _held = &in_use;
                    has_run_out()
                });
            }
        }
        let solver = contestant.solver(seed).limit(self.solutions).budget(budget);
        let (layouts, mut report) = solver.all(&case.problem)?;
        // The wall clock is the finer, and one thread's work never takes more than it shows.
        report.elapsed = report.elapsed.min(clock.elapsed() + CLOCK_STEP);
        if report.limit == Some(Limit::Stopped) {
            report.elapsed = report.elapsed.max(self.timeout.unwrap_or_default());
        }
        // SAT's thread may outlive a run that was cut off, and would be charged to the next. It
        // holds the last copy of the budget.
        drop(solver);
        _ = released.recv();
        Ok((layouts, report))
    }

    /// Such as `2.0M steps of work`.
    pub fn limits(&self) -> String {
        let work = self.work.map(|it| compact(it as f64));
        let work = work.map(|it| format!("{it} steps of work"));
        let time = self.timeout.map(duration);
        let time = time.map(|it| format!("{it} of processor time"));
        work.into_iter().chain(time).join(" or ")
    }
}

/// The processor time since a run began.
#[derive(Clone, Copy)]
struct Clock {
    read: fn() -> Duration,
    start: Duration,
}

impl Clock {
    fn start(method: Method) -> Self {
        let read: fn() -> Duration = match method {
            // It may solve a large formula on a second thread, while the first waits.
            Method::Sat => || ProcessTime::now().as_duration(),
            _ => || ThreadTime::now().as_duration(),
        };
        Self {
            read,
            start: read(),
        }
    }

    fn elapsed(self) -> Duration {
        (self.read)().saturating_sub(self.start)
    }

    /// Says whether `timeout` has passed. This clock is slow to read, so it is read only when the
    /// wall clock shows that the time may be up.
    fn alarm(self, timeout: Duration) -> impl Fn() -> bool + Send + Sync {
        let last_look = Mutex::new((Instant::now(), timeout));
        move || {
            let mut last_look = last_look.lock().unwrap_or_else(PoisonError::into_inner);
            let (when, left) = &mut *last_look;
            if when.elapsed() >= *left {
                *when = Instant::now();
                *left = timeout.saturating_sub(self.elapsed());
            }
            left.is_zero()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_uses_up_no_timeout() {
        let timeout = Duration::from_millis(50);
        let clock = Clock::start(Method::Ac3);
        let has_run_out = clock.alarm(timeout);
        std::thread::sleep(2 * timeout);
        assert!(!has_run_out());
        while !has_run_out() {}
        assert!(clock.elapsed() >= timeout);
    }
}
