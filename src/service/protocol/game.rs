//! Acting in a game, and what a seat is told of it. The database has the same words for a
//! [`Mode`] and an [`Ending`] as the API.

use crate::game::Seat;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::logged_action::LoggedAction;

/// Who is in the two seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// A person and a computer.
    Computer,
    /// Two people at one device.
    Local,
    /// Two computers, which take a turn when the watcher asks.
    Watch,
    /// A person, and whoever is given the game's ID.
    Invite,
    /// A person, and the next who asks for a quick match.
    Quick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// For an opponent. A fleet may be sent meanwhile.
    Waiting,
    Setup,
    Battle,
    Over,
}

/// How a game ended, if not by its rules or by resigning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// The loser had gone, or was idle.
    Claimed,
    /// The loser's turn clock ran out.
    OutOfTime,
    /// Nobody won.
    CalledOff,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    #[default]
    Here,
    /// Connected, but long in acting.
    Idle,
    Gone,
}

/// What time alone changes, and so the version doesn't follow.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Timing {
    /// The opponent's.
    pub presence: Presence,
    /// Whether two people have been in the game together, and have placed their ships. Until then
    /// no clock runs, and either may call it off.
    #[serde(default)]
    pub under_way: bool,
    /// While the opponent is gone or idle on their turn, the seconds until `claim` and `call-off`
    /// are allowed.
    pub claim_in: Option<u64>,
    /// The same countdown, for the player whose turn it is.
    pub at_risk_in: Option<u64>,
    /// With a turn clock, the seconds left for this turn.
    pub time_left: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct ActionRequest {
    /// The snapshot's. It makes the request safe to repeat.
    pub step: usize,
    /// A whole `fleet` line, a turn such as `fire B3`, `resign`, `close`, `claim`, `call-off`, or a
    /// watcher's `go`.
    pub action: String,
}

/// A game as one seat may see it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    /// The game's ID.
    pub game: String,
    /// Rises with every change.
    pub version: usize,
    /// To be sent with the next request, which is then told if the game has gone back in time.
    #[serde(default)]
    pub bookmark: String,
    /// Whether it has. The log is then whole, and replaces the client's.
    #[serde(default)]
    pub rewound: bool,
    pub mode: Mode,
    /// The name of the rule set.
    pub rules: String,
    pub phase: Phase,
    #[cfg_attr(test, ts(as = "super::stand_ins::Seat"))]
    pub seat: Seat,
    /// The number that the seat's next action request must carry.
    pub step: usize,
    pub you: Option<PlayerSnapshot>,
    pub opponent: Option<PlayerSnapshot>,
    /// Only during the battle.
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::Seat>"))]
    pub turn: Option<Seat>,
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::Seat>"))]
    pub winner: Option<Seat>,
    /// Whether the game has begun. Until then, either player may call it off.
    #[serde(default)]
    pub at_stake: bool,
    /// The ID of the game that followed this one.
    pub rematch: Option<String>,
    pub moves_left: usize,
    pub scans_left: usize,
    /// How many cells the seat's next `fire` must name.
    #[serde(default)]
    pub shots: usize,
    /// Both oceans are left out if the request says `oceans=false`.
    pub own: Option<OceanSnapshot>,
    pub other: Option<OceanSnapshot>,
    /// From the entry that the request gives as `since`.
    pub log: Vec<EntrySnapshot>,
    pub ending: Option<Ending>,
    /// The seconds that each turn may take, if there is a turn clock.
    pub clock: Option<u16>,
    #[serde(default)]
    pub timing: Timing,
    /// The game that this quick match has become part of. The same token holds a seat in it.
    pub merged_into: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerSnapshot {
    pub name: String,
    /// Whether their fleet is placed.
    pub ready: bool,
    pub wants_rematch: bool,
    #[serde(default)]
    pub declines_rematch: bool,
}

/// One ocean: what its attacker has been told, and what lies in it if that may be shown.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OceanSnapshot {
    /// For each row: `.` not shot, `x` miss, `h` hit, `s` sunk, `b` exploded barrel.
    pub marks: Vec<String>,
    /// For each row: the letter of the type that was reported, or `.`.
    pub letters: Vec<String>,
    /// The cell last fired at, such as `B3`.
    pub latest: Option<String>,
    /// All the cells that were fired at in that turn.
    #[serde(default)]
    pub volley: Vec<String>,
    pub scans: Vec<Scan>,
    /// For each type of ship.
    pub damage: Vec<Damage>,
    /// The cells of each ship whose sinking showed them.
    pub wrecks: Vec<Vec<String>>,
    pub ships: Option<Vec<Hull>>,
    /// Those that haven't exploded.
    pub barrels: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scan {
    pub centre: String,
    /// The cells that it found of each type of ship.
    pub counts: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Damage {
    /// The parts of this type that are known to be damaged.
    pub hits: usize,
    /// Whether there may be more, as a ship may have moved between hits.
    pub at_least: bool,
    /// The ships of this type that are known to be sunk.
    pub sunk: usize,
}

/// A ship where it lies.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hull {
    pub letter: char,
    /// Such as `B3H`.
    pub pose: String,
    /// For each of its cells.
    pub damaged: Vec<bool>,
}

/// An entry of the log, as one seat may see it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntrySnapshot {
    /// Its place in the whole log, from 0.
    pub number: usize,
    #[cfg_attr(test, ts(as = "super::stand_ins::Seat"))]
    pub seat: Seat,
    /// The opponent's fleet is just `fleet`, and their move or scan just `special`.
    #[cfg_attr(test, ts(as = "String"))]
    pub action: LoggedAction,
    /// What came of the seat's own action, as lines of the bot protocol.
    pub reports: Vec<String>,
    /// What happened, in sentences.
    pub text: Vec<String>,
}
