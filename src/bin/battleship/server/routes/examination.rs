//! Whether a pasted puzzle is worth playing, and if not, why.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use battleship::Budget;
use battleship::puzzle::{Caveat, Conflict, ExplainError, Puzzle, Uniqueness};
use battleship::solver::SolveError;
use itertools::Itertools;

use super::error::Reply;
use super::extract::{Body, Shared};
use super::puzzles::{budget, parse, shortest_text};
use crate::rating;
use crate::server::protocol::{ApiError, Examination, PuzzleRequest, PuzzleStatus};

/// For each detail of a flaw.
const DETAIL_TIME: Duration = Duration::from_millis(500);
/// A longer list of clues that conflict tells a person nothing.
const MAX_LISTED_CLUES: usize = 6;

pub(super) async fn examine(
    State(server): Shared,
    Body(request): Body<PuzzleRequest>,
) -> Reply<Examination> {
    let (puzzle, _) = parse(&request)?;
    let text = shortest_text(&puzzle)?;
    let work = move || examination(&puzzle, text).map_err(ApiError::failed);
    server.pools.puzzles.run(work).await?.map(Json)
}

fn examination(puzzle: &Puzzle, text: String) -> Result<Examination, ExplainError> {
    let mut answer = Examination {
        puzzle: text,
        usual_fleet: puzzle.caveats().iter().find_map(|caveat| match caveat {
            Caveat::UsualFleet(fleet) => Some(fleet.clone()),
            _ => None,
        }),
        ..Examination::default()
    };
    match puzzle.uniqueness(&budget())? {
        Uniqueness::Unique(solution) => {
            let rating = rating::of_solution(&solution);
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
    Budget::default().timeout(DETAIL_TIME)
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
