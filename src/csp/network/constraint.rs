//! What a constraint can be: one of the built-in kinds, or a type of the user's own.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::gate::Gate;
use super::ids::Var;
use super::mdd::Mdd;

/// A constraint of your own, for [`Network::add_constraint`](super::Network::add_constraint).
///
/// [`check`](Constraint::check) is enough for every algorithm. Backtracking and forward checking
/// use it once the other variables have one value each, and AC-3 once they have at most 4,096
/// combinations. [`rules_out`](Constraint::rules_out) lets the searches prune sooner, and
/// [`explain`](Constraint::explain) lets the learning search learn more from that.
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
///
///     fn explain(&self, position: usize, _: &u8, _: &[Vec<&u8>]) -> Vec<usize> {
///         vec![position - 1]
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

    /// For a value that [`rules_out`](Constraint::rules_out) has ruled out, the positions of the
    /// variables whose `domains` show that. All are always safe; too few lose solutions.
    fn explain(&self, _position: usize, _value: &V, domains: &[Vec<&V>]) -> Vec<usize> {
        (0..domains.len()).collect()
    }
}

/// A closure as a constraint that only checks.
pub(in crate::csp) struct Predicate<F>(pub F);

impl<V, F: Fn(&[&V]) -> bool + Send + Sync> Constraint<V> for Predicate<F> {
    fn check(&self, values: &[&V]) -> bool {
        (self.0)(values)
    }
}

pub(in crate::csp) type Allows<'a, V> = dyn Fn(&V, &V) -> bool + Send + Sync + 'a;
type Weight<V> = dyn Fn(Var, &V) -> i64 + Send + Sync;

/// What a constraint asks of its scope. Outside the user's closures a value is its index in its
/// variable's domain.
pub(in crate::csp) enum Relation<V> {
    Binary(Box<Allows<'static, V>>),
    Mdd(Box<Mdd>),
    /// For each variable's values, numbers from 0 that equal values share.
    AllDifferent(Vec<Vec<usize>>),
    Sum(Sum<V>),
    /// Each is linear, on the whole scope.
    Either(Vec<Sum<V>>),
    Custom(Box<dyn Constraint<V>>),
}

/// The weights of the variables' values add up to one of some totals.
pub(in crate::csp) enum Sum<V> {
    /// Totals have twice the bits of weights, so no sum can overflow.
    Weighted(Box<Weight<V>>, Box<RangeInclusive<i128>>),
    /// With the integer that a value is.
    Linear(Box<Linear>, fn(&V) -> Option<i64>),
    /// With the test for a value that is true.
    Gate(Gate, fn(&V) -> bool),
}

pub(in crate::csp) struct Linear {
    /// By position. Each one's product with each of its variable's values fits.
    pub coefficients: Vec<i64>,
    pub total: RangeInclusive<i128>,
}

impl<V> Sum<V> {
    #[inline]
    pub fn weight(&self, scope: &[Var], position: usize, value: &V) -> i64 {
        match self {
            Self::Weighted(weight, _) => weight(scope[position], value),
            Self::Linear(linear, number) => {
                linear.coefficients[position] * number(value).unwrap_or(0)
            }
            Self::Gate(gate, is_true) => {
                i64::from(is_true(value)) * gate.coefficient(position, scope.len())
            }
        }
    }

    pub fn total(&self, scope: &[Var]) -> RangeInclusive<i128> {
        match self {
            Self::Weighted(_, total) => RangeInclusive::clone(total),
            Self::Linear(linear, _) => linear.total.clone(),
            Self::Gate(gate, _) => gate.total(scope.len()),
        }
    }
}

pub(in crate::csp) fn inclusive(range: impl RangeBounds<i64>) -> RangeInclusive<i128> {
    /// Beyond any sum of `i64`s that fits in memory, and far from overflowing itself.
    const ENDLESS: i128 = i128::MAX / 4;
    let least = match range.start_bound() {
        Bound::Included(&least) => i128::from(least),
        Bound::Excluded(&below) => i128::from(below) + 1,
        Bound::Unbounded => -ENDLESS,
    };
    let most = match range.end_bound() {
        Bound::Included(&most) => i128::from(most),
        Bound::Excluded(&above) => i128::from(above) - 1,
        Bound::Unbounded => ENDLESS,
    };
    least..=most
}
