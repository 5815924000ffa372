//! Binary numbers whose digits are literals, and ripple-carry addition.

use itertools::Itertools;
use varisat::{ExtendFormula, Lit};

use crate::csp::encoding::Sink;

/// The default is 0.
#[derive(Default)]
pub(super) struct Number {
    /// The lowest first. There are just enough for `most`.
    digits: Vec<Lit>,
    most: u128,
}

impl Number {
    /// The number beside the one literal of `choices` that is true.
    pub fn one_of(formula: &mut impl Sink, choices: &[(Lit, u128)]) -> Self {
        let most = choices.iter().map(|&(_, number)| number).max().unwrap_or(0);
        let digits = formula.new_lit_iter(width(most)).collect_vec();
        for (place, &digit) in digits.iter().enumerate() {
            let setters = choices.iter().filter(|(_, number)| has_bit(*number, place));
            let setters = setters.map(|&(literal, _)| literal).collect_vec();
            formula.define_as_any(digit, &setters);
        }
        Self { digits, most }
    }

    pub fn plus(&self, other: &Self, formula: &mut impl ExtendFormula) -> Self {
        let most = self.most + other.most;
        let digits = formula.new_lit_iter(width(most)).collect_vec();
        let mut carry = None;
        for (place, &digit) in digits.iter().enumerate() {
            let inputs = [
                self.digits.get(place),
                other.digits.get(place),
                carry.as_ref(),
            ];
            let inputs = inputs.into_iter().flatten().copied().collect_vec();
            let carry_out = formula.new_lit();
            // The full adder's truth table, with two clauses for each row.
            for row in 0..1u128 << inputs.len() {
                let input_differs = |(index, &input): (usize, &Lit)| input ^ has_bit(row, index);
                let differs = inputs.iter().enumerate().map(input_differs).collect_vec();
                let ones = row.count_ones();
                formula.add_clause(&[&differs[..], &[digit ^ (ones % 2 == 0)]].concat());
                formula.add_clause(&[&differs[..], &[carry_out ^ (ones < 2)]].concat());
            }
            carry = Some(carry_out);
        }
        Self { digits, most }
    }

    /// Neither bound may be above what the number can reach.
    pub fn require_within(&self, least: u128, most: u128, formula: &mut impl ExtendFormula) {
        let complement = self.digits.iter().map(|&digit| !digit).collect_vec();
        require_at_least(&self.digits, least, formula);
        require_at_least(&complement, !most, formula);
    }
}

/// Wherever `bound` has a 1, so has the number, unless it has a 1 higher up where `bound` has a 0.
fn require_at_least(digits: &[Lit], bound: u128, formula: &mut impl ExtendFormula) {
    let mut is_already_above = Vec::new();
    for (place, &digit) in digits.iter().enumerate().rev() {
        if has_bit(bound, place) {
            formula.add_clause(&[&is_already_above[..], &[digit]].concat());
        } else {
            is_already_above.push(digit);
        }
    }
}

fn width(number: u128) -> usize {
    (u128::BITS - number.leading_zeros()) as usize
}

fn has_bit(number: u128, place: usize) -> bool {
    number >> place & 1 == 1
}
