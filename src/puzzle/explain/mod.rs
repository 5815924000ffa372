//! A puzzle's solution as steps that a person can follow, easiest first.
//!
//! Each file uses only those above it.
//!
//! | File | What it holds |
//! |---|---|
//! | `technique`, `deduction`, `json`, `error` | What a caller gets back |
//! | `span`, `knowledge`, `outcome` | A straight run of cells, the grid so far, and what a step adds |
//! | `placements`, `fleet_status` | Which ships are finished, and where the others can still lie |
//! | `agreement`, `capacity`, `line_fill`, `together`, `area` | The larger techniques |
//! | `rules`, `easiest` | The techniques short of supposing, and the order that they are tried in |
//! | `chain`, `pare`, `needless` | Steps that lead to a contradiction, and making them fewer |
//! | `suppose`, `nest`, `prove` | The steps to the solution, with a supposition wherever the rules stall |
//! | `rating` | How hard those steps are |
//! | `subject`, `grounds` | What each speaks of, and what it rests on |
//! | `phrases`, `reasons`, `wording` | The steps in words |
//! | `survey`, `ambiguity`, `conflict` | What to say of a puzzle with several solutions, or none |
//! | `uniqueness` | Which of the three a puzzle is |
//!
//! To add a technique, give it a `Technique`, a `Rule`, a place in `easiest`, a `Subject` and a
//! clause in `reasons`.

mod agreement;
mod ambiguity;
mod area;
mod capacity;
mod chain;
mod conflict;
mod deduction;
mod easiest;
mod error;
mod fleet_status;
mod grounds;
mod json;
mod knowledge;
mod line_fill;
mod needless;
mod nest;
mod outcome;
mod pare;
mod phrases;
mod placements;
mod prove;
mod rating;
mod reasons;
mod rules;
mod span;
mod subject;
mod suppose;
mod survey;
mod technique;
#[cfg(test)]
mod tests;
mod together;
mod uniqueness;
mod wording;

pub use ambiguity::Ambiguity;
pub use conflict::Conflict;
pub use deduction::{Deduction, Explanation, LineCount, ShipsLeft};
pub(super) use easiest::advance;
pub use error::ExplainError;
pub(super) use knowledge::Knowledge;
pub(super) use prove::has_short_proof;
pub use rating::Rating;
pub use survey::{BestHint, Survey};
pub use technique::{Grade, Technique};
pub use uniqueness::{Solution, Uniqueness};
pub(super) use uniqueness::{explain, rate, uniqueness};
