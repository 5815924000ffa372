//! Writing JSON, and the parts that several commands' objects share.
//!
//! Keys come in the order of a struct's fields, and scripts may rely on both.

use serde::Serialize;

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
#[derive(Clone, Copy, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    Ambiguous,
    Unsolvable,
    Unknown,
    Invalid,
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

/// The object for a puzzle that can't be read.
#[derive(Serialize)]
pub(crate) struct Invalid<B> {
    name: Option<String>,
    status: Status,
    reason: String,
    #[serde(flatten)]
    location: Option<Location>,
    /// The keys that the command's other objects always have.
    #[serde(flatten)]
    blank_answer: B,
}

#[derive(Serialize)]
struct Location {
    file: String,
    line: usize,
    column: usize,
}

impl<B> Invalid<B> {
    pub fn new(failure: &Failure, blank_answer: B) -> Self {
        let Failure::Parse(origin, error) = failure else {
            return Self {
                name: None,
                status: Status::Invalid,
                reason: printable(&failure.to_string()),
                location: None,
                blank_answer,
            };
        };
        Self {
            name: Some(printable(error.subject().unwrap_or(origin))),
            status: Status::Invalid,
            reason: error.message().to_owned(),
            location: Some(Location {
                file: printable(origin),
                line: error.line(),
                column: error.column(),
            }),
            blank_answer,
        }
    }
}
