//! A network as a formula in conjunctive normal form, solved by varisat.

mod adder;
mod backend;
mod cnf;
mod encode;
mod sum;

pub(crate) use backend::{Backend, SatStop};
pub(crate) use cnf::{at_most_one, define_as_any, exactly};

use super::error::SearchError;
use super::meter::{Flow, Meter};
use super::network::Network;
use super::report::Counters;
use super::state::OnSolution;
use crate::Budget;

pub(super) fn solve<V>(
    network: &Network<V>,
    budget: Budget,
    counters: &mut Counters,
    on_solution: &mut OnSolution,
) -> Result<Flow, SearchError> {
    match enumerate(network, budget, counters, on_solution) {
        Ok(()) => Ok(Ok(())),
        Err(SatStop::Ended(ending)) => Ok(Err(ending)),
        Err(SatStop::Failed(error)) => Err(error),
    }
}

/// Finds each solution in turn, and forbids it to find the next.
fn enumerate<V>(
    network: &Network<V>,
    budget: Budget,
    counters: &mut Counters,
    on_solution: &mut OnSolution,
) -> Result<(), SatStop> {
    let mut meter = Meter::new(budget);
    let encoded = encode::encode(network, &mut meter)?;
    let formula = encoded.formula.clauses;
    counters.variables = formula.var_count() as u64;
    counters.clauses = formula.len() as u64;

    let mut backend = Backend::new(formula, &meter.budget)?;
    while let Some(is_true) = backend.solve(&[])? {
        let mut assignment = Vec::new();
        let mut blocking_clause = Vec::new();
        for literals in &encoded.takes {
            for (value, &literal) in literals.iter().enumerate() {
                if is_true[literal.index()] {
                    assignment.push(value);
                    blocking_clause.push(!literal);
                }
            }
        }
        on_solution(&assignment)?;
        backend.add_clause(blocking_clause);
    }
    Ok(())
}
