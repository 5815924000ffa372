//! A recorded search, for the page to play. Variables, values and arcs go by their positions in
//! the recording's lists.

use crate::board::Cell;
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BundledPuzzles {
    pub puzzles: Vec<BundledPuzzle>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BundledPuzzle {
    pub name: String,
    pub puzzle: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub(crate) struct WatchRequest {
    /// Text in any format.
    pub puzzle: String,
    /// These are as on the command line.
    pub method: String,
    pub model: Option<String>,
    pub heuristics: Option<String>,
    pub seed: Option<u64>,
    pub noise: Option<f64>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SearchRecording {
    pub variables: Vec<SearchVariable>,
    pub values: Vec<SearchValue>,
    pub arcs: Vec<SearchArc>,
    pub events: Vec<SearchEvent>,
    pub ending: SearchEnding,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum SearchEnding {
    Solved,
    Unsolvable,
    /// The recording reached its limit first.
    #[default]
    Cut,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SearchVariable {
    pub name: String,
    /// The values that it starts with.
    pub domain: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SearchValue {
    pub name: String,
    /// Of the ship. Water has none.
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::CellPair>"))]
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SearchArc {
    pub variable: usize,
    /// The constraint, in words.
    pub reason: String,
    /// The other variable of a constraint on two.
    pub other: Option<usize>,
    /// Those of the count or the hint.
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::CellPair>"))]
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SearchEvent {
    #[serde(flatten)]
    pub change: SearchChange,
    /// The constraint checks so far.
    pub checks: u64,
    /// The arcs that joined AC-3's queue since the last event.
    pub queued: Vec<usize>,
    /// The queue is the last so many of all that have joined it.
    pub waiting: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "kebab-case")]
pub(crate) enum SearchChange {
    Assign {
        variable: usize,
        value: usize,
    },
    Reject {
        arc: usize,
        value: usize,
    },
    Revise {
        arc: usize,
    },
    Prune {
        arc: usize,
        values: Vec<usize>,
        propagated: bool,
    },
    WipeOut {
        variable: usize,
    },
    Backtrack {
        variable: usize,
    },
    Solution,
    /// With a value for each variable.
    Start {
        values: Vec<usize>,
        conflicts: u64,
    },
    Move {
        variable: usize,
        value: usize,
        conflicts: u64,
    },
    Restart,
}
