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
//! | The problem as a constraint network | [`FleetNetwork`], or [`Solver::network`] for the textbook's |

mod dimacs;
mod error;
mod inference;
mod method;
mod network;
mod run;
mod sat;
mod schedule;
mod search;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod textbook;
mod tuned;
mod tuning;

pub use dimacs::dimacs;
pub use error::SolveError;
pub use inference::{
    Basis, Certain, Departure, Estimate, Histories, HistoryCount, HistoryError, Marginal,
    Marginals, MoveModel, Sampler, Timeline,
};
pub(crate) use inference::{
    draw_among, has_no_history, minimal_conflict, minimal_conflict_in_pairs,
};
pub use method::{Encoding, Heuristics, Method};
pub use network::FleetNetwork;
pub use search::Solver;
pub use textbook::{FleetValue, Moment};

pub use crate::csp::{CountError, Counters, Ending, Report};
