//! Rooms, clocks, advice and puzzles behind one call, for any host.
//!
//! [`Service::handle`] takes an [`Input`] and the time, and returns answers and what to store. It has
//! no sockets, files, threads or clock, so a test can drive it through hours in a moment.
//! `docs/api.md` describes the requests.
//!
//! A host does four things:
//!
//! 1. It applies each [`Output`]'s changes to its [`Archive`] before the next call, and makes them
//!    durable before it sends any of the answers.
//! 2. It runs each [`Job`] and each [`Turn`], which can be slow, wherever it likes.
//! 3. It sends [`Input::Tick`] a few times a second.
//! 4. It says when a client has hung up.
//!
//! | Module | Job |
//! |---|---|
//! | [`protocol`] | The messages and errors, from which the page's types are generated |
//! | `exchange`, `stored` | What passes between the service and its host |
//! | `memory_archive`, `saved_game` | Games for a host with no database, such as a browser |
//! | `room` | One game with its seats and its clock, and what each seat is told of it |
//! | `call` | The rooms in memory, and which of their changes are still to be stored |
//! | `upkeep`, `computer` | What time brings about, and when computer players act |
//! | `routes` | Each request |
//!
//! ```
//! use std::time::Duration;
//!
//! use battleship::service::{Answer, Body, Input, MemoryArchive, Request, Service, Settings};
//!
//! let mut archive = MemoryArchive::default();
//! let mut service = Service::new(Settings::default(), [7; 32], &archive)?;
//! let request = Request::post("/api/games", r#"{"mode": "invite"}"#);
//! let output = service.handle(Input::Request(1, &request), Duration::ZERO, &archive);
//! output.changes.iter().for_each(|change| archive.apply(change));
//! let [(1, Answer::Ready(Ok(Body::Json(ticket))))] = &output.answers[..] else {
//!     panic!("a game is opened at once");
//! };
//! assert!(ticket.contains("tokens"));
//! # Ok::<(), battleship::service::protocol::ApiError>(())
//! ```

mod call;
mod computer;
mod exchange;
mod limits;
mod memory_archive;
pub mod protocol;
mod room;
mod routes;
mod saved_game;
mod secret;
mod stored;
#[cfg(test)]
mod tests;
mod upkeep;

use std::collections::BTreeMap;
use std::time::Duration;

use call::Call;
pub use computer::{Played, Turn};
pub use exchange::{Answer, Body, Input, Job, JobKind, Output, Request, RequestId};
use limits::LONGEST_STEP;
pub use limits::SEARCH_TIME;
pub use memory_archive::MemoryArchive;
use protocol::ApiError;
use room::Room;
pub use room::mirror::follow;
pub use secret::SecretHash;
use secret::Secrets;
pub use stored::{Archive, Change, Header, Occupant, Standing, Waits, Wish};

use crate::ai::Effort;

/// What the host chooses.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What links for others start with, if the page's own address won't do.
    pub public_url: Option<String>,
    /// The most games that may be open at once.
    pub max_games: usize,
    /// For heat maps, advice and new computer players.
    pub effort: Effort,
    /// How long a player may be gone on their turn before their opponent may claim the win.
    pub patience: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            public_url: None,
            max_games: 1000,
            effort: Effort::default(),
            patience: Duration::from_secs(120),
        }
    }
}

/// The games in play, and who is waiting for news of them.
pub struct Service {
    settings: Settings,
    secrets: Secrets,
    rooms: BTreeMap<String, Room>,
    /// For how long the service has run, over all its starts. Every wait is measured in this, so
    /// time in which nobody could have acted isn't counted.
    uptime: Duration,
    stored_uptime: Duration,
    started: Duration,
    /// The time of the latest call.
    date: Option<Duration>,
    is_stopping: bool,
}

impl Service {
    /// Goes on from `archive`. IDs, tokens and seeds are made from `secret`, which must be random
    /// and new at each start.
    pub fn new(
        settings: Settings,
        secret: [u8; 32],
        archive: &dyn Archive,
    ) -> Result<Self, ApiError> {
        let uptime = archive.uptime()?;
        let mut service = Self {
            settings,
            secrets: Secrets::new(secret),
            rooms: BTreeMap::new(),
            uptime,
            stored_uptime: uptime,
            started: uptime,
            date: None,
            is_stopping: false,
        };
        let mut call = Call::new(&mut service, archive);
        for id in archive.timed_games()? {
            // One damaged game mustn't keep the others from being served.
            _ = call.room(&id);
        }
        Ok(service)
    }

    /// `now` is the time since 1970. A gap of more than two seconds between calls counts as two, as
    /// the service was stopped or its machine asleep.
    pub fn handle(&mut self, input: Input, now: Duration, archive: &dyn Archive) -> Output {
        let step = now.saturating_sub(self.date.replace(now).unwrap_or(now));
        self.uptime += step.min(LONGEST_STEP);
        let mut call = Call::new(self, archive);
        match input {
            Input::Request(id, request) => routes::answer(&mut call, id, request),
            Input::HangUp(id) => call.hang_up(id),
            Input::Played(played) => call.take_turn(played),
            Input::Reload(game) => call.reload(game),
            Input::Unstored => {
                let stored = archive.uptime().unwrap_or(call.service.stored_uptime);
                call.service.uptime = stored;
                call.service.stored_uptime = stored;
            }
            Input::Tick => call.tick(),
            Input::Stop => {
                call.service.is_stopping = true;
                call.tick();
            }
        }
        call.finish()
    }

    /// Whether the game with this ID is in memory, and so needs an [`Input::Reload`] if someone else
    /// changes it in the archive.
    pub fn is_in_memory(&self, game: &str) -> bool {
        self.rooms.contains_key(game)
    }

    /// Names the seat that `request` holds in a game that is in memory, so that a host can give
    /// each seat an allowance of its own.
    pub fn seat_name(&self, request: &Request) -> Option<String> {
        let path = request.path.strip_prefix("/api/games/");
        // Anyone may ask about an invitation.
        let id = path
            .filter(|it| !it.ends_with("/seats"))?
            .split('/')
            .next()?;
        let seat = routes::seat_in(&self.rooms.get(id)?.header, request)?;
        Some(format!("{id} {seat}"))
    }
}
