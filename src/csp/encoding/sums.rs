//! Sums, and either-or between them.
//!
//! A sum that holds only on a condition gets one more term, which makes up for the condition's
//! being false. With `x` up to 9, "if `c` then `x ≤ 4`" is `x + 5c ≤ 9`.

use std::ops::RangeInclusive;

use itertools::Itertools;
use varisat::Lit;

use super::{Encoder, Sink};
use crate::csp::meter::Flow;
use crate::csp::network::{Sum, Var};
use crate::order::InOrder;

#[derive(Clone, Copy)]
pub(in crate::csp) struct WeightedLiteral {
    pub weight: i128,
    pub literal: Lit,
}

/// Two or more literals of which exactly one is true. Their weights rise from 0.
pub(in crate::csp) type Term = Vec<WeightedLiteral>;

pub(in crate::csp) fn heaviest(term: &Term) -> i128 {
    term.last().map_or(0, |last| last.weight)
}

/// A multiple of one of the sink's integers, which goes from 0 to `last`. A negative multiple is
/// raised to start from 0 too.
#[derive(Clone, Copy)]
pub(in crate::csp) struct Multiple {
    pub coefficient: i64,
    pub integer: usize,
    pub last: i64,
}

/// What is added up.
#[derive(Clone, Default)]
pub(in crate::csp) struct Addends {
    pub terms: Vec<Term>,
    pub multiples: Vec<Multiple>,
    /// Whether the last term stands for a condition.
    pub is_conditional: bool,
}

impl Addends {
    /// The most that they come to. The least is 0.
    pub fn reach(&self) -> i128 {
        let reach = |it: &Multiple| i128::from(it.coefficient).abs() * i128::from(it.last);
        let multiples = self.multiples.iter().map(reach);
        self.terms.iter().map(heaviest).chain(multiples).sum()
    }

    /// With `weight` more if `literal` is true.
    fn plus(&self, weight: i128, literal: Lit) -> Self {
        let term = [(0, !literal), (weight, literal)];
        let term = term.map(|(weight, literal)| WeightedLiteral { weight, literal });
        let mut addends = self.clone();
        addends.terms.push(term.into());
        addends.is_conditional = true;
        addends
    }
}

/// The totals are within the addends' reach.
struct Bounded {
    addends: Addends,
    total: RangeInclusive<i128>,
}

