//! A puzzle's grade and score, where they are a label and not the question.

use super::{Puzzle, Rating, Solution, Uniqueness};
use crate::Budget;

/// A puzzle that takes more work or more steps of reasoning than this goes without. It is no time,
/// so that a busy machine grades alike.
const MAX_WORK: u64 = 20_000_000;
const MAX_STEPS: usize = 20_000;

impl Puzzle {
    /// Its rating, if it has one solution, and a few seconds' work finds that.
    pub fn label(&self) -> Option<Rating> {
        match self.uniqueness(&Budget::default().work(MAX_WORK)) {
            Ok(Uniqueness::Unique(solution)) => solution.label(),
            _ => None,
        }
    }
}

impl Solution {
    pub(crate) fn label(&self) -> Option<Rating> {
        self.rate(MAX_STEPS, &Budget::default().work(MAX_WORK)).ok()
    }
}
