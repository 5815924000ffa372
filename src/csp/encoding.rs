//! A network over Booleans, for SAT and the learning search alike. This is the direct encoding: a
//! literal for each value of each variable, of which exactly one is true.

use std::ops::RangeInclusive;

use itertools::Itertools;
use varisat::{ExtendFormula, Lit};

use super::constraint::{Allows, Relation, Sum};
use super::error::{SearchError, Stop};
use super::gate::Gate;
use super::ids::{ConstraintId, Var};
use super::lists::Lists;
use super::meter::{Flow, Meter};
use super::network::Network;

/// What takes a network's clauses, and states its sums in a way of its own.
pub(super) trait Sink: ExtendFormula {
    /// It has no memory for more.
    const MAX_LITERALS: usize;

    /// Those in all its constraints so far.
    fn literals(&self) -> usize;

    /// At least `least` and at most `most` of `literals` are true, which is possible. It is no
    /// clause, and `most` is below their number.
    fn count(&mut self, literals: &[Lit], least: usize, most: usize, meter: &mut Meter) -> Flow;

    /// The weights of the true literals add up to one of `total`, which is within their reach.
    fn sum(&mut self, terms: &[Term], total: RangeInclusive<i128>, meter: &mut Meter) -> Flow;

    /// Offers a closure that has so many `combinations` of values. Says whether it is taken as it
    /// is, and so needn't be listed.
    fn takes_closure(&mut self, constraint: ConstraintId, combinations: usize) -> bool;

