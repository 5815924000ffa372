//! Disjunctions and counting constraints as clauses.

use itertools::Itertools;
use varisat::{ExtendFormula, Lit};

use crate::csp::meter::{Flow, Meter};

/// Up to here a clause for each pair is no more than a ladder's three for each further literal.
const MAX_PAIRWISE: usize = 5;

/// `any` is true exactly when one of `literals` is.
pub(crate) fn define_as_any(formula: &mut impl ExtendFormula, any: Lit, literals: &[Lit]) {
    formula.add_clause(&[&[!any], literals].concat());
    for &literal in literals {
        formula.add_clause(&[!literal, any]);
    }
}

/// At most one of `literals` is true: pairwise for a few, and by a ladder for more.
pub(crate) fn at_most_one(formula: &mut impl ExtendFormula, literals: &[Lit]) {
    if literals.len() <= MAX_PAIRWISE {
        for [&a, &b] in literals.iter().array_combinations() {
            formula.add_clause(&[!a, !b]);
        }
        return;
    }
    let mut any_before = literals[0];
    for &literal in &literals[1..] {
        let any_so_far = formula.new_lit();
        formula.add_clause(&[!any_before, !literal]);
        formula.add_clause(&[!any_before, any_so_far]);
        formula.add_clause(&[!literal, any_so_far]);
        any_before = any_so_far;
    }
}

/// Exactly `count` of `literals` are true.
pub(crate) fn exactly(
    formula: &mut impl ExtendFormula,
    literals: &[Lit],
    count: usize,
    meter: &mut Meter,
) -> Flow {
    if count > literals.len() {
        formula.add_clause(&[]);
    } else if 2 * count > literals.len() {
        // Counting the false ones takes a smaller totalizer.
        let negated = literals.iter().map(|&literal| !literal).collect_vec();
        exactly(formula, &negated, literals.len() - count, meter)?;
    } else if count == 0 {
        for &literal in literals {
            formula.add_clause(&[!literal]);
        }
    } else {
        let more_than = totalizer(formula, literals, count, meter)?;
        formula.add_clause(&[more_than[count - 1]]);
    }
    Ok(())
}

/// A totalizer (Bailleux and Boufkhad, 2003) that forbids more than `most` true literals.
/// Entry `i` of the result is true exactly when more than `i` of them are.
fn totalizer(
    formula: &mut impl ExtendFormula,
    literals: &[Lit],
    most: usize,
    meter: &mut Meter,
) -> Flow<Vec<Lit>> {
    if literals.len() == 1 {
        return Ok(literals.to_vec());
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let left = totalizer(formula, left, most, meter)?;
    let right = totalizer(formula, right, most, meter)?;
    let sum = formula.new_lit_iter(most.min(literals.len())).collect_vec();
    let mut clause = Vec::new();
    for i in 0..=left.len() {
        for j in (0..=right.len()).take_while(|j| i + j <= most + 1) {
            meter.tick(1)?;
            // At least `i` and at least `j` make at least `i + j`. Past `most` there is no such
            // literal, so the clause forbids the pair.
            if i + j > 0 {
                clause.clear();
                clause.extend(fewer_than(&left, i));
                clause.extend(fewer_than(&right, j));
                clause.extend(sum.get(i + j - 1));
                formula.add_clause(&clause);
            }
            // More than `i + j` takes more than `i` or more than `j`.
            if let Some(&more) = sum.get(i + j) {
                clause.clear();
                clause.extend(left.get(i));
                clause.extend(right.get(j));
                clause.push(!more);
                formula.add_clause(&clause);
            }
        }
    }
    Ok(sum)
}

/// The literal for "a totalizer's sum is below `count`", or `None` for 0, where that is false.
fn fewer_than(sum: &[Lit], count: usize) -> Option<Lit> {
    let index = count.checked_sub(1)?;
    Some(!sum[index])
}
