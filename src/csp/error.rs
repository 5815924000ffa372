//! Why a constraint is refused, and why a search or a count can't be finished.

use super::report::Cutoff;
use crate::Limit;

/// A range of integers is too wide for something that needs a list of its values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{variable}\" has over {limit} values, too many to list; narrow it, or keep to sums, \
     all-different and closures, and to the default solver with no order of values"
)]
#[non_exhaustive]
pub struct TooWide {
    /// The variable's name.
    pub variable: String,
    /// How many values can be listed.
    pub limit: usize,
}

/// A constraint that can't be added. The network stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The scope has a variable of some other network.
    #[error("the constraint \"{constraint}\" has a variable that this network doesn't")]
    UnknownVariable {
        /// The constraint's name.
        constraint: String,
    },
    /// The scope has a variable twice.
    #[error("the constraint \"{constraint}\" has the variable \"{variable}\" twice; name it once")]
    RepeatedVariable {
        /// The constraint's name.
        constraint: String,
        /// The variable's name.
        variable: String,
    },
    /// A table's row doesn't have one value for each variable.
    #[error("row {row} (from 0) of the table \"{constraint}\" needs {expected} values")]
    RowLength {
        /// The constraint's name.
        constraint: String,
        /// The row's index.
        row: usize,
        /// The number of variables.
        expected: usize,
    },
    /// A term of a sum doesn't fit in an `i64`.
    #[error("in the sum \"{constraint}\", a multiple of \"{variable}\" doesn't fit in 64 bits")]
    Overflow {
        /// The constraint's name.
        constraint: String,
        /// The variable's name.
        variable: String,
    },
    /// A range doesn't fit in an `i64`, or is too wide.
    #[error("the range of \"{variable}\" must fit in 64 bits, and have at most 2^62 values")]
    Range {
        /// The variable's name.
        variable: String,
    },
    /// The constraint needs a list of each variable's values.
    #[error(transparent)]
    TooWide(#[from] TooWide),
    /// An automaton reaches too many states.
    #[error(
        "the automaton \"{constraint}\" takes over {limit} steps to list; give it fewer states"
    )]
    TooManyStates {
        /// The constraint's name.
        constraint: String,
        /// How many pairs of a state and a value are allowed, over all its variables.
        limit: usize,
    },
    /// A weight isn't a number above 0.
    #[error(
        "the weights of \"{variable}\" must be finite and above 0; rule a value out by a constraint"
    )]
    Weight {
        /// The variable's name.
        variable: String,
    },
}

/// A network that the chosen algorithm can't take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The recursive algorithms would go too deep for a thread's stack.
    #[error("{variables} variables are too many for a search {limit} deep; use another algorithm")]
    TooManyVariables {
        /// How many the network has.
        variables: usize,
        /// How many are allowed.
        limit: usize,
    },
    /// SAT needs a constraint's table, and that is too large.
    #[error(
        "the constraint \"{constraint}\" has over {limit} combinations of values, too many to list \
         for SAT; state it with built-in constraints, or use another algorithm"
    )]
    TooLarge {
        /// The constraint's name.
        constraint: String,
        /// How many combinations are allowed.
        limit: usize,
    },
    /// The network's formula would take too much memory.
    #[error(
        "with \"{part}\" the formula has over {limit} literals, too many to learn clauses on; \
         narrow the domains, or use a textbook search"
    )]
    FormulaTooLarge {
        /// The name of the variable or the constraint that takes it past the limit.
        part: String,
        /// How many literals are allowed.
        limit: usize,
    },
    /// The algorithm needs a list of each variable's values.
    #[error(transparent)]
    TooWide(#[from] TooWide),
    /// The variable to optimise is of another network, or has a value past 64 bits.
    #[error("the variable to optimise must be of this network, and its values must fit in 64 bits")]
    Objective,
    /// The SAT solver failed. No input should cause this.
    #[error("the SAT solver failed: {0}")]
    Backend(String),
}

/// Why the solutions weren't counted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The budget ran out.
    #[error("the count was given up, as {0}")]
    Limit(#[from] Limit),
    /// The count might not fit.
    #[error("there may be more solutions than fit in 128 bits")]
    Overflow,
    /// No way of counting can hold the problem.
    #[error("too many choices depend on each other at once for any way of counting")]
    TooWide,
    /// Local search never knows that it has seen every solution.
    #[error("min-conflicts can't tell when it has seen every solution")]
    Incomplete,
    /// The search for the solutions failed.
    #[error("{0}")]
    Failed(String),
}

/// Why a search must stop before it has searched everything.
#[derive(Debug)]
pub(crate) enum Stop<Error = SearchError> {
    Ended(Cutoff),
    Failed(Error),
}

impl<Error> From<Cutoff> for Stop<Error> {
    fn from(cutoff: Cutoff) -> Self {
        Self::Ended(cutoff)
    }
}

impl<Error> From<Limit> for Stop<Error> {
    fn from(limit: Limit) -> Self {
        Self::Ended(limit.into())
    }
}

impl<Error: From<SearchError>> From<SearchError> for Stop<Error> {
    fn from(error: SearchError) -> Self {
        Self::Failed(error.into())
    }
}

impl<Error: ToString> From<Stop<Error>> for CountError {
    fn from(stop: Stop<Error>) -> Self {
        match stop {
            Stop::Ended(Cutoff::Limit(limit)) => limit.into(),
            Stop::Ended(Cutoff::Enough) => Limit::Work.into(),
            Stop::Failed(error) => Self::Failed(error.to_string()),
        }
    }
}

impl<Error> Stop<Error> {
    /// What cut off a search with this `result`, if anything did.
    pub fn cutoff(result: Result<(), Self>) -> Result<Option<Cutoff>, Error> {
        match result {
            Ok(()) => Ok(None),
            Err(Self::Ended(cutoff)) => Ok(Some(cutoff)),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}
