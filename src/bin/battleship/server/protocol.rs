//! The messages of a game, shared by the server and `join`. `docs/api.md` describes each field.

use serde::{Deserialize, Serialize};

use battleship::game::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Computer,
    Local,
    Watch,
    Invite,
    Quick,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
    pub mode: Mode,
    pub rules: Option<String>,
    pub name: Option<String>,
    pub opponent: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Guest {
    pub name: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub game: String,
    pub tokens: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Order {
    pub step: usize,
    pub action: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Refused {
    pub error: Complaint,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Complaint {
    pub code: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Waiting,
    Setup,
    Battle,
    Over,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub game: String,
    pub version: usize,
    pub mode: Mode,
    pub rules: String,
    pub phase: Phase,
    pub seat: Seat,
    pub step: usize,
    pub you: Option<Player>,
    pub opponent: Option<Player>,
    pub turn: Option<Seat>,
    pub winner: Option<Seat>,
    pub rematch: Option<String>,
    pub moves_left: usize,
    pub scans_left: usize,
    pub own: Option<Sea>,
    pub other: Option<Sea>,
    pub log: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    pub ready: bool,
    pub wants_rematch: bool,
}

/// One ocean: what its attacker has been told, and what lies in it if that may be shown.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sea {
    pub marks: Vec<String>,
    pub letters: Vec<String>,
    pub latest: Option<String>,
    pub scans: Vec<Scan>,
    pub damage: Vec<Damage>,
    pub wrecks: Vec<Vec<String>>,
    pub ships: Option<Vec<Hull>>,
    pub barrels: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Scan {
    pub centre: String,
    pub counts: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Damage {
    pub hits: usize,
    pub sunk: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Hull {
    pub letter: char,
    pub pose: String,
    pub damaged: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub number: usize,
    pub seat: Seat,
    pub action: String,
    pub reports: Vec<String>,
    pub text: Vec<String>,
}
