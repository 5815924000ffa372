//! Sums: positive multiples of some sides add up to at most a limit.
//!
//! The *slack* is the limit, less what the terms add at their lower bounds. No term can rise by more
//! than that. The reason is the other terms' lower bounds, each as weak as will do.
//!
//! ```text
//! x + 2y ≤ 11, with x ≥ 2 and y ≥ 4: the slack is 1, so x ≤ 3 (as y ≥ 4) and y ≤ 4 (as x ≥ 2)
//! ```

use std::collections::BTreeMap;

use num_integer::gcd;
use varisat::Lit;

use super::integers::{Bound, Integers, Side};
use super::trail::{Conflict, Reason, Trail};
use crate::csp::lists::Lists;
use crate::order::Arrange;

/// A cycle of sums is followed for this many of them.
const MAX_CYCLE: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub coefficient: u64,
    pub side: Side,
}

impl Term {
    #[inline]
    pub fn times(self, value: i64) -> i128 {
        i128::from(self.coefficient) * i128::from(value)
    }

    /// How far its side can rise for `slack`, which isn't negative.
    #[inline]
    fn room(self, slack: i128) -> i64 {
        let room = match u64::try_from(slack) {
            Ok(slack) if self.coefficient == 1 => slack.into(),
            Ok(slack) => (slack / self.coefficient).into(),
            Err(_) => slack / i128::from(self.coefficient),
        };
        room.try_into().unwrap_or(i64::MAX)
    }
}

#[derive(Default)]
pub(super) struct Sums {
    /// By sum, the smallest coefficient first.
    pub terms: Lists<Term>,
    pub limits: Vec<i128>,
}

impl Sums {
    pub fn add(&mut self, mut terms: Vec<Term>, limit: i128) {
        let divisor = terms.iter().map(|it| it.coefficient).fold(0, gcd).max(1);
        terms.iter_mut().for_each(|it| it.coefficient /= divisor);
        terms.arrange_by_key(|it| it.coefficient);
        self.terms.push(terms);
        self.limits.push(limit.div_euclid(divisor.into()));
    }

    /// Every literal on the trail must have moved its bound.
    pub fn propagate(
        &self,
        sum: u32,
        integers: &mut Integers,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let terms = self.terms.get(sum as usize);
        let least = terms.iter().map(|it| it.times(integers.lower(it.side)));
        let slack = self.limits[sum as usize] - least.sum::<i128>();
        if slack < 0 {
            return Err(Conflict::Constraint(Reason::Sum(sum)));
        }
        for term in terms {
            let lower = integers.lower(term.side);
            if term.times(integers.upper(term.side) - lower) > slack {
                let bound = Bound::at_most(term.side, lower + term.room(slack));
                let literal = integers.literal(bound, trail);
                trail.imply(literal, Reason::Sum(sum))?;
            }
        }
        Ok(())
    }

    /// Adds to `causes` bounds from before `position` on the trail that break `sum`, together with
    /// any that it `refused`.
    pub fn explain(
        &self,
        sum: u32,
        refused: Option<Bound>,
        position: u32,
        (integers, trail): (&Integers, &Trail),
        causes: &mut Vec<Lit>,
    ) {
        let terms = self.terms.get(sum as usize);
        let refused = |term: &Term| refused.filter(|it| it.side == term.side).map(|it| it.least);
        let least = |term: &Term| {
            term.times(refused(term).unwrap_or_else(|| integers.lower_before(term.side, position)))
        };
        let mut excess = terms.iter().map(least).sum::<i128>() - self.limits[sum as usize] - 1;
        for term in terms.iter().filter(|term| refused(term).is_none()) {
            let (cause, given) =
                integers.weakest_cause(term.side, position, term.room(excess), trail);
            excess -= term.times(given);
            causes.extend(cause);
        }
    }

    /// Sums such as `x < y` and `y < x` move each other's bounds by a step at a time, for as long as
    /// the ranges are wide. This adds to `sum` the one behind its latest bound, so that the side
    /// cancels, and so on. If that is ever broken, here by `0 ≤ -2`, it returns the causes.
    pub fn find_cycle(&self, sum: u32, integers: &Integers, trail: &Trail) -> Option<Vec<Lit>> {
        let mut total = Combination::default();
        total.add(self, sum as usize, 1)?;
        for _ in 0..MAX_CYCLE {
            let add = |sum: i128, it: Term| sum.checked_add(it.times(integers.lower(it.side)));
            if total.terms().try_fold(0, add)? > total.limit {
                return Some(
                    total
                        .terms()
                        .filter_map(|it| integers.cause(it.side))
                        .collect(),
                );
            }
            let caused = total
                .terms()
                .filter_map(|it| Some((it, trail.assignment(integers.cause(it.side)?))));
            let (latest, assignment) = caused.max_by_key(|it| it.1.position)?;
            let Reason::Sum(reason) = assignment.reason else {
                return None;
            };
            let mut theirs = self.terms.get(reason as usize).iter();
            total.scale(theirs.find(|it| it.side == !latest.side)?.coefficient)?;
            total.add(self, reason as usize, latest.coefficient)?;
        }
        None
    }
}

/// Multiples of some sums, added up. Its calls fail where a number would grow too large.
#[derive(Default)]
pub(super) struct Combination {
    /// By integer.
    coefficients: BTreeMap<usize, i64>,
    pub limit: i128,
}

impl Combination {
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        let present = self.coefficients.iter().filter(|it| *it.1 != 0);
        present.map(|(&integer, &coefficient)| Term {
            coefficient: coefficient.unsigned_abs(),
            side: Side::of(integer).negated_if(coefficient < 0),
        })
    }

    pub fn add(&mut self, sums: &Sums, sum: usize, times: u64) -> Option<()> {
        for term in sums.terms.get(sum) {
            let size = i64::try_from(term.coefficient.checked_mul(times)?).ok()?;
            let coefficient = self.coefficients.entry(term.side.integer()).or_default();
            *coefficient =
                coefficient.checked_add(if term.side.is_negated() { -size } else { size })?;
        }
        self.limit = self
            .limit
            .checked_add(sums.limits[sum].checked_mul(times.into())?)?;
        Some(())
    }

    fn scale(&mut self, times: u64) -> Option<()> {
        for coefficient in self.coefficients.values_mut() {
            *coefficient = coefficient.checked_mul(times.try_into().ok()?)?;
        }
        self.limit = self.limit.checked_mul(times.into())?;
        Some(())
    }
}
