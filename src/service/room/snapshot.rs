//! All that a seat is ever told of a game in progress.
//!
//! Both oceans are drawn from the seat's own view. The other view is opened only once the game is
//! over, or for a watcher.

use crate::game::{Action, Event, Observation, Rules, Seat, narrate, write_observation};

use itertools::Itertools;
use serde::Deserialize;

use super::Room;
use super::log::LogEntry;
use super::oceans::Oceans;
use crate::service::protocol::{
    Ending, EntrySnapshot, LoggedAction, Mode, Phase, PlayerSnapshot, Snapshot, Timing,
};
use crate::service::stored::Wish;

/// What a client says of the snapshot that it wants.
#[derive(Clone, Deserialize)]
pub(in crate::service) struct SnapshotQuery {
    /// Wait until the version is another than this.
    pub after: Option<usize>,
    /// Leave out this many entries of the log.
    #[serde(default)]
    since: usize,
    oceans: Option<bool>,
    /// That of the last snapshot that the client has.
    pub bookmark: Option<String>,
}

impl Room {
    /// Without what time alone changes.
    pub fn snapshot(&self, seat: Seat, query: &SnapshotQuery) -> Snapshot {
        let (header, game, phase) = (&self.header, self.game(), self.phase());
        let view = game.view(seat);
        let rewound = self.is_rewound(seat, query);
        let entries =
            self.log
                .entries
                .iter()
                .enumerate()
                .skip(if rewound { 0 } else { query.since });
        let oceans = query.oceans.unwrap_or(true).then(|| {
            match phase == Phase::Over || header.mode == Mode::Watch {
                true => Oceans::revealed(game, seat),
                false => Oceans::known_to(view),
            }
        });
        let (own, other) = oceans.map(|it| (it.own, it.other)).unzip();
        let length = self.log.entries.len();
        let trail = self.log.trail(seat, length).unwrap_or_default();
        Snapshot {
            game: header.id.clone(),
            version: self.version(),
            bookmark: format!("{}.{length}.{trail}", self.version()),
            rewound,
            mode: header.mode,
            rules: header.rules_name.clone(),
            phase,
            seat,
            step: self.next_step(seat),
            you: player(self, seat),
            opponent: player(self, seat.other()),
            turn: game.next_to_act().filter(|_| phase == Phase::Battle),
            winner: game.winner(),
            at_stake: self.is_at_stake(),
            rematch: header.standing.rematch.clone(),
            moves_left: view.moves_left(),
            scans_left: view.scans_left(),
            shots: view.volley_size(),
            own,
            other,
            log: entries
                .map(|(number, entry)| show_entry(self, seat, number, entry))
                .collect(),
            ending: header.standing.ending,
            clock: header.clock,
            timing: Timing::default(),
            merged_into: None,
        }
    }

    /// Whether the client has seen something that is no longer so, as after a restore.
    pub fn is_rewound(&self, seat: Seat, query: &SnapshotQuery) -> bool {
        let holds = |bookmark: &str| {
            let (version, length, trail) = bookmark.split('.').collect_tuple()?;
            let is_earlier = version.parse::<usize>().ok()? <= self.version();
            Some(
                is_earlier
                    && self.log.trail(seat, length.parse().ok()?)? == trail.parse::<u64>().ok()?,
            )
        };
        query
            .bookmark
            .as_deref()
            .is_some_and(|it| holds(it) != Some(true))
    }
}

fn player(room: &Room, seat: Seat) -> Option<PlayerSnapshot> {
    let occupant = room.header.occupant(seat)?;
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
    let is_own = seat == viewer || room.header.mode == Mode::Watch;
    let actor = match room.header.occupant(seat) {
        _ if is_own => "You",
        occupant => occupant.map_or("", |it| &it.name),
    };
    let text = match (&entry.event, room.header.standing.ending) {
        // The player didn't choose to resign.
        (Event::Resigned, Some(Ending::OutOfTime)) => vec![format!("{actor} ran out of time.")],
        (Event::Resigned, Some(_)) => {
            vec![format!("{actor} took too long, and the win was claimed.")]
        }
        (event, _) if is_own => narrate::to_actor(rules, event),
        (event, _) => narrate::to_target(rules, actor, "Your", event),
    };
    let (action, reports) = match is_own {
        true => (entry.action.clone(), reports(rules, entry)),
        false => (entry.disclosed(), Vec::new()),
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
