//! The JSON of the library's types that messages hold, spelt out for ts-rs, which the library
//! doesn't depend on. A test in `typescript.rs` holds each to what the library writes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Serialize, Deserialize, TS)]
pub(crate) enum Seat {
    A,
    B,
}

/// A row and a column, from 0.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct CellPair(u8, u8);

/// How a row or a column stands against its count.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LineState {
    Open,
    Met,
    Broken,
}

/// A step, as `explain --json` writes it.
#[derive(Serialize, Deserialize, TS)]
pub(crate) struct Deduction {
    technique: String,
    grade: String,
    text: String,
    frames: Vec<StepFrame>,
    because: Vec<CellPair>,
    counts: Vec<LineCount>,
    ships: Vec<ShipsLeft>,
    places: Vec<Vec<CellPair>>,
    decides: Vec<Decision>,
    supposes: Vec<Decision>,
    contradiction: bool,
    depth: usize,
    chain: Vec<Deduction>,
}

#[derive(Serialize, Deserialize, TS)]
struct StepFrame {
    text: String,
    counts: Vec<LineCount>,
    ships: Vec<ShipsLeft>,
    places: Vec<Vec<CellPair>>,
    supposes: Vec<Decision>,
}

#[derive(Serialize, Deserialize, TS)]
struct LineCount {
    line: Axis,
    index: u8,
    count: u32,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Axis {
    Row,
    Column,
}

#[derive(Serialize, Deserialize, TS)]
struct ShipsLeft {
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    shape: Option<String>,
    left: usize,
}

#[derive(Serialize, Deserialize, TS)]
struct Decision {
    row: u8,
    column: u8,
    value: Decided,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Decided {
    Ship,
    Water,
}
