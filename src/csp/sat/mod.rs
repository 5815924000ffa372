//! A network as a formula in conjunctive normal form, solved by varisat.

mod adder;
mod backend;
mod cnf;
mod sum;

use std::io;

use backend::Backend;
use cnf::Cnf;

use super::encoding::{Literals, encode};
use super::error::Stop;
use super::meter::Meter;
use super::network::Network;
use super::network::Var;
use super::report::Counters;
use super::tuning::Tuning;
use crate::Budget;

/// One formula that answers many questions, and keeps what it learns from each.
pub(crate) struct Oracle {
    /// The formula's variables and clauses.
    pub size: Counters,
    backend: Backend,
    literals: Literals,
}

impl Oracle {
    pub fn new<V>(network: &Network<V>, budget: &Budget, tuning: &Tuning) -> Result<Self, Stop> {
        let meter = &mut Meter::new(budget.clone());
        let mut cnf = Cnf::new(tuning);
        let mut literals = encode(network, None, &mut cnf, meter)?;
        if !cnf.is_whole() {
            cnf.start_again();
            literals = encode(network, None, &mut cnf, meter)?;
        }
        Ok(Self {
            size: Counters {
                variables: cnf.clauses.var_count() as u64,
                clauses: cnf.clauses.len() as u64,
                ..Counters::ZERO
            },
            backend: Backend::new(cnf.clauses, budget, tuning)?,
            literals,
        })
    }

    /// A solution, in which a variable may be `assumed` to have the value with some index.
    pub fn solve(&mut self, assumed: Option<(Var, usize)>) -> Result<Option<Vec<usize>>, Stop> {
        let assumed = assumed.map(|(var, value)| self.literals.takes.get(var.0)[value]);
        let model = self.backend.solve(assumed.as_slice())?;
        Ok(model.map(|is_true| {
            self.literals
                .assignment(|it| is_true[it.index()] == it.is_positive())
        }))
    }

    /// Forbids `var` the value with this index to every later question.
    pub fn forbid(&mut self, var: Var, value: usize) {
        self.backend
            .add_clause(vec![!self.literals.takes.get(var.0)[value]]);
    }

    /// A solution, which is then forbidden to every later question.
    pub fn next_solution(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        let found = self.solve(None)?;
        if let Some(assignment) = &found {
            self.backend
                .add_clause(self.literals.forbidding(assignment));
        }
        Ok(found)
    }
}

/// The formula in DIMACS CNF. Those of the network's Booleans are the first variables, in order.
pub(crate) fn write_dimacs(network: &Network<bool>, out: &mut Vec<u8>) -> io::Result<()> {
    let mut cnf = Cnf::new(&Tuning::default());
    cnf.start_again();
    let encoded = encode(network, None, &mut cnf, &mut Meter::new(Budget::default()));
    encoded.map_err(|_| io::ErrorKind::OutOfMemory)?;
    varisat::dimacs::write_dimacs(out, &cnf.clauses)
}
