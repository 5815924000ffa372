//! Clauses, counts and sums over Boolean variables, before any search.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use varisat::{ExtendFormula, Lit};

use super::sums::Sums;
use crate::csp::encoding::{Sink, Term, WeightedLiteral, heaviest};
use crate::csp::ids::ConstraintId;
use crate::csp::lists::Lists;
use crate::csp::meter::{Flow, Meter};

#[derive(Default)]
pub(super) struct Formula {
    pub variables: usize,
    /// Each clause of two literals, both ways round: a literal's code, and what it implies.
    pub implications: Vec<(u32, Lit)>,
    /// The other clauses.
    pub clauses: Lists<Lit>,
    /// At most `bounds[i]` of the literals `counted[i]` are true.
    pub counted: Lists<Lit>,
    pub bounds: Vec<i32>,
    pub sums: Sums,
    pub closures: Vec<ConstraintId>,
    max_listed_tuples: usize,
    /// By the literals of a term: for each but the first, "that one or a later one is true".
    ladders: FxHashMap<Vec<Lit>, Vec<Lit>>,
}

impl Formula {
    pub fn new(max_listed_tuples: usize) -> Self {
        Self {
            max_listed_tuples,
            ..Self::default()
        }
    }

    fn at_most(&mut self, bound: usize, literals: impl IntoIterator<Item = Lit>) {
        self.counted.push(literals);
        self.bounds.push(bound as i32);
    }

    /// The order encoding of `choices`. Terms that order one variable's values alike, or the other
    /// way round, share it, and so share what is learnt of its bounds.
    fn ladder(&mut self, mut choices: Vec<Lit>) -> Vec<Lit> {
        if let [_, second] = choices[..] {
            return vec![second];
        }
        if choices.first() > choices.last() {
            choices.reverse();
            return self
                .ladder(choices)
                .into_iter()
                .rev()
                .map(|it| !it)
                .collect();
        }
        if let Some(known) = self.ladders.get(&choices) {
            return known.clone();
        }
        let inner = self.new_lit_iter(choices.len() - 3).collect_vec();
        let ladder = [&[!choices[0]], &inner[..], &choices[choices.len() - 1..]].concat();
        for ((&reached, &passed), &choice) in ladder.iter().tuple_windows().zip(&choices[1..]) {
            self.add_clause(&[!passed, reached]);
            self.add_clause(&[!choice, reached]);
            self.add_clause(&[!choice, !passed]);
            self.add_clause(&[!reached, passed, choice]);
        }
        self.ladders.insert(choices, ladder.clone());
        ladder
    }

    fn sum_at_most(&mut self, terms: &[Term], bound: i128) {
        if bound >= terms.iter().map(heaviest).sum() {
            return;
        }
        let steps = |term: &Term| {
            let ladder = self.ladder(term.iter().map(|it| it.literal).collect());
            let weights = term[1..].iter().map(|it| it.weight);
            weights
                .zip(ladder)
                .map(|(weight, literal)| WeightedLiteral { weight, literal })
                .collect_vec()
        };
        let terms = terms.iter().map(steps).collect_vec();
        self.sums.add(terms, bound);
    }
}

impl ExtendFormula for Formula {
    fn add_clause(&mut self, literals: &[Lit]) {
        if let [one, other] = *literals {
            self.implications.push(((!one).code() as u32, other));
            self.implications.push(((!other).code() as u32, one));
        } else {
            self.clauses.push(literals.iter().copied());
        }
    }

    fn new_var(&mut self) -> varisat::Var {
        self.variables += 1;
        varisat::Var::from_index(self.variables - 1)
    }
}

impl Sink for Formula {
    const MAX_LITERALS: usize = 30_000_000;

    fn literals(&self) -> usize {
        /// A variable takes as much memory as this many literals.
        const LITERALS_PER_VARIABLE: usize = 10;
        let in_constraints = self.implications.len() + self.clauses.total() + self.counted.total();
        in_constraints + self.sums.size() + LITERALS_PER_VARIABLE * self.variables
    }

    /// Two counts: of the true literals, and of the false ones.
    fn count(&mut self, literals: &[Lit], least: usize, most: usize, _: &mut Meter) -> Flow {
        self.at_most(most, literals.iter().copied());
        if least > 0 {
            self.at_most(literals.len() - least, literals.iter().map(|&it| !it));
        }
        Ok(())
    }

    /// Two bounds: on the weights, and on how far each falls short of its term's heaviest.
    fn sum(&mut self, terms: &[Term], total: RangeInclusive<i128>, meter: &mut Meter) -> Flow {
        meter.tick(terms.iter().map(Vec::len).sum())?;
        self.sum_at_most(terms, *total.end());
        let shortfalls = |term: &Term| -> Term {
            let short = |it: &WeightedLiteral| WeightedLiteral {
                weight: heaviest(term) - it.weight,
                ..*it
            };
            term.iter().rev().map(short).collect()
        };
        let reach: i128 = terms.iter().map(heaviest).sum();
        self.sum_at_most(
            &terms.iter().map(shortfalls).collect_vec(),
            reach - total.start(),
        );
        Ok(())
    }

    fn takes_closure(&mut self, constraint: ConstraintId, combinations: usize) -> bool {
        let is_large = combinations > self.max_listed_tuples;
        self.closures.extend(is_large.then_some(constraint));
        is_large
    }
}
