//! What a solver says about a finished run.

use std::time::Duration;

use super::method::Method;
use crate::model::Violation;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// Every solution was found. If there were none, none exists.
    Exhausted,
    /// The caller had enough solutions. There may be more.
    Enough,
    /// The time ran out.
    TimedOut,
    /// The method used up its steps.
    GaveUp,
    /// The signal of the [`Budget`](crate::Budget) said stop.
    Stopped,
}

/// The work that a run did. A method leaves at zero what it doesn't count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Counters {
    /// Assignments tried; for min-conflicts, moves.
    pub nodes: u64,
    /// Assignments taken back.
    pub backtracks: u64,
    /// Times that a constraint was evaluated.
    pub checks: u64,
    /// Values removed from domains.
    pub prunings: u64,
    /// Fresh starts.
    pub restarts: u64,
    /// Boolean variables of the formula.
    pub variables: u64,
    /// Clauses of the formula.
    pub clauses: u64,
}

impl Counters {
    pub(crate) const ZERO: Self = Self {
        nodes: 0,
        backtracks: 0,
        checks: 0,
        prunings: 0,
        restarts: 0,
        variables: 0,
        clauses: 0,
    };

    /// Every counter by name, with its value if `method` keeps it.
    pub fn named(&self, method: Method) -> [(&'static str, Option<u64>); 7] {
        let textbook = method.takes_settings();
        let auto = method == Method::Auto;
        let local = method == Method::MinConflicts;
        let sat = method == Method::Sat;
        [
            ("nodes", (!sat).then_some(self.nodes)),
            ("backtracks", (textbook || auto).then_some(self.backtracks)),
            ("checks", (textbook || local).then_some(self.checks)),
            ("prunings", textbook.then_some(self.prunings)),
            ("restarts", (auto || local).then_some(self.restarts)),
            ("variables", sat.then_some(self.variables)),
            ("clauses", sat.then_some(self.clauses)),
        ]
    }
}

/// The result of one run.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How many distinct solutions were found.
    pub solutions: u64,
    /// Why the run ended.
    pub ending: Ending,
    /// The work done.
    pub counters: Counters,
    /// The time taken, building the encoding included.
    pub elapsed: Duration,
}

impl Report {
    /// The report for a problem that was seen to have no solution without a search.
    pub const REFUTED: Self = Self {
        solutions: 0,
        ending: Ending::Exhausted,
        counters: Counters::ZERO,
        elapsed: Duration::ZERO,
    };

    /// Whether the run proved that there is no solution.
    pub fn is_unsolvable(&self) -> bool {
        self.solutions == 0 && self.ending == Ending::Exhausted
    }

    /// Whether the run ended before it had done what was asked.
    pub fn gave_up(&self) -> bool {
        matches!(
            self.ending,
            Ending::TimedOut | Ending::GaveUp | Ending::Stopped
        )
    }
}

/// A fault in a solver. No input should cause one.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The checker refused an answer.
    #[error("the solver's answer failed the check ({0}); please report this with the puzzle")]
    WrongAnswer(Violation),
    /// The SAT solver failed.
    #[error("the SAT solver failed: {0}")]
    Backend(String),
}
