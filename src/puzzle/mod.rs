//! Battleship Solitaire: puzzles, their files, and what to tell a person about them.
//!
//! Start at [`Puzzle`]. [`Reader`] and [`Format`] read and write puzzles, [`Generator`] makes them,
//! [`sheet`] draws them, and [`Progress`] follows a person who fills one in.

// `solitaire` has `Puzzle`, whose methods hand its `Givens` to `diagnose`, `judge` and `explain`.
// Those know nothing of `Puzzle`. The other modules build on it.
mod clue;
mod diagnose;
mod explain;
mod formats;
mod generate;
mod givens;
mod hide;
mod judge;
mod line;
mod mark;
mod minizinc;
mod picture;
mod progress;
mod solitaire;

pub use clue::Clue;
pub use diagnose::Impossible;
pub use explain::{Ambiguity, Conflict, Solution, Uniqueness};
pub use explain::{Deduction, ExplainError, Explanation, Grade};
pub use formats::{Format, GridReader, Reader, WriteError};
pub use generate::{GenerateError, Generator};
pub use judge::Verdict;
pub use mark::{Alphabet, Mark};
pub use minizinc::minizinc_model;
pub use picture::{Figure, sheet};
pub use progress::{LineState, Progress};
pub use solitaire::Puzzle;
