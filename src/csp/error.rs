//! Why a constraint is refused, and why a search can't be run.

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
}

/// A network that the chosen algorithm can't take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The recursive algorithms would go too deep for a thread's stack.
    #[error(
        "{variables} variables are too many for a search {limit} deep; use SAT or min-conflicts"
    )]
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
    /// The network's formula would take more memory than SAT is allowed.
    #[error(
        "with \"{part}\" the formula has over {limit} literals, too many for SAT; narrow the \
         domains, or use another algorithm"
    )]
    FormulaTooLarge {
        /// The name of the variable or the constraint that takes it past the limit.
        part: String,
        /// How many literals are allowed.
        limit: usize,
    },
    /// The SAT solver failed. No input should cause this.
    #[error("the SAT solver failed: {0}")]
    Backend(String),
}
