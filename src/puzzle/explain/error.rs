//! Why a puzzle has no explanation.

use crate::Limit;
use crate::board::Grid;
use crate::puzzle::{Clue, Mark, ShipTooLarge};
use crate::solver::SolveError;

/// Why a puzzle has no explanation.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// It has several solutions. The grid has what they share, and [`Mark::Unknown`] where they
    /// differ.
    #[error("the puzzle has more than one solution")]
    Ambiguous(Grid<Mark>),
    /// It has no solution: these clues and the fleet can't all hold, though any fewer can.
    #[error("the puzzle has no solution")]
    Impossible(Vec<Clue>),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The explanation has more steps than were allowed.
    #[error("the explanation is too long")]
    TooLong,
    /// A bent ship is too large for the techniques.
    #[error(transparent)]
    ShipTooLarge(#[from] ShipTooLarge),
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] SolveError),
}
