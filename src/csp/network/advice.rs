//! What a model's author knows beyond its constraints. None of it changes the solutions.

use std::ops::Range;

use super::ids::{ConstraintId, Var};

#[derive(Default)]
pub(crate) struct Advice {
    /// By variable, how much deciding it settles. It is 1 for those that are left out.
    priorities: Vec<f32>,
    /// Orders in which a count may meet the at-most-one constraints. It takes the narrowest.
    pub sweep_orders: Vec<Vec<ConstraintId>>,
    /// A rule may be stated twice: as sums for counting and the relaxation, and as clauses for the
    /// searches that learn. Each of those leaves out the other's constraints, by their indices.
    pub only_as_sums: Range<usize>,
    pub only_as_clauses: Range<usize>,
}

impl Advice {
    pub fn set_priority(&mut self, var: Var, priority: f32) {
        self.priorities
            .resize(self.priorities.len().max(var.0 + 1), 1.0);
        self.priorities[var.0] = priority;
    }

    pub(in crate::csp) fn priority(&self, var: Var) -> f32 {
        self.priorities.get(var.0).copied().unwrap_or(1.0)
    }
}
