//! Before a game: the rule sets, opening a game, taking a seat, and the list of past games.

use crate::board::Cell;
use crate::game::Seat;
use serde::{Deserialize, Serialize};

use super::game::{Ending, Mode};

/// What a game can be opened with.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Catalogue {
    pub rules: Vec<RuleSet>,
    pub strategies: Vec<&'static str>,
    /// What links for others should start with, if the host has said.
    pub public_url: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RuleSet {
    pub name: String,
    pub title: String,
    /// The rules in sentences.
    pub explanation: Vec<String>,
    pub height: usize,
    pub width: usize,
    pub ships: Vec<ShipDesign>,
    /// Whether ships may not touch.
    pub apart: bool,
    /// Whether a hit is reported with the ship's type.
    pub names_hits: bool,
    pub announces_sinking: bool,
    /// Whether a sinking is reported with the ship's type.
    pub names_sinkings: bool,
    pub hit_earns_shot: bool,
    pub salvo: bool,
    pub moves: usize,
    pub scans: usize,
    /// How many steps from its centre a scan reaches.
    pub scan_reach: usize,
    /// The fewest and the most in each ocean.
    pub barrels: [usize; 2],
    /// How many rows and columns from its barrel a blast reaches.
    pub blast_reach: i8,
    /// The cells that a player may spend on ships, if fleets are drafted.
    pub draft_budget: Option<usize>,
    /// The rule file.
    pub text: String,
}

/// A type of ship.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ShipDesign {
    pub name: String,
    pub plural: String,
    pub letter: char,
    /// How many each player has; 0 if fleets are drafted.
    pub count: usize,
    pub turns: Vec<OrientedShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OrientedShape {
    /// The last letter of a pose.
    pub orientation: char,
    /// With the corner at row 0 and column 0.
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::CellPair>"))]
    pub cells: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    pub mode: Mode,
    pub rules: Option<String>,
    /// A person's name, or the strategy of the first computer to be watched.
    pub name: Option<String>,
    /// The second person's name, or a computer's level or strategy.
    pub opponent: Option<String>,
    /// For `invite` and `quick`: the seconds that each turn may take.
    pub clock: Option<u16>,
    /// As for a guest.
    pub token: Option<String>,
}

/// Someone who takes up an invitation.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct Guest {
    pub name: Option<String>,
    /// A random token of the client's own, which makes the request safe to repeat.
    pub token: Option<String>,
}

/// A game's ID, and a token for each seat that the client holds in it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticket {
    pub game: String,
    pub tokens: Vec<String>,
    /// That of the first token.
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::Seat>", optional))]
    pub seat: Option<Seat>,
}

/// What anyone may know of a game before joining it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offer {
    pub host: Option<String>,
    pub rules: String,
    pub game: String,
    pub clock: Option<u16>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuickMatches {
    pub waiting: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Invitation {
    #[serde(flatten)]
    pub offer: Offer,
    /// Whether the seat is still free.
    pub open: bool,
    /// Whether the game ended with nobody in it.
    pub closed: bool,
    /// Those that the request's key holds.
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::Seat>"))]
    pub seats: Vec<Seat>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct HistoryRequest {
    pub games: Vec<Ticket>,
}

/// A player's next key.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewKey {
    pub key: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub games: Vec<GameSummary>,
}

/// A line in a player's list of games.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSummary {
    pub game: String,
    pub mode: Mode,
    pub rules: String,
    #[cfg_attr(test, ts(as = "super::stand_ins::Seat"))]
    pub seat: Seat,
    pub you: String,
    pub opponent: Option<String>,
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::Seat>"))]
    pub winner: Option<Seat>,
    /// In seconds since 1970.
    pub updated: i64,
    pub ending: Option<Ending>,
    /// The position of its ticket in the request, if it is listed for one.
    pub ticket: Option<usize>,
    /// The game that followed, in which the same token holds a seat.
    pub rematch: Option<String>,
}
