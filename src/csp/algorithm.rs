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
    /// Clause learning, by varisat. It takes no heuristics.
    Sat,
    /// Our own clause learning, in which each constraint explains what it rules out. It takes a
    /// value order, but no variable order.
    Learning,
    /// A search guided by the relaxation in which choices may be fractions, which suits many sums
    /// that bind each other. It leaves a network that is too large to relax to `Learning`.
    BranchAndBound,
}

named_enum!(Algorithm);
