//! A puzzle's grade and score, where they are a label and not the question.

use battleship::Budget;
use battleship::puzzle::{Puzzle, Rating, Solution, Uniqueness};

/// A puzzle that takes more work or more steps of reasoning than this goes without. It is no time,
/// so that a busy machine grades alike.
const MAX_WORK: u64 = 20_000_000;
const MAX_STEPS: usize = 20_000;

/// `None` also if it hasn't exactly one solution.
pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Option<Rating> {
    match puzzle.uniqueness(&Budget::default().work(MAX_WORK)) {
        Ok(Uniqueness::Unique(solution)) => of_solution(&solution),
        _ => None,
    }
}

pub(crate) fn of_solution(solution: &Solution) -> Option<Rating> {
    solution
        .rate(MAX_STEPS, &Budget::default().work(MAX_WORK))
        .ok()
}
