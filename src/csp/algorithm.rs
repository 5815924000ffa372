//! The algorithms, by name.

use crate::text::named_enum;

/// A way to solve a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// Checks each value against what is already assigned.
    Backtracking,
    /// Prunes the neighbours' domains after each assignment.
    ForwardChecking,
    /// Keeps every arc consistent, before the search and after each assignment.
    Ac3,
    /// Local search. It can find solutions, but running out of moves proves nothing.
    MinConflicts,
    /// Clause learning, by varisat. It has no events, and takes no heuristics.
    Sat,
}

named_enum!(Algorithm);
