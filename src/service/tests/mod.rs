//! The service under a clock that the tests move.

mod advice;
mod fairness;
mod players;
mod saved_games;
mod simulation;

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::protocol::{ApiError, ErrorCode};
use super::{Answer, Body, Input, MemoryArchive, Request, RequestId, Service, Settings};
use crate::Budget;
use crate::ai::Effort;

const FLEET: &str = "fleet A0H B0H C0H D0H E0H";
const PATIENCE: u64 = 120;

type Reply = Result<Value, ApiError>;

/// All that a host does, at once.
struct Host {
    service: Service,
    archive: MemoryArchive,
    now: Duration,
    starts: u8,
    requests: RequestId,
    answers: BTreeMap<RequestId, Reply>,
}

/// A seat, by its token or its player's key.
#[derive(Clone, Default)]
struct Client {
    game: String,
    token: Option<String>,
    key: Option<String>,
}

impl Host {
    fn new() -> Self {
        let archive = MemoryArchive::default();
        Self {
            service: start(&archive, 0),
            archive,
            now: Duration::from_secs(1_800_000_000),
            starts: 0,
            requests: 0,
            answers: BTreeMap::new(),
        }
    }

    /// As after a kill, and so many seconds without a server.
    fn restart(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.starts += 1;
        self.service = start(&self.archive, self.starts);
        self.handle(Input::Tick);
    }

    fn handle(&mut self, input: Input) {
        let output = self.service.handle(input, self.now, &self.archive);
        output.changes.iter().for_each(|it| self.archive.apply(it));
        for (id, answer) in output.answers {
            let body = match answer {
                Answer::Ready(result) => result,
                Answer::Slow(job) => job.run(&Budget::default()),
            };
            let reply = body.map(|body| match body {
                Body::Json(text) => serde_json::from_str(&text).unwrap(),
                Body::Text(text) => text.into(),
                Body::Empty => Value::Null,
            });
            assert!(
                self.answers.insert(id, reply).is_none(),
                "a request gets one answer"
            );
        }
        for turn in output.turns {
            self.handle(Input::Played(turn.play()));
        }
    }

    fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            self.handle(Input::Tick);
        }
    }

    /// A `path` that doesn't start with `/api` follows the game's own.
    fn send(&mut self, client: &Client, path: &str, body: Option<Value>) -> RequestId {
        let path = match path.starts_with("/api") {
            true => path.to_owned(),
            false => format!("/api/games/{}{path}", client.game),
        };
        let request = Request {
            token: client.token.clone(),
            key: client.key.clone(),
            ..body.map_or_else(
                || Request::get(&path),
                |it| Request::post(&path, it.to_string()),
            )
        };
        self.requests += 1;
        self.handle(Input::Request(self.requests, &request));
        self.requests
    }

    fn get(&mut self, client: &Client, path: &str) -> Reply {
        let id = self.send(client, path, None);
        self.answers.remove(&id).unwrap()
    }

    fn post(&mut self, client: &Client, path: &str, body: Value) -> Reply {
        let id = self.send(client, path, Some(body));
        self.answers.remove(&id).unwrap()
    }

    fn look(&mut self, client: &Client) -> Value {
        self.get(client, "").unwrap()
    }

    fn act(&mut self, client: &Client, action: &str) -> Reply {
        let step = self.get(client, "")?["step"].clone();
        self.post(
            client,
            "/actions",
            json!({ "step": step, "action": action }),
        )
    }

    fn leave(&mut self, client: &Client) {
        self.post(client, "/leave", json!({})).unwrap();
    }

    /// Keeps `clients` in the game for so many seconds.
    fn stay(&mut self, clients: &[&Client], seconds: u64) {
        for _ in 0..seconds {
            self.wait(1);
            clients.iter().for_each(|it| drop(self.look(it)));
        }
    }

    fn sit(&mut self, player: &Client, path: &str, body: Value) -> Client {
        let ticket = self.post(player, path, body).unwrap();
        Client {
            game: ticket["game"].as_str().unwrap().to_owned(),
            token: ticket["tokens"][0].as_str().map(str::to_owned),
            key: player.key.clone(),
        }
    }

    fn invite(&mut self, rules: &str, clock: Option<u64>) -> Client {
        self.sit(
            &Client::default(),
            "/api/games",
            json!({ "mode": "invite", "rules": rules, "clock": clock }),
        )
    }

    fn join(&mut self, host: &Client) -> Client {
        self.sit(
            &Client::default(),
            &format!("/api/games/{}/seats", host.game),
            json!({}),
        )
    }

    /// A classic game in which both have placed, and A is to fire.
    fn battle(&mut self, clock: Option<u64>) -> [Client; 2] {
        let host = self.invite("classic", clock);
        let pair = [host.clone(), self.join(&host)];
        pair.iter()
            .for_each(|it| drop(self.act(it, FLEET).unwrap()));
        pair
    }
}

fn start(archive: &MemoryArchive, secret: u8) -> Service {
    let settings = Settings {
        effort: Effort::Fast,
        patience: Duration::from_secs(PATIENCE),
        ..Settings::default()
    };
    Service::new(settings, [secret; 32], archive).unwrap()
}

fn code(reply: Reply) -> Option<ErrorCode> {
    reply.err().map(|it| it.code)
}
