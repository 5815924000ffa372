//! An explanation, as a caller gets it.

use super::technique::{Grade, Technique};
use crate::board::{Cell, Grid};
use crate::puzzle::{BoardLine, Mark};

/// One deduction. Serde writes it as `explain --json` does.
///
/// It follows from the fleet, `counts` and the cells of `because`, with nothing else known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The kind of deduction.
    pub technique: Technique,
    /// The technique's grade.
    pub grade: Grade,
    /// The cells that it rests on, all of them given, decided or supposed before it.
    pub because: Vec<Cell>,
    /// The counts that it rests on.
    pub counts: Vec<LineCount>,
    /// The ships that it rests on, longest first.
    pub ships: Vec<ShipsLeft>,
    /// The cells of each ship, or place for one, that it speaks of.
    pub places: Vec<Vec<Cell>>,
    /// The cells that it decides, each as [`Mark::Water`] or [`Mark::Ship`]. None for a
    /// contradiction.
    pub decides: Vec<(Cell, Mark)>,
    /// What a `suppose` or a `case` takes to be true for the length of its chain.
    pub supposes: Vec<(Cell, Mark)>,
    /// The deduction in plain words.
    pub text: String,
    /// For a supposition, the steps from the opposite of what it decides to a contradiction. For
    /// `cases`, a `case` for each place that is ruled out, each with such steps.
    pub chain: Vec<Deduction>,
}

/// The count of a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub struct LineCount {
    /// The row or the column.
    #[serde(flatten)]
    pub line: BoardLine,
    /// How many ship cells it has in all.
    pub count: u32,
}

/// The ships of one length that aren't finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ShipsLeft {
    /// Their length.
    pub length: usize,
    /// How many they are.
    pub left: usize,
}

impl Deduction {
    /// A deduction that rests on nothing yet, decides nothing, and has no steps inside it.
    pub(super) fn new(technique: Technique, text: String) -> Self {
        Self {
            technique,
            grade: technique.grade(),
            because: Vec::new(),
            counts: Vec::new(),
            ships: Vec::new(),
            places: Vec::new(),
            decides: Vec::new(),
            supposes: Vec::new(),
            text,
            chain: Vec::new(),
        }
    }

    /// Whether it is the contradiction that ends a chain.
    pub fn is_contradiction(&self) -> bool {
        self.decides.is_empty() && self.technique != Technique::Case
    }

    /// How deeply suppositions nest here: 0 for none, and 1 for one with none inside it.
    pub fn depth(&self) -> usize {
        let depth_through = |step: &Self| match step.technique {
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
    /// How much work the steps are for a person: see [`Rating::score`](super::Rating::score).
    pub score: u32,
    /// The one solution.
    pub solution: Grid<Mark>,
}

impl Explanation {
    /// The grade of the hardest step.
    pub fn grade(&self) -> Grade {
        let grades = self.steps.iter().map(|step| step.grade);
        grades.max().unwrap_or(Grade::Easy)
    }
}
