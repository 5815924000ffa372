//! Whether a puzzle has one solution, several or none, and what to say in each case.

use super::deduction::Explanation;
use super::error::ExplainError;
use super::flaws::ambiguity::Ambiguity;
use super::flaws::conflict::Conflict;
use super::grid::Knowledge;
use super::proof::prove::{Extent, prove};
use super::proof::rating::Rating;
use super::words::wording::tell_each;
use crate::Budget;
use crate::board::Grid;
use crate::puzzle::diagnose::diagnose;
use crate::puzzle::{Givens, Mark};
use crate::solver::{SolveError, Solver};

/// Whether a puzzle has exactly one solution. Each answer can be asked for more, which may take far
/// longer.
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
    givens: Givens,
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
        self.derive(Extent::First(1), max_steps, budget)
    }

    /// Every step, if there are at most `max_steps` with those inside suppositions.
    pub fn explain(&self, max_steps: usize, budget: &Budget) -> Result<Explanation, ExplainError> {
        self.derive(Extent::Whole, max_steps, budget)
    }

    /// The grade and the score of [`Solution::explain`], which is quicker without the words.
    pub fn rate(&self, max_steps: usize, budget: &Budget) -> Result<Rating, ExplainError> {
        rate(&Knowledge::new(&self.givens, budget), &self.grid, max_steps)
    }

    fn derive(
        &self,
        extent: Extent,
        max_steps: usize,
        budget: &Budget,
    ) -> Result<Explanation, ExplainError> {
        let known = Knowledge::new(&self.givens, budget);
        let proof = prove(&known, &self.grid, extent, max_steps)?;
        let steps = tell_each(known.clone(), &proof);
        // A spent budget cuts the telling short.
        known.check_budget()?;
        Ok(Explanation {
            steps,
            score: Rating::of(&proof).score,
            solution: self.grid.clone(),
        })
    }
}

/// For a puzzle that is known to have just this `solution`.
pub(crate) fn rate(
    known: &Knowledge,
    solution: &Grid<Mark>,
    max_steps: usize,
) -> Result<Rating, ExplainError> {
    let proof = prove(known, solution, Extent::Whole, max_steps)?;
    Ok(Rating::of(&proof))
}

/// Searches for a solution, and for a second one.
pub(crate) fn uniqueness(givens: &Givens, budget: &Budget) -> Result<Uniqueness, SolveError> {
    if diagnose(givens).is_err() {
        return Ok(Uniqueness::Unsolvable(Conflict::new(givens)));
    }
    let solver = Solver::default().budget(budget.clone()).limit(2);
    let (layouts, report) = solver.all(&givens.problem())?;
    if report.gave_up() {
        return Ok(Uniqueness::Unknown);
    }
    Ok(match &layouts[..] {
        [] => Uniqueness::Unsolvable(Conflict::new(givens)),
        [only] => Uniqueness::Unique(Solution {
            givens: givens.clone(),
            grid: givens.draw(only),
        }),
        [first, second, ..] => Uniqueness::Ambiguous(Ambiguity::new(givens, first, second)),
    })
}

/// The steps to the one solution, or else a full account of why there isn't just one.
pub(crate) fn explain(givens: &Givens, budget: &Budget) -> Result<Explanation, ExplainError> {
    match uniqueness(givens, budget)? {
        Uniqueness::Unique(solution) => return solution.explain(usize::MAX, budget),
        Uniqueness::Ambiguous(mut ambiguity) => {
            ambiguity.settle(budget)?;
            if ambiguity.unsettled().next().is_none() {
                return Err(ExplainError::Ambiguous(ambiguity.common()));
            }
        }
        Uniqueness::Unsolvable(mut conflict) => {
            conflict.narrow(budget)?;
            if conflict.is_minimal() {
                return Err(ExplainError::Impossible(conflict.clues().to_vec()));
            }
        }
        Uniqueness::Unknown => {}
    }
    Err(budget.limit_reached().into())
}
