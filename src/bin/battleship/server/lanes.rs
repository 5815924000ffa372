//! Where slow work runs. Each kind has a lane of its own, so that none waits behind another.

use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::limits::QUEUE;
use super::refusal::Refusal;
use battleship::ai::Effort;

pub(super) struct Lanes {
    pub puzzles: Lane,
    /// Heat maps and reviews.
    pub advice: Lane,
    /// Computer players. None is refused, as each game has at most one waiting.
    pub players: Lane,
    effort: Effort,
    deep_thought: Semaphore,
}

impl Lanes {
    pub fn new(effort: Effort) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            puzzles: Lane::new(cores.div_ceil(2).max(2), QUEUE),
            advice: Lane::new(cores.div_ceil(2).max(2), QUEUE),
            players: Lane::new(cores.max(2), Semaphore::MAX_PERMITS / 2),
            effort,
            deep_thought: Semaphore::new(1),
        }
    }

    /// Only one piece of work at a time gets the full effort, which bounds the server's memory.
    pub fn think<T>(&self, work: impl FnOnce(Effort) -> T) -> T {
        let permit = self.deep_thought.try_acquire();
        work(if permit.is_ok() {
            self.effort
        } else {
            Effort::Fast
        })
    }
}

pub(super) struct Lane {
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

impl Lane {
    fn new(threads: usize, queue: usize) -> Self {
        Self {
            places: Arc::new(Semaphore::new(threads + queue)),
            threads: Arc::new(Semaphore::new(threads)),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = Arc::clone(&self.places)
            .try_acquire_owned()
            .map_err(|_| Refusal::Busy)?;
        let thread = Arc::clone(&self.threads)
            .acquire_owned()
            .await
            .map_err(Refusal::failed)?;
        // The permits go with the work, which carries on if the caller hangs up.
        tokio::task::spawn_blocking(move || (work(), place, thread).0)
            .await
            .map_err(Refusal::failed)?
    }
}
