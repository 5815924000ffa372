//! A game's history as its players hear of it.
//!
//! The log has an entry for each turn, but only one for a whole fleet: the number of the actions
//! that set it up would tell the other side how many ships were drafted.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::game::{Action, Event, Game, Seat, Stage, write_fleet};

use crate::service::protocol::LoggedAction;

pub(super) struct LogEntry {
    pub seat: Seat,
    /// In full. A snapshot hides what the opponent may not see.
    pub action: LoggedAction,
    pub event: Event,
    /// For a fleet, the barrels that landed.
    pub barrels: Option<Action>,
    /// By seat, a hash of all that it has been shown of the actions so far.
    trails: [u64; 2],
}

impl LogEntry {
    /// What the other seat is shown of the action.
    pub fn disclosed(&self) -> LoggedAction {
        match self.event {
            Event::SetUp => LoggedAction::HiddenFleet,
            Event::Shot(_) | Event::Resigned => self.action.clone(),
            _ => LoggedAction::Special,
        }
    }
}

#[derive(Default)]
pub(super) struct Log {
    pub entries: Vec<LogEntry>,
}

impl Log {
    pub fn entries_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &LogEntry> {
        self.entries.iter().filter(move |entry| entry.seat == seat)
    }

    /// Notes `game`'s latest action, of which `event` came, unless it left a fleet unfinished.
    pub fn note_latest(&mut self, game: &Game, event: Event) {
        let Some((seat, action)) = game.history().last().cloned() else {
            return;
        };
        let view = game.view(seat);
        let barrels = matches!(action, Action::Barrels(_)).then(|| action.clone());
        let action = match event {
            Event::SetUp if view.stage() != Stage::Ready => return,
            Event::SetUp => LoggedAction::Fleet(write_fleet(view)),
            _ => LoggedAction::Plain(action),
        };
        let mut entry = LogEntry {
            seat,
            action,
            event,
            barrels,
            trails: [0; 2],
        };
        entry.trails = Seat::BOTH.map(|viewer| {
            let shown = if viewer == seat {
                entry.action.clone()
            } else {
                entry.disclosed()
            };
            let before = self.trail(viewer, self.entries.len());
            FxBuildHasher.hash_one((before, seat as u8, shown.to_string()))
        });
        self.entries.push(entry);
    }

    /// Tells the first `length` entries, as `viewer` saw them, from any others. `None` if there are
    /// fewer.
    pub fn trail(&self, viewer: Seat, length: usize) -> Option<u64> {
        let entries = self.entries.get(..length)?;
        Some(entries.last().map_or(0, |it| it.trails[viewer as usize]))
    }
}
