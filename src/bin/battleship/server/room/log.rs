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
    pub entries: Vec<Arc<LogEntry>>,
}

impl Log {
    pub fn entries_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Arc<LogEntry>> {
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
        self.entries.push(Arc::new(LogEntry {
            seat,
            action,
            event,
            barrels,
        }));
    }
}
