//! What an observer is told.

use crate::csp::network::{Arc, ConstraintId, Var};

/// One step of an algorithm. The [`State`](super::State) that comes with it is as the step left it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a, V> {
    /// A variable takes a value: a new node of the search tree.
    #[non_exhaustive]
    Assign {
        /// The variable.
        var: Var,
        /// Its value.
        value: &'a V,
    },
    /// Backtracking passes over a value that would break a constraint.
    #[non_exhaustive]
    Reject {
        /// The variable, and the first constraint that was found broken.
        arc: Arc,
        /// The value.
        value: &'a V,
    },
    /// AC-3 has taken an arc from its queue. Any pruning that it causes comes next.
    #[non_exhaustive]
    Revise {
        /// The arc.
        arc: Arc,
    },
    /// Values leave a domain.
    #[non_exhaustive]
    Prune {
        /// The variable, and the constraint that is the reason.
        arc: Arc,
        /// The values that left.
        values: &'a [&'a V],
    },
    /// The last pruning left a domain empty.
    #[non_exhaustive]
    WipeOut {
        /// The variable.
        var: Var,
        /// The constraint that took its last values.
        constraint: ConstraintId,
    },
    /// An assignment is taken back, with every pruning since.
    #[non_exhaustive]
    Backtrack {
        /// The variable.
        var: Var,
    },
    /// Every variable has a value, and every constraint holds.
    Solution,
    /// While optimising, that solution is the best so far.
    #[non_exhaustive]
    Improvement {
        /// The variable that is optimised.
        var: Var,
        /// Its value.
        value: &'a V,
    },
    /// Min-conflicts has given every variable a random value.
    #[non_exhaustive]
    Start {
        /// The conflicts in the whole network.
        conflicts: u64,
    },
    /// Min-conflicts gives a variable another value, or the same one again.
    #[non_exhaustive]
    Move {
        /// The variable.
        var: Var,
        /// Its value.
        value: &'a V,
        /// The conflicts in the whole network after the move.
        conflicts: u64,
    },
    /// Min-conflicts drops its assignment. A [`Event::Start`] follows.
    Restart,
}
