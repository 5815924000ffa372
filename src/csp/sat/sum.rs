//! A weighted sum as clauses: by a decision diagram, or by adders if that would be too large.
//!
//! The diagram has a Boolean for each partial sum that the first so many terms can reach, and which
//! leaves the outcome open. For `x + y + z = 3` over 0 and 2, the first term leads to 0 or 2, and
//! the second to 2 alone: 4 is too much, and from 0 the last term can't reach 3. Unit propagation
//! then rules out a term's value as soon as the bounds do.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::adder::Number;
use crate::csp::encoding::{Sink, Term, WeightedLiteral, heaviest};
use crate::csp::meter::{Flow, Meter};

pub(super) fn by_adders(
    formula: &mut impl Sink,
    terms: &[Term],
    total: &RangeInclusive<i128>,
    meter: &mut Meter,
) -> Flow {
    let mut sum = Number::default();
    for term in terms {
        meter.tick(term.len())?;
        let choices = term.iter().map(|it| (it.literal, it.weight as u128));
        let addend = Number::one_of(formula, &choices.collect_vec());
        sum = sum.plus(&addend, formula);
    }
    sum.require_within(*total.start() as u128, *total.end() as u128, formula);
    Ok(())
}

pub(super) fn by_diagram(
    formula: &mut impl Sink,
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
