//! A formula and an assignment, and all that follows from the two by unit propagation.

use super::clauses::Clauses;
use super::counts::Counts;
use super::formula::Formula;
use super::literal::Lit;
use super::trail::{Reason, Trail, Value};
use crate::solver::lists::Lists;

/// Something that the assignment breaks.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// Both are true, and one implies that the other isn't.
    Pair(Lit, Lit),
    Constraint(Reason),
}

pub(super) struct Propagator {
    pub trail: Trail,
    pub clauses: Clauses,
    /// By literal, those that it implies.
    implied: Lists<Lit>,
    counts: Counts,
    /// How much of the trail has been through the implications, and through everything else.
    implied_up_to: usize,
    counted_up_to: usize,
}

impl Propagator {
    /// `None` if propagation alone refutes `formula`.
    pub fn new(formula: Formula) -> Option<Self> {
        let variables = formula.variables;
        let mut propagator = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            implied: Lists::grouping(2 * variables, &formula.implications),
            counts: Counts::new(variables, formula.counted, &formula.bounds, formula.demands),
            implied_up_to: 0,
            counted_up_to: 0,
        };
        propagator
            .counts
            .propagate_bounds(&mut propagator.trail)
            .ok()?;
        for clause in formula.clauses.iter() {
            propagator.require(clause)?;
        }
        propagator.propagate().ok()?;
        propagator.simplify();
        Some(propagator)
    }

    /// Adds a clause for good, at level 0. `None` if that makes it false.
    pub fn require(&mut self, clause: &[Lit]) -> Option<()> {
        let with_value = |value| {
            let trail = &self.trail;
            clause
                .iter()
                .copied()
                .filter(move |&it| trail.value(it) == value)
        };
        if with_value(Value::True).next().is_none() {
            match Vec::from_iter(with_value(Value::Open))[..] {
                [] => return None,
                [only] => self.trail.assign(only, Reason::None),
                ref open => _ = self.clauses.add(open, 0),
            }
        }
        Some(())
    }

    /// Forgets what level 0 settles, and some learnt clauses. It must be propagated, at that level.
    pub fn simplify(&mut self) {
        self.implied
            .retain(|it| self.trail.value(it) == Value::Open);
        self.counts.simplify(&self.trail);
        self.clauses.reduce(&self.trail);
    }

    /// Implications go first, as they are the cheapest and have the shortest reasons.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.trail.literals.get(self.implied_up_to) {
                self.implied_up_to += 1;
                for &implied in self.implied.get(literal.index()) {
                    match self.trail.value(implied) {
                        Value::True => {}
                        Value::Open => self.trail.assign(implied, Reason::Implied(literal)),
                        Value::False => return Err(Conflict::Pair(literal, !implied)),
                    }
                }
            }
            let Some(&literal) = self.trail.literals.get(self.counted_up_to) else {
                return Ok(());
            };
            self.counted_up_to += 1;
            self.counts
                .propagate(literal, &mut self.trail)
                .map_err(Conflict::Constraint)?;
            self.clauses
                .propagate(!literal, &mut self.trail)
                .map_err(Conflict::Constraint)?;
        }
    }

    /// Takes back the levels above `level`, and shows `undone` each literal of theirs.
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Lit)) {
        let Some(&start) = self.trail.decisions.get(level as usize) else {
            return;
        };
        for &literal in self
            .trail
            .literals
            .get(start..self.counted_up_to)
            .unwrap_or_default()
        {
            self.counts.uncount(literal);
        }
        self.trail.literals[start..]
            .iter()
            .for_each(|&it| undone(it));
        self.trail.cut_to(level);
        self.implied_up_to = start;
        self.counted_up_to = start;
    }

    /// Adds to `causes` true literals that can't all be.
    pub fn explain_conflict(&self, conflict: Conflict, causes: &mut Vec<Lit>) {
        match conflict {
            Conflict::Pair(one, other) => causes.extend([one, other]),
            Conflict::Constraint(Reason::Clause(clause)) => {
                causes.extend(self.clauses.literals(clause).iter().map(|&it| !it));
            }
            Conflict::Constraint(reason) => self.explain(reason, self.counted_up_to as u32, causes),
        }
    }

    /// Adds to `causes` the earlier literals that made the one at `position` true for `reason`.
    pub fn explain(&self, reason: Reason, position: u32, causes: &mut Vec<Lit>) {
        match reason {
            Reason::None => {}
            Reason::Implied(premise) => causes.push(premise),
            // The literal that a clause implies is its first.
            Reason::Clause(clause) => {
                causes.extend(self.clauses.literals(clause)[1..].iter().map(|&it| !it))
            }
            Reason::Count(count) => self
                .counts
                .explain(count, None, position, &self.trail, causes),
            Reason::Demand(count) => {
                let refused = !self.trail.literals[position as usize];
                self.counts
                    .explain(count, Some(refused), position, &self.trail, causes);
            }
        }
    }
}
