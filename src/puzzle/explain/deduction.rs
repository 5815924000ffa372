//! An explanation, as a caller gets it.

use super::technique::{Grade, Technique};
use crate::board::{Cell, Grid};
use crate::puzzle::mark::Mark;

/// One deduction. Serde writes it as `explain --json` does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The technique's name, such as `count-met`.
    pub technique: &'static str,
    /// The technique's grade.
    pub grade: Grade,
    /// The cells that justify it.
    pub because: Vec<Cell>,
    /// The cells that it decides, each as [`Mark::Water`] or [`Mark::Ship`]. None for a
    /// contradiction.
    pub decides: Vec<(Cell, Mark)>,
    /// The deduction in plain words.
    pub text: String,
    /// For a supposition, the steps from the opposite of what it decides to a contradiction. For
    /// `cases`, a `case` for each place that is ruled out, each with such steps.
    pub chain: Vec<Deduction>,
    /// The technique that `technique` names.
    pub(super) kind: Technique,
}

impl Deduction {
    /// A deduction that decides nothing yet, and has no steps inside it.
    pub(super) fn new(technique: Technique, mut because: Vec<Cell>, text: String) -> Self {
        because.sort_unstable();
        because.dedup();
        Self {
            technique: technique.into(),
            grade: technique.grade(),
            because,
            decides: Vec::new(),
            text,
            chain: Vec::new(),
            kind: technique,
        }
    }

    /// How deeply suppositions nest here: 0 for none, and 1 for one with none inside it.
    pub fn depth(&self) -> usize {
        let depth_through = |step: &Self| match step.kind {
            // A case is the supposition that its `cases` makes, and not one inside it.
            Technique::Case => step.depth(),
            _ => step.depth() + 1,
        };
        self.chain.iter().map(depth_through).max().unwrap_or(0)
    }
}

/// How to solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Deduction>,
    /// The one solution.
    pub solution: Grid<Mark>,
}

impl Explanation {
    /// The grade of the hardest step.
    pub fn grade(&self) -> Grade {
        self.steps
            .iter()
            .map(|step| step.grade)
            .max()
            .unwrap_or(Grade::Easy)
    }
}
