//! Ranges of integers, and constraints that do arithmetic.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::{RangeBounds, RangeInclusive};
use std::sync::OnceLock;

use itertools::Itertools;

use super::constraint::{Linear, Relation, Sum, inclusive};
use super::{Added, MAX_LISTED, Network, Var};
use crate::csp::error::NetworkError;

/// An index into a range, and the sum of two, must fit the engines' integers.
const MAX_WIDTH: i128 = 1 << 62;
/// All-different on a wider range is stated pair by pair, which needs no list of its values.
pub(super) const MAX_NUMBERED: usize = 10_000;

/// The domain of a variable from [`Network::add_integer`].
pub(super) struct IntegerRange<V> {
    pub first: i64,
    pub size: usize,
    from_number: fn(i64) -> Option<V>,
    /// Made for the first caller who wants a slice.
    listed: OnceLock<Vec<V>>,
}

/// Its terms, and the range that their total must be in.
type BoundedSum = (Vec<(i64, Var)>, RangeInclusive<i128>);

impl<V> IntegerRange<V> {
    pub fn value(&self, index: usize) -> V {
        let value = (self.from_number)(self.first + index as i64);
        value.expect("it lies between two values of its type")
    }

    pub fn listed(&self) -> &[V] {
        let size = if self.size > MAX_LISTED { 0 } else { self.size };
        self.listed
            .get_or_init(|| (0..size).map(|index| self.value(index)).collect())
    }
}

/// Integers.
impl<V: Eq + Hash + Copy + TryInto<i64>> Network<V> {
    /// Adds a variable for each integer of `range`, without listing them. To the default solver,
    /// sums on it cost no more for its width, which may be up to 2⁶².
    ///
    /// ```
    /// use battleship::csp::{Network, Solver};
    ///
    /// let mut network = Network::new();
    /// let x = network.add_integer("x", 0..=1_000_000_000)?;
    /// let y = network.add_integer("y", 0..=1_000_000_000)?;
    /// network.add_sum("x + 2y", [(1, x), (2, y)], 999_999_999..=999_999_999)?;
    /// let (best, _) = Solver::default().maximize(&network, y)?;
    /// assert_eq!(best.ok_or("no solution")?.values(), [1, 499_999_999]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_integer(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        range: RangeInclusive<V>,
    ) -> Result<Var, NetworkError>
    where
        V: TryFrom<i64>,
    {
        let name = name.into();
        let ends = number(range.start()).zip(number(range.end()));
        let sized = ends.and_then(|(first, last)| {
            let size = (i128::from(last) - i128::from(first) + 1).max(0);
            Some((first, size.try_into().ok().filter(|_| size <= MAX_WIDTH)?))
        });
        let Some((first, size)) = sized else {
            let variable = name.into_owned();
            return Err(NetworkError::Range { variable });
        };
        let var = self.add_variable(name, []);
        let range = IntegerRange {
            first,
            size,
            from_number: |number| V::try_from(number).ok(),
            listed: OnceLock::new(),
        };
        self.ranges.insert(var, range);
        self.number = number;
        Ok(var)
    }

    /// `Σ coefficient × variable` over `terms` lies in `total`, such as `15..=15` or `..10`. A
    /// variable may come in several terms.
    pub fn add_sum(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
    ) -> Added {
        let name = name.into();
        let terms = Vec::from_iter(terms);
        let scope = self.checked_scope(&name, terms.iter().map(|term| term.1).unique())?;
        self.number = number;
        let sum = self.linear(&name, &scope, &terms, inclusive(total))?;
        Ok(self.push(name, scope, Relation::Sum(sum)))
    }

    /// At least one of some sums holds, each given as for [`Network::add_sum`].
    ///
    /// ```
    /// use battleship::csp::{Network, Solver};
    ///
    /// // Tasks of 3 and 2 hours don't overlap: one ends by the time that the other starts.
    /// let mut network = Network::new();
    /// let [a, b] = ["a", "b"].map(|name| network.add_variable(name, 0..=2));
    /// network.add_either("no overlap", [([(1, b), (-1, a)], 3..), ([(1, a), (-1, b)], 2..)])?;
    /// let (all, _) = Solver::default().all(&network)?;
    /// assert_eq!((all.len(), all[0][a], all[0][b]), (1, 2, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_either(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        sums: impl IntoIterator<Item = (impl IntoIterator<Item = (i64, Var)>, impl RangeBounds<i64>)>,
    ) -> Added {
        let sums = sums.into_iter();
        let sums = sums.map(|(terms, total)| (Vec::from_iter(terms), inclusive(total)));
        self.number = number;
        self.push_either(name.into(), &sums.collect_vec())
    }

    /// No two of `variable + offset` are equal, as on the diagonals of a chessboard.
    pub fn add_all_different_with_offsets(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        terms: impl IntoIterator<Item = (Var, i64)>,
    ) -> Added {
        let name = name.into();
        let terms = Vec::from_iter(terms);
        let scope = self.checked_scope(&name, terms.iter().map(|term| term.0))?;
        self.number = number;
        for &var in &scope {
            self.check_multiple(&name, Some(1), var)?;
        }
        if self.has_wide_range(&scope) {
            return self.push_pairs_apart(name, &terms);
        }
        let shifted = terms.iter().map(|&(var, offset)| {
            let numbers = self.domain(var).iter().filter_map(number);
            numbers.map(move |it| i128::from(it) + i128::from(offset))
        });
        let numbers = super::numbered(shifted);
        Ok(self.push(name, scope, Relation::AllDifferent(numbers)))
    }
}

