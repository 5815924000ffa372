//! Guesses how likely each placement is, by letting ships be fractions.
//!
//! Give placement `p` a chance `x(p)`, and state the rules as sums:
//!
//! ```text
//! a type:         sum of x(p)                          = its ships
//! a count:        sum of x(p) * its cells there        = the count
//! a ship cell:    sum of x(p) over it                  = 1
//! a point:        sum of x(p) on it, plus an idle part = 1       (a cell, if ships may touch)
//! ```
//!
//! Scaling the terms of each sum in turn until it holds leads to the solution of greatest entropy
//! (iterative proportional fitting). That is a blur of all layouts. Raising the chances to a power
//! a little above 1 between rounds, with some noise, sharpens it towards one of them.
//!
//! It only steers the search, so nothing here needs to be right.

use itertools::Itertools;
use rand::{Rng, RngExt};

use super::encode::Variables;
use super::lists::Lists;
use super::points::{point_count, points};
use super::trail::{Trail, Value};
use crate::model::{PlacementTable, Problem, RegionCount, Spacing};

/// A sharp guess starts from a rough fit, and the blur itself is worth having only from a close one.
const ROUGH_ROUNDS: usize = 20;
const SHARPENING_ROUNDS: usize = 30;
const CLOSE_ROUNDS: usize = 300;
const SHARPENING_POWER: f32 = 1.05;
const NOISE: f32 = 0.15;
/// Keeps a chance clear of the subnormal numbers, which are slow.
const MIN_CHANCE: f32 = 1e-12;

#[derive(Clone, Copy)]
struct Term {
    placement: u32,
    share: i32,
}

impl Term {
    fn once(placement: usize) -> Self {
        Self {
            placement: placement as u32,
            share: 1,
        }
    }
}

#[derive(Clone, Copy)]
struct Sum {
    total: f32,
    /// The part that no placement takes. It is 0, and stays so, where there may be none.
    idle: f32,
}

pub(super) struct Relaxation {
    terms: Lists<Term>,
    sums: Vec<Sum>,
    placements: usize,
}

impl Relaxation {
    /// For what `trail` leaves open, at level 0.
    pub fn new(problem: &Problem, table: &PlacementTable, trail: &Trail) -> Self {
        let variables = Variables::of(problem);
        let size = problem.size();
        let is_live =
            |placement: &usize| trail.value(variables.placement(*placement)) != Value::False;
        let is_ship = |&cell: &_| trail.value(variables.cell(cell)) == Value::True;
        let live = (0..table.all.len()).filter(is_live).collect_vec();
        let mut relaxation = Self {
            terms: Lists::new(),
            sums: Vec::new(),
            placements: table.all.len(),
        };
        for (ships, of_kind) in problem.fleet().iter().zip(&table.of_kind) {
            relaxation.add(
                of_kind.clone().filter(is_live).map(Term::once),
                ships.count,
                false,
            );
        }
        for rule in problem.counts() {
            relaxation.add(shares(rule, table, is_live), rule.count, false);
        }
        for (cell, covering) in table.covering.iter() {
            if is_ship(&cell) || problem.spacing() == Spacing::MayTouch {
                relaxation.add(
                    covering.iter().copied().filter(is_live).map(Term::once),
                    1,
                    !is_ship(&cell),
                );
            }
        }
        if problem.spacing() == Spacing::Apart {
            // The sum for a ship cell says all that those for its points would.
            let settled = points(size, &size.cells().filter(is_ship).collect_vec());
            let mut pairs = Vec::new();
            for &placement in &live {
                let points = points(size, &table[placement].cells).into_iter();
                pairs.extend(points.map(|point| (point as u32, Term::once(placement))));
            }
            for (point, terms) in Lists::grouping(point_count(size), &pairs)
                .iter()
                .enumerate()
            {
                if terms.len() > 1 && settled.binary_search(&point).is_err() {
                    relaxation.add(terms.iter().copied(), 1, true);
                }
            }
        }
        relaxation
    }

    /// A chance for each placement, near 0 or 1. Each call gives another guess.
    pub fn guess(&self, rng: &mut impl Rng) -> Vec<f32> {
        self.fit_all(ROUGH_ROUNDS + SHARPENING_ROUNDS, |round, chance| {
            match round < ROUGH_ROUNDS {
                true => chance,
                false => chance.powf(SHARPENING_POWER) * (1.0 + NOISE * rng.random::<f32>()),
            }
        })
    }

    /// The blur of all layouts. Where they are few, it comes close to them.
    pub fn centre(&self) -> Vec<f32> {
        self.fit_all(CLOSE_ROUNDS, |_, chance| chance)
    }

    /// Before each round, every chance goes through `adjust`.
    fn fit_all(&self, rounds: usize, mut adjust: impl FnMut(usize, f32) -> f32) -> Vec<f32> {
        let mut chances = vec![0.0_f32; self.placements];
        for term in self.terms.iter().flatten() {
            chances[term.placement as usize] = 0.1;
        }
        let mut sums = self.sums.clone();
        for round in 0..rounds {
            for chance in chances.iter_mut().filter(|it| **it > 0.0) {
                *chance = adjust(round, *chance).max(MIN_CHANCE);
            }
            for (terms, sum) in self.terms.iter().zip(&mut sums) {
                fit(terms, sum, &mut chances);
            }
        }
        chances
    }

    fn add(&mut self, terms: impl Iterator<Item = Term>, total: usize, may_idle: bool) {
        self.terms.push(terms);
        self.sums.push(Sum {
            total: total as f32,
            idle: if may_idle { 1.0 } else { 0.0 },
        });
    }
}

fn shares(
    rule: &RegionCount,
    table: &PlacementTable,
    is_live: impl Fn(&usize) -> bool,
) -> impl Iterator<Item = Term> {
    let is_counted =
        |&it: &usize| is_live(&it) && rule.kind.is_none_or(|kind| kind == table[it].ship.kind);
    let in_region = table
        .covering
        .iter()
        .filter(|&(cell, _)| rule.region.contains(cell));
    let covering = in_region
        .flat_map(|(_, covering)| covering)
        .copied()
        .filter(is_counted);
    let counted = covering.sorted_unstable().dedup_with_count();
    counted.map(|(cells, placement)| Term {
        placement: placement as u32,
        share: cells as i32,
    })
}

/// Multiplies each term by a factor to the power of its share. With shares above 1, one step of
/// Newton's method gives the factor.
fn fit(terms: &[Term], sum: &mut Sum, chances: &mut [f32]) {
    let mut found = sum.idle;
    let mut slope = sum.idle;
    for term in terms {
        let part = chances[term.placement as usize] * term.share as f32;
        found += part;
        slope += part * term.share as f32;
    }
    if found < MIN_CHANCE {
        return;
    }
    let ratio = sum.total / found;
    if slope == found {
        terms
            .iter()
            .for_each(|term| chances[term.placement as usize] *= ratio);
        sum.idle *= ratio;
    } else {
        let factor = ratio.powf(found / slope).clamp(0.3, 2.0);
        terms
            .iter()
            .for_each(|term| chances[term.placement as usize] *= factor.powi(term.share));
    }
}
