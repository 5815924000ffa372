//! What time brings about, and waiting for that or any other news.

use std::time::Duration;

use super::call::Call;
use super::exchange::{Answer, RequestId};
use super::limits::{FINISHED_GAME_IDLE_TIME, LONG_POLL_TIME, MAX_LISTENERS, OPEN_GAME_IDLE_TIME};
use super::protocol::{ApiError, ErrorCode};
use super::room::{Listener, Room, SnapshotQuery};
use crate::game::Seat;

/// A seat in a game, as a request has reached it.
#[derive(Clone)]
pub(super) struct Seated {
    pub game: String,
    pub seat: Seat,
    /// Whether the request named a quick match that has become part of this game.
    pub has_moved: bool,
}

impl Call<'_> {
    /// Ends the games whose clocks have run out, and lets go of those that nobody asks for.
    pub fn tick(&mut self) {
        let now = self.now();
        self.service.rooms.retain(|_, room| !is_idle(room, now));
        for (id, room) in &mut self.service.rooms {
            room.flag_fall(now);
            if room.header.is_between_people() || !room.attendance.listeners.is_empty() {
                self.touched.insert(id.clone());
            }
        }
    }

    pub fn hang_up(&mut self, request: RequestId) {
        let now = self.now();
        for room in self.service.rooms.values_mut() {
            let listeners = &mut room.attendance.listeners;
            if let Some(at) = listeners.iter().position(|it| it.request == request) {
                let seat = listeners.remove(at).seat;
                return room.attendance.hang_up(seat, now);
            }
        }
    }

    /// Goes on to the game that this one has been merged into, if it has, and is seen there.
    pub fn arrive(&mut self, mut seated: Seated) -> Result<Seated, ApiError> {
        if let Some(game) = self.room(&seated.game)?.header.standing.merged_into.clone() {
            seated = Seated {
                game,
                seat: Seat::B,
                has_moved: true,
            };
        }
        let now = self.now();
        self.room(&seated.game)?.see(seated.seat, now);
        Ok(seated)
    }

    pub fn snapshot(&mut self, seated: &Seated, query: &SnapshotQuery) -> Result<Answer, ApiError> {
        let (now, patience) = (self.now(), self.service.settings.patience);
        let room = self.room(&seated.game)?;
        room.take_stock(now);
        let mut snapshot = room.snapshot(seated.seat, query);
        snapshot.timing = room.timing(seated.seat, now, patience);
        snapshot.merged_into = seated.has_moved.then(|| seated.game.clone());
        Ok(Answer::json(&snapshot))
    }

    /// Leaves `request` unanswered until the game changes, the opponent comes or goes, a countdown
    /// starts or ends, or the wait runs out.
    pub fn listen(
        &mut self,
        request: RequestId,
        seated: &Seated,
        query: SnapshotQuery,
    ) -> Result<(), ApiError> {
        let (now, patience) = (self.now(), self.service.settings.patience);
        let room = self.room(&seated.game)?;
        if room.attendance.listeners.len() >= MAX_LISTENERS {
            let message = format!(
                "at most {MAX_LISTENERS} requests may wait on one game; close some of its tabs"
            );
            return Err(ApiError::new(ErrorCode::TooFast, message));
        }
        let listener = Listener {
            request,
            seat: seated.seat,
            has_moved: seated.has_moved,
            query,
            outlook: room.outlook(seated.seat, now, patience),
            until: now + LONG_POLL_TIME,
        };
        room.attendance.listeners.push(listener);
        Ok(())
    }

    /// Answers those who wait on a game, and have news.
    pub fn wake(&mut self, id: &str) {
        let (now, patience) = (self.now(), self.service.settings.patience);
        let is_stopping = self.service.is_stopping;
        let Some(room) = self.service.rooms.get_mut(id) else {
            return;
        };
        let is_due = |it: &Listener| {
            is_stopping || now >= it.until || it.outlook != room.outlook(it.seat, now, patience)
        };
        let due = Vec::from_iter(
            room.attendance
                .listeners
                .iter()
                .filter(|it| is_due(it))
                .cloned(),
        );
        for listener in due {
            let seated = Seated {
                game: id.to_owned(),
                seat: listener.seat,
                has_moved: listener.has_moved,
            };
            if let Some(room) = self.service.rooms.get_mut(id) {
                room.attendance
                    .listeners
                    .retain(|it| it.request != listener.request);
            }
            let answer = self
                .arrive(seated)
                .and_then(|it| self.snapshot(&it, &listener.query));
            self.send(listener.request, answer);
        }
    }

    /// Takes a game out of memory, and gives `error` to those who wait on it.
    pub fn drop_room(&mut self, id: &str, error: &ApiError) {
        self.turn_away(id, |_| true, error);
        self.service.rooms.remove(id);
    }

    /// Gives `error` to those who wait on a game in some of its seats.
    pub fn turn_away(&mut self, id: &str, is_among: impl Fn(Seat) -> bool, error: &ApiError) {
        let Some(room) = self.service.rooms.get_mut(id) else {
            return;
        };
        for listener in room
            .attendance
            .listeners
            .extract_if(.., |it| is_among(it.seat))
        {
            self.output
                .answers
                .push((listener.request, Answer::Ready(Err(error.clone()))));
        }
    }

    pub fn send(&mut self, request: RequestId, answer: Result<Answer, ApiError>) {
        let answer = answer.unwrap_or_else(|error| Answer::Ready(Err(error)));
        self.output.answers.push((request, answer));
    }
}

fn is_idle(room: &Room, now: Duration) -> bool {
    let limit = match room.header.is_over() {
        true => FINISHED_GAME_IDLE_TIME,
        false => OPEN_GAME_IDLE_TIME,
    };
    let is_silent = |seat| room.attendance.silence(seat, now) >= limit;
    Seat::BOTH.into_iter().all(is_silent) && !room.is_thinking && room.time_left(now).is_none()
}
