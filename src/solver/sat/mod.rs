//! The SAT method: a formula from `encode`, solved by varisat or written out by `dimacs`.

mod dimacs;
mod encode;
mod oracle;

pub use dimacs::dimacs;
pub(super) use oracle::SatOracle;

use super::run::{Run, Search};
use crate::model::Problem;

/// Finds each solution in turn, and forbids it to find the next.
pub(super) fn solve(problem: &Problem, run: &mut Run) -> Search {
    let mut oracle = SatOracle::new(problem, run.budget())?;
    run.counters = oracle.size;
    while let Some(ships) = oracle.next_layout()? {
        run.found(ships)?;
    }
    Ok(())
}
