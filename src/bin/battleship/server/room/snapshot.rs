//! All that a seat is ever told of a game in progress.
//!
//! Both oceans are drawn from the seat's own view. The other view is opened only once the game is
//! over, or for a watcher.

use battleship::game::{Action, Event, Observation, Rules, Seat, narrate, write_observation};

use super::log::LogEntry;
use super::occupant::Wish;
use super::oceans::Oceans;
use super::state::Room;
use crate::server::protocol::{
    Ending, EntrySnapshot, LoggedAction, Mode, Phase, PlayerSnapshot, Snapshot, Timing,
};

/// With the log from entry `since` on. A client that follows the log needs no more.
pub(crate) fn without_oceans(room: &Room, seat: Seat, since: usize) -> Snapshot {
    let game = room.game();
    let view = game.view(seat);
    let phase = room.phase();
    let entries = room.log.entries.iter().enumerate().skip(since);
    Snapshot {
        game: room.id.clone(),
        version: room.version(),
        mode: room.mode,
        rules: game.rules().name().to_owned(),
        phase,
        seat,
        step: room.next_step(seat),
        you: player(room, seat),
        opponent: player(room, seat.other()),
        turn: game.next_to_act().filter(|_| phase == Phase::Battle),
        winner: game.winner(),
        rematch: room.standing.rematch.clone(),
        moves_left: view.moves_left(),
        scans_left: view.scans_left(),
        own: None,
        other: None,
        log: entries
            .map(|(number, entry)| show_entry(room, seat, number, entry))
            .collect(),
        ending: room.standing.ending,
        clock: room.clock,
        timing: Timing::default(),
        merged_into: None,
    }
}

pub(crate) fn with_oceans(room: &Room, seat: Seat, since: usize) -> Snapshot {
    let oceans = if room.phase() == Phase::Over || room.mode == Mode::Watch {
        Oceans::revealed(room.game(), seat)
    } else {
        Oceans::known_to(room.game().view(seat))
    };
    Snapshot {
        own: Some(oceans.own),
        other: Some(oceans.other),
        ..without_oceans(room, seat, since)
    }
}

fn player(room: &Room, seat: Seat) -> Option<PlayerSnapshot> {
    let occupant = room.occupant(seat)?;
    Some(PlayerSnapshot {
        name: occupant.name.clone(),
        ready: room.is_ready(seat),
        wants_rematch: occupant.wish == Wish::Wants,
        declines_rematch: occupant.wish == Wish::Declines,
    })
}

fn show_entry(room: &Room, viewer: Seat, number: usize, entry: &LogEntry) -> EntrySnapshot {
    let rules = room.game().rules();
    let seat = entry.seat;
    let is_own = seat == viewer || room.mode == Mode::Watch;
    let actor = match room.occupant(seat) {
        _ if is_own => "You",
        occupant => occupant.map_or("", |it| &it.name),
    };
    let text = match (&entry.event, room.standing.ending) {
        // The player didn't choose to resign.
        (Event::Resigned, Some(Ending::OutOfTime)) => vec![format!("{actor} ran out of time.")],
        (Event::Resigned, Some(_)) => {
            vec![format!(
                "{actor} stayed away too long, and the win was claimed."
            )]
        }
        (event, _) if is_own => narrate::to_actor(rules, event),
        (event, _) => narrate::to_target(rules, actor, "Your", event),
    };
    let (action, reports) = match entry.event {
        _ if is_own => (entry.action.clone(), reports(rules, entry)),
        Event::SetUp => (LoggedAction::HiddenFleet, Vec::new()),
        Event::Shot(_) | Event::Resigned => (entry.action.clone(), Vec::new()),
        _ => (LoggedAction::Special, Vec::new()),
    };
    EntrySnapshot {
        number,
        seat,
        action,
        reports,
        text,
    }
}

/// What the bot protocol would tell the player of their own action.
fn reports(rules: &Rules, entry: &LogEntry) -> Vec<String> {
    match (&entry.event, &entry.action) {
        (Event::Shot(strikes), _) => strikes
            .iter()
            .map(|strike| write_observation(rules, strike.report()))
            .collect(),
        (Event::Scanned(counts), LoggedAction::Plain(Action::Sonar(centre))) => {
            let scan = Observation::Sonar {
                centre: *centre,
                counts: counts.clone(),
            };
            vec![write_observation(rules, &scan)]
        }
        _ => entry.barrels.iter().map(Action::to_string).collect(),
    }
}
