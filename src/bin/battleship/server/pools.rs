//! Where slow work runs. Each kind has a pool of its own, so that none waits behind another.

use std::num::NonZeroUsize;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::limits::MAX_QUEUED;
use battleship::service::protocol::{ApiError, ErrorCode};

/// So that one slow piece of work never holds up a whole pool.
const MIN_WORKERS: usize = 2;
/// A queue that never fills, and leaves a semaphore room for the workers' permits too.
const UNBOUNDED_QUEUE: usize = Semaphore::MAX_PERMITS / 2;

pub(super) struct WorkerPools {
    pub puzzles: WorkerPool,
    /// Heat maps and reviews.
    pub advice: WorkerPool,
    /// Computer players. None is refused, as each game has at most one waiting.
    pub players: WorkerPool,
}

impl WorkerPools {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            puzzles: WorkerPool::new(cores.div_ceil(2), MAX_QUEUED),
            advice: WorkerPool::new(cores.div_ceil(2), MAX_QUEUED),
            players: WorkerPool::new(cores, UNBOUNDED_QUEUE),
        }
    }
}

pub(super) struct WorkerPool {
    /// A permit for each piece of work that is queued or running.
    places: Arc<Semaphore>,
    /// A permit for each that is running.
    workers: Arc<Semaphore>,
}

impl WorkerPool {
    fn new(workers: usize, max_queued: usize) -> Self {
        let workers = workers.max(MIN_WORKERS);
        Self {
            places: Arc::new(Semaphore::new(workers + max_queued)),
            workers: Arc::new(Semaphore::new(workers)),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let Ok(place) = Arc::clone(&self.places).try_acquire_owned() else {
            let message = "the solver has as much work waiting as it takes; try again in a moment";
            return Err(ApiError::new(ErrorCode::Busy, message));
        };
        let worker = Arc::clone(&self.workers).acquire_owned().await;
        let task = tokio::task::spawn_blocking(move || {
            // The permits go with the work, which carries on if the caller hangs up.
            let _permits = (place, worker);
            work()
        });
        task.await.map_err(ApiError::failed)
    }
}
