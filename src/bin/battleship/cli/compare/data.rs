//! The comparison as JSON and CSV.

use serde::Serialize;

use super::cases::Case;
use super::contest::{Contestant, Outcomes};
use crate::cli::exit::Outcome;
use crate::cli::json::{Invalid, Status};
use crate::cli::stats::NamedCounters;
use crate::cli::table;
use battleship::solver::{Encoding, Heuristics, Method};

#[derive(Serialize)]
pub(super) struct Comparison {
    pub puzzles: usize,
    /// In seconds.
    pub timeout: f64,
    pub agree: bool,
    #[serde(flatten)]
    pub rows: Rows,
    pub invalid: Vec<Invalid<()>>,
}

/// The variant's name is their key.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rows {
    Methods(Vec<Summary>),
    Runs(Vec<Run>),
}

/// One contestant on all the puzzles.
#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    identity: Identity,
    #[serde(flatten)]
    outcomes: Outcomes,
    median_seconds: Option<f64>,
    p95_seconds: Option<f64>,
    worst_seconds: Option<f64>,
    #[serde(flatten)]
    counters: NamedCounters<Option<u64>>,
}

/// One contestant on one puzzle.
#[derive(Serialize)]
pub(super) struct Run {
    #[serde(flatten)]
    identity: Identity,
    name: String,
    status: Status,
    seconds: f64,
    #[serde(flatten)]
    counters: NamedCounters<Option<u64>>,
    solutions: u64,
}

#[derive(Serialize)]
struct Identity {
    method: Method,
    model: Option<Encoding>,
    heuristics: Option<Heuristics>,
}

impl Identity {
    fn of(contestant: &Contestant) -> Self {
        Self {
            method: contestant.method,
            model: contestant.settings.map(|settings| settings.encoding),
            heuristics: contestant.settings.map(|settings| settings.heuristics),
        }
    }
}

impl Rows {
    pub fn methods(contestants: &[Contestant]) -> Self {
        let summary = |contestant: &Contestant| {
            let seconds = |percent| Some(contestant.percentile(percent)?.as_secs_f64());
            Summary {
                identity: Identity::of(contestant),
                outcomes: contestant.outcomes(),
                median_seconds: seconds(50),
                p95_seconds: seconds(95),
                worst_seconds: seconds(100),
                counters: contestant.counter_totals(),
            }
        };
        Self::Methods(contestants.iter().map(summary).collect())
    }

    pub fn runs(contestants: &[Contestant], puzzles: &[Case]) -> Self {
        let mut runs = Vec::new();
        for contestant in contestants {
            for (case, report) in puzzles.iter().zip(&contestant.reports) {
                let status = if report.gave_up() {
                    Status::Unknown
                } else {
                    Status::of(report)
                };
                runs.push(Run {
                    identity: Identity::of(contestant),
                    name: case.name.clone(),
                    status,
                    seconds: report.elapsed.as_secs_f64(),
                    counters: NamedCounters(report.counters.named(contestant.method).into()),
                    solutions: report.solutions,
                });
            }
        }
        Self::Runs(runs)
    }

    pub fn csv(&self) -> Outcome<String> {
        match self {
            Self::Methods(rows) => table::csv(rows),
            Self::Runs(rows) => table::csv(rows),
        }
    }
}
