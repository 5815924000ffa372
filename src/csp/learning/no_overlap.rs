//! Tasks that can't overlap, as a whole. Either-or between each two sees an overload only once it
//! has tried every order. This sees at once that some tasks take longer than the window which they
//! must all lie in (Vilím, 2004), and the reason is just those bounds.
//!
//! The sets of tasks are found in the network: they are cliques of variables that must each keep some
//! way from the others.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::integers::{Integers, Side};
use super::trail::{Conflict, Trail};
use crate::csp::network::{ConstraintId, Network, Relation, Sum, Var};

#[derive(Clone, Copy)]
struct Task {
    /// It starts at this side, plus the `offset`.
    start: Side,
    offset: i128,
    length: i128,
}

#[derive(Clone, Copy)]
struct Window {
    task: Task,
    earliest_start: i128,
    latest_end: i128,
}

pub(super) struct NoOverlap {
    pub scope: Vec<Var>,
    /// In order of their ends when they were last looked at.
    windows: Vec<Window>,
}

impl NoOverlap {
    /// Those among the variables that are `integers`.
    pub fn find_all<V>(network: &Network<V>, integers: &[Option<usize>]) -> Vec<Self> {
        // For two variables, how long the first lasts if the second comes after it.
        let mut lengths = BTreeMap::new();
        let mut offsets = BTreeMap::new();
        for constraint in network.constraints() {
            if let Some((gaps, number)) = gaps(network, constraint)
                && let &[a, b] = network.scope(constraint)
                && integers[a.index()].and(integers[b.index()]).is_some()
            {
                lengths.extend([(a, b), (b, a)].into_iter().zip(gaps));
                for var in [a, b] {
                    offsets
                        .entry(var)
                        .or_insert_with(|| network.first_integer(var, number));
                }
            }
        }
        let mut unplaced = BTreeSet::from_iter(lengths.keys().copied());
        let mut all = Vec::new();
        while let Some((first, second)) = unplaced.pop_first() {
            let mut scope = vec![first, second];
            for (&(_, other), _) in lengths
                .range((first, Var::at(0))..)
                .take_while(|it| it.0.0 == first)
            {
                if scope.iter().all(|&it| lengths.contains_key(&(it, other))) {
                    scope.push(other);
                }
            }
            let window = |&var: &Var| {
                let others = scope.iter().filter(|&&it| it != var);
                let length = others
                    .inspect(|&&it| _ = unplaced.remove(&(var, it)))
                    .map(|&it| lengths[&(var, it)])
                    .min()?;
                let task = Task {
                    start: Side::of(integers[var.index()]?),
                    offset: offsets[&var]?.into(),
                    length,
                };
                Some(Window {
                    task,
                    earliest_start: 0,
                    latest_end: 0,
                })
            };
            let windows = scope.iter().filter_map(window).collect();
            all.extend((scope.len() > 2).then_some(Self { scope, windows }));
        }
        all
    }

    pub fn check(
        &mut self,
        integers: &Integers,
        trail: &mut Trail,
        ticks: &mut u64,
    ) -> Result<(), Conflict> {
        *ticks += self.windows.len().pow(2) as u64;
        for window in &mut self.windows {
            let Task {
                start,
                offset,
                length,
            } = window.task;
            window.earliest_start = i128::from(integers.lower(start)) + offset;
            window.latest_end = i128::from(integers.upper(start)) + offset + length;
        }
        self.windows.sort_by_key(|it| it.latest_end);
        for opens in self.windows.iter().map(|it| it.earliest_start) {
            let within = self.windows.iter().filter(|it| it.earliest_start >= opens);
            let mut busy_until = opens;
            let is_overload = |window: &Window| {
                busy_until += window.task.length;
                busy_until > window.latest_end
            };
            let Some(last) = within.clone().position(is_overload) else {
                continue;
            };
            let now = trail.literals.len() as u32;
            let cause = |side, slack: i128| {
                integers
                    .weakest_cause(side, now, slack.try_into().unwrap_or(i64::MAX), trail)
                    .0
            };
            let causes = within.take(last + 1).flat_map(|it| {
                let start = it.task.start;
                [
                    cause(start, it.earliest_start - opens),
                    cause(!start, busy_until - 1 - it.latest_end),
                ]
            });
            let causes = causes.flatten().collect_vec();
            return Err(Conflict::Constraint(trail.list(causes)));
        }
        Ok(())
    }
}

type Number<V> = fn(&V) -> Option<i64>;

/// If `constraint` is either-or on the difference of two variables, and keeps them apart: how far
/// after each the other must be, if it comes after.
fn gaps<V>(network: &Network<V>, constraint: ConstraintId) -> Option<([i128; 2], Number<V>)> {
    let Relation::Either(sums) = network.relation(constraint) else {
        return None;
    };
    let mut gaps = [i128::MAX; 2];
    let mut found = None;
    for sum in sums {
        let Sum::Linear(linear, number) = sum else {
            return None;
        };
        // The totals of "second - first".
        let (least, most) = match linear.coefficients[..] {
            [-1, 1] => (*linear.total.start(), *linear.total.end()),
            [1, -1] => (-linear.total.end(), -linear.total.start()),
            _ => return None,
        };
        match (least > 0, most < 0) {
            (true, _) => gaps[0] = gaps[0].min(least),
            (_, true) => gaps[1] = gaps[1].min(-most),
            _ => return None,
        }
        found = Some(*number);
    }
    Some((gaps, found.filter(|_| !gaps.contains(&i128::MAX))?))
}
