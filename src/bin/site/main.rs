//! The service as WebAssembly, for the Web Workers of the static site. `site/assets` calls it.

use std::collections::BTreeSet;

use battleship::Budget;
use battleship::service::protocol::ApiError;
use battleship::service::{
    Answer, Body, Change, Input, MemoryArchive, Request, RequestId, SEARCH_TIME, Service, Settings,
    Turn,
};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use web_time::SystemTime;

/// Every game in a browser is its user's, so the key needn't be a secret.
const PLAYER_KEY: &str = "theplayerofthisbrowserandnoother";

/// A service with its own copy of the browser's games.
#[wasm_bindgen]
pub struct Host {
    service: Service,
    archive: MemoryArchive,
    answers: Vec<(RequestId, Answer)>,
    turns: Vec<Turn>,
    /// The IDs of the games that have changed.
    changed: BTreeSet<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Json(String),
    Text(String),
    Error(ApiError),
    /// The request is to be made again of a host that has time for it.
    Slow(()),
}

#[wasm_bindgen]
impl Host {
    /// `secret` is 32 random bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(effort: &str, secret: &[u8]) -> Result<Self, JsError> {
        let settings = Settings {
            effort: effort.parse()?,
            ..Settings::default()
        };
        let archive = MemoryArchive::default();
        Ok(Self {
            service: Service::new(settings, secret.try_into()?, &archive)?,
            archive,
            answers: Vec::new(),
            turns: Vec::new(),
            changed: BTreeSet::new(),
        })
    }

    /// Takes in a game as it is stored. One that was deleted has no text.
    pub fn load(&mut self, game: &str, text: Option<String>) -> Result<(), JsError> {
        match text {
            Some(text) => self.archive.import(&text)?,
            None => self.archive.apply(&Change::Forget(game.to_owned())),
        }
        if self.service.is_in_memory(game) {
            self.handle(Input::Reload(game));
        }
        Ok(())
    }

    /// A game as it is to be stored.
    pub fn save(&self, game: &str) -> Result<Option<String>, JsError> {
        Ok(self.archive.export(game)?)
    }

    /// The IDs of the games that have changed since this was last asked.
    pub fn changed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed).into_iter().collect()
    }

    /// With a body it is a POST.
    pub fn request(&mut self, id: u32, target: &str, body: Option<String>) {
        let mut request = body.map_or_else(|| Request::get(target), |it| Request::post(target, it));
        request.key = Some(PLAYER_KEY.to_owned());
        self.handle(Input::Request(id.into(), &request));
    }

    /// The page no longer wants this request's answer.
    #[wasm_bindgen(js_name = hangUp)]
    pub fn hang_up(&mut self, id: u32) {
        self.handle(Input::HangUp(id.into()));
    }

    /// Lets time pass.
    pub fn tick(&mut self) {
        self.handle(Input::Tick);
    }

    /// The computers' turns that have come due since this was last asked, each for [`think`].
    pub fn turns(&mut self) -> Result<Vec<String>, JsError> {
        let turns = self.turns.drain(..).map(|it| serde_json::to_string(&it));
        Ok(turns.collect::<Result<_, _>>()?)
    }

    /// Hands in what [`think`] gave.
    pub fn play(&mut self, decision: &str) -> Result<(), JsError> {
        self.handle(Input::Played(serde_json::from_str(decision)?));
        Ok(())
    }

    /// The answers since this was last asked, as JSON pairs of a request's ID and its reply.
    pub fn answers(&mut self, runs_slow_work: bool) -> Result<String, JsError> {
        let reply = |answer| match answer {
            Answer::Ready(result) => Reply::of(result),
            Answer::Slow(_) if !runs_slow_work => Reply::Slow(()),
            Answer::Slow(job) => Reply::of(job.run(&Budget::default().timeout(SEARCH_TIME))),
        };
        let replies = self.answers.drain(..).map(|(id, it)| (id, reply(it)));
        Ok(serde_json::to_string(&Vec::from_iter(replies))?)
    }

    fn handle(&mut self, input: Input) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let output = self.service.handle(input, now, &self.archive);
        for change in &output.changes {
            self.archive.apply(change);
            self.changed.extend(change.game().map(str::to_owned));
        }
        self.answers.extend(output.answers);
        self.turns.extend(output.turns);
    }
}

/// Has a computer decide, which needs no [`Host`].
#[wasm_bindgen]
pub fn think(turn: &str) -> Result<String, JsError> {
    let turn: Turn = serde_json::from_str(turn)?;
    Ok(serde_json::to_string(&turn.play())?)
}

impl Reply {
    fn of(result: Result<Body, ApiError>) -> Self {
        match result {
            Ok(Body::Json(json)) => Self::Json(json),
            Ok(Body::Text(text)) => Self::Text(text),
            Ok(Body::Empty) => Self::Text(String::new()),
            Err(error) => Self::Error(error),
        }
    }
}

fn main() {}
