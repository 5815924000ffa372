//! A real server, and a client for it. The load benchmark uses these too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

pub struct Server {
    pub process: Child,
    pub url: String,
}

impl Server {
    pub fn start(data: &Path, flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
        command
            .args(["serve", "--effort", "fast", "--data"])
            .arg(data)
            .args(flags.split_whitespace());
        command.args(if flags.contains("--port") {
            &[][..]
        } else {
            &["--port", "0"]
        });
        Self::spawn(command.stderr(Stdio::null()))
    }

    /// Returns once `command` has printed its URL.
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            process,
            url: url.trim_end_matches('/').to_owned(),
        }
    }

    /// Kills the server with no warning, and starts another on its port.
    pub fn restart(self, data: &Path) -> Self {
        let flags = format!("--port {}", self.url.rsplit(':').next().unwrap());
        drop(self);
        Self::start(data, &flags)
    }

    pub fn client(&self) -> Client {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None);
        let agent = config
            .input_buffer_size(16 << 10)
            .output_buffer_size(16 << 10)
            .build()
            .into();
        Client {
            agent,
            url: self.url.clone(),
            game: String::new(),
            token: String::new(),
        }
    }

    pub fn open(&self, request: Value) -> Client {
        self.client()
            .seated(&self.client().post("/api/games", request).ok())
    }

    /// Both seats of a game between two people.
    pub fn pair(&self, rules: &str) -> [Client; 2] {
        let host = self.open(json!({ "mode": "invite", "rules": rules }));
        let guest = self.client().seated(&host.post("/seats", json!({})).ok());
        [host, guest]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }
}

/// A path that doesn't start with `/api` or `/assets` is taken to follow the game's own.
#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    url: String,
    pub game: String,
    pub token: String,
}

impl Client {
    pub fn seated(self, ticket: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        Self {
            game: text(&ticket["game"]),
            token: text(&ticket["tokens"][0]),
            ..self
        }
    }

    pub fn send(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: Option<String>,
    ) -> Result<Answer, ureq::Error> {
        let is_whole = path == "/" || path.starts_with("/api") || path.starts_with("/assets");
        let game = if is_whole {
            String::new()
        } else {
            format!("/api/games/{}", self.game)
        };
        let request = Request::builder().method(if body.is_some() { "POST" } else { "GET" });
        let request = request
            .uri(format!("{}{game}{path}", self.url))
            .header("authorization", format!("Bearer {}", self.token));
        let request = headers.iter().fold(request, |request, &(name, value)| {
            request.header(name, value)
        });
        let (head, mut body) = match body {
            Some(body) => self.agent.run(request.body(body)?)?.into_parts(),
            None => self.agent.run(request.body(())?)?.into_parts(),
        };
        Ok(Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: body.read_to_string()?,
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(path, &[], None).unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send(path, &[], Some(body.to_string())).unwrap()
    }

    pub fn act_at(&self, step: u64, action: &str) -> Answer {
        self.post("/actions", json!({ "step": step, "action": action }))
    }
}
