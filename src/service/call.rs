//! One call of the service. Whatever it does to a room is found at its end, by comparing the room
//! with what is stored, so no route can forget to store a change or to tell those who wait.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::Service;
use super::exchange::Output;
use super::limits::UPTIME_PERIOD;
use super::protocol::{ApiError, ErrorCode};
use super::room::Room;
use super::stored::{Archive, Change, Header};

pub(super) struct Call<'a> {
    pub service: &'a mut Service,
    pub archive: &'a dyn Archive,
    pub output: Output,
    /// The IDs of the rooms that may have changed.
    pub touched: BTreeSet<String>,
}

impl<'a> Call<'a> {
    pub fn new(service: &'a mut Service, archive: &'a dyn Archive) -> Self {
        Self {
            service,
            archive,
            output: Output::default(),
            touched: BTreeSet::new(),
        }
    }

    pub fn now(&self) -> Duration {
        self.service.uptime
    }

    /// The room as it is now, from the archive if need be.
    pub fn room(&mut self, id: &str) -> Result<&mut Room, ApiError> {
        if !self.service.rooms.contains_key(id) {
            let room = self.read(id)?;
            self.service.rooms.insert(id.to_owned(), room);
        }
        let now = self.now();
        self.touched.insert(id.to_owned());
        let room = self
            .service
            .rooms
            .get_mut(id)
            .ok_or_else(|| ApiError::not_found("game"))?;
        room.flag_fall(now);
        Ok(room)
    }

    /// A room as the archive has it, in which nobody has been seen since the start.
    pub fn read(&self, id: &str) -> Result<Room, ApiError> {
        let header = self
            .archive
            .header(id)?
            .ok_or_else(|| ApiError::not_found("game"))?;
        Room::resume(header, self.archive.actions(id)?, self.service.started)
    }

    pub fn check_capacity(&self) -> Result<(), ApiError> {
        let limit = self.service.settings.max_games;
        if self
            .service
            .rooms
            .values()
            .filter(|it| !it.header.is_over())
            .count()
            >= limit
        {
            let message =
                format!("the server has its limit of {limit} open games; try again later");
            return Err(ApiError::new(ErrorCode::Full, message));
        }
        Ok(())
    }

    pub fn open(&mut self, room: Room) {
        self.touched.insert(room.header.id.clone());
        self.service.rooms.insert(room.header.id.clone(), room);
    }

    /// Changes who holds the seats of a `stored` game, without replaying it.
    pub fn edit(&mut self, stored: Header, edit: impl FnOnce(&mut Header)) {
        if let Some(room) = self.service.rooms.get_mut(&stored.id) {
            edit(&mut room.header);
            self.touched.insert(stored.id);
            return;
        }
        let mut after = stored.clone();
        edit(&mut after);
        if after != stored {
            self.output.changes.push(Change::Game {
                before: Some(Arc::new(stored)),
                after: Arc::new(after),
                actions: Vec::new(),
            });
        }
    }

    pub fn forget(&mut self, id: &str) {
        self.drop_room(id, &ApiError::not_found("game"));
        self.output.changes.push(Change::Forget(id.to_owned()));
    }

    pub fn reload(&mut self, id: &str) {
        match (self.read(id), self.service.rooms.get_mut(id)) {
            (Ok(stored), Some(room)) => room.go_back_to(stored),
            (Ok(stored), None) => _ = self.service.rooms.insert(id.to_owned(), stored),
            (Err(error), _) => self.drop_room(id, &error),
        }
    }

    pub fn finish(mut self) -> Output {
        let now = self.now();
        let date = self.service.date.unwrap_or_default().as_secs() as i64;
        let mut is_counting_down = false;
        // Those who wait on a quick match that was merged go on to touch another room.
        while let Some(id) = self.touched.pop_first() {
            let Some(room) = self.service.rooms.get_mut(&id) else {
                continue;
            };
            room.take_stock(now);
            is_counting_down |= room.header.waits.is_some();
            self.output.changes.extend(room.unstored(date));
            self.wake(&id);
        }
        let is_stale = now >= self.service.stored_uptime + UPTIME_PERIOD;
        if is_stale && (is_counting_down || !self.output.changes.is_empty()) {
            self.service.stored_uptime = now;
            self.output.changes.push(Change::Uptime(now));
        }
        self.output
    }
}