    /// `any` is true exactly when one of `literals` is.
    fn define_as_any(&mut self, any: Lit, literals: &[Lit]) {
        self.add_clause(&[literals, &[!any]].concat());
        for &literal in literals {
            self.add_clause(&[!literal, any]);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WeightedLiteral {
    pub weight: i128,
    pub literal: Lit,
}

/// Two or more literals of which exactly one is true. Their weights rise from 0.
pub(super) type Term = Vec<WeightedLiteral>;

pub(super) fn heaviest(term: &Term) -> i128 {
    term.last().map_or(0, |last| last.weight)
}

/// A user's constraint is put to every combination of its values, up to this many.
const MAX_TUPLES: usize = 1_000_000;

/// Which literal stands for what. A variable with two values has one Boolean, and those of the
/// variables come first, in order.
pub(super) struct Literals {
    /// For each variable and each of its values, "it takes that value".
    pub takes: Lists<Lit>,
    /// For each Boolean of those, the literals that follow from the rest of a solution.
    is_implied: Vec<bool>,
}

impl Literals {
    /// The index of each variable's value.
    pub fn assignment(&self, is_true: impl Fn(Lit) -> bool) -> Vec<usize> {
        let value = |takes: &[Lit]| takes.iter().position(|&it| is_true(it)).unwrap_or(0);
        self.takes.iter().map(value).collect()
    }

    pub fn of<'a>(&'a self, assignment: &'a [usize]) -> impl Iterator<Item = Lit> + 'a {
        self.takes
            .iter()
            .zip(assignment)
            .map(|(takes, &value)| takes[value])
    }

    /// A clause that every other solution satisfies.
    pub fn forbidding(&self, assignment: &[usize]) -> Vec<Lit> {
        let needed = self.of(assignment).filter(|it| !self.is_implied[it.code()]);
        needed.map(|it| !it).collect()
    }
}

pub(super) fn encode<V, S: Sink>(
    network: &Network<V>,
    sink: &mut S,
    meter: &mut Meter,
) -> Result<Literals, Stop> {
    let mut takes = Lists::new();
    for var in network.variables() {
        let values = network.domain(var).len();
        meter.tick(values)?;
        if values == 2 {
            let second = sink.new_lit();
            takes.push([!second, second]);
        } else {
            takes.push(sink.new_lit_iter(values));
        }
    }
    let is_implied = vec![false; 2 * takes.total()];
    let mut encoder = Encoder {
        network,
        takes: &takes,
        is_implied,
        sink,
        meter,
    };
    for var in network
        .variables()
        .filter(|&var| network.domain(var).len() != 2)
    {
        encoder.count(takes.get(var.0), 1, 1)?;
        encoder.check_size(network.variable_name(var))?;
    }
    // With an empty domain the formula is already false.
    if takes.iter().all(|literals| !literals.is_empty()) {
        for constraint in network.constraints() {
            if !network.advice.only_as_sums.contains(&constraint.0) {
                encoder.add(constraint)?;
                encoder.check_size(network.constraint_name(constraint))?;
            }
        }
        encoder.find_implied();
    }
    let is_implied = encoder.is_implied;
    Ok(Literals { takes, is_implied })
}

struct Encoder<'a, V, S> {
    network: &'a Network<V>,
    takes: &'a Lists<Lit>,
    /// By literal.
    is_implied: Vec<bool>,
    sink: &'a mut S,
    meter: &'a mut Meter,
}

impl<V, S: Sink> Encoder<'_, V, S> {
    /// Fails if the formula has grown too large, with this `part` of the network.
    fn check_size(&self, part: &str) -> Result<(), SearchError> {
        if self.sink.literals() <= S::MAX_LITERALS {
            return Ok(());
        }
        Err(SearchError::FormulaTooLarge {
            part: part.to_owned(),
            limit: S::MAX_LITERALS,
        })
    }

    fn add(&mut self, constraint: ConstraintId) -> Result<(), Stop> {
        let scope = self.network.scope(constraint);
        self.meter.tick(scope.len())?;
        let sizes = scope.iter().map(|&var| self.network.domain(var).len());
        let combinations = sizes.fold(1, usize::saturating_mul);
        match self.network.relation(constraint) {
            Relation::Binary(_) | Relation::Custom(_)
                if self.sink.takes_closure(constraint, combinations) => {}
            Relation::Binary(allows) => self.add_binary(scope, allows)?,
            Relation::Table(rows) => self.add_table(scope, rows)?,
            Relation::AllDifferent(numbers) => self.add_all_different(scope, numbers)?,
            &Relation::Sum(Sum::Gate(gate, is_true)) => {
                self.add_gate(gate, &self.truths(scope, is_true))?
            }
            Relation::Sum(sum) => self.add_sum(scope, sum)?,
            Relation::Custom(_) => self.add_custom(constraint)?,
        }
        Ok(())
    }

    /// For each Boolean variable, "it is true".
    fn truths(&self, scope: &[Var], is_true: fn(&V) -> bool) -> Vec<Lit> {
        let truth = |&var: &Var| self.takes.get(var.0)[0] ^ !is_true(&self.network.domain(var)[0]);
        scope.iter().map(truth).collect()
    }

    fn add_gate(&mut self, gate: Gate, literals: &[Lit]) -> Flow {
        match gate {
            Gate::Clause { positive } => {
                let signed = literals
                    .iter()
                    .zip(0..)
                    .map(|(&it, at)| it ^ (at >= positive));
                self.sink.add_clause(&signed.collect_vec());
            }
            Gate::Any => self.sink.define_as_any(literals[0], &literals[1..]),
            Gate::Exclusion => {
                for &other in &literals[1..] {
                    self.sink.add_clause(&[!literals[0], !other]);
                }
            }
            Gate::Count { least, most } => self.count(literals, least as usize, most as usize)?,
        }
        Ok(())
    }

    /// Another solution has every true variable of this one, once the false ones of an exact count
    /// and the results of `Any` are left out. Those results rise with their options, so the counts
    /// leave room for no more.
    fn find_implied(&mut self) {
        let network = self.network;
        let gates = network
            .constraints()
            .filter_map(|it| match network.relation(it) {
                &Relation::Sum(Sum::Gate(gate, is_true)) => {
                    Some((gate, network.scope(it), is_true))
                }
                _ => None,
            });
        let mut is_result = vec![false; network.variables().len()];
        for (_, scope, _) in gates.clone().filter(|it| it.0 == Gate::Any) {
            is_result[scope[0].0] = true;
        }
        for (gate, scope, is_true) in gates {
            let implied = match gate {
                Gate::Count { least, most } if least == most => self.truths(scope, is_true),
                Gate::Any if !scope[1..].iter().any(|var| is_result[var.0]) => {
                    self.takes.get(scope[0].0).iter().map(|&it| !it).collect()
                }
                _ => continue,
            };
            for literal in implied {
                self.is_implied[(!literal).code()] = true;
            }
        }
    }

    fn count(&mut self, literals: &[Lit], least: usize, most: usize) -> Flow {
        let all = literals.len();
        if least > most.min(all) {
            self.sink.add_clause(&[]);
        } else if least == 1 && (most == 1 || most >= all) {
            self.sink.add_clause(literals);
            self.count(literals, 0, most)?;
        } else if most < all {
            self.sink.count(literals, least, most, self.meter)?;
        } else if least > 0 {
            self.count(
                &literals.iter().map(|&it| !it).collect_vec(),
                0,
                all - least,
            )?;
        }
        Ok(())
    }

    fn add_sum(&mut self, scope: &[Var], sum: &Sum<V>) -> Flow {
        let (mut least, mut most) = sum.total(scope).into_inner();
        let mut terms = Vec::new();
        for (position, &var) in scope.iter().enumerate() {
            let values = self.network.domain(var).iter().zip(self.takes.get(var.0));
            let weighted = values.map(|(value, &literal)| WeightedLiteral {
                weight: sum.weight(scope, position, value).into(),
                literal,
            });
            let values = weighted.sorted_by_key(|it| it.weight).collect_vec();
            self.meter.tick(values.len())?;
            least -= values[0].weight;
            most -= values[0].weight;
            if heaviest(&values) > values[0].weight {
                terms.push(self.term(&values));
            }
        }
        let total = least.max(0)..=most.min(terms.iter().map(heaviest).sum());
        if total.is_empty() {
            self.sink.add_clause(&[]);
        } else if let Ok((2, step)) = terms
            .iter()
            .map(|it| (it.len(), heaviest(it)))
            .all_equal_value()
        {
            let literals = terms.iter().map(|it| it[1].literal).collect_vec();
            let [least, most] =
                [total.start() + step - 1, *total.end()].map(|it| (it / step) as usize);
            self.count(&literals, least, most)?;
        } else {
            self.sink.sum(&terms, total, self.meter)?;
        }
        Ok(())
    }

    /// One literal for each weight of `values`, which are in order of weight.
    fn term(&mut self, values: &[WeightedLiteral]) -> Term {
        let merge = |alike: &[WeightedLiteral]| {
            let mut literal = alike[0].literal;
            if alike.len() > 1 {
                literal = self.sink.new_lit();
                self.sink
                    .define_as_any(literal, &alike.iter().map(|it| it.literal).collect_vec());
            }
            let weight = alike[0].weight - values[0].weight;
            WeightedLiteral { weight, literal }
        };
        values
            .chunk_by(|a, b| a.weight == b.weight)
            .map(merge)
            .collect()
    }

    /// For each value of the first variable: a clause against each value that it forbids, or one
    /// clause for all those that it allows, whichever is shorter.
    fn add_binary(&mut self, scope: &[Var], allows: &Allows<V>) -> Flow {
        let values_of = |var: Var| self.network.domain(var).iter().zip(self.takes.get(var.0));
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
            self.meter.tick(allowed.len() + forbidden.len())?;
            if self.sink.literals() > S::MAX_LITERALS {
                break;
            }
            if allowed.len() < 2 * forbidden.len() {
                self.sink.add_clause(&allowed);
            } else {
                for clause in &forbidden {
                    self.sink.add_clause(clause);
                }
            }
        }
        Ok(())
    }

