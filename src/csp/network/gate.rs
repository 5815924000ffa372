//! Constraints on Boolean variables. Each is a sum, to an algorithm that knows no better.

use std::borrow::Cow;
use std::ops::{RangeBounds, RangeInclusive};

use super::constraint::{Relation, Sum, inclusive};
use super::ids::{ConstraintId, Var};
use super::{Added, Network};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gate {
    /// One of the first `positive` is true, or one of the rest is false.
    Clause { positive: u32 },
    /// The first is true exactly when one of the rest is.
    Any,
    /// If the first is true, none of the rest is.
    Exclusion,
    /// So many are true.
    Count { least: u32, most: u32 },
}

impl Gate {
    pub const AT_MOST_ONE: Self = Self::Count { least: 0, most: 1 };

    pub fn exactly(count: usize) -> Self {
        let count = count.try_into().unwrap_or(u32::MAX);
        Self::Count {
            least: count,
            most: count,
        }
    }

    /// What the variable at `position`, of so many `variables`, adds to the sum if it is true.
    pub(in crate::csp) fn coefficient(self, position: usize, variables: usize) -> i64 {
        match self {
            Self::Clause { positive } if position >= positive as usize => -1,
            Self::Any if position > 0 => -1,
            Self::Any | Self::Exclusion if position == 0 => variables as i64,
            _ => 1,
        }
    }

    pub(in crate::csp) fn total(self, variables: usize) -> RangeInclusive<i128> {
        let variables = variables as i128;
        match self {
            Self::Clause { positive } => 1 - (variables - i128::from(positive))..=positive.into(),
            Self::Any => 0..=variables - 1,
            Self::Exclusion => 0..=variables,
            Self::Count { least, most } => least.into()..=variables.min(most.into()),
        }
    }
}

/// Logic.
impl Network<bool> {
    /// Adds a variable that is `false` or `true`.
    pub fn add_boolean(&mut self, name: impl Into<Cow<'static, str>>) -> Var {
        self.add_variable(name, [false, true])
    }

    /// One of the variables has the value beside it.
    pub fn add_clause(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        literals: impl IntoIterator<Item = (Var, bool)>,
    ) -> Added {
        let mut literals = Vec::from_iter(literals);
        literals.sort_by_key(|&(_, value)| !value);
        let positive = literals.partition_point(|&(_, value)| value) as u32;
        let scope = literals.into_iter().map(|(var, _)| var);
        self.add_checked(name.into(), scope, relation(Gate::Clause { positive }))
    }

    /// `result` is true exactly when one of `options` is.
    pub fn add_any(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        result: Var,
        options: impl IntoIterator<Item = Var>,
    ) -> Added {
        let scope = [result].into_iter().chain(options);
        self.add_checked(name.into(), scope, relation(Gate::Any))
    }

    /// The number of true variables lies in `total`, such as `2..=2` or `..=1`.
    pub fn add_count(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        total: impl RangeBounds<i64>,
    ) -> Added {
        let total = inclusive(total);
        let [least, most] =
            [total.start(), total.end()].map(|&it| it.clamp(0, u32::MAX.into()) as u32);
        let least = least.max(u32::from(*total.end() < 0));
        self.add_checked(name.into(), scope, relation(Gate::Count { least, most }))
    }

    /// For a `scope` that is known to be of this network, and to have no variable twice.
    pub(crate) fn add_gate(
        &mut self,
        name: &'static str,
        gate: Gate,
        scope: impl IntoIterator<Item = Var>,
    ) -> ConstraintId {
        self.push(name.into(), scope, relation(gate))
    }
}

fn relation(gate: Gate) -> Relation<bool> {
    Relation::Sum(Sum::Gate(gate, |&value| value))
}
