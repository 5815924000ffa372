//! The direct encoding: a Boolean for each value of each variable, of which exactly one is true.

use itertools::Itertools;
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::backend::SatStop;
use super::cnf::at_most_one;
use super::sum::{WeightedLiteral, require_sum};
use crate::csp::constraint::{Allows, Constraint, Relation};
use crate::csp::error::SearchError;
use crate::csp::ids::{ConstraintId, Var};
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Network;

/// A user's constraint is put to every combination of its values, up to this many.
const MAX_TUPLES: usize = 1_000_000;

/// varisat takes about a gigabyte for these.
const MAX_LITERALS: usize = 50_000_000;

pub(super) struct Encoded {
    pub formula: Formula,
    /// For each variable and each of its values, the literal for "it takes that value".
    pub takes: Vec<Vec<Lit>>,
}

/// Clauses that are counted, and kept unless they are only being measured.
#[derive(Default)]
pub(super) struct Formula {
    pub clauses: CnfFormula,
    is_kept: bool,
    literals: usize,
}

impl ExtendFormula for Formula {
    fn add_clause(&mut self, literals: &[Lit]) {
        self.literals += literals.len();
        if self.is_kept {
            self.clauses.add_clause(literals);
        }
    }

    fn new_var(&mut self) -> varisat::Var {
        self.clauses.new_var()
    }
}

impl Formula {
    /// Fails if the formula has grown too large, with this `part` of the network.
    fn check_size(&self, part: &str) -> Result<(), SatStop> {
        if self.literals <= MAX_LITERALS {
            return Ok(());
        }
        Err(SatStop::Failed(SearchError::FormulaTooLarge {
            part: part.to_owned(),
            limit: MAX_LITERALS,
        }))
    }
}

/// It measures the formula first, as a process that runs out of memory can't say so.
pub(super) fn encode<V>(network: &Network<V>, meter: &mut Meter) -> Result<Encoded, SatStop> {
    encode_into(Formula::default(), network, meter)?;
    let formula = Formula {
        is_kept: true,
        ..Formula::default()
    };
    encode_into(formula, network, meter)
}

fn encode_into<V>(
    formula: Formula,
    network: &Network<V>,
    meter: &mut Meter,
) -> Result<Encoded, SatStop> {
    let mut encoded = Encoded {
        formula,
        takes: Vec::new(),
    };
    for var in network.variables() {
        let values = network.domain(var).len();
        meter.tick(values)?;
        let literals = encoded.formula.new_lit_iter(values).collect_vec();
        encoded.formula.add_clause(&literals);
        at_most_one(&mut encoded.formula, &literals);
        encoded.takes.push(literals);
        encoded.formula.check_size(network.variable_name(var))?;
    }
    // With an empty domain the formula is already false.
    if encoded.takes.iter().all(|literals| !literals.is_empty()) {
        for constraint in network.constraints() {
            encoded.add(network, constraint, meter)?;
            encoded
                .formula
                .check_size(network.constraint_name(constraint))?;
        }
    }
    Ok(encoded)
}

impl Encoded {
    fn add<V>(
        &mut self,
        network: &Network<V>,
        constraint: ConstraintId,
        meter: &mut Meter,
    ) -> Result<(), SatStop> {
        let scope = network.scope(constraint);
        match network.relation(constraint) {
            Relation::Binary(allows) => self.add_binary(network, scope, allows, meter)?,
            Relation::Table(rows) => self.add_table(scope, rows, meter)?,
            Relation::AllDifferent(numbers) => self.add_all_different(scope, numbers, meter)?,
            Relation::Sum { weight, total } => {
                let term = |&var: &Var| {
                    let values = network.domain(var).iter().zip(&self.takes[var.0]);
                    let weighted = values.map(|(value, &literal)| WeightedLiteral {
                        weight: weight(var, value).into(),
                        literal,
                    });
                    weighted.collect()
                };
                let terms = scope.iter().map(term).collect();
                require_sum(&mut self.formula, terms, total, meter)?;
            }
            Relation::Custom(custom) => {
                let mut sizes = scope.iter().map(|&var| network.domain(var).len());
                let tuples = sizes.try_fold(1, usize::checked_mul);
                if tuples.is_none_or(|tuples| tuples > MAX_TUPLES) {
                    return Err(SatStop::Failed(SearchError::TooLarge {
                        constraint: network.constraint_name(constraint).to_owned(),
                        limit: MAX_TUPLES,
                    }));
                }
                self.add_custom(network, scope, custom.as_ref(), meter)?;
            }
        }
        Ok(())
    }

