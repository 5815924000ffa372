//! What a constraint can be: one of the built-in kinds, or a type of the user's own.

use std::ops::RangeInclusive;

use super::ids::Var;

/// A constraint of your own, for [`Network::add_constraint`](super::Network::add_constraint).
///
/// [`check`](Constraint::check) is enough for every algorithm. Backtracking and forward checking
/// use it once the other variables have one value each, and AC-3 once they have at most 4,096
/// combinations. [`rules_out`](Constraint::rules_out) lets all three prune sooner.
///
/// ```
/// use battleship::csp::{Algorithm, Constraint, Network, Solver};
///
/// struct Increasing;
///
/// impl Constraint<u8> for Increasing {
///     fn check(&self, values: &[&u8]) -> bool {
///         values.is_sorted_by(|a, b| a < b)
///     }
///
///     fn rules_out(&self, position: usize, value: &u8, domains: &[Vec<&u8>]) -> bool {
///         position > 0 && domains[position - 1].iter().all(|&before| before >= value)
///     }
/// }
///
/// let mut network = Network::new();
/// let digits = ["a", "b", "c"].map(|name| network.add_variable(name, 1..=5));
/// network.add_constraint("increasing", digits, Increasing)?;
/// assert_eq!(Solver::new(Algorithm::Ac3).count(&network)?.solutions, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Constraint<V>: Send + Sync {
    /// Whether `values`, one for each variable of the scope, satisfy the constraint.
    fn check(&self, values: &[&V]) -> bool;

    /// Whether the variable at `position` of the scope can't take `value`, when each variable is
    /// down to its entry in `domains`. `false` is always safe; a wrong `true` loses solutions.
    fn rules_out(&self, _position: usize, _value: &V, _domains: &[Vec<&V>]) -> bool {
        false
    }
}

/// A closure as a constraint that only checks.
pub(super) struct Predicate<F>(pub F);

impl<V, F: Fn(&[&V]) -> bool + Send + Sync> Constraint<V> for Predicate<F> {
    fn check(&self, values: &[&V]) -> bool {
        (self.0)(values)
    }
}

pub(super) type Allows<'a, V> = dyn Fn(&V, &V) -> bool + Send + Sync + 'a;
pub(super) type Weight<'a, V> = dyn Fn(Var, &V) -> i64 + Send + Sync + 'a;

/// What a constraint asks of its scope. Outside the user's closures a value is its index in its
/// variable's domain.
pub(super) enum Relation<V> {
    Binary(Box<Allows<'static, V>>),
    /// The allowed rows, sorted and each once.
    Table(Vec<Vec<usize>>),
    /// For each variable's values, numbers from 0 that equal values share.
    AllDifferent(Vec<Vec<usize>>),
    /// Totals have twice the bits of weights, so no sum can overflow.
    Sum {
        weight: Box<Weight<'static, V>>,
        total: RangeInclusive<i128>,
    },
    Custom(Box<dyn Constraint<V>>),
}
