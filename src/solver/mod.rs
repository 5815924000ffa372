//! Every question about a fleet problem, behind one interface: [`Solver`].
//!
//! | Question | Call |
//! |---|---|
//! | A layout, or all of them | [`Solver::first`], [`Solver::all`], [`Solver::for_each`] |
//! | How many | [`Solver::count`] |
//! | How many cover each cell | [`Solver::marginals`], or [`Solver::estimate`] within a budget |
//! | The same, if ships may have moved | [`Solver::histories`] |
//! | A uniform draw | [`Solver::sampler`] |
//! | Which cells are certain | [`Solver::certain`] |
//! | The problem as a constraint network | [`Solver::network`] |

mod approximate;
mod backbone;
mod conflict;
mod inference;
mod learning;
mod lists;
mod luby;
mod method;
mod points;
mod progress;
mod questions;
mod rejection;
mod relaxation;
mod report;
mod rival;
mod run;
mod sampler;
mod sat;
mod search;
mod team;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;
mod walk;

pub(crate) use conflict::minimal_conflict;
pub use inference::{
    Basis, Certain, CountError, Departure, Estimate, Histories, HistoryCount, HistoryError,
    Marginal, Marginals, MoveModel, Timeline,
};
pub use method::{Encoding, Heuristics, Method};
pub(crate) use rejection::RejectionSampler;
pub use report::SolveError;
pub use sampler::Sampler;
pub use sat::dimacs;
pub use search::Solver;
pub use textbook::{FleetValue, Moment};

pub use crate::csp::{Counters, Ending, Report};
