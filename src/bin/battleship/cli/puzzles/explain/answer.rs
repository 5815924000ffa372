//! What `explain` says of one puzzle, as text and as data.

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::printing::exit::Exit;
use crate::cli::printing::json::Status;
use battleship::puzzle::{Deduction, Grade};

#[derive(Default, Serialize)]
pub(super) struct Answer {
    /// What is printed without `--json`.
    #[serde(skip)]
    pub text: String,
    pub name: String,
    pub status: Status,
    pub grade: Option<Grade>,
    pub steps: Vec<Deduction>,
    pub grid: Option<Vec<String>>,
    pub score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The detail of a puzzle that hasn't exactly one solution.
    #[serde(flatten)]
    pub flaw: Option<Value>,
}

impl Answer {
    /// The keys that every object has, even that of a puzzle that can't be read.
    pub fn blank() -> Value {
        json!({ "grade": null, "steps": [], "grid": null, "score": null })
    }

    pub fn without_steps(status: Status, reason: String) -> Self {
        Self {
            status,
            reason: Some(reason),
            ..Self::default()
        }
    }

    pub fn exit(&self) -> Exit {
        match self.status {
            Status::Solved => Exit::Done,
            Status::Ambiguous | Status::Unsolvable => Exit::No,
            Status::Unknown => Exit::GaveUp,
        }
    }

    /// The name, the grade and the score, or the status in place of those.
    pub fn listing_line(&self) -> String {
        let name = &self.name;
        match (self.grade, self.score) {
            (Some(grade), Some(score)) => format!("{name}\t{grade}\t{score}\n"),
            _ => format!("{name}\t{}\t-\n", self.status),
        }
    }
}
