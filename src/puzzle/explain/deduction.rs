//! An explanation, as a caller gets it.

use super::technique::{Grade, Technique};
use crate::board::{Cell, Grid};
use crate::puzzle::{BoardLine, Mark};

/// The word by which a text leaves it to the board to show which cells it means.
pub(super) const MARKED: &str = "marked";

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
    /// Its idea and its conclusion, in a sentence or two.
    pub text: String,
    /// What shows that idea on the board, a little at a time. Most steps need none.
    pub frames: Vec<Frame>,
    /// For a supposition, the steps from the opposite of what it decides to a contradiction. For
    /// `cases`, a `case` for each place that is ruled out, each with such steps.
    pub chain: Vec<Deduction>,
}

/// One thing that a deduction shows, and what to point at for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// A sentence or two.
    pub text: String,
    /// The counts that it speaks of.
    pub counts: Vec<LineCount>,
    /// The ships that it speaks of.
    pub ships: Vec<ShipsLeft>,
    /// The cells of each place that it speaks of.
    pub places: Vec<Vec<Cell>>,
    /// The cells that it tries out, for this frame alone.
    pub supposes: Vec<(Cell, Mark)>,
}

impl Frame {
    pub(super) fn new(text: String) -> Self {
        Self {
            text,
            counts: Vec::new(),
            ships: Vec::new(),
            places: Vec::new(),
            supposes: Vec::new(),
        }
    }

    /// Whether its text leaves some cells for the board to show.
    pub fn needs_board(&self) -> bool {
        self.text.contains(MARKED)
    }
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

/// The ships of one type that aren't finished.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ShipsLeft {
    /// How many cells each has.
    pub length: usize,
    /// If they are bent, their rows, with a slash between them, as in a fleet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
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
            frames: Vec::new(),
            chain: Vec::new(),
        }
    }

    /// Whether its text leaves some cells for the board to show.
    pub fn needs_board(&self) -> bool {
        self.text.contains(MARKED)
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
