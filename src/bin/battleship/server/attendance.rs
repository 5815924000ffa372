//! Who is there, and who has kept whom waiting. None of it is stored: after a restart every wait
//! begins again, as nobody could have acted meanwhile.

use std::time::{Duration, Instant};

use battleship::game::Seat;

use super::protocol::{Phase, Presence, Timing};
use super::room::Room;

/// A player who has asked for their game this recently is taken to be there.
const PRESENCE_TIME: Duration = Duration::from_secs(8);
/// One who has hung up isn't called gone until a reload would have brought them back.
const RELOAD_TIME: Duration = Duration::from_secs(2);
/// A player who is there may take this many times as long as one who is gone.
const IDLE_FACTOR: f64 = 2.5;
/// They are called idle after this share of that time.
const IDLE_SHARE: f64 = 0.2;

#[derive(Clone, Copy)]
struct Visits {
    /// The requests that are waiting for news.
    listeners: usize,
    last_seen: Instant,
    /// Whether that was a goodbye, or a request that was dropped.
    has_hung_up: bool,
}

pub(super) struct Attendance {
    seats: [Visits; 2],
    /// When the game last changed.
    pub due_since: Instant,
}

impl Attendance {
    /// For a room in which nobody has been seen since `last_seen`.
    pub fn new(last_seen: Instant) -> Self {
        let visits = Visits {
            listeners: 0,
            last_seen,
            has_hung_up: false,
        };
        Self {
            seats: [visits; 2],
            due_since: Instant::now(),
        }
    }

    pub fn see(&mut self, seat: Seat) {
        let visits = &mut self.seats[seat as usize];
        visits.last_seen = Instant::now();
        visits.has_hung_up = false;
    }

    pub fn hang_up(&mut self, seat: Seat) {
        self.see(seat);
        self.seats[seat as usize].has_hung_up = true;
    }

    /// The number of `seat`'s requests that are waiting for news.
    pub fn listeners(&mut self, seat: Seat) -> &mut usize {
        &mut self.seats[seat as usize].listeners
    }

    /// How long `seat` has neither asked for the game nor listened to it.
    pub fn silence(&self, seat: Seat) -> Duration {
        match self.seats[seat as usize] {
            Visits { listeners: 1.., .. } => Duration::ZERO,
            visits => visits.last_seen.elapsed(),
        }
    }

    /// Whether `seat` would notice an opponent now.
    pub fn is_here(&self, seat: Seat) -> bool {
        let visits = self.seats[seat as usize];
        visits.listeners > 0 || (!visits.has_hung_up && self.silence(seat) < PRESENCE_TIME)
    }

    /// What is left of the turn, if there is a clock.
    pub fn time_left(&self, room: &Room) -> Option<Duration> {
        let clock = room.clock.filter(|_| room.phase() == Phase::Battle)?;
        Some(Duration::from_secs(clock.into()).saturating_sub(self.due_since.elapsed()))
    }

    /// For `seat`, whose opponent may be gone for `patience`.
    pub fn timing(&self, room: &Room, seat: Seat, patience: Duration) -> Timing {
        let opponent = seat.other();
        if !room.is_between_people() || room.occupant(opponent).is_none() {
            return Timing::default();
        }
        let time_left = self.time_left(room);
        let silence = self.silence(opponent);
        let is_gone = !self.is_here(opponent) && silence >= RELOAD_TIME;
        let max_idle = patience.mul_f64(IDLE_FACTOR);
        let idle = self.due_since.elapsed();
        let is_idle =
            room.is_due(opponent) && time_left.is_none() && idle >= max_idle.mul_f64(IDLE_SHARE);
        let waits = [
            is_gone.then(|| patience.saturating_sub(silence)),
            is_idle.then(|| max_idle.saturating_sub(idle)),
        ];
        let claim_in = waits.into_iter().flatten().min();
        let whole_seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        Timing {
            presence: match (is_gone, is_idle) {
                (true, _) => Presence::Gone,
                (_, true) => Presence::Idle,
                _ => Presence::Here,
            },
            claim_in: claim_in
                .filter(|_| room.phase() != Phase::Over)
                .map(whole_seconds),
            time_left: time_left.map(whole_seconds),
        }
    }
}
