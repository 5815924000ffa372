//! Whether a pasted puzzle is worth playing, and if not, why.

use std::time::Duration;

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
/// For all of them together, as a step of work takes longer on a large board.
const DETAIL_TIME: Duration = Duration::from_secs(2);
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
    let uniqueness = puzzle.uniqueness(budget)?;
    let detail = &Budget::default().work(DETAIL_WORK).timeout(DETAIL_TIME);
    match uniqueness {
        Uniqueness::Unique(solution) => {
            let rating = solution.label();
            answer.status = PuzzleStatus::Unique;
            answer.grade = rating.map(|rating| rating.grade.to_string());
            answer.score = rating.map(|rating| rating.score);
        }
        Uniqueness::Ambiguous(ambiguity) => {
            answer.status = PuzzleStatus::Ambiguous;
            answer.cause = Some(ambiguity.survey(detail)?.to_string());
            answer.swapped = swapped_if(puzzle, detail, |it| matches!(it, Uniqueness::Unique(_)));
        }
        Uniqueness::Unsolvable(conflict) => {
            answer.status = PuzzleStatus::Unsolvable;
            answer.cause = Some(match answer.usual_fleet {
                // No clue is to blame while the fleet is a guess.
                Some(_) => puzzle.why_unsolvable().to_string(),
                None => cause(puzzle, conflict, detail)?,
            });
            answer.swapped = swapped_if(puzzle, detail, |it| {
                matches!(it, Uniqueness::Unique(_) | Uniqueness::Ambiguous(_))
            });
        }
        Uniqueness::Unknown => {}
    }
    Ok(answer)
}

/// The puzzle with its count lines swapped, if that `is_better`.
fn swapped_if(
    puzzle: &Puzzle,
    budget: &Budget,
    is_better: fn(&Uniqueness) -> bool,
) -> Option<String> {
    let swapped = puzzle.swapped()?;
    let uniqueness = swapped.uniqueness(budget).ok()?;
    is_better(&uniqueness).then(|| shortest_text(&swapped).ok())?
}

fn cause(puzzle: &Puzzle, mut conflict: Conflict, budget: &Budget) -> Result<String, SolveError> {
    if puzzle.diagnose().is_ok() {
        conflict.narrow(budget)?;
        if (1..=MAX_LISTED_CLUES).contains(&conflict.clues().len()) {
            let clues = conflict.clues().iter().format("; ");
            return Ok(format!("with this fleet, these can't all hold: {clues}"));
        }
    }
    Ok(puzzle.why_unsolvable().to_string())
}
