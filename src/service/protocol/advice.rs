//! The AI's view of a game: heat maps while it lasts, and the review after it.

use crate::game::{Action, Seat};
use serde::{Deserialize, Serialize};

use super::game::OceanSnapshot;

/// One of the oceans, as a seat calls it.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Own,
    #[default]
    Other,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HeatMap {
    /// Each cell's chance of a new hit, by row.
    pub chances: Vec<Vec<f64>>,
    /// Whether they come from counting every layout.
    pub exact: bool,
    /// That count, in decimal, as it may not fit a JavaScript number.
    pub layouts: Option<String>,
    /// The margin of the chances.
    pub error: f64,
    /// The chance that a ship has moved.
    pub moved: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameReview {
    pub luck: LuckBySeat,
    pub turns: Vec<ReviewedTurn>,
    /// What the computer has noticed about the player, in a sentence.
    pub noticed: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
pub(crate) struct LuckBySeat {
    pub a: SeatLuck,
    pub b: SeatLuck,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatLuck {
    pub shots: usize,
    pub hits: usize,
    /// The sum of the shots' chances.
    pub expected: f64,
    /// By how many standard deviations the hits exceed that.
    pub deviations: f64,
    /// Whether the player knew the other from earlier games.
    pub remembered: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewedTurn {
    #[cfg_attr(test, ts(as = "super::stand_ins::Seat"))]
    pub seat: Seat,
    #[cfg_attr(test, ts(as = "String"))]
    pub action: Action,
    pub shot: Option<ReviewedShot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewedShot {
    pub hit: bool,
    /// Such as `miss`, `repeated hit` or `barrel (2 ships sunk)`.
    pub outcome: String,
    pub chance: f64,
    /// The highest chance of any cell.
    pub best: f64,
    pub best_cell: String,
    /// As in a heat map.
    pub exact: bool,
    pub error: f64,
    /// Whether it is among the player's worst choices.
    pub flagged: bool,
}

/// The oceans after one turn, and the chances before it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewFrame {
    pub own: OceanSnapshot,
    pub other: OceanSnapshot,
    pub heat: Option<HeatMap>,
}

/// A game that is played elsewhere.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct AdviceRequest {
    pub rules: String,
    /// Lines of a position, oldest first.
    pub entries: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum AdviceAnswer {
    Advice {
        ocean: Box<OceanSnapshot>,
        heat: HeatMap,
        /// Null once nothing is left to fire at.
        #[cfg_attr(test, ts(as = "Option<String>"))]
        best: Option<Action>,
        /// Why that is a shot at another cell than the likeliest, as a clause.
        reason: Option<String>,
        /// The entries as a position file.
        position: String,
        /// While a barrel's blast is partly entered, the entries that say that the rest missed.
        rest_of_blast: Vec<String>,
        /// The sinkings that may have been more than one ship. The ocean shows the likeliest.
        doubts: Vec<Doubt>,
    },
    Refusal {
        reason: String,
        /// The positions of the entries that can't all be true.
        conflict: Vec<usize>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Doubt {
    /// The position of a `sunk` entry.
    pub entry: usize,
    /// The entries that it may stand for, the likeliest first.
    pub readings: Vec<String>,
}
