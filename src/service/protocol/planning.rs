//! Where ships may go, so that the page can show it without knowing the rules.

use serde::{Deserialize, Serialize};

use super::game::Hull;

/// A fleet that is still being drafted or placed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub(crate) struct PlanRequest {
    pub ships: Vec<PlannedShip>,
    /// The index of the ship that is in the hand.
    pub lift: Option<usize>,
    /// Draft the rest, and place every ship, at random.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub random: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub(crate) struct PlannedShip {
    pub letter: char,
    /// None for a ship that isn't on the board.
    pub pose: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlanAnswer {
    /// The letters of the ships that can still be drafted.
    pub affordable: Vec<char>,
    /// For the ship in the hand.
    pub refusals: Option<IllegalPoses>,
    pub random: Option<Vec<Hull>>,
}

/// Where a ship can't move to.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct IllegalMoves {
    pub refusals: IllegalPoses,
}

/// For each pose that a ship can't take, the reason.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Record<string, string>"))]
pub(crate) struct IllegalPoses(pub serde_json::Map<String, serde_json::Value>);
