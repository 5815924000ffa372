//! A toolkit for constraint satisfaction problems. It knows nothing of ships.
//!
//! State a problem as a [`Network`] of variables and constraints, and hand it to a [`Solver`]:
//!
//! ```
//! use battleship::csp::{Algorithm, Mrv, Network, Solver};
//!
//! let mut map = Network::new();
//! let [north, east, south] = ["north", "east", "south"]
//!     .map(|region| map.add_variable(region, ["red", "green", "blue"]));
//! map.add_binary("border", [north, east], |a, b| a != b)?;
//! map.add_binary("border", [east, south], |a, b| a != b)?;
//!
//! let mut solver = Solver::new(Algorithm::Ac3).variable_order(Mrv);
//! let (solution, _report) = solver.first(&map)?;
//! assert_eq!(solution.ok_or("no solution")?[east], "green");
//! assert_eq!(solver.count(&map)?.solutions, 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write a constraint | [`Network::add_predicate`], or [`Constraint`] to prune as well |
//! | Write a heuristic | [`VariableOrder`], [`ValueOrder`] |
//! | Watch a search | [`Solver::observer`], [`Event`] |
//! | Get a puzzle's network | [`solver::Solver::network`](crate::solver::Solver::network) |
//!
//! Each algorithm has a file of its own, in the names of Russell and Norvig's *Artificial
//! Intelligence: A Modern Approach*.

mod ac3;
mod algorithm;
mod backtracking;
mod constraint;
mod domains;
mod error;
mod event;
mod forward_checking;
mod heuristics;
mod ids;
mod look_ahead;
mod meter;
mod min_conflicts;
mod network;
mod order;
mod propagators;
mod queue;
mod report;
pub(crate) mod sat;
mod solution;
mod solver;
mod state;
#[cfg(test)]
mod tests;

pub use algorithm::Algorithm;
pub use constraint::Constraint;
pub use error::{NetworkError, SearchError};
pub use event::Event;
pub use heuristics::{Degree, Lcv, Mrv};
pub use ids::{Arc, ConstraintId, Var};
pub(crate) use meter::{Flow, Meter};
pub use network::Network;
pub use order::{ValueOrder, VariableOrder};
pub use report::{Counters, Ending, Report};
pub use solution::Solution;
pub use solver::Solver;
pub use state::State;
