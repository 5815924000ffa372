//! One game with its seats. Its [`Driver`] keeps the game, the turns and the chance. The room adds
//! who sits where and who is there, the clock, and the log.

mod acting;
mod attendance;
mod command;
mod deadlines;
mod log;
pub(super) mod mirror;
pub(super) mod oceans;
mod seating;
mod snapshot;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use attendance::Attendance;
pub(super) use attendance::Listener;
use log::Log;
pub(super) use snapshot::SnapshotQuery;

use super::protocol::{ApiError, Mode, Phase};
use super::stored::{Change, Header, Occupant, Wish};
use crate::ai::review::Review;
use crate::ai::{Driver, PlayerKind};
use crate::game::{Action, Event, Game, Record, Rules, Seat, Stage};

/// A game in play keeps its date only to this many seconds, which spares most actions a write.
const DATE_STEP: i64 = 60;

pub(super) struct Room {
    pub header: Header,
    driver: Driver,
    log: Log,
    /// What the archive has: the header, and how many actions.
    stored: Option<(Arc<Header>, usize)>,
    pub attendance: Attendance,
    /// Whether the host has a computer's turn in hand.
    pub is_thinking: bool,
    /// The step that a watcher has asked for.
    pub watched_step: Option<usize>,
    /// Worked out once, when it is first asked for.
    pub review: Arc<OnceLock<Review>>,
}

impl Room {
    pub fn new(header: Header, rules: Rules, now: Duration) -> Self {
        let occupants = header.occupants.each_ref().map(Option::as_ref);
        // Only a person can take an empty seat.
        let players = occupants.map(|it| it.map_or(PlayerKind::Human, |it| it.kind).to_string());
        let mut record = Record::new(Game::new(rules), header.seed, players);
        record.memories = occupants.map(|it| it?.memory.as_deref().map(str::to_owned));
        let gone_since = header.waits.map_or([None; 2], |it| it.gone_since);
        Self {
            attendance: Attendance::new(gone_since.map(|it| it.unwrap_or(now))),
            header,
            driver: Driver::new(record),
            log: Log::default(),
            stored: None,
            is_thinking: false,
            watched_step: None,
            review: Arc::default(),
        }
    }

    /// A stored room, in which nobody has been seen `since`.
    pub fn resume(
        header: Header,
        history: Vec<(Seat, Action)>,
        since: Duration,
    ) -> Result<Self, ApiError> {
        let damaged = |reason: &dyn std::fmt::Display| {
            ApiError::failed(format!("the stored game is damaged: {reason}"))
        };
        // A preset is checked already, and shared among its games.
        let preset = Rules::preset(&header.rules_name).filter(|it| it.text() == &*header.rules);
        let rules = preset
            .map_or_else(|| header.rules.parse(), Ok)
            .map_err(|error| damaged(&error))?;
        let mut room = Self::new(header.clone(), rules, since);
        room.stored = Some((Arc::new(header), history.len()));
        room.replay(history)
            .map_err(|error| damaged(&error.message))?;
        Ok(room)
    }

    /// These have the barrels already, so they are applied without the driver.
    fn replay(
        &mut self,
        actions: impl IntoIterator<Item = (Seat, Action)>,
    ) -> Result<(), ApiError> {
        let mut record = self.record().clone();
        for (seat, action) in actions {
            let event = record.game.apply(seat, action)?;
            self.log.note_latest(&record.game, event);
        }
        self.header.standing.winner = record.game.winner();
        self.driver = Driver::new(record);
        Ok(())
    }

    /// Undoes what wasn't stored. Whoever is there stays.
    pub fn go_back_to(&mut self, stored: Self) {
        let undone = std::mem::replace(self, stored);
        self.attendance = undone.attendance;
    }

    /// What has changed since this was last asked, at a `date` in seconds since 1970.
    pub fn unstored(&mut self, date: i64) -> Option<Change> {
        let history = self.driver.game().history();
        let (before, known) = self.stored.clone().unzip();
        let known = known.unwrap_or(0);
        let standing = before.as_ref().map(|it| &it.standing);
        let has_moved_on = known < history.len() || standing != Some(&self.header.standing);
        if !has_moved_on && before.as_deref() == Some(&self.header) {
            return None;
        }
        let has_just_ended =
            self.header.is_over() && before.as_ref().is_none_or(|it| !it.is_over());
        let is_stale = has_moved_on
            && !self.header.is_over()
            && date >= self.header.standing.updated + DATE_STEP;
        if has_just_ended || is_stale {
            self.header.standing.updated = date;
        }
        let after = Arc::new(self.header.clone());
        self.stored = Some((Arc::clone(&after), history.len()));
        let actions = history.iter().enumerate().skip(known);
        let actions = actions
            .map(|(number, (seat, action))| (number, *seat, action.clone()))
            .collect();
        Some(Change::Game {
            before,
            after,
            actions,
        })
    }

    pub fn record(&self) -> &Record {
        self.driver.record()
    }

    pub fn game(&self) -> &Game {
        self.driver.game()
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        self.game().view(seat).stage() == Stage::Ready
    }

    pub fn phase(&self) -> Phase {
        if self.header.is_over() {
            Phase::Over
        } else if self.header.occupants.contains(&None) {
            Phase::Waiting
        } else if Seat::BOTH.iter().all(|&seat| self.is_ready(seat)) {
            Phase::Battle
        } else {
            Phase::Setup
        }
    }

    /// Rises with everything that either seat can see, and with nothing else: it counts the log's
    /// entries, the occupants, their wishes for a rematch, and the revisions.
    pub fn version(&self) -> usize {
        let occupants = self.header.occupants.iter().flatten();
        let wishes = occupants
            .clone()
            .filter(|occupant| occupant.wish == Wish::Wants);
        self.log.entries.len()
            + occupants.count()
            + wishes.count()
            + self.header.standing.revisions as usize
    }

    /// The computer that should act. It sets up without waiting for its opponent, and if it is
    /// watched it then waits for `go`.
    pub fn computer_due(&self) -> Option<Seat> {
        let is_held =
            self.header.mode == Mode::Watch && self.watched_step != Some(self.log.entries.len());
        let is_due = |seat| match self.phase() {
            Phase::Setup => !self.is_ready(seat),
            Phase::Battle => !is_held && self.game().next_to_act() == Some(seat),
            Phase::Waiting | Phase::Over => false,
        };
        let is_computer = |seat| {
            self.header
                .occupant(seat)
                .is_some_and(Occupant::is_computer)
        };
        Seat::BOTH
            .into_iter()
            .find(|&seat| is_computer(seat) && is_due(seat))
    }

    /// Takes over the game from a computer's step, of which `event` came.
    pub fn go_on_with(&mut self, driver: Driver, event: Event) {
        for (occupant, memory) in self
            .header
            .occupants
            .iter_mut()
            .flatten()
            .zip(&driver.record().memories)
        {
            occupant.memory = memory.as_deref().map(Arc::from);
        }
        self.driver = driver;
        self.note(event);
    }

    fn note(&mut self, event: Event) {
        self.log.note_latest(self.driver.game(), event);
        self.header.standing.winner = self.game().winner();
        // The next turn's run from when stock is taken.
        self.header.waits = None;
    }
}
