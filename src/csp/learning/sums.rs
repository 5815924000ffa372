//! Sums: the weights of some terms add up to at most a bound.
//!
//! A term is a ladder of *steps*, each of which says that it weighs at least so much, and implies
//! those below it. The *slack* is the bound, less the highest true step of each term. A step that
//! is further than that above its term's is made false, because of the other terms' highest steps.
//!
//! ```text
//! x + y ≤ 7, with x ≥ 2 and y ≥ 4: the slack is 1, so not x ≥ 4 (as y ≥ 4), and not y ≥ 6 (as x ≥ 2)
//! ```

use std::ops::Range;

use varisat::Lit;

use super::trail::{Reason, Trail, Value};
use crate::csp::encoding::WeightedLiteral;
use crate::csp::lists::Lists;

struct Sum {
    terms: Range<usize>,
    bound: i128,
}

#[derive(Default)]
pub(super) struct Sums {
    sums: Vec<Sum>,
    /// By term, the lightest first.
    steps: Lists<WeightedLiteral>,
}

impl Sums {
    pub fn add(&mut self, terms: Vec<Vec<WeightedLiteral>>, bound: i128) {
        let first = self.steps.len();
        terms.into_iter().for_each(|steps| self.steps.push(steps));
        self.sums.push(Sum {
            terms: first..self.steps.len(),
            bound,
        });
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// The number of steps.
    pub fn size(&self) -> usize {
        self.steps.total()
    }

    /// The literals that take up slack in a sum.
    pub fn literals(&self, sum: usize) -> impl Iterator<Item = Lit> {
        let steps = self.sums[sum]
            .terms
            .clone()
            .flat_map(|term| self.steps.get(term));
        steps.map(|step| step.literal)
    }

    /// The implications must have been propagated.
    pub fn propagate(&self, sum: usize, trail: &mut Trail) -> Result<(), Reason> {
        let Sum { terms, bound } = &self.sums[sum];
        let now = trail.literals.len() as u32;
        let least = |term, trail: &Trail| self.highest(term, now, trail).map_or(0, |it| it.weight);
        let slack = bound - terms.clone().map(|term| least(term, trail)).sum::<i128>();
        if slack < 0 {
            return Err(Reason::Sum(sum as u32));
        }
        for term in terms.clone() {
            let steps = self.steps.get(term);
            let most = least(term, trail) + slack;
            let too_heavy = steps.get(steps.partition_point(|it| it.weight <= most));
            if let Some(step) = too_heavy.filter(|it| trail.value(it.literal) == Value::Open) {
                trail.assign(!step.literal, Reason::Term(term as u32));
            }
        }
        Ok(())
    }

    /// Adds to `causes` the steps that a sum had before `position` on the trail.
    pub fn explain(&self, reason: Reason, position: u32, trail: &Trail, causes: &mut Vec<Lit>) {
        let (sum, own) = match reason {
            Reason::Term(term) => {
                let term = term as usize;
                (
                    self.sums.partition_point(|it| it.terms.end <= term),
                    Some(term),
                )
            }
            Reason::Sum(sum) => (sum as usize, None),
            _ => return,
        };
        let others = self.sums[sum]
            .terms
            .clone()
            .filter(|&term| Some(term) != own);
        causes.extend(others.filter_map(|term| Some(self.highest(term, position, trail)?.literal)));
    }

    /// The highest step of `term` that is true before `position` on the trail.
    fn highest(&self, term: usize, position: u32, trail: &Trail) -> Option<&WeightedLiteral> {
        let steps = self.steps.get(term);
        let reached = steps.partition_point(|it| trail.is_true_before(it.literal, position));
        steps[..reached].last()
    }
}
