//! What `explain` says of one puzzle, as text and as data.

use serde::Serialize;

use crate::cli::printing::exit::{Exit, Outcome};
use crate::cli::printing::json::{self, Status};
use battleship::board::Cell;
use battleship::puzzle::{Deduction, Grade};

#[derive(Serialize)]
pub(super) struct Answer {
    /// What is printed without `--json`.
    #[serde(skip)]
    pub text: String,
    pub status: Status,
    #[serde(flatten)]
    pub walkthrough: Walkthrough,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub flaw: Option<Flaw>,
}

/// The keys that every object has, even that of a puzzle that can't be read.
#[derive(Default, Serialize)]
pub(super) struct Walkthrough {
    pub grade: Option<Grade>,
    pub steps: Vec<Deduction>,
    pub grid: Option<Vec<String>>,
    pub score: Option<u32>,
}

/// The detail of a puzzle that hasn't exactly one solution.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Flaw {
    Ambiguous {
        differ: Vec<Cell>,
        unsettled: Vec<Cell>,
        /// In decimal, as `count` has it.
        count: String,
        complete: bool,
        best_hint: Option<SuggestedHint>,
    },
    Unsolvable {
        conflict: Vec<String>,
        minimal: bool,
    },
}

#[derive(Serialize)]
pub(super) struct SuggestedHint {
    pub row: u8,
    pub column: u8,
    pub mark: char,
    /// The solutions that it leaves.
    pub count: String,
}

#[derive(Serialize)]
struct NamedAnswer<'a> {
    name: &'a str,
    #[serde(flatten)]
    answer: &'a Answer,
}

impl Answer {
    pub fn without_steps(status: Status, reason: String) -> Self {
        Self {
            text: String::new(),
            status,
            walkthrough: Walkthrough::default(),
            reason: Some(reason),
            flaw: None,
        }
    }

    pub fn exit(&self) -> Exit {
        match self.status {
            Status::Solved => Exit::Done,
            Status::Ambiguous | Status::Unsolvable => Exit::No,
            Status::Unknown => Exit::GaveUp,
            Status::Invalid => Exit::BadInput,
        }
    }

    /// The name, the grade and the score, or the status in place of those.
    pub fn listing_line(&self, name: &str) -> String {
        match (self.walkthrough.grade, self.walkthrough.score) {
            (Some(grade), Some(score)) => format!("{name}\t{grade}\t{score}\n"),
            _ => format!("{name}\t{}\t-\n", self.status),
        }
    }

    pub fn json_line(&self, name: &str) -> Outcome<String> {
        json::line(&NamedAnswer { name, answer: self })
    }
}
