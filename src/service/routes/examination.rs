//! Whether a pasted puzzle is worth playing, and if not, why.

use crate::Budget;
use crate::puzzle::{Caveat, Conflict, ExplainError, Puzzle, Uniqueness};
use crate::solver::SolveError;
use itertools::Itertools;

use super::Reply;
use super::puzzles::{parse, shortest_text};
use crate::service::exchange::{Answer, JobKind, Request};
use crate::service::protocol::{ApiError, Examination, PuzzleStatus};

/// For each detail of a flaw: about half a second.
const DETAIL_WORK: u64 = 5_000_000;
/// A longer list of clues that conflict tells a person nothing.
const MAX_LISTED_CLUES: usize = 6;

pub(super) fn examine(request: &Request) -> Reply {
    let (puzzle, _) = parse(request)?;
    let text = shortest_text(&puzzle)?;
    Ok(Answer::slow(JobKind::Puzzle, move |budget| {
        examination(&puzzle, text, budget).map_err(ApiError::failed)
    }))
}

fn examination(
    puzzle: &Puzzle,
    text: String,
    budget: &Budget,
) -> Result<Examination, ExplainError> {
    let mut answer = Examination {
        puzzle: text,
        usual_fleet: puzzle.caveats().iter().find_map(|caveat| match caveat {
            Caveat::UsualFleet(fleet) => Some(fleet.clone()),
            _ => None,
        }),
        ..Examination::default()
    };
    match puzzle.uniqueness(budget)? {
        Uniqueness::Unique(solution) => {
            let rating = solution.label();
            answer.status = PuzzleStatus::Unique;
            answer.grade = rating.map(|rating| rating.grade.to_string());
            answer.score = rating.map(|rating| rating.score);
        }
        Uniqueness::Ambiguous(ambiguity) => {
            answer.status = PuzzleStatus::Ambiguous;
            answer.cause = Some(ambiguity.survey(&detail_budget())?.to_string());
            answer.swapped = swapped_if(puzzle, |it| matches!(it, Uniqueness::Unique(_)));
        }
        Uniqueness::Unsolvable(conflict) => {
            answer.status = PuzzleStatus::Unsolvable;
            answer.cause = Some(match answer.usual_fleet {
                // No clue is to blame while the fleet is a guess.
                Some(_) => puzzle.why_unsolvable().to_string(),
                None => cause(puzzle, conflict)?,
            });
            answer.swapped = swapped_if(puzzle, |it| {
                matches!(it, Uniqueness::Unique(_) | Uniqueness::Ambiguous(_))
            });
        }
        Uniqueness::Unknown => {}
    }
    Ok(answer)
}

fn detail_budget() -> Budget {
    Budget::default().work(DETAIL_WORK)
}

/// The puzzle with its count lines swapped, if that `is_better`.
fn swapped_if(puzzle: &Puzzle, is_better: fn(&Uniqueness) -> bool) -> Option<String> {
    let swapped = puzzle.swapped()?;
    let uniqueness = swapped.uniqueness(&detail_budget()).ok()?;
    is_better(&uniqueness).then(|| shortest_text(&swapped).ok())?
}

fn cause(puzzle: &Puzzle, mut conflict: Conflict) -> Result<String, SolveError> {
    if puzzle.diagnose().is_ok() {
        conflict.narrow(&detail_budget())?;
        if (1..=MAX_LISTED_CLUES).contains(&conflict.clues().len()) {
            let clues = conflict.clues().iter().format("; ");
            return Ok(format!("with this fleet, these can't all hold: {clues}"));
        }
    }
    Ok(puzzle.why_unsolvable().to_string())
}
