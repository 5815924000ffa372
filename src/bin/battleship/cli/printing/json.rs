//! Writing JSON, and the parts that several commands' objects share.
//!
//! Keys come in the order in which they are written, and scripts may rely on that.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::exit::{Failure, Outcome};
use crate::words::printable;
use battleship::solver::Report;

pub(crate) fn text(value: &impl Serialize) -> Outcome<String> {
    serde_json::to_string(value).map_err(Failure::fault)
}

pub(crate) fn line(value: &impl Serialize) -> Outcome<String> {
    Ok(text(value)? + "\n")
}

/// A written grid as JSON has it: a string for each row.
pub(crate) fn grid_rows(grid: &str) -> Vec<String> {
    grid.lines().map(str::to_owned).collect()
}

/// What became of a puzzle.
#[derive(Clone, Copy, Default, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    #[default]
    Solved,
    Ambiguous,
    Unsolvable,
    Unknown,
}

impl Status {
    pub fn of(report: &Report) -> Self {
        match report.solutions {
            0 if report.is_unsolvable() => Self::Unsolvable,
            0 => Self::Unknown,
            _ => Self::Solved,
        }
    }
}

/// One object with the members of all `objects`, in order.
pub(crate) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let mut members = Map::new();
    for object in objects {
        if let Value::Object(more) = object {
            members.extend(more);
        }
    }
    members.into()
}

/// The object for a puzzle that can't be read.
pub(crate) fn invalid(failure: &Failure) -> Value {
    match failure {
        Failure::Parse(origin, error) => json!({
            "name": printable(error.subject().unwrap_or(origin)),
            "status": "invalid",
            "reason": error.message(),
            "file": printable(origin),
            "line": error.line(),
            "column": error.column(),
        }),
        _ => json!({
            "name": null,
            "status": "invalid",
            "reason": printable(&failure.to_string()),
        }),
    }
}