    /// A Boolean for each row, which implies its values. Each value needs a row that has it.
    fn add_table(&mut self, scope: &[Var], rows: &[Vec<usize>]) -> Flow {
        let is_chosen = self.sink.new_lit_iter(rows.len()).collect_vec();
        self.sink.add_clause(&is_chosen);
        for (position, var) in scope.iter().enumerate() {
            self.meter.tick(rows.len())?;
            let takes = self.takes.get(var.0);
            let mut supports = takes.iter().map(|&takes| vec![!takes]).collect_vec();
            for (row, &is_chosen) in rows.iter().zip(&is_chosen) {
                self.sink.add_clause(&[!is_chosen, takes[row[position]]]);
                supports[row[position]].push(is_chosen);
            }
            for clause in &supports {
                self.sink.add_clause(clause);
            }
        }
        Ok(())
    }

    /// At most one variable takes each value. With no value to spare, exactly one does.
    fn add_all_different(&mut self, scope: &[Var], numbers: &[Vec<usize>]) -> Flow {
        let mut takers = Vec::<Vec<Lit>>::new();
        for (var, numbers) in scope.iter().zip(numbers) {
            for (&number, &takes) in numbers.iter().zip(self.takes.get(var.0)) {
                takers.resize_with(takers.len().max(number + 1), Vec::new);
                takers[number].push(takes);
            }
        }
        if takers.len() < scope.len() {
            // Clause learning would take exponential time to see this.
            self.sink.add_clause(&[]);
        }
        for literals in &takers {
            self.meter.tick(literals.len())?;
            self.count(literals, usize::from(takers.len() == scope.len()), 1)?;
        }
        Ok(())
    }

    /// By its table: the rows that it allows if they are few, or else a clause against each other.
    fn add_custom(&mut self, constraint: ConstraintId) -> Result<(), Stop> {
        let network = self.network;
        let scope = network.scope(constraint);
        let tuples =
            network
                .tuples(constraint, MAX_TUPLES)
                .ok_or_else(|| SearchError::TooLarge {
                    constraint: network.constraint_name(constraint).to_owned(),
                    limit: MAX_TUPLES,
                })?;
        let mut allowed = Vec::new();
        let mut forbidden = Vec::new();
        for row in tuples {
            self.meter.tick(scope.len())?;
            if network.holds(constraint, &row) {
                allowed.push(row);
            } else {
                forbidden.push(row);
            }
        }
        if allowed.len() < forbidden.len() {
            return Ok(self.add_table(scope, &allowed)?);
        }
        for row in forbidden {
            self.meter.tick(scope.len())?;
            let cells = scope.iter().zip(row);
            let clause = cells.map(|(var, value)| !self.takes.get(var.0)[value]);
            self.sink.add_clause(&clause.collect_vec());
        }
        Ok(())
    }
}
