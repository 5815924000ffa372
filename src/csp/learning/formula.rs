//! Clauses, counts and sums over Boolean variables, before any search.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use varisat::{ExtendFormula, Lit};

use super::all_different::AllDifferent;
use super::integers::{Integers, Side};
use super::no_overlap::NoOverlap;
use super::sums::{self, Sums};
use crate::csp::encoding::{Addends, Sink, Term, WeightedLiteral, heaviest};
use crate::csp::lists::Lists;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::ConstraintId;

/// An integer's values stay below this.
const MAX_VALUE: i128 = 1 << 62;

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
    pub integers: Integers,
    pub sums: Sums,
    /// The sums that stand under no condition.
    pub plain_sums: Vec<usize>,
    pub all_different: Vec<(ConstraintId, AllDifferent)>,
    pub no_overlap: Vec<NoOverlap>,
    /// The closures that aren't listed: the binary ones on literals, and the rest.
    pub binaries: Vec<ConstraintId>,
    pub closures: Vec<ConstraintId>,
    /// A closure is listed if it has at most so many combinations, and a binary one so many.
    pub max_tuples: usize,
    pub max_pairs: usize,
    /// By its values and their literals.
    listed: FxHashMap<Vec<(i64, Lit)>, Side>,
}

impl Formula {
    fn at_most(&mut self, bound: usize, literals: impl IntoIterator<Item = Lit>) {
        self.counted.push(literals);
        self.bounds.push(bound as i32);
    }

    /// The integer that has the value beside the one true literal of `choices`. The values rise
    /// from 0. A side may be lower than that by a constant.
    ///
    /// Terms that are multiples of each other share it, and so share what is learnt of its bounds.
    fn side_of(&mut self, mut choices: Vec<(i64, Lit)>) -> Side {
        let (last, last_literal) = choices[choices.len() - 1];
        let is_mirrored = choices[0].1 > last_literal;
        if is_mirrored {
            choices = choices.iter().rev().map(|it| (last - it.0, it.1)).collect();
        }
        if let Some(known) = self.listed.get(&choices) {
            return known.negated_if(is_mirrored);
        }
        let mut rungs = choices[1..].to_vec();
        if rungs.len() > 1 {
            for rung in &mut rungs {
                rung.1 = self.new_lit();
            }
            for (index, &(_, choice)) in choices.iter().enumerate() {
                let reached = index.checked_sub(1).map(|below| rungs[below].1);
                let bounds = reached
                    .into_iter()
                    .chain(rungs.get(index).map(|it| !it.1))
                    .collect_vec();
                self.define_as_any(!choice, &bounds.iter().map(|&it| !it).collect_vec());
            }
        }
        let side = self.integers.add_listed(&rungs);
        self.listed.insert(choices, side);
        side.negated_if(is_mirrored)
    }

    /// A side that rises with `term`.
    pub fn side_of_term(&mut self, term: &Term) -> Side {
        if heaviest(term) < MAX_VALUE {
            return self.multiples_of(term)[0].side;
        }
        self.side_of((0..).zip(term.iter().map(|it| it.literal)).collect())
    }

    /// `term` as multiples of sides, each of which counts from its lower bound.
    fn multiples_of(&mut self, term: &Term) -> Vec<sums::Term> {
        let divisor = term.iter().map(|it| it.weight).fold(0, num_integer::gcd);
        if heaviest(term) / divisor >= MAX_VALUE {
            let alone = |it: &WeightedLiteral| {
                vec![
                    WeightedLiteral {
                        weight: 0,
                        literal: !it.literal,
                    },
                    *it,
                ]
            };
            return term[1..]
                .iter()
                .flat_map(|it| self.multiples_of(&alone(it)))
                .collect();
        }
        let side = self.side_of(
            term.iter()
                .map(|it| ((it.weight / divisor) as i64, it.literal))
                .collect(),
        );
        // Only a condition on a huge sum takes more than one.
        let most = i128::from(u64::MAX);
        let parts =
            std::iter::successors(Some(divisor), |left| Some(left - most).filter(|&it| it > 0));
        parts
            .map(|left| sums::Term {
                coefficient: left.min(most) as u64,
                side,
            })
            .collect()
    }

    /// What `terms` add above their lower bounds is at most `most`.
    fn sum_at_most(&mut self, terms: Vec<sums::Term>, most: i128, is_conditional: bool) {
        let least: i128 = terms
            .iter()
            .map(|it| it.times(self.integers.lower(it.side)))
            .sum();
        self.plain_sums
            .extend((!is_conditional).then_some(self.sums.limits.len()));
        self.sums.add(terms, least + most);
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
        in_constraints + self.sums.terms.total() + LITERALS_PER_VARIABLE * self.variables
    }

    /// Two counts: of the true literals, and of the false ones.
    fn count(&mut self, literals: &[Lit], least: usize, most: usize, _: &mut Meter) -> Flow {
        self.at_most(most, literals.iter().copied());
        if least > 0 {
            self.at_most(literals.len() - least, literals.iter().map(|&it| !it));
        }
        Ok(())
    }

    /// Two sums: of the addends, and of how far each falls short of its most.
    fn sum(&mut self, addends: &Addends, total: RangeInclusive<i128>, meter: &mut Meter) -> Flow {
        meter.tick(addends.terms.iter().map(Vec::len).sum())?;
        let mut terms = addends
            .terms
            .iter()
            .flat_map(|it| self.multiples_of(it))
            .collect_vec();
        terms.extend(addends.multiples.iter().map(|it| sums::Term {
            coefficient: it.coefficient.unsigned_abs(),
            side: Side::of(it.integer).negated_if(it.coefficient < 0),
        }));
        let width = |side| self.integers.upper(side) - self.integers.lower(side);
        let reach: i128 = terms.iter().map(|it| it.times(width(it.side))).sum();
        if *total.start() > 0 {
            let shortfalls = terms.iter().map(|&it| sums::Term {
                side: !it.side,
                ..it
            });
            self.sum_at_most(
                shortfalls.collect(),
                reach - total.start(),
                addends.is_conditional,
            );
        }
        if *total.end() < addends.reach() {
            self.sum_at_most(terms, *total.end(), addends.is_conditional);
        }
        Ok(())
    }

    fn new_integer(&mut self, size: usize) -> Option<usize> {
        Some(self.integers.add_range(size as i64 - 1).integer())
    }

    fn takes_closure(
        &mut self,
        constraint: ConstraintId,
        is_binary: bool,
        combinations: usize,
    ) -> bool {
        let (most, unlisted) = match is_binary {
            true => (self.max_pairs, &mut self.binaries),
            false => (self.max_tuples, &mut self.closures),
        };
        unlisted.extend((combinations > most).then_some(constraint));
        combinations > most
    }

    fn all_different(
        &mut self,
        constraint: ConstraintId,
        choices: Lists<(u32, Lit)>,
        values: usize,
    ) {
        if choices.len() > 2 {
            self.all_different
                .push((constraint, AllDifferent::new(choices, values)));
        }
    }
}
