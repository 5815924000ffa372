//! A puzzle's grade and score, where they are a label and not the question.

use std::time::Duration;

use battleship::Budget;
use battleship::puzzle::{Puzzle, Rating, Solution, Uniqueness};

/// A puzzle that takes longer or more steps than this goes without.
const MAX_TIME: Duration = Duration::from_secs(2);
const MAX_STEPS: usize = 20_000;

/// `None` also if it hasn't exactly one solution.
pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Option<Rating> {
    match puzzle.uniqueness(&Budget::default().timeout(MAX_TIME)) {
        Ok(Uniqueness::Unique(solution)) => of_solution(&solution),
        _ => None,
    }
}

pub(crate) fn of_solution(solution: &Solution) -> Option<Rating> {
    solution
        .rate(MAX_STEPS, &Budget::default().timeout(MAX_TIME))
        .ok()
}
