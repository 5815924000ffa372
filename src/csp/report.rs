//! What a solver says about a finished run.

use std::time::Duration;

use crate::Limit;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// Every solution was found. If there were none, none exists.
    Exhausted,
    /// The caller had enough solutions. There may be more.
    Enough,
    /// A limit was reached, and [`Report::limit`] says which.
    GaveUp,
}

/// Why a search ends before it has searched everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cutoff {
    Enough,
    Limit(Limit),
}

impl From<Limit> for Cutoff {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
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
}

/// The result of one run.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How many distinct solutions were found.
    pub solutions: u128,
    /// Why the run ended.
    pub ending: Ending,
    /// What ran out, if the run gave up. The steps of min-conflicts count as work.
    pub limit: Option<Limit>,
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
        limit: None,
        counters: Counters::ZERO,
        elapsed: Duration::ZERO,
    };

    /// Whether the run proved that there is no solution.
    pub fn is_unsolvable(&self) -> bool {
        self.solutions == 0 && self.ending == Ending::Exhausted
    }

    /// After [`minimize`](super::Solver::minimize) or [`maximize`](super::Solver::maximize),
    /// whether the solution is proved to be the best.
    pub fn is_optimal(&self) -> bool {
        self.solutions > 0 && self.ending == Ending::Exhausted
    }

    /// Whether the run ended before it had done what was asked.
    pub fn gave_up(&self) -> bool {
        self.ending == Ending::GaveUp
    }

    /// The report of a run that had this `cutoff`, or none.
    pub(crate) fn ended_by(self, cutoff: Option<Cutoff>) -> Self {
        let (ending, limit) = match cutoff {
            None => (Ending::Exhausted, None),
            Some(Cutoff::Enough) => (Ending::Enough, None),
            Some(Cutoff::Limit(limit)) => (Ending::GaveUp, Some(limit)),
        };
        Self {
            ending,
            limit,
            ..self
        }
    }
}
