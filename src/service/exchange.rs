//! What a host hands the service, and what it gets back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::computer::{Played, Turn};
use super::protocol::ApiError;
use super::stored::Change;
use crate::Budget;
use crate::text::printable;

/// The host's number for a request, which the answer carries.
pub type RequestId = u64;

/// A request of the API. It has no `Debug`, so that its secrets can't reach a log.
#[derive(Clone, Default)]
pub struct Request {
    /// `GET` or `POST`.
    pub method: String,
    /// Such as `/api/rules`.
    pub path: String,
    /// What follows the `?`.
    pub query: String,
    /// The secret that holds one seat.
    pub token: Option<String>,
    /// The secret that holds all of a player's seats.
    pub key: Option<String>,
    /// JSON.
    pub body: Vec<u8>,
}

impl Request {
    /// For a path, with any query.
    pub fn get(target: &str) -> Self {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Self {
            method: "GET".to_owned(),
            path: path.to_owned(),
            query: query.to_owned(),
            ..Self::default()
        }
    }

    /// Likewise.
    pub fn post(target: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            method: "POST".to_owned(),
            body: body.into(),
            ..Self::get(target)
        }
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        serde_json::from_slice(&self.body).map_err(|error| {
            ApiError::malformed(printable(&format!("the body is not as expected: {error}")))
        })
    }

    pub(super) fn options<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        serde_urlencoded::from_str(&self.query).map_err(|error| {
            ApiError::malformed(printable(&format!("the query is not as expected: {error}")))
        })
    }
}

/// Something that has happened.
pub enum Input<'a> {
    /// It gets one answer, now or from a later call, unless its client hangs up.
    Request(RequestId, &'a Request),
    /// The client of this request has gone without its answer.
    HangUp(RequestId),
    /// A computer has decided.
    Played(Played),
    /// Only time has passed.
    Tick,
    /// A change to the game with this ID wasn't stored, or its computer's turn was lost. The game
    /// goes back to what the archive has.
    Reload(&'a str),
    /// Changes couldn't be stored. Nobody can act while that lasts, so the clocks go back too.
    Unstored,
    /// The host is about to stop, so no request waits any more.
    Stop,
}

/// What the host is to do.
#[derive(Default)]
#[non_exhaustive]
pub struct Output {
    /// To be stored, all or none, before any answer is sent.
    pub changes: Vec<Change>,
    /// To this request, and to earlier ones that were waiting.
    pub answers: Vec<(RequestId, Answer)>,
    /// To be played, and handed back as [`Input::Played`].
    pub turns: Vec<Turn>,
}

/// The answer to a request, or the work that gives it.
pub enum Answer {
    /// To be sent.
    Ready(Result<Body, ApiError>),
    /// To be run, and its result sent.
    Slow(Job),
}

/// What a request that succeeds is answered with.
#[derive(Debug)]
pub enum Body {
    /// One of the [`protocol`](super::protocol)'s messages.
    Json(String),
    /// A game's record.
    Text(String),
    /// Nothing.
    Empty,
}

/// Work that changes nothing, and can take seconds.
pub struct Job {
    /// So that a host can keep one kind from holding up the other.
    pub kind: JobKind,
    work: Box<Work>,
}

type Work = dyn FnOnce(&Budget) -> Result<Body, ApiError> + Send;

/// What a [`Job`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Solitaire, and watching a search.
    Puzzle,
    /// Heat maps, advice and reviews.
    Advice,
}

impl Job {
    /// `budget` bounds the searches on a puzzle, and should end after
    /// [`SEARCH_TIME`](super::SEARCH_TIME).
    pub fn run(self, budget: &Budget) -> Result<Body, ApiError> {
        (self.work)(budget)
    }
}

impl Answer {
    pub(super) fn json(message: &impl Serialize) -> Self {
        Self::Ready(json(message))
    }

    pub(super) fn slow<T: Serialize>(
        kind: JobKind,
        work: impl FnOnce(&Budget) -> Result<T, ApiError> + Send + 'static,
    ) -> Self {
        let work = Box::new(|budget: &Budget| json(&work(budget)?));
        Self::Slow(Job { kind, work })
    }
}

fn json(message: &impl Serialize) -> Result<Body, ApiError> {
    serde_json::to_string(message)
        .map(Body::Json)
        .map_err(ApiError::failed)
}
