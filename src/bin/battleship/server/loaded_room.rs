//! A room in memory: its latest state, who is there, and the requests that wait for news.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use battleship::ai::review::Review;
use battleship::game::Seat;
use tokio::sync::{OnceCell, watch};

use super::attendance::Attendance;
use super::limits::MAX_LISTENERS;
use super::lock;
use super::protocol::{ApiError, ErrorCode};
use super::room::Room;

pub(super) struct LoadedRoom {
    published: watch::Sender<Arc<Room>>,
    /// Held from copying the room to publishing the changed copy.
    pub changing: tokio::sync::Mutex<()>,
    /// Held while a computer plays in this room.
    pub thinking: tokio::sync::Mutex<()>,
    /// Worked out once, when it is first asked for.
    pub review: OnceCell<Review>,
    attendance: Mutex<Attendance>,
}

/// A request that waits for news. If it is dropped unanswered, its client has hung up.
pub(super) struct Listener<'a> {
    loaded: &'a LoadedRoom,
    seat: Seat,
    pub news: watch::Receiver<Arc<Room>>,
    pub is_answered: bool,
}

impl LoadedRoom {
    /// Nobody has asked for `room` since `last_seen`.
    pub fn new(room: Arc<Room>, last_seen: Instant) -> Self {
        Self {
            published: watch::Sender::new(room),
            changing: Default::default(),
            thinking: Default::default(),
            review: OnceCell::new(),
            attendance: Mutex::new(Attendance::new(last_seen)),
        }
    }

    pub fn room(&self) -> Arc<Room> {
        Arc::clone(&self.published.borrow())
    }

    /// Wakes the listeners. `room` must be stored already.
    pub fn publish(&self, room: Arc<Room>) {
        let before = self.room();
        let mut attendance = self.attendance();
        for seat in Seat::BOTH {
            if before.occupant(seat).is_none() {
                attendance.see(seat);
            }
        }
        attendance.due_since = Instant::now();
        self.published.send_replace(room);
    }

    pub fn listen(&self, seat: Seat) -> Result<Listener<'_>, ApiError> {
        if self.published.receiver_count() >= MAX_LISTENERS {
            let message = format!(
                "at most {MAX_LISTENERS} requests may wait on one game; close some of its tabs"
            );
            return Err(ApiError::new(ErrorCode::TooFast, message));
        }
        *self.attendance().listeners(seat) += 1;
        Ok(Listener {
            loaded: self,
            seat,
            news: self.published.subscribe(),
            is_answered: false,
        })
    }

    /// How long nobody with a seat has asked for the game, or listened to it.
    pub fn idle_time(&self) -> Duration {
        let attendance = self.attendance();
        attendance.silence(Seat::A).min(attendance.silence(Seat::B))
    }

    pub fn attendance(&self) -> MutexGuard<'_, Attendance> {
        lock(&self.attendance)
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let mut attendance = self.loaded.attendance();
        *attendance.listeners(self.seat) -= 1;
        attendance.see(self.seat);
        if !self.is_answered {
            attendance.hang_up(self.seat);
        }
    }
}
