//! The server's API, and `join`, through the real binary.

mod absence;
mod backups;
mod data_folder;
mod durability;
mod games;
mod guards;
mod harness;
#[cfg(unix)]
mod hosting;
mod installing;
mod join;
mod players;
mod proxies;
mod puzzles;
mod secrecy;
mod traffic;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use harness::{Answer, Client, Server};
use itertools::Itertools;
use serde_json::Value;

const CLASSIC_FLEET: &str = "fleet A0H B0H C0H D0H E0H";
const V2_FLEET: &str = "fleet A0H B0H C0H D0H E0H F0U H0U J0U L0U L4U";

fn fresh(flags: &str) -> (tempfile::TempDir, Server) {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), flags);
    (data, server)
}

/// What `serve` says as it refuses the folder `data`.
fn refusal_to_serve(data: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_battleship"));
    command
        .args(["serve", "--port", "0", "--data"])
        .arg(data)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let has_started = process.stdout.take().unwrap().read_exact(&mut [0]).is_ok();
    if has_started {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .sorted()
        .collect()
}

/// Both seats of a classic game whose fleets are placed.
fn battle(server: &Server) -> [Client; 2] {
    let pair = server.pair("classic");
    pair.iter()
        .for_each(|seat| drop(seat.act(CLASSIC_FLEET).ok()));
    pair
}

impl Client {
    fn act(&self, action: &str) -> Answer {
        self.act_at(self.get("").ok()["step"].as_u64().unwrap(), action)
    }

    /// The game once this seat may fire, or it is over.
    fn await_turn(&self) -> Value {
        let mut game = self.get("").ok();
        while game["turn"] != game["seat"] && game["phase"] != "over" {
            game = self.get(&format!("?after={}", game["version"])).ok();
        }
        game
    }
}

impl Answer {
    #[track_caller]
    fn refused(&self, status: u16, message: &str) {
        assert_eq!(self.status, status, "{}", self.text);
        let body: Value = serde_json::from_str(&self.text).unwrap();
        assert!(
            body["error"]["message"].as_str().unwrap().contains(message),
            "{}",
            self.text
        );
    }
}
