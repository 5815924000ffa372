//! A value for every variable.

use std::ops::Index;

use super::ids::Var;

/// A value for every variable of a network, such that every constraint holds. Index it by [`Var`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Solution<V>(pub(super) Vec<V>);

impl<V> Solution<V> {
    /// The values, in the order that their variables were added.
    pub fn values(&self) -> &[V] {
        &self.0
    }
}

impl<V> Index<Var> for Solution<V> {
    type Output = V;

    fn index(&self, var: Var) -> &V {
        &self.0[var.0]
    }
}