    /// For each value of the first variable: a clause against each value that it forbids, or one
    /// clause for all those that it allows, whichever is shorter.
    fn add_binary<V>(
        &mut self,
        network: &Network<V>,
        scope: &[Var],
        allows: &Allows<V>,
        meter: &mut Meter,
    ) -> Flow {
        let values_of = |var: Var| network.domain(var).iter().zip(&self.takes[var.0]);
        for (first, &takes_first) in values_of(scope[0]) {
            let mut allowed = vec![!takes_first];
            let mut forbidden = Vec::new();
            for (second, &takes_second) in values_of(scope[1]) {
                if allows(first, second) {
                    allowed.push(takes_second);
                } else {
                    forbidden.push([!takes_first, !takes_second]);
                }
            }
            meter.tick(allowed.len() + forbidden.len())?;
            if self.formula.literals > MAX_LITERALS {
                break;
            }
            if allowed.len() < 2 * forbidden.len() {
                self.formula.add_clause(&allowed);
            } else {
                for clause in &forbidden {
                    self.formula.add_clause(clause);
                }
            }
        }
        Ok(())
    }

    /// A Boolean for each row, which implies its values. Each value needs a row that has it.
    fn add_table(&mut self, scope: &[Var], rows: &[Vec<usize>], meter: &mut Meter) -> Flow {
        let is_chosen = self.formula.new_lit_iter(rows.len()).collect_vec();
        self.formula.add_clause(&is_chosen);
        for (position, var) in scope.iter().enumerate() {
            meter.tick(rows.len())?;
            let takes = &self.takes[var.0];
            let mut supports = takes.iter().map(|&takes| vec![!takes]).collect_vec();
            for (row, &is_chosen) in rows.iter().zip(&is_chosen) {
                self.formula.add_clause(&[!is_chosen, takes[row[position]]]);
                supports[row[position]].push(is_chosen);
            }
            for clause in &supports {
                self.formula.add_clause(clause);
            }
        }
        Ok(())
    }

    /// At most one variable takes each value. With no value to spare, exactly one does.
    fn add_all_different(
        &mut self,
        scope: &[Var],
        numbers: &[Vec<usize>],
        meter: &mut Meter,
    ) -> Flow {
        let mut takers = Vec::<Vec<Lit>>::new();
        for (var, numbers) in scope.iter().zip(numbers) {
            for (&number, &takes) in numbers.iter().zip(&self.takes[var.0]) {
                takers.resize_with(takers.len().max(number + 1), Vec::new);
                takers[number].push(takes);
            }
        }
        if takers.len() < scope.len() {
            // Clause learning would take exponential time to see this.
            self.formula.add_clause(&[]);
        }
        for literals in &takers {
            meter.tick(literals.len())?;
            at_most_one(&mut self.formula, literals);
            if takers.len() == scope.len() {
                self.formula.add_clause(literals);
            }
        }
        Ok(())
    }

    /// By its table: the rows that it allows if they are few, or else a clause against each other.
    fn add_custom<V>(
        &mut self,
        network: &Network<V>,
        scope: &[Var],
        constraint: &dyn Constraint<V>,
        meter: &mut Meter,
    ) -> Flow {
        let mut allowed = Vec::new();
        let mut forbidden = Vec::new();
        let indices = scope.iter().map(|&var| 0..network.domain(var).len());
        for row in indices.multi_cartesian_product() {
            meter.tick(scope.len())?;
            let cells = scope.iter().zip(&row);
            let values = cells.map(|(&var, &value)| &network.domain(var)[value]);
            if constraint.check(&values.collect_vec()) {
                allowed.push(row);
            } else {
                forbidden.push(row);
            }
        }
        if allowed.len() < forbidden.len() {
            return self.add_table(scope, &allowed, meter);
        }
        for row in forbidden {
            meter.tick(scope.len())?;
            let cells = scope.iter().zip(row);
            let clause = cells.map(|(var, value)| !self.takes[var.0][value]);
            self.formula.add_clause(&clause.collect_vec());
        }
        Ok(())
    }
}
