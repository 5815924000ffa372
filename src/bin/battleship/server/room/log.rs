//! A game's history as its players hear of it.
//!
//! The log has an entry for each turn, but only one for a whole fleet: the number of the actions
//! that set it up would tell the other side how many ships were drafted.

use std::sync::Arc;

use battleship::game::{Action, Event, Game, Seat, Stage, write_fleet};

use crate::server::protocol::LoggedAction;

pub(super) struct LogEntry {
    pub seat: Seat,
    /// In full. A snapshot hides what the opponent may not see.
    pub action: LoggedAction,
    pub event: Event,
    /// For a fleet, the barrels that landed.
    pub barrels: Option<Action>,
}

#[derive(Clone, Default)]
pub(super) struct Log {
    /// Shared, as every change to a room copies its log.
    entries: Vec<Arc<LogEntry>>,
    count_by_seat: [usize; 2],
}

impl Log {
    pub fn entries(&self) -> &[Arc<LogEntry>] {
        &self.entries
    }

    pub fn entries_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Arc<LogEntry>> {
        self.entries.iter().filter(move |entry| entry.seat == seat)
    }

    pub fn count_of(&self, seat: Seat) -> usize {
        self.count_by_seat[seat as usize]
    }

    /// Notes `game`'s latest action, of which `event` came, unless it left a fleet unfinished.
    pub fn note_latest(&mut self, game: &Game, event: Event) {
        let Some((seat, action)) = game.history().last().cloned() else {
            return;
        };
        let view = game.view(seat);
        let entry = match event {
            Event::SetUp if view.stage() != Stage::Ready => return,
            Event::SetUp => LogEntry {
                seat,
                action: LoggedAction::Fleet(write_fleet(view)),
                event,
                barrels: matches!(action, Action::Barrels(_)).then_some(action),
            },
            _ => LogEntry {
                seat,
                action: LoggedAction::Plain(action),
                event,
                barrels: None,
            },
        };
        self.entries.push(Arc::new(entry));
        self.count_by_seat[seat as usize] += 1;
    }
}
