//! A value for every variable.

use std::ops::Index;

use super::meter::Flow;
use super::network::Network;
use super::network::Var;
use super::report::Counters;

/// Takes each solution, as the index of each variable's value, with the work so far.
pub(super) type OnSolution<'a> = dyn FnMut(&[usize], Counters) -> Flow + 'a;

/// What a search that can be paused has to say after a turn.
pub(crate) enum Progress {
    /// A solution, as the index of each variable's value.
    Found(Vec<usize>),
    /// There is no further solution.
    Exhausted,
    Paused,
}

/// A value for every variable of a network, such that every constraint holds. Index it by [`Var`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Solution<V>(Vec<V>);

impl<V> Solution<V> {
    /// From the index of each variable's value.
    pub(super) fn new(network: &Network<V>, assignment: &[usize]) -> Self
    where
        V: Clone,
    {
        let values = network.variables().zip(assignment);
        Self(
            values
                .map(|(var, &value)| V::clone(&network.value(var, value)))
                .collect(),
        )
    }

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
