//! Handles on the parts of a network.

/// A variable of one [`Network`](super::Network).
///
/// Like an index into another slice, it means nothing to another network: adding a constraint on
/// it may fail, and reading it may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(in crate::csp) usize);

impl Var {
    pub(in crate::csp) fn at(index: usize) -> Self {
        Self(index)
    }

    /// Its place among the variables, from 0, in the order that they were added.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A constraint of one [`Network`](super::Network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub(in crate::csp) usize);

impl ConstraintId {
    /// Its place among the constraints, from 0, in the order that they were added.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A constraint as one of its variables sees it. To revise an arc is to remove the values of that
/// variable which the constraint's other variables leave no support for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arc {
    /// The variable whose values need support.
    pub var: Var,
    /// The constraint.
    pub constraint: ConstraintId,
    /// The variable's place in the constraint's scope.
    pub(in crate::csp) position: usize,
    /// Its place among all arcs of the network.
    pub(in crate::csp) index: usize,
}
