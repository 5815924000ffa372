//! Counting constraints as clauses.

use itertools::Itertools;
use varisat::{CnfFormula, ExtendFormula, Lit};

use crate::solver::run::{Run, Search};

/// At most one of `literals` is true: pairwise for a few, and by a ladder for more.
pub(super) fn at_most_one(formula: &mut CnfFormula, literals: &[Lit]) {
    const MOST_PAIRWISE: usize = 5;
    if literals.len() <= MOST_PAIRWISE {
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
pub(super) fn exactly(
    formula: &mut CnfFormula,
    literals: &[Lit],
    count: usize,
    run: &mut Run,
) -> Search {
    if count > literals.len() {
        formula.add_clause(&[]);
    } else if 2 * count > literals.len() {
        let negated = literals.iter().map(|&literal| !literal).collect_vec();
        exactly(formula, &negated, literals.len() - count, run)?;
    } else if count == 0 {
        literals
            .iter()
            .for_each(|&literal| formula.add_clause(&[!literal]));
    } else {
        let at_least = totalizer(formula, literals, count, run)?;
        formula.add_clause(&[at_least[count - 1]]);
    }
    Ok(())
}

/// A totalizer (Bailleux and Boufkhad, 2003) that forbids more than `most` true literals.
/// Entry `i` of the result is true exactly when more than `i` of them are.
fn totalizer(
    formula: &mut CnfFormula,
    literals: &[Lit],
    most: usize,
    run: &mut Run,
) -> Search<Vec<Lit>> {
    if literals.len() == 1 {
        return Ok(literals.to_vec());
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let (left, right) = (
        totalizer(formula, left, most, run)?,
        totalizer(formula, right, most, run)?,
    );
    let sum = (0..most.min(literals.len()))
        .map(|_| formula.new_lit())
        .collect_vec();
    let fewer_than = |side: &[Lit], count: usize| count.checked_sub(1).map(|index| !side[index]);
    let mut clause = Vec::new();
    for i in 0..=left.len() {
        for j in (0..=right.len()).take_while(|j| i + j <= most + 1) {
            run.tick()?;
            if i + j > 0 {
                clause.clear();
                clause.extend(
                    [
                        fewer_than(&left, i),
                        fewer_than(&right, j),
                        sum.get(i + j - 1).copied(),
                    ]
                    .iter()
                    .flatten(),
                );
                formula.add_clause(&clause);
            }
            if let Some(&more) = sum.get(i + j) {
                clause.clear();
                clause.extend(
                    [left.get(i), right.get(j), Some(&!more)]
                        .into_iter()
                        .flatten(),
                );
                formula.add_clause(&clause);
            }
        }
    }
    Ok(sum)
}
