//! A puzzle's solution as steps that a person can follow, easiest first.
//!
//! Each module uses only those above it.
//!
//! | Module | What it holds |
//! |---|---|
//! | `technique`, `deduction`, `json`, `error` | What a caller gets back |
//! | `grid` | The grid so far, which ships are finished, and where the others can still lie |
//! | `techniques` | The rules short of supposing, and the order that they are tried in |
//! | `proof` | The steps to the solution, with a supposition wherever the rules stall |
//! | `words` | What each step speaks of and rests on, and its sentence |
//! | `flaws` | What to say of a puzzle with several solutions, or none |
//! | `uniqueness` | Which of the three a puzzle is |
//!
//! To add a technique, give it a `Technique`, a `Rule`, a place in `techniques::easiest`, a
//! `Subject` and a clause in `words::reasons`.

mod deduction;
mod error;
mod flaws;
mod grid;
mod json;
mod proof;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod uniqueness;
mod words;

pub use deduction::{Deduction, Explanation, Frame, LineCount, ShipsLeft};
pub use error::ExplainError;
pub use flaws::ambiguity::Ambiguity;
pub use flaws::conflict::Conflict;
pub use flaws::survey::{BestHint, Survey};
pub(super) use grid::Knowledge;
pub(super) use proof::prove::has_short_proof;
pub use proof::rating::Rating;
pub use technique::{Grade, Technique};
pub(super) use techniques::easiest::advance;
pub use uniqueness::{Solution, Uniqueness};
pub(super) use uniqueness::{explain, rate, uniqueness};