impl<V> Network<V> {
    /// The first value of `var`, if its values are consecutive integers in rising order.
    pub(in crate::csp) fn first_integer(
        &self,
        var: Var,
        number: fn(&V) -> Option<i64>,
    ) -> Option<i64> {
        if let Some(range) = self.ranges.get(&var) {
            return Some(range.first);
        }
        let mut numbers = self.domain(var).iter().map(number);
        let first = numbers.next()??;
        let is_next =
            |(it, steps): (Option<i64>, i64)| it.is_some() && it == first.checked_add(steps);
        numbers.zip(1..).all(is_next).then_some(first)
    }

    pub(super) fn has_wide_range(&self, scope: &[Var]) -> bool {
        let is_wide = |var| {
            self.ranges
                .get(var)
                .is_some_and(|it| it.size > MAX_NUMBERED)
        };
        scope.len() > 1 && scope.iter().any(is_wide)
    }

    /// For two or more `terms`. Returns the last of the constraints.
    pub(super) fn push_pairs_apart(
        &mut self,
        name: Cow<'static, str>,
        terms: &[(Var, i64)],
    ) -> Added {
        for &(var, _) in terms {
            self.check_multiple(&name, Some(1), var)?;
            self.check_multiple(&name, Some(-1), var)?;
        }
        let mut last = super::ConstraintId(0);
        for [&(a, a_offset), &(b, b_offset)] in terms.iter().array_combinations() {
            let equal_at = i128::from(b_offset) - i128::from(a_offset);
            let (lowest, highest) = inclusive(..).into_inner();
            let either_side = [lowest..=equal_at - 1, equal_at + 1..=highest];
            let sums = either_side.map(|total| (vec![(1, a), (-1, b)], total));
            last = self.push_either(name.clone(), &sums)?;
        }
        Ok(last)
    }

    fn push_either(&mut self, name: Cow<'static, str>, sums: &[BoundedSum]) -> Added {
        let variables = sums.iter().flat_map(|sum| &sum.0).map(|term| term.1);
        let scope = self.checked_scope(&name, variables.unique())?;
        let sums = sums.iter();
        let sums = sums.map(|(terms, total)| self.linear(&name, &scope, terms, total.clone()));
        let sums = sums.try_collect()?;
        Ok(self.push(name, scope, Relation::Either(sums)))
    }

    /// With one coefficient for each variable of `scope`.
    fn linear(
        &self,
        name: &str,
        scope: &[Var],
        terms: &[(i64, Var)],
        total: RangeInclusive<i128>,
    ) -> Result<Sum<V>, NetworkError> {
        let terms = terms.iter().map(|&(it, var)| (var, i128::from(it)));
        let merged = terms.into_grouping_map().sum();
        let coefficient = |var: &Var| {
            let coefficient = merged.get(var).map_or(Ok(0), |&it| it.try_into());
            self.check_multiple(name, coefficient.ok(), *var)
        };
        let linear = Linear {
            coefficients: scope.iter().map(coefficient).try_collect()?,
            total,
        };
        Ok(Sum::Linear(Box::new(linear), self.number))
    }

    /// Returns `coefficient`, if there is one, and its product with each value of `var` fits.
    fn check_multiple(
        &self,
        name: &str,
        coefficient: Option<i64>,
        var: Var,
    ) -> Result<i64, NetworkError> {
        let fits = |&coefficient: &i64| {
            let fits = |it: Option<i64>| it.and_then(|it| it.checked_mul(coefficient)).is_some();
            match self.ranges.get(&var) {
                Some(it) => fits(Some(it.first)) && fits(it.first.checked_add(it.size as i64 - 1)),
                None => self.domain(var).iter().map(self.number).all(fits),
            }
        };
        coefficient
            .filter(fits)
            .ok_or_else(|| NetworkError::Overflow {
                constraint: name.to_owned(),
                variable: self.variable_name(var).to_owned(),
            })
    }
}

pub(in crate::csp) fn number<V: Copy + TryInto<i64>>(value: &V) -> Option<i64> {
    (*value).try_into().ok()
}
