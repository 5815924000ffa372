//! A puzzle's solution as steps that a person can follow, easiest first.
//!
//! `knowledge` is the grid so far, `rules` the techniques that extend it, `suppose` and `chain` what is left when
//! they stall, and `wording` the sentences. To add a technique, give it a `Rule`, a place in
//! `Knowledge::next_finding`, and a sentence.

mod chain;
mod flaws;
mod json;
mod knowledge;
mod rules;
mod suppose;
#[cfg(test)]
mod tests;
mod wording;

use std::time::{Duration, Instant};

pub use flaws::Clue;
pub(crate) use json::{cell_json, step_json};
pub(super) use knowledge::Knowledge;
use suppose::Prover;

use super::{Mark, Puzzle};
use crate::board::{Cell, Grid};
use crate::solver::{SolveError, Solver};

/// How hard a puzzle is: the least level of technique that finishes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl Grade {
    /// From the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// One deduction.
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
        self.chain.iter().map(|step| step.depth() + usize::from(step.technique != "case")).max().unwrap_or(0)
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
        self.steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy)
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
    /// The time ran out.
    #[error("the time ran out")]
    TimedOut,
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] SolveError),
}

#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn solver(self) -> Solver {
        Solver::default().timeout(self.0.map(|deadline| deadline.saturating_duration_since(Instant::now())))
    }

    fn check(self) -> Result<(), ExplainError> {
        if self.0.is_some_and(|deadline| Instant::now() >= deadline) { Err(ExplainError::TimedOut) } else { Ok(()) }
    }
}

impl Puzzle {
    /// The steps to the solution, or only the first `most_steps` of them.
    pub fn explain(&self, most_steps: Option<usize>, timeout: Option<Duration>) -> Result<Explanation, ExplainError> {
        let deadline = Deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)));
        let solution = flaws::only_solution(self, deadline)?;
        let mut known = Knowledge::new(self);
        let links = Prover { deadline, solution: &solution }.solve(&known, most_steps)?;
        let steps = links.iter().map(|link| wording::tell(&mut known, link)).collect();
        Ok(Explanation { steps, solution })
    }
}
