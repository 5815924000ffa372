//! A puzzle's solution as steps that a person can follow, easiest first.
//!
//! Each file uses only those above it.
//!
//! | File | What it holds |
//! |---|---|
//! | `technique`, `deduction`, `json`, `error` | What a caller gets back |
//! | `span`, `knowledge` | A straight run of cells, and the grid so far |
//! | `fleet_status` | Which ships are finished, and where the others can still lie |
//! | `rules`, `easiest` | The techniques short of supposing, and the order that they are tried in |
//! | `chain`, `pare` | Steps that lead to a contradiction, and making them fewer |
//! | `prove` | The steps to the solution, with a supposition wherever the rules stall |
//! | `phrases`, `reasons`, `wording` | Those steps in words |
//! | `ambiguity`, `conflict` | What to say of a puzzle with several solutions, or none |
//! | `uniqueness` | Which of the three a puzzle is |
//!
//! To add a technique, give it a `Technique`, a `Rule`, a place in `easiest`, and a `Reason`.

mod ambiguity;
mod chain;
mod conflict;
mod deduction;
mod easiest;
mod error;
mod fleet_status;
mod json;
mod knowledge;
mod pare;
mod phrases;
mod prove;
mod reasons;
mod rules;
mod span;
mod technique;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wording;

pub use ambiguity::Ambiguity;
pub use conflict::Conflict;
pub use deduction::{Deduction, Explanation};
pub(super) use easiest::advance;
pub use error::ExplainError;
pub(super) use knowledge::Knowledge;
pub use technique::Grade;
pub use uniqueness::{Solution, Uniqueness};
pub(super) use uniqueness::{explain, uniqueness};
