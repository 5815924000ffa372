//! The assignments so far, in order, each with its decision level and its reason.

use varisat::Lit;

use super::clauses::ClauseRef;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Open,
    True,
    False,
}

/// Why a literal is true, or what a conflict breaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was decided, or holds from the start.
    None,
    /// This literal implies it.
    Implied(Lit),
    Clause(ClauseRef),
    Count(u32),
    /// This count has no room for what the opposite literal demands of it.
    Demand(u32),
    /// This term's sum has no room for the opposite literal.
    Term(u32),
    Sum(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// In the trail.
    pub position: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    pub literals: Vec<Lit>,
    /// For each level from 1, the position of its decision.
    pub decisions: Vec<usize>,
    /// By literal.
    values: Vec<Value>,
    /// By variable. It is stale once the variable is open again.
    assignments: Vec<Assignment>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let unassigned = Assignment {
            level: 0,
            position: 0,
            reason: Reason::None,
        };
        Self {
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            values: vec![Value::Open; 2 * variables],
            assignments: vec![unassigned; variables],
        }
    }

    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    pub fn value(&self, literal: Lit) -> Value {
        self.values[literal.code()]
    }

    pub fn assignment(&self, literal: Lit) -> Assignment {
        self.assignments[literal.index()]
    }

    pub fn is_true_before(&self, literal: Lit, position: u32) -> bool {
        self.value(literal) == Value::True && self.assignment(literal).position < position
    }

    pub fn assign(&mut self, literal: Lit, reason: Reason) {
        self.values[literal.code()] = Value::True;
        self.values[(!literal).code()] = Value::False;
        self.assignments[literal.index()] = Assignment {
            level: self.level(),
            position: self.literals.len() as u32,
            reason,
        };
        self.literals.push(literal);
    }

    pub fn decide(&mut self, literal: Lit) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Reason::None);
    }

    /// Takes back the levels above `level`, of which there must be one.
    pub fn cut_to(&mut self, level: u32) {
        for literal in self.literals.drain(self.decisions[level as usize]..) {
            self.values[literal.code()] = Value::Open;
            self.values[(!literal).code()] = Value::Open;
        }
        self.decisions.truncate(level as usize);
    }
}
