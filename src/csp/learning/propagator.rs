//! A formula and an assignment, and all that follows from the two by unit propagation.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::closures::{Closures, explained_prunings};
use super::counts::Counts;
use super::formula::Formula;
use super::sums::Sums;
use super::trail::{Reason, Trail, Value};
use crate::csp::ids::ConstraintId;
use crate::csp::lists::Lists;
use varisat::Lit;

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
    sums: Sums,
    closures: Vec<ConstraintId>,
    /// The sums and then the closures, which are looked at last, and as a whole.
    agenda: Agenda,
    /// How much of the trail has been through the implications, and through everything else.
    implied_up_to: usize,
    counted_up_to: usize,
}

/// Which constraints may have something new to say.
struct Agenda {
    /// By literal.
    woken_by: Lists<u32>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

impl Agenda {
    fn wake(&mut self, literal: Lit) {
        for &constraint in self.woken_by.get(literal.code()) {
            if !std::mem::replace(&mut self.is_queued[constraint as usize], true) {
                self.queue.push_back(constraint);
            }
        }
    }

    fn next(&mut self) -> Option<usize> {
        let constraint = self.queue.pop_front()? as usize;
        self.is_queued[constraint] = false;
        Some(constraint)
    }
}

impl Propagator {
    /// `None` if propagation alone refutes `formula`. `takes` has each variable's literals.
    pub fn new(formula: Formula, network: &dyn Closures, takes: &Lists<Lit>) -> Option<Self> {
        let Formula {
            variables,
            sums,
            closures,
            ..
        } = formula;
        let mut wakers = Vec::new();
        for sum in 0..sums.len() {
            wakers.extend(sums.literals(sum).map(|it| (it.code() as u32, sum as u32)));
        }
        for (&closure, number) in closures.iter().zip(sums.len() as u32..) {
            let values = network
                .scope(closure)
                .iter()
                .flat_map(|var| takes.get(var.0));
            wakers.extend(values.map(|&it| ((!it).code() as u32, number)));
        }
        let constraints = sums.len() + closures.len();
        let literals = if constraints > 0 { 2 * variables } else { 0 };
        let implied = Lists::grouping(2 * variables, &{ formula.implications });
        let mut propagator = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            counts: Counts::new(formula.counted, &formula.bounds, &implied),
            implied,
            sums,
            closures,
            agenda: Agenda {
                woken_by: Lists::grouping(literals, &wakers),
                queue: (0..constraints as u32).collect(),
                is_queued: vec![true; constraints],
            },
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
        propagator.propagate_literals().ok()?;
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

    pub fn is_propagated(&self) -> bool {
        self.counted_up_to == self.trail.literals.len() && self.agenda.queue.is_empty()
    }

    /// Propagates the literals and then one sum or closure, and adds that one's size to `ticks`.
    pub fn propagate(
        &mut self,
        network: &dyn Closures,
        takes: &Lists<Lit>,
        ticks: &mut u64,
    ) -> Result<(), Conflict> {
        /// For asking a closure about one value.
        const TICKS_PER_VALUE: usize = 20;
        self.propagate_literals()?;
        let Some(constraint) = self.agenda.next() else {
            return Ok(());
        };
        let Some(closure) = constraint.checked_sub(self.sums.len()) else {
            return self
                .sums
                .propagate(constraint, &mut self.trail)
                .map_err(Conflict::Constraint);
        };
        let closure = self.closures[closure];
        let values = network
            .scope(closure)
            .iter()
            .map(|var| takes.get(var.0).len());
        *ticks += (TICKS_PER_VALUE * values.sum::<usize>()) as u64;
        let clauses = explained_prunings(closure, network, takes, &self.trail);
        clauses
            .into_iter()
            .try_for_each(|clause| self.add_reason(clause))
    }

    /// Takes a clause whose literals are all false but perhaps the first.
    fn add_reason(&mut self, mut clause: Vec<Lit>) -> Result<(), Conflict> {
        let first = clause[0];
        let value = self.trail.value(first);
        let latest = |&at: &usize| self.trail.assignment(clause[at]).position;
        let reason = match (1..clause.len()).max_by_key(latest) {
            _ if value == Value::True => return Ok(()),
            None if value == Value::False => return Err(Conflict::Pair(!first, !first)),
            None => Reason::None,
            Some(latest) => {
                clause.swap(1, latest);
                Reason::Clause(self.clauses.add(&clause, clause.len() as u32))
            }
        };
        if value == Value::False {
            return Err(Conflict::Constraint(reason));
        }
        self.trail.assign(first, reason);
        Ok(())
    }

    /// Implications go first, as they are the cheapest and have the shortest reasons.
    fn propagate_literals(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.trail.literals.get(self.implied_up_to) {
                self.implied_up_to += 1;
                for &implied in self.implied.get(literal.code()) {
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
            if !self.agenda.is_queued.is_empty() {
                self.agenda.wake(literal);
            }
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
            Reason::Term(_) | Reason::Sum(_) => {
                self.sums.explain(reason, position, &self.trail, causes)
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
