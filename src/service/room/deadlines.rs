//! When a player who keeps the other waiting loses, or may be claimed against.
//!
//! A game between people is *under way* once both have been in it together, with their ships
//! placed. Only then is anyone waited for, and only the one whose turn it is:
//!
//! ```text
//! they have lost at        the turn's start + the clock
//! the other may claim at   the later of the turn's start and their leaving + the patience
//!    or, with no clock, at the turn's start + 2.5 × the patience
//! ```

use std::time::Duration;

use super::Room;
use crate::game::Seat;
use crate::service::protocol::{Ending, Phase, Presence, Timing};
use crate::service::stored::Waits;

/// A player who is there may take this many times as long as one who is gone.
const IDLE_FACTOR: f64 = 2.5;
/// They are called idle, and both are shown the countdown, after this share of that time.
const IDLE_SHARE: f64 = 0.2;

/// All that a client can't work out from its last snapshot and its own watch.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::service) struct Outlook {
    version: usize,
    presence: Presence,
    is_under_way: bool,
    /// Whether the countdown to a claim is at an end, if there is one.
    is_claim_due: Option<bool>,
}

impl Room {
    pub fn see(&mut self, seat: Seat, now: Duration) {
        let has_opponent = self.header.occupant(seat.other()).is_some();
        self.attendance.see(seat, now, has_opponent);
        self.take_stock(now);
    }

    /// Brings what is stored of the waits up to date.
    pub fn take_stock(&mut self, now: Duration) {
        let has_begun = self.header.is_between_people() && self.phase() == Phase::Battle;
        if has_begun && self.attendance.are_together(now) {
            self.header.standing.have_met = true;
        }
        self.header.waits = self.waited_for().map(|_| Waits {
            turn_began: self.header.waits.map_or(now, |it| it.turn_began),
            gone_since: Seat::BOTH.map(|seat| self.attendance.gone_since(seat, now)),
        });
    }

    /// Ends the game if its turn clock has run out.
    pub fn flag_fall(&mut self, now: Duration) {
        if let Some(late) = self
            .waited_for()
            .filter(|_| self.time_left(now) == Some(Duration::ZERO))
        {
            // Whoever is waited for can always be made to resign.
            _ = self.end(Ending::OutOfTime, late);
        }
    }

    /// Whose turn it is, in a game that is under way.
    pub fn waited_for(&self) -> Option<Seat> {
        let is_under_way = self.header.standing.have_met && self.phase() == Phase::Battle;
        self.game().next_to_act().filter(|_| is_under_way)
    }

    /// What is left of the turn, if a clock is running.
    pub fn time_left(&self, now: Duration) -> Option<Duration> {
        let clock = Duration::from_secs(self.header.clock?.into());
        Some(clock.saturating_sub(self.turn_time(now)?))
    }

    pub fn timing(&self, seat: Seat, now: Duration, patience: Duration) -> Timing {
        let opponent = seat.other();
        if !self.header.is_between_people() || self.header.occupant(opponent).is_none() {
            return Timing::default();
        }
        let whole_seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        let due = self.waited_for();
        let countdown = due
            .and_then(|due| self.time_to_claim(due, now, patience))
            .map(whole_seconds);
        let claim_in = countdown.filter(|_| due == Some(opponent));
        Timing {
            presence: match self.attendance.gone_since(opponent, now) {
                Some(_) => Presence::Gone,
                None if claim_in.is_some() => Presence::Idle,
                None => Presence::Here,
            },
            under_way: due.is_some(),
            claim_in,
            at_risk_in: countdown.filter(|_| due == Some(seat)),
            time_left: self.time_left(now).map(whole_seconds),
        }
    }

    pub fn outlook(&self, seat: Seat, now: Duration, patience: Duration) -> Outlook {
        let timing = self.timing(seat, now, patience);
        Outlook {
            version: self.version(),
            presence: timing.presence,
            is_under_way: timing.under_way,
            is_claim_due: timing
                .claim_in
                .or(timing.at_risk_in)
                .map(|seconds| seconds == 0),
        }
    }

    fn turn_time(&self, now: Duration) -> Option<Duration> {
        Some(now.saturating_sub(self.header.waits?.turn_began))
    }

    /// `None` unless `due` is gone or idle, and where the clock will decide first.
    fn time_to_claim(&self, due: Seat, now: Duration, patience: Duration) -> Option<Duration> {
        let taken = self.turn_time(now)?;
        let absence = self
            .attendance
            .gone_since(due, now)
            .map(|since| now.saturating_sub(since).min(taken));
        let if_gone = absence.map(|it| patience.saturating_sub(it));
        let max_idle = patience.mul_f64(IDLE_FACTOR);
        let is_idle = self.header.clock.is_none() && taken >= max_idle.mul_f64(IDLE_SHARE);
        let if_idle = is_idle.then(|| max_idle.saturating_sub(taken));
        let wait = if_gone.into_iter().chain(if_idle).min()?;
        self.time_left(now)
            .is_none_or(|left| wait < left)
            .then_some(wait)
    }
}
