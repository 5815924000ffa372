//! A puzzle's solution as steps that a person can follow, easiest first.
//!
//! `knowledge` is the grid so far, `rules` the techniques that extend it, `suppose` and `chain` what is left when
//! they stall, and `wording` the sentences. To add a technique, give it a `Rule`, a place in
//! `Knowledge::next_finding`, and a sentence.

mod ambiguity;
mod chain;
mod conflict;
mod json;
mod knowledge;
mod rules;
mod suppose;
#[cfg(test)]
mod tests;
mod wording;

use std::time::Duration;

pub use ambiguity::Ambiguity;
pub use conflict::Clue;
pub use conflict::Conflict;
pub(super) use knowledge::Knowledge;
use suppose::Prover;

use super::{Mark, Puzzle};
use crate::board::{Cell, Grid};
use crate::solver::{SolveError, Solver};
use crate::text::named_enum;
use crate::{Budget, Limit};

/// How hard a puzzle is: the least level of technique that finishes it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// Line counts, and what a ship's parts say about the cells around them.
    Easy,
    /// Which ships are left, and where there is room for them.
    Medium,
    /// What all remaining placements agree on, and counts over several lines.
    Hard,
    /// Supposing something, and reaching a contradiction.
    Expert,
}

named_enum!(Grade);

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
    /// The cells that it decides, each as [`Mark::Water`] or [`Mark::Ship`]. None for a contradiction.
    pub decides: Vec<(Cell, Mark)>,
    /// The deduction in plain words.
    pub text: String,
    /// For a supposition, the steps from the opposite of what it decides to a contradiction. For
    /// `cases`, a `case` for each place that is ruled out, each with such steps.
    pub chain: Vec<Deduction>,
}

impl Deduction {
    /// How deeply suppositions nest here: 0 for none, and 1 for one with none inside it.
    pub fn depth(&self) -> usize {
        self.chain
            .iter()
            .map(|step| step.depth() + usize::from(step.technique != "case"))
            .max()
            .unwrap_or(0)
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

/// Why a puzzle has no explanation.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// It has several solutions. The grid has what they share, and [`Mark::Unknown`] where they differ.
    #[error("the puzzle has more than one solution")]
    Ambiguous(Grid<Mark>),
    /// It has no solution: these clues and the fleet can't all hold, though any fewer can.
    #[error("the puzzle has no solution")]
    Impossible(Vec<Clue>),
    /// The time ran out, or the search was stopped.
    #[error("the time ran out")]
    TimedOut,
    /// The explanation has more steps than were allowed.
    #[error("the explanation is too long")]
    TooLong,
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] SolveError),
}

impl From<Limit> for ExplainError {
    fn from(_: Limit) -> Self {
        Self::TimedOut
    }
}

/// Whether a puzzle has exactly one solution. Each answer can be asked for more, which may take far longer.
#[derive(Clone, Debug)]
pub enum Uniqueness {
    /// It has one solution.
    Unique(Solution),
    /// It has several.
    Ambiguous(Ambiguity),
    /// It has none.
    Unsolvable(Conflict),
    /// The budget ran out first.
    Unknown,
}

/// The only solution of a puzzle.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    grid: Grid<Mark>,
}

impl Solution {
    /// The most steps of a hint that a person could be asked to follow.
    pub const MAX_HINT_STEPS: usize = 2000;

    /// The solved grid.
    pub fn grid(&self) -> &Grid<Mark> {
        &self.grid
    }

    /// The next step, if it takes at most `max_steps` with those inside its suppositions.
    pub fn hint(&self, max_steps: usize, budget: &Budget) -> Result<Explanation, ExplainError> {
        self.derive(Some(1), max_steps, budget)
    }

    /// Every step, if there are at most `max_steps` with those inside suppositions.
    pub fn explain(&self, max_steps: usize, budget: &Budget) -> Result<Explanation, ExplainError> {
        self.derive(None, max_steps, budget)
    }

    fn derive(
        &self,
        first: Option<usize>,
        max_steps: usize,
        budget: &Budget,
    ) -> Result<Explanation, ExplainError> {
        let mut known = Knowledge::new(&self.puzzle, budget);
        let links = Prover {
            max_steps,
            nested: 0,
            solution: &self.grid,
        }
        .solve(&known, first)?;
        let steps = wording::tell_each(&mut known, &links);
        budget.check()?;
        Ok(Explanation {
            steps,
            solution: self.grid.clone(),
        })
    }
}

impl Puzzle {
    /// Searches for a solution, and for a second one.
    pub fn uniqueness(&self, budget: &Budget) -> Result<Uniqueness, SolveError> {
        if self.diagnose().is_err() {
            return Ok(Uniqueness::Unsolvable(Conflict::new(self)));
        }
        let (layouts, report) = Solver::default()
            .budget(budget.clone())
            .limit(2)
            .all(&self.problem())?;
        Ok(match &layouts[..] {
            _ if report.gave_up() => Uniqueness::Unknown,
            [] => Uniqueness::Unsolvable(Conflict::new(self)),
            [only] => Uniqueness::Unique(Solution {
                puzzle: self.clone(),
                grid: self.draw(only),
            }),
            [first, second, ..] => Uniqueness::Ambiguous(Ambiguity::new(self, first, second)),
        })
    }

    /// The steps to the solution, or only the first `most_steps` of them. Only `timeout` bounds the work.
    pub fn explain(
        &self,
        most_steps: Option<usize>,
        timeout: Option<Duration>,
    ) -> Result<Explanation, ExplainError> {
        let budget = &Budget::default().timeout(timeout);
        match self.uniqueness(budget)? {
            Uniqueness::Unique(solution) => solution.derive(most_steps, usize::MAX, budget),
            Uniqueness::Ambiguous(mut ambiguity) => {
                ambiguity.settle(budget)?;
                let is_settled = ambiguity.unsettled().next().is_none();
                Err(if is_settled {
                    ExplainError::Ambiguous(ambiguity.common())
                } else {
                    ExplainError::TimedOut
                })
            }
            Uniqueness::Unsolvable(mut conflict) => {
                conflict.narrow(budget)?;
                let clues = conflict.clues().to_vec();
                Err(if conflict.is_minimal() {
                    ExplainError::Impossible(clues)
                } else {
                    ExplainError::TimedOut
                })
            }
            Uniqueness::Unknown => Err(ExplainError::TimedOut),
        }
    }
}
