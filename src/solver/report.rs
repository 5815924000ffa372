//! What a run on a fleet problem adds to the toolkit's report: which counters apply, and faults.

use super::method::Method;
use crate::csp::{Counters, NetworkError, SearchError};
use crate::model::Violation;

impl Counters {
    /// Every counter by name, with its value if `method` keeps it.
    pub fn named(&self, method: Method) -> [(&'static str, Option<u64>); 7] {
        let textbook = method.takes_settings();
        let auto = matches!(method, Method::Auto | Method::Learning);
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
    /// The toolkit refused a constraint of an encoding.
    #[error("the problem could not be encoded ({0}); please report this with the puzzle")]
    Encoding(#[from] NetworkError),
}

impl From<SearchError> for SolveError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Backend(reason) => Self::Backend(reason),
            // An encoding has built-in constraints only, and at most a variable for each cell.
            other => Self::Backend(other.to_string()),
        }
    }
}
