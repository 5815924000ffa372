//! The SAT method: a formula from `encode`, solved by varisat or written out by `dimacs`.

mod backend;
mod cnf;
mod dimacs;
mod encode;

use backend::Backend;
pub use dimacs::dimacs;

use super::run::{Run, Search};
use crate::model::{PlacementTable, Problem};

/// Finds each solution in turn, and forbids it to find the next.
pub(super) fn solve(problem: &Problem, run: &mut Run) -> Search {
    let placements = PlacementTable::new(problem);
    let encoded = encode::encode(problem, &placements, run)?;
    run.counters.variables = encoded.formula.var_count() as u64;
    run.counters.clauses = encoded.formula.len() as u64;

    let mut backend = Backend::new(encoded.formula, run.budget())?;
    while let Some(is_true) = backend.solve()? {
        let mut ships = Vec::new();
        let mut blocking_clause = Vec::new();
        for (&literal, placement) in encoded.is_taken.iter().zip(&placements.all) {
            if is_true[literal.index()] {
                ships.push(placement.ship);
                blocking_clause.push(!literal);
            }
        }
        run.found(ships)?;
        backend.add_clause(blocking_clause);
    }
    Ok(())
}
