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
//! | Find the best solution | [`Solver::minimize`], [`Solver::maximize`] |
//! | Write a heuristic | [`VariableOrder`], [`ValueOrder`] |
//! | Watch a search | [`Solver::observer`], [`Event`] |
//! | Count, weigh or draw solutions | [`Solver::count`], [`Solver::marginals`], [`Solver::sampler`] |
//! | Get a puzzle's network | [`FleetNetwork`](crate::solver::FleetNetwork), or [`solver::Solver::network`](crate::solver::Solver::network) |
//!
//! A network takes one of three ways to its engines:
//!
//! | As | Engines |
//! |---|---|
//! | It is | `search`: the textbook's |
//! | Booleans (`encoding`) | `sat`, `learning` |
//! | An exact cover (`cover`) | `counting`, `relaxation` |

mod algorithm;
pub(crate) mod counting;
pub(crate) mod cover;
mod distribution;
mod encoding;
mod error;
mod learning;
mod lists;
mod luby;
mod matching;
mod meter;
mod network;
mod objective;
mod relaxation;
mod report;
mod run;
pub(crate) mod sat;
mod search;
mod solution;
mod solver;
#[cfg(test)]
mod tests;
mod tuning;

pub use algorithm::Algorithm;
pub use distribution::{Marginals, Sampler};
pub(crate) use error::Stop;
pub use error::{CountError, NetworkError, SearchError, TooWide};
pub(crate) use learning::{Goal, Learner};
pub(crate) use lists::Lists;
pub(crate) use luby::luby;
pub(crate) use network::Gate;
pub use network::{Arc, Constraint, ConstraintId, Network, Var};
pub(crate) use relaxation::BranchAndBound;
pub(crate) use report::Cutoff;
pub use report::{Counters, Ending, Report};
pub use search::{Degree, Event, Lcv, Mrv, RandomOrder, State, ValueOrder, VariableOrder};
pub(crate) use solution::Progress;
pub use solution::Solution;
pub use solver::Solver;
pub(crate) use tuning::Tuning;
