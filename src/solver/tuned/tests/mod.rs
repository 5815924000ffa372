//! The parts of the tuned search that a [`Solver`](crate::solver::Solver) can't be made to reach.

pub(super) mod bitboards;
mod listing;
mod restarts;
mod widths;
