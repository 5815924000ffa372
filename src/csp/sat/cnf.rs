//! A formula in which counts and sums are clauses too.

use std::ops::RangeInclusive;

use itertools::Itertools;
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::sum::{by_adders, by_diagram};
use crate::csp::encoding::{Addends, Sink};
use crate::csp::meter::{Flow, Meter};
use crate::csp::tuning::Tuning;

/// Up to here a clause for each pair is no more than a ladder's three for each further literal.
const MAX_PAIRWISE: usize = 5;
/// A larger formula is only measured at first, as a process that runs out of memory can't say so.
const MAX_UNMEASURED_LITERALS: usize = 4_000_000;

pub(super) struct Cnf {
    pub clauses: CnfFormula,
    literals: usize,
    /// Past this many literals, clauses are counted and not kept.
    max_kept: usize,
    max_diagram_edges: i128,
}

impl Cnf {
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            clauses: CnfFormula::new(),
            literals: 0,
            max_kept: MAX_UNMEASURED_LITERALS,
            max_diagram_edges: tuning.max_diagram_edges,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.literals <= self.max_kept
    }

    /// Empties it, to keep every clause this time.
    pub fn start_again(&mut self) {
        self.clauses = CnfFormula::new();
        self.literals = 0;
        self.max_kept = usize::MAX;
    }
}

impl ExtendFormula for Cnf {
    fn add_clause(&mut self, literals: &[Lit]) {
        self.literals += literals.len();
        if self.is_whole() {
            self.clauses.add_clause(literals);
        }
    }

    fn new_var(&mut self) -> varisat::Var {
        self.clauses.new_var()
    }
}

impl Sink for Cnf {
    /// varisat takes about a gigabyte for these.
    const MAX_LITERALS: usize = 50_000_000;

    fn literals(&self) -> usize {
        self.literals
    }

    fn count(&mut self, literals: &[Lit], least: usize, most: usize, meter: &mut Meter) -> Flow {
        let all = literals.len();
        if most == 0 {
            literals.iter().for_each(|&it| self.add_clause(&[!it]));
        } else if most == 1 && least == 0 {
            at_most_one(self, literals);
        } else if least + most > all {
            // Counting the false ones takes a smaller totalizer.
            let negated = literals.iter().map(|&it| !it).collect_vec();
            self.count(&negated, all - most, all - least, meter)?;
        } else {
            let more_than = totalizer(self, literals, most, meter)?;
            if least > 0 {
                self.add_clause(&[more_than[least - 1]]);
            }
        }
        Ok(())
    }

    fn sum(&mut self, addends: &Addends, total: RangeInclusive<i128>, meter: &mut Meter) -> Flow {
        let terms = &addends.terms;
        let weights: usize = terms.iter().map(Vec::len).sum();
        // No partial sum that matters is above the highest total.
        if (total.end() + 1).saturating_mul(weights as i128) <= self.max_diagram_edges {
            by_diagram(self, terms, &total, meter)
        } else {
            by_adders(self, terms, &total, meter)
        }
    }
}

/// At most one of `literals` is true: pairwise for a few, and by a ladder for more.
fn at_most_one(formula: &mut Cnf, literals: &[Lit]) {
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

/// A totalizer (Bailleux and Boufkhad, 2003) that forbids more than `most` true literals.
/// Entry `i` of the result is true exactly when more than `i` of them are.
fn totalizer(
    formula: &mut Cnf,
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
