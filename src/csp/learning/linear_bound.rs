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
use super::simplex::Program;
use super::sums::{Combination, Sums, Term};

/// The tableau's entries, and those that all steps together may work on.
const MAX_ENTRIES: usize = 1_000_000;
const MAX_WORK: usize = 100_000_000;
/// The largest coefficient of any one multiple of a sum.
const PRECISION: f64 = 1e12;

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
    let sides = rows
        .terms
        .iter()
        .flatten()
        .map(|it| Side::of(it.side.integer()));
    let sides = sides.sorted().dedup().collect_vec();
    let columns = FxHashMap::from_iter(sides.iter().map(|it| it.integer()).zip(0..));
    let entries = rows.limits.len() * (rows.limits.len() + sides.len());
    if entries > MAX_ENTRIES || !columns.contains_key(&objective.integer()) {
        return None;
    }
    // Each row is scaled to a largest coefficient of 1.
    let scale = |terms: &[Term]| terms.last().map_or(1.0, |it| it.coefficient as f64);
    let dense = |terms: &[Term]| {
        let mut row = vec![0.0; sides.len()];
        for term in terms {
            let sign = if term.side.is_negated() { -1.0 } else { 1.0 };
            row[columns[&term.side.integer()] as usize] +=
                sign * term.coefficient as f64 / scale(terms);
        }
        row
    };
    let limits = rows.terms.iter().zip(&rows.limits);
    let program = Program {
        costs: dense(&[Term {
            coefficient: 1,
            side: objective,
        }]),
        uppers: sides.iter().map(|&it| integers.upper(it) as f64).collect(),
        rows: rows.terms.iter().map(dense).collect(),
        limits: limits
            .map(|(terms, &it)| it as f64 / scale(terms))
            .collect(),
    };
    let optimum = program.solve((MAX_WORK / entries).min(20 * sides.len()));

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
