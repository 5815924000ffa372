//! A fault in a solver.

use crate::csp::{CountError, NetworkError, SearchError};
use crate::model::Violation;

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

impl From<SolveError> for CountError {
    fn from(error: SolveError) -> Self {
        Self::Failed(error.to_string())
    }
}
