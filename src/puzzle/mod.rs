//! Battleship Solitaire: puzzles, their files, and what to tell a person about them.
//!
//! Start at [`Puzzle`].
//! [`Reader`] and [`Format`] read and write puzzles, [`Generator`] makes them,
//! [`sheet`] draws them, as does `Booklet` with the `pdf` feature, and
//! [`Progress`] follows a person who fills one in.

// `solitaire` has `Puzzle`, whose methods hand its `Givens` to `diagnose`, `judge` and `explain`.
// Those know nothing of `Puzzle`. The other modules build on it.
mod bent;
#[cfg(feature = "service")]
pub mod bundled;
mod caveat;
mod clue;
mod diagnose;
mod explain;
mod formats;
mod generate;
mod givens;
mod judge;
mod label;
mod line;
mod mark;
mod minizinc;
mod picture;
mod progress;
mod solitaire;

#[cfg(feature = "service")]
pub(crate) use bent::picture;
pub use bent::{BentShips, ShipTooLarge};
pub use caveat::Caveat;
pub use clue::Clue;
pub use diagnose::Impossible;
pub use explain::{Ambiguity, BestHint, Conflict, Solution, Survey, Technique, Uniqueness};
pub use explain::{
    Deduction, ExplainError, Explanation, Frame, Grade, LineCount, Rating, ShipsLeft,
};
pub use formats::{DrawnFleet, Format, GridReader, Reader, WriteError, read_drawing};
pub use generate::{Fleet, GenerateError, Generator};
use givens::Givens;
pub use judge::Verdict;
pub use line::BoardLine;
pub use mark::{Alphabet, Mark};
pub use minizinc::minizinc_model;
#[cfg(feature = "pdf")]
pub use picture::{Booklet, Paper, TitleError};
pub use picture::{Figure, sheet, sheet_cell_mm};
pub use progress::{LineState, Progress};
pub use solitaire::Puzzle;
