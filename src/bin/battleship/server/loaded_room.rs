//! A room in memory: its latest state, and the requests that wait for the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use battleship::ai::review::Review;
use tokio::sync::{OnceCell, watch};

use super::limits::{LONG_POLL_TIME, MAX_LISTENERS};
use super::room::Room;

#[derive(Debug, thiserror::Error)]
#[error("at most {MAX_LISTENERS} requests may wait on one game; close some of its tabs")]
pub(super) struct TooManyListeners;

pub(super) struct LoadedRoom {
    published: watch::Sender<Arc<Room>>,
    /// Held from copying the room to publishing the changed copy.
    pub changing: tokio::sync::Mutex<()>,
    /// Held while a computer plays in this room.
    pub thinking: tokio::sync::Mutex<()>,
    /// Worked out once, when it is first asked for.
    pub review: OnceCell<Review>,
    last_seen: Mutex<Instant>,
}

impl LoadedRoom {
    pub fn new(room: Arc<Room>) -> Self {
        Self {
            published: watch::Sender::new(room),
            changing: Default::default(),
            thinking: Default::default(),
            review: OnceCell::new(),
            last_seen: Mutex::new(Instant::now()),
        }
    }

    pub fn room(&self) -> Arc<Room> {
        Arc::clone(&self.published.borrow())
    }

    /// Wakes the listeners. `room` must be stored already.
    pub fn publish(&self, room: Arc<Room>) {
        self.published.send_replace(room);
    }

    /// The room once its version is no longer `version`, or as it is when the wait runs out or
    /// the server stops.
    pub async fn wait_for_change(
        &self,
        version: usize,
        mut stopping: watch::Receiver<bool>,
    ) -> Result<Arc<Room>, TooManyListeners> {
        if self.published.receiver_count() >= MAX_LISTENERS {
            return Err(TooManyListeners);
        }
        let mut listener = self.published.subscribe();
        tokio::select! {
            _ = listener.wait_for(|room| room.version() != version) => {}
            _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
            () = tokio::time::sleep(LONG_POLL_TIME) => {}
        }
        self.touch();
        Ok(self.room())
    }

    /// Notes that someone with a seat is there.
    pub fn touch(&self) {
        *self.last_seen() = Instant::now();
    }

    /// How long nobody with a seat has asked for the game, or listened to it.
    pub fn idle_time(&self) -> Duration {
        if self.published.receiver_count() > 0 {
            Duration::ZERO
        } else {
            self.last_seen().elapsed()
        }
    }

    fn last_seen(&self) -> MutexGuard<'_, Instant> {
        self.last_seen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
