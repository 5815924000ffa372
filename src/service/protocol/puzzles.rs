//! Solitaire. A grid is a string for each row, with `0` blank, `.` water and `*` ship.

use crate::board::Cell;
use crate::puzzle::{Deduction, LineState};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub(crate) struct GenerateRequest {
    pub size: usize,
    pub grade: String,
    /// As for `generate --fleet`. Without it, straight ships that suit the size.
    pub fleet: Option<String>,
    pub seed: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub(crate) struct PuzzleRequest {
    /// Text in any format.
    pub puzzle: String,
    /// The player's marks.
    pub grid: Option<Vec<String>>,
    /// For a link that has none: how many ships there are of each length, from 1.
    pub fleet: Option<Vec<u32>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleClues {
    /// Short text for the whole puzzle, to send with each request.
    pub puzzle: String,
    pub rows: Vec<Option<u32>>,
    pub columns: Vec<Option<u32>>,
    /// How many straight ships there are of each length, from 1.
    pub fleet: Vec<u32>,
    pub bent_ships: Vec<BentShips>,
    /// The grid of the cells that are given, with `F`, `7`, `L` or `J` for a bend.
    pub hints: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BentShips {
    /// Its rows, with a slash between them, as in a fleet.
    pub shape: String,
    pub count: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Examination {
    /// Short text for the whole puzzle.
    pub puzzle: String,
    pub status: PuzzleStatus,
    /// Of a puzzle with one solution, unless it is too hard to explain.
    pub grade: Option<String>,
    pub score: Option<u32>,
    /// What is wrong with one that has several or none.
    pub cause: Option<String>,
    /// The puzzle with its row and column counts swapped, where that mends it.
    pub swapped: Option<String>,
    /// The fleet that was taken for a link that has none.
    pub usual_fleet: Option<Vec<u32>>,
    /// Always false, as a link with extra rules is refused.
    pub variant: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleStatus {
    Unique,
    Ambiguous,
    Unsolvable,
    #[default]
    Unknown,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CheckAnswer {
    pub solved: bool,
    /// With each ship cell drawn as the part that its neighbours make it.
    pub grid: Vec<String>,
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::LineState>"))]
    pub rows: Vec<LineState>,
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::LineState>"))]
    pub columns: Vec<LineState>,
    /// How many finished ships there are of each length from 1, and of each bent shape.
    pub ships: Vec<u32>,
    pub bent_ships: Vec<u32>,
    #[cfg_attr(test, ts(as = "Vec<super::stand_ins::CellPair>"))]
    pub clashes: Vec<Cell>,
}

/// A mistake if there is one, or else the next step. A solved grid has neither.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintAnswer {
    pub mistake: Option<Mistake>,
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::Deduction>"))]
    pub step: Option<Deduction>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mistake {
    pub text: String,
    #[cfg_attr(test, ts(as = "Option<super::stand_ins::CellPair>"))]
    pub cell: Option<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SolveAnswer {
    pub grid: Vec<String>,
}
