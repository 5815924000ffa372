//! Who is there, as far as their requests show. Times are the service's uptime.

use std::time::Duration;

use super::deadlines::Outlook;
use super::snapshot::SnapshotQuery;
use crate::game::Seat;
use crate::service::exchange::RequestId;

/// A player who has asked for their game this recently is taken to be there.
const PRESENCE_TIME: Duration = Duration::from_secs(8);
/// One who has hung up isn't called gone until a reload would have brought them back.
const RELOAD_TIME: Duration = Duration::from_secs(2);

/// A request that waits for news.
#[derive(Clone)]
pub(in crate::service) struct Listener {
    pub request: RequestId,
    pub seat: Seat,
    /// Whether it named a quick match that has become part of this game.
    pub has_moved: bool,
    pub query: SnapshotQuery,
    /// As it was when the request came.
    pub outlook: Outlook,
    pub until: Duration,
}

#[derive(Clone, Copy)]
struct Visits {
    last_seen: Duration,
    /// Whether that was a goodbye, or a request that was dropped.
    has_hung_up: bool,
    /// Whether they have been in the room since both of its seats were taken.
    knows_of_opponent: bool,
}

pub(in crate::service) struct Attendance {
    seats: [Visits; 2],
    pub listeners: Vec<Listener>,
}

impl Attendance {
    /// For a room with nobody in it.
    pub fn new(last_seen: [Duration; 2]) -> Self {
        let visits = |last_seen| Visits {
            last_seen,
            has_hung_up: true,
            knows_of_opponent: false,
        };
        Self {
            seats: last_seen.map(visits),
            listeners: Vec::new(),
        }
    }

    pub fn see(&mut self, seat: Seat, now: Duration, has_opponent: bool) {
        self.seats[seat as usize] = Visits {
            last_seen: now,
            has_hung_up: false,
            knows_of_opponent: has_opponent,
        };
    }

    pub fn hang_up(&mut self, seat: Seat, now: Duration) {
        let visits = &mut self.seats[seat as usize];
        visits.last_seen = now;
        visits.has_hung_up = true;
    }

    /// How long `seat` has neither asked for the game nor listened to it.
    pub fn silence(&self, seat: Seat, now: Duration) -> Duration {
        match self.is_listening(seat) {
            true => Duration::ZERO,
            false => now.saturating_sub(self.seats[seat as usize].last_seen),
        }
    }

    /// Whether `seat` would notice an opponent now.
    pub fn is_here(&self, seat: Seat, now: Duration) -> bool {
        let is_recent =
            !self.seats[seat as usize].has_hung_up && self.silence(seat, now) < PRESENCE_TIME;
        is_recent || self.is_listening(seat)
    }

    pub fn are_together(&self, now: Duration) -> bool {
        let is_there =
            |seat: Seat| self.seats[seat as usize].knows_of_opponent && self.is_here(seat, now);
        Seat::BOTH.into_iter().all(is_there)
    }

    /// When `seat` was last seen, if they are gone.
    pub fn gone_since(&self, seat: Seat, now: Duration) -> Option<Duration> {
        let is_gone = !self.is_here(seat, now) && self.silence(seat, now) >= RELOAD_TIME;
        is_gone.then_some(self.seats[seat as usize].last_seen)
    }

    fn is_listening(&self, seat: Seat) -> bool {
        self.listeners.iter().any(|it| it.seat == seat)
    }
}
