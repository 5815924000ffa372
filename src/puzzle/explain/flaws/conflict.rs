//! Which clues of a puzzle without a solution are at odds: a minimal unsatisfiable subset.

use std::time::Duration;

use crate::Budget;
use crate::puzzle::Givens;
use crate::puzzle::clue::{Clue, all_clues, with_only};
use crate::puzzle::diagnose::diagnose;
use crate::solver::{Method, SolveError, Solver, minimal_conflict};

/// How long each method gets for each question, in the first round.
const FIRST_PATIENCE: Duration = Duration::from_millis(40);
/// How many times longer it gets with each further round.
const PATIENCE_GROWTH: u32 = 4;

/// Clues that can't all hold with a puzzle's fleet. At first it is all of them.
#[derive(Clone, Debug)]
pub struct Conflict {
    givens: Givens,
    clues: Vec<Clue>,
    is_minimal: bool,
}

impl Conflict {
    pub(in crate::puzzle) fn new(unsolvable: &Givens) -> Self {
        Self {
            givens: unsolvable.clone(),
            clues: all_clues(unsolvable),
            is_minimal: false,
        }
    }

    /// The clues. None means that the fleet can't fit.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Whether it is proved that any fewer of the clues can hold.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Drops clues that the conflict doesn't need, until it is minimal or `budget` runs out.
    pub fn narrow(&mut self, budget: &Budget) -> Result<(), SolveError> {
        // A conflict that shows without a search can be narrowed without one.
        let conflicts_plainly = |clues: &[Clue]| {
            !budget.is_spent() && diagnose(&with_only(&self.givens, clues)).is_err()
        };
        if conflicts_plainly(&self.clues) {
            self.clues = minimal_conflict(self.clues.clone(), conflicts_plainly);
        }
        // One hard question mustn't hold up the easy ones, so it waits for a more patient round.
        let mut patience = FIRST_PATIENCE;
        while !self.is_minimal && !budget.is_spent() {
            self.narrow_once(patience, budget)?;
            patience = patience.saturating_mul(PATIENCE_GROWTH);
        }
        Ok(())
    }

    /// Drops the clues that are proved redundant. The rest are minimal if no question was left open.
    fn narrow_once(&mut self, patience: Duration, budget: &Budget) -> Result<(), SolveError> {
        let mut is_all_decided = true;
        let mut failure = Ok(());
        self.clues = minimal_conflict(self.clues.clone(), |clues| {
            let answer = self.conflicts(clues, patience, budget);
            let answer = answer.unwrap_or_else(|error| {
                failure = Err(error);
                None
            });
            is_all_decided &= answer.is_some();
            answer == Some(true)
        });
        self.is_minimal = is_all_decided;
        failure
    }

    /// Whether `clues` conflict, or `None` if that is left open. With few counts left, the tuned
    /// search can thrash where clause learning doesn't, and the other way round, so each has a turn.
    fn conflicts(
        &self,
        clues: &[Clue],
        patience: Duration,
        budget: &Budget,
    ) -> Result<Option<bool>, SolveError> {
        for method in [Method::Auto, Method::Learning] {
            if budget.is_spent() {
                break;
            }
            let relaxed = with_only(&self.givens, clues);
            if diagnose(&relaxed).is_err() {
                return Ok(Some(true));
            }
            let solver = Solver::new(method).budget(budget.clone().timeout(patience));
            let (layout, report) = solver.first(&relaxed.problem())?;
            if !report.gave_up() {
                return Ok(Some(layout.is_none()));
            }
        }
        Ok(None)
    }
}