impl<V, S: Sink> Encoder<'_, V, S> {
    pub(super) fn add_sum(&mut self, scope: &[Var], sum: &Sum<V>) -> Flow {
        let Bounded { addends, total } = self.bounded(scope, sum)?;
        let mut shapes = addends.terms.iter().map(|it| (it.len(), heaviest(it)));
        if total.is_empty() {
            self.sink.add_clause(&[]);
        } else if let (Ok((2, step)), []) = (shapes.all_equal_value(), &addends.multiples[..]) {
            let literals = addends.terms.iter().map(|it| it[1].literal).collect_vec();
            let [least, most] =
                [total.start() + step - 1, *total.end()].map(|it| (it / step) as usize);
            self.count(&literals, least, most)?;
        } else {
            self.sink.sum(&addends, total, self.meter)?;
        }
        Ok(())
    }

    /// Each new Boolean follows from the variables, so that no solution is found twice.
    pub(super) fn add_either(&mut self, scope: &[Var], sums: &[Sum<V>]) -> Flow {
        if let [first, second] = sums
            && are_exclusive(first, second)
        {
            let is_first = self.sink.new_lit();
            for (sum, condition) in [(first, is_first), (second, !is_first)] {
                let Bounded { addends, total } = self.bounded(scope, sum)?;
                self.require_if(condition, &addends, total)?;
            }
            return Ok(());
        }
        let mut alternatives = Vec::new();
        for sum in sums {
            let Bounded { addends, total } = self.bounded(scope, sum)?;
            let too_low = !self.at_least(&addends, *total.start())?;
            let too_high = self.at_least(&addends, total.end() + 1)?;
            let fails = self.sink.new_lit();
            self.sink.define_as_any(fails, &[too_low, too_high]);
            alternatives.push(!fails);
        }
        self.sink.add_clause(&alternatives);
        Ok(())
    }

    /// A literal for "the addends come to `least` or more".
    fn at_least(&mut self, addends: &Addends, least: i128) -> Flow<Lit> {
        let literal = self.sink.new_lit();
        let reach = addends.reach();
        self.require_if(literal, addends, least.max(0)..=reach)?;
        self.require_if(!literal, addends, 0..=reach.min(least - 1))?;
        Ok(literal)
    }

    fn require_if(
        &mut self,
        condition: Lit,
        addends: &Addends,
        total: RangeInclusive<i128>,
    ) -> Flow {
        if total.is_empty() {
            self.sink.add_clause(&[!condition]);
            return Ok(());
        }
        let (least, most) = total.into_inner();
        let reach = addends.reach();
        if most < reach {
            let raised = addends.plus(reach - most, condition);
            self.sink.sum(&raised, 0..=reach, self.meter)?;
        }
        if least > 0 {
            let excused = addends.plus(least, !condition);
            self.sink.sum(&excused, least..=reach + least, self.meter)?;
        }
        Ok(())
    }

    fn bounded(&mut self, scope: &[Var], sum: &Sum<V>) -> Flow<Bounded> {
        let mut addends = Addends::default();
        let mut lowest = 0;
        for (position, &var) in scope.iter().enumerate() {
            let weight =
                |index| i128::from(sum.weight(scope, position, &self.network.value(var, index)));
            let last = self.network.domain_size(var) - 1;
            if let (Some(integer), Sum::Linear(linear, _)) =
                (self.literals.integers[var.index()], sum)
            {
                lowest += weight(0).min(weight(last));
                let coefficient = linear.coefficients[position];
                let last = last as i64;
                addends
                    .multiples
                    .extend((coefficient != 0).then_some(Multiple {
                        coefficient,
                        integer,
                        last,
                    }));
                continue;
            }
            self.meter.tick(last + 1)?;
            let (least, term) = term(self.literals.takes.get(var.index()), weight, self.sink);
            lowest += least;
            addends.terms.extend(term);
        }
        let (least, most) = sum.total(scope).into_inner();
        let total = (least - lowest).max(0)..=(most - lowest).min(addends.reach());
        Ok(Bounded { addends, total })
    }
}

/// For a variable with these literals for its values: its least `weight`, and unless that is its
/// only one, a term with a literal for each.
pub(in crate::csp) fn term(
    takes: &[Lit],
    weight: impl Fn(usize) -> i128,
    sink: &mut impl Sink,
) -> (i128, Option<Term>) {
    let values = takes
        .iter()
        .enumerate()
        .map(|(index, &literal)| (weight(index), literal));
    let values = values.in_order_by_key(|value| value.0).collect_vec();
    let least = values[0].0;
    let varies = values[values.len() - 1].0 > least;
    let merge = |alike: &[(i128, Lit)]| WeightedLiteral {
        weight: alike[0].0 - least,
        literal: sink.any_of(&alike.iter().map(|value| value.1).collect_vec()),
    };
    (
        least,
        varies.then(|| values.chunk_by(|a, b| a.0 == b.0).map(merge).collect()),
    )
}

/// Whether they ask for different totals of one sum, as two tasks that mustn't overlap do.
fn are_exclusive<V>(first: &Sum<V>, second: &Sum<V>) -> bool {
    let (Sum::Linear(first, _), Sum::Linear(second, _)) = (first, second) else {
        return false;
    };
    [1, -1].into_iter().any(|sign| {
        let mut pairs = first.coefficients.iter().zip(&second.coefficients);
        let ends = [second.total.start(), second.total.end()].map(|end| sign * end);
        pairs.all(|(&a, &b)| i128::from(a) == sign * i128::from(b))
            && (ends.iter().all(|end| end < first.total.start())
                || ends.iter().all(|end| end > first.total.end()))
    })
}
