//! The assignments so far, in order, each with its decision level and its reason.

use varisat::Lit;

use super::clauses::ClauseRef;
use crate::csp::lists::Lists;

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
    Sum(u32),
    /// The causes were written down at the time, by [`Trail::list`].
    Listed(u32),
}

/// Something that the assignment breaks.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// The literal is true, and the reason is one for its opposite.
    Against(Reason, Lit),
    Constraint(Reason),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// In the trail.
    pub position: u32,
    pub reason: Reason,
}

const UNASSIGNED: Assignment = Assignment {
    level: 0,
    position: 0,
    reason: Reason::None,
};

pub(super) struct Trail {
    pub literals: Vec<Lit>,
    /// For each level from 1, the position of its decision.
    pub decisions: Vec<usize>,
    /// By literal.
    values: Vec<Value>,
    /// By variable. It is stale once the variable is open again.
    assignments: Vec<Assignment>,
    /// Lists of causes, and the level at which each was made.
    lists: Lists<Lit>,
    list_levels: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            decisions: Vec::new(),
            values: vec![Value::Open; 2 * variables],
            assignments: vec![UNASSIGNED; variables],
            lists: Lists::new(),
            list_levels: Vec::new(),
        }
    }

    pub fn variables(&self) -> usize {
        self.assignments.len()
    }

    pub fn add_variable(&mut self) -> Lit {
        self.values.extend([Value::Open; 2]);
        self.assignments.push(UNASSIGNED);
        Lit::from_index(self.variables() - 1, true)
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

    /// Makes `literal` true, unless it is already, or can't be.
    #[inline]
    pub fn imply(&mut self, literal: Lit, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            Value::True => {}
            Value::Open => self.assign(literal, reason),
            Value::False => return Err(Conflict::Against(reason, !literal)),
        }
        Ok(())
    }

    /// A reason that is these true literals. It lasts as long as the present level.
    pub fn list(&mut self, causes: impl IntoIterator<Item = Lit>) -> Reason {
        self.lists.push(causes);
        self.list_levels.push(self.level());
        Reason::Listed(self.lists.len() as u32 - 1)
    }

    pub fn listed(&self, index: u32) -> &[Lit] {
        self.lists.get(index as usize)
    }

    /// Whether all that is before `position` is of level 0.
    pub fn is_settled_before(&self, position: u32) -> bool {
        self.decisions
            .first()
            .is_none_or(|&first| position as usize <= first)
    }

    /// The value of `literal` at level 0.
    pub fn settled_value(&self, literal: Lit) -> Value {
        if self.assignment(literal).level == 0 {
            self.value(literal)
        } else {
            Value::Open
        }
    }

    pub fn forget_reasons(&mut self) {
        let first = self.decisions.first().map_or(self.literals.len(), |&it| it);
        for literal in &self.literals[first..] {
            self.assignments[literal.index()].reason = Reason::None;
        }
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
        while self
            .list_levels
            .pop_if(|made_at| *made_at > level)
            .is_some()
        {}
        self.lists.truncate(self.list_levels.len());
    }
}
