//! A weighted sum as clauses: by a decision diagram, or by adders if that would be too large.
//!
//! The diagram has a Boolean for each partial sum that the first so many terms can reach, and which
//! leaves the outcome open. For `x + y + z = 3` over 0 and 2, the first term leads to 0 or 2, and
//! the second to 2 alone: 4 is too much, and from 0 the last term can't reach 3. Unit propagation
//! then rules out a term's value as soon as the bounds do.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use varisat::{ExtendFormula, Lit};

use super::adder::Number;
use super::cnf::define_as_any;
use crate::csp::meter::{Flow, Meter};

/// Beyond this many edges, adders are used. They are far smaller, but propagate little.
const MAX_EDGES: i128 = if cfg!(test) { 60 } else { 200_000 };

#[derive(Clone, Copy)]
pub(super) struct WeightedLiteral {
    pub weight: i128,
    pub literal: Lit,
}

/// Literals of which exactly one is true. There must be some.
type Term = Vec<WeightedLiteral>;

/// The weights of the true literals add up to one of `total`.
pub(super) fn require_sum(
    formula: &mut impl ExtendFormula,
    mut terms: Vec<Term>,
    total: &RangeInclusive<i128>,
    meter: &mut Meter,
) -> Flow {
    let mut offset = 0;
    for term in &mut terms {
        meter.tick(term.len())?;
        offset += normalise(formula, term);
    }
    let most: i128 = terms.iter().map(heaviest).sum();
    let total = (total.start() - offset).max(0)..=(total.end() - offset).min(most);
    if total.is_empty() {
        formula.add_clause(&[]);
        return Ok(());
    }
    let weights: usize = terms.iter().map(Vec::len).sum();
    // No partial sum that matters is above the highest total.
    if (total.end() + 1).saturating_mul(weights as i128) <= MAX_EDGES {
        return by_diagram(formula, &terms, &total, meter);
    }
    let mut sum = Number::default();
    for term in &terms {
        meter.tick(term.len())?;
        let choices = term.iter().map(|it| (it.literal, it.weight as u128));
        let addend = Number::one_of(formula, &choices.collect_vec());
        sum = sum.plus(&addend, formula);
    }
    sum.require_within(*total.start() as u128, *total.end() as u128, formula);
    Ok(())
}

/// Leaves one literal for each weight, lightest first and from 0. Returns what was taken off.
fn normalise(formula: &mut impl ExtendFormula, term: &mut Term) -> i128 {
    term.sort_by_key(|it| it.weight);
    let lightest = term[0].weight;
    let merge = |alike: &[WeightedLiteral]| {
        let mut literal = alike[0].literal;
        if alike.len() > 1 {
            literal = formula.new_lit();
            let literals = alike.iter().map(|it| it.literal).collect_vec();
            define_as_any(formula, literal, &literals);
        }
        let weight = alike[0].weight - lightest;
        WeightedLiteral { weight, literal }
    };
    *term = term
        .chunk_by(|a, b| a.weight == b.weight)
        .map(merge)
        .collect();
    lightest
}

fn heaviest(term: &Term) -> i128 {
    term.last().map_or(0, |last| last.weight)
}

fn by_diagram(
    formula: &mut impl ExtendFormula,
    terms: &[Term],
    total: &RangeInclusive<i128>,
    meter: &mut Meter,
) -> Flow {
    let start = formula.new_lit();
    formula.add_clause(&[start]);
    let mut layer = BTreeMap::from([(0, start)]);
    let mut most_to_come: i128 = terms.iter().map(heaviest).sum();
    for term in terms {
        most_to_come -= heaviest(term);
        let mut next_layer = BTreeMap::new();
        for (&partial, &is_reached) in &layer {
            meter.tick(term.len())?;
            // One of the node's edges must be taken.
            let mut onward = vec![!is_reached];
            for &WeightedLiteral { weight, literal } in term {
                let least = partial + weight;
                let most = least + most_to_come;
                if least > *total.end() || most < *total.start() {
                    formula.add_clause(&[!is_reached, !literal]);
                } else if total.contains(&least) && total.contains(&most) {
                    onward.push(literal);
                } else {
                    let next = *next_layer.entry(least).or_insert_with(|| formula.new_lit());
                    formula.add_clause(&[!is_reached, !literal, next]);
                    onward.push(next);
                }
            }
            formula.add_clause(&onward);
        }
        layer = next_layer;
    }
    Ok(())
}
