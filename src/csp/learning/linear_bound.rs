//! One more sum, which bounds the objective as the linear relaxation of the others does.
//!
//! Sums propagate one by one, so none sees that a knapsack's value is limited by its weight. But
//! any positive multiples of sums add up to a sum that holds too. The relaxation's prices are the
//! multiples that bound the objective best, and each term then pays for straying from its optimum.
//!
//! ```text
//! value ≤ 10a + 6b + 3c  and  2a + 3b + 3c ≤ 4,  at the prices 1 and 2:   value ≤ 8 + 6a - 3c
//! ```
//!
//! The relaxation also knows how many Booleans of a sum can be true at most, which here is one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::integers::{Integers, Side};
use super::simplex::{Optimum, Program};
use super::sums::{Combination, Sums, Term};
use crate::order::InOrder;

/// The tableau's entries, and those that all steps together may work on.
const MAX_ENTRIES: usize = 1_000_000;
const MAX_WORK: usize = 100_000_000;
/// The largest coefficient of any one multiple of a sum.
const PRECISION: f64 = 1e12;
/// A narrower range is quickly stepped through.
const WIDE: i64 = 1 << 16;

/// Adds to `sums` a bound from some of them, the `chosen`. Returns each integer's value in the
/// relaxation, if that gave one.
pub(super) fn add_bound(
    sums: &mut Sums,
    chosen: &[usize],
    integers: &Integers,
    objective: Side,
) -> Option<Vec<(Side, f64)>> {
    let mut rows = Sums::default();
    for &sum in chosen {
        let (terms, limit) = (sums.terms.get(sum), sums.limits[sum]);
        rows.add(terms.to_vec(), limit);
        add_cardinality(&mut rows, terms, limit, integers);
    }
    let mut relaxation = Relaxation::of(&rows, integers)?;
    let column = relaxation
        .sides
        .binary_search(&Side::of(objective.integer()))
        .ok()?;
    relaxation.program.costs[column] = if objective.is_negated() { -1.0 } else { 1.0 };
    let (sides, optimum) = relaxation.solve();

    let highest = optimum.prices.iter().copied().fold(0.0, f64::max);
    let mut bound = Combination::default();
    let mut used = 0;
    for (row, price) in optimum.prices.iter().enumerate() {
        let times = (PRECISION * price / highest / scale(rows.terms.get(row))).round() as u64;
        bound.add(&rows, row, times)?;
        used += usize::from(times > 0);
    }
    let size = |it: Term| it.times(integers.upper(Side::of(it.side.integer())));
    let is_safe = bound.terms().map(size).try_fold(0, i128::checked_add)? < i128::MAX / 4;
    (used > 1 && is_safe).then(|| {
        sums.add(bound.terms().collect(), bound.limit);
        sides.into_iter().zip(optimum.values).collect()
    })
}

/// Where some ranges are wide, a point that is well inside all of the `chosen` sums. Sums that
/// propagate one by one could take a step for each value to reach a narrow wedge between them.
pub(super) fn inner_point(
    sums: &Sums,
    chosen: &[usize],
    integers: &Integers,
) -> Option<Vec<(Side, f64)>> {
    let mut terms = chosen.iter().flat_map(|&sum| sums.terms.get(sum));
    terms.find(|it| integers.upper(it.side) - integers.lower(it.side) >= WIDE)?;
    let mut rows = Sums::default();
    chosen
        .iter()
        .for_each(|&sum| rows.add(sums.terms.get(sum).to_vec(), sums.limits[sum]));
    let mut relaxation = Relaxation::of(&rows, integers)?;
    // One more column is the margin, up to more than rounding every value could use.
    let program = &mut relaxation.program;
    program.uppers.push(program.costs.len() as f64);
    program.costs.push(-1.0);
    program.rows.iter_mut().for_each(|row| row.push(1.0));
    let (sides, optimum) = relaxation.solve();
    Some(sides.into_iter().zip(optimum.values).collect())
}

/// Some sums as a linear program, with no costs yet.
struct Relaxation {
    /// By column.
    sides: Vec<Side>,
    program: Program,
    max_steps: usize,
}

impl Relaxation {
    /// `None` if it would be too large.
    fn of(rows: &Sums, integers: &Integers) -> Option<Self> {
        let sides = rows
            .terms
            .iter()
            .flatten()
            .map(|it| Side::of(it.side.integer()));
        let sides = sides.in_order().dedup().collect_vec();
        let columns = FxHashMap::from_iter(sides.iter().map(|it| it.integer()).zip(0_usize..));
        let entries = rows.limits.len() * (rows.limits.len() + sides.len());
        if !(1..=MAX_ENTRIES).contains(&entries) {
            return None;
        }
        let dense = |terms: &[Term]| {
            let mut row = vec![0.0; sides.len()];
            for term in terms {
                let sign = if term.side.is_negated() { -1.0 } else { 1.0 };
                row[columns[&term.side.integer()]] += sign * term.coefficient as f64 / scale(terms);
            }
            row
        };
        let limits = rows.terms.iter().zip(&rows.limits);
        let program = Program {
            costs: vec![0.0; sides.len()],
            uppers: sides.iter().map(|&it| integers.upper(it) as f64).collect(),
            rows: rows.terms.iter().map(dense).collect(),
            limits: limits
                .map(|(terms, &it)| it as f64 / scale(terms))
                .collect(),
        };
        Some(Self {
            max_steps: (MAX_WORK / entries).min(20 * sides.len()),
            sides,
            program,
        })
    }

    fn solve(self) -> (Vec<Side>, Optimum) {
        (self.sides, self.program.solve(self.max_steps))
    }
}

/// Each row is divided by this, its largest coefficient.
fn scale(terms: &[Term]) -> f64 {
    terms.last().map_or(1.0, |it| it.coefficient as f64)
}

/// Of the `terms` that have two values, only so many fit within the `limit`, even the lightest.
fn add_cardinality(rows: &mut Sums, terms: &[Term], limit: i128, integers: &Integers) {
    let lower = |it: &Term| integers.lower(it.side);
    let mut slack = limit - terms.iter().map(|it| it.times(lower(it))).sum::<i128>();
    let booleans = terms
        .iter()
        .filter(|it| integers.upper(it.side) == lower(it) + 1);
    let fits = |term: &&Term| {
        slack -= term.times(1);
        slack >= 0
    };
    let most = booleans.clone().take_while(fits).count();
    if most < booleans.clone().count() && !booleans.clone().map(|it| it.coefficient).all_equal() {
        let least: i64 = booleans.clone().map(lower).sum();
        let counted = booleans.map(|&it| Term {
            coefficient: 1,
            ..it
        });
        rows.add(counted.collect(), i128::from(least) + most as i128);
    }
}
