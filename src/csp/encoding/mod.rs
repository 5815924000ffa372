//! A network over Booleans, for SAT and the learning search alike. This is the direct encoding: a
//! literal for each value of each variable, of which exactly one is true. Where the sink has
//! integers, a variable of which only bounds matter is one of those instead.

mod sums;

use std::ops::RangeInclusive;

use itertools::Itertools;
use varisat::{ExtendFormula, Lit};

pub(super) use sums::{Addends, Term, WeightedLiteral, heaviest, term};

use super::error::{SearchError, Stop};
use super::lists::Lists;
use super::meter::{Flow, Meter};
use super::network::{Allows, ConstraintId, Gate, Mdd, Network, Relation, Sum, Var};
use super::objective::Objective;

/// What takes a network's clauses, and states its sums in a way of its own.
pub(super) trait Sink: ExtendFormula {
    /// It has no memory for more.
    const MAX_LITERALS: usize;

    /// Those in all its constraints so far.
    fn literals(&self) -> usize;

    /// At least `least` and at most `most` of `literals` are true, which is possible. It is no
    /// clause, and `most` is below their number.
    fn count(&mut self, literals: &[Lit], least: usize, most: usize, meter: &mut Meter) -> Flow;

    /// The `addends` come to one of `total`, which is within their reach.
    fn sum(&mut self, addends: &Addends, total: RangeInclusive<i128>, meter: &mut Meter) -> Flow;

    /// The number of a new integer with so many values from 0, if it has integers.
    fn new_integer(&mut self, _size: usize) -> Option<usize> {
        None
    }

    /// Offers a closure that has so many `combinations` of values. Says whether it is taken as it
    /// is, and so needn't be listed.
    fn takes_closure(&mut self, _: ConstraintId, _is_binary: bool, _combinations: usize) -> bool {
        false
    }

    /// Shows it all-different as a whole, which is also stated by counts: each variable's literals,
    /// with the numbers of their `values`.
    fn all_different(&mut self, _: ConstraintId, _choices: Lists<(u32, Lit)>, _values: usize) {}

    /// A literal that is true exactly when one of `literals` is.
    fn any_of(&mut self, literals: &[Lit]) -> Lit {
        if let [only] = *literals {
            return only;
        }
        let any = self.new_lit();
        self.define_as_any(any, literals);
        any
    }

    /// `any` is true exactly when one of `literals` is.
    fn define_as_any(&mut self, any: Lit, literals: &[Lit]) {
        self.add_clause(&[literals, &[!any]].concat());
        for &literal in literals {
            self.add_clause(&[!literal, any]);
        }
    }
}

/// A user's constraint is put to every combination of its values, up to this many.
const MAX_TUPLES: usize = 1_000_000;
/// A variable with more values is known to a closure only by its bounds, where that can be.
const MAX_LITERALS_FOR_CLOSURES: usize = 1000;

/// Which literal stands for what. A variable with two values has one Boolean, and those of the
/// variables come first, in order.
pub(super) struct Literals {
    /// For each variable and each of its values, "it takes that value".
    pub takes: Lists<Lit>,
    /// For each variable that has no such literals, the integer that is the index of its value.
    pub integers: Vec<Option<usize>>,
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
    objective: Option<&Objective>,
    sink: &mut S,
    meter: &mut Meter,
) -> Result<Literals, Stop> {
    let literals = Literals {
        takes: Lists::new(),
        integers: Vec::new(),
        is_implied: Vec::new(),
    };
    let mut encoder = Encoder {
        network,
        literals,
        sink,
        meter,
    };
    encoder.add_variables(&needs_literals(network, objective))?;
    // With an empty domain the formula is already false.
    if network.variables().all(|var| network.domain_size(var) > 0) {
        for constraint in network.constraints() {
            if !network.advice.only_as_sums.contains(&constraint.0) {
                encoder.add(constraint)?;
                encoder.check_size(network.constraint_name(constraint), 0)?;
            }
        }
        encoder.find_implied();
    }
    Ok(encoder.literals)
}

/// By variable, whether its bounds aren't enough.
fn needs_literals<V>(network: &Network<V>, objective: Option<&Objective>) -> Vec<bool> {
    let mut needs = network
        .variables()
        .map(|var| network.domain_size(var) <= 2)
        .collect_vec();
    if needs.iter().all(|&it| it) {
        return needs;
    }
    let mut numbers = vec![None; needs.len()];
    for constraint in network.constraints() {
        for &var in network.scope(constraint) {
            let sums = match network.relation(constraint) {
                Relation::Binary(_) | Relation::Custom(_)
                    if network.domain_size(var) > MAX_LITERALS_FOR_CLOSURES =>
                {
                    continue;
                }
                Relation::Sum(sum) => std::slice::from_ref(sum),
                Relation::Either(sums) => sums,
                _ => &[],
            };
            match sums {
                [Sum::Linear(_, number), ..] => numbers[var.0] = Some(*number),
                _ => needs[var.0] = true,
            }
        }
    }
    for (var, number) in network.variables().zip(numbers) {
        needs[var.0] =
            needs[var.0] || number.is_some_and(|it| network.first_integer(var, it).is_none());
    }
    if let Some(objective) = objective {
        needs[objective.var.0] |= !objective.is_consecutive();
    }
    needs
}

struct Encoder<'a, V, S> {
    network: &'a Network<V>,
    literals: Literals,
    sink: &'a mut S,
    meter: &'a mut Meter,
}

impl<V, S: Sink> Encoder<'_, V, S> {
    fn add_variables(&mut self, needs_literals: &[bool]) -> Result<(), Stop> {
        let network = self.network;
        for var in network.variables() {
            let size = network.domain_size(var);
            let integer = (!needs_literals[var.0])
                .then(|| self.sink.new_integer(size))
                .flatten();
            self.literals.integers.push(integer);
            let takes = if integer.is_some() { 0 } else { size };
            if takes == 2 {
                let second = self.sink.new_lit();
                self.literals.takes.push([!second, second]);
                continue;
            }
            if takes > 0 {
                network
                    .check_listed([var].into_iter())
                    .map_err(SearchError::from)?;
                self.check_size(
                    network.variable_name(var),
                    2 * (self.literals.takes.total() + takes),
                )?;
            }
            self.meter.tick(takes)?;
            self.literals.takes.push(self.sink.new_lit_iter(takes));
        }
        self.literals.is_implied = vec![false; 2 * self.literals.takes.total()];
        for var in network.variables() {
            if network.domain_size(var) != 2 && self.literals.integers[var.0].is_none() {
                let takes = self.literals.takes.get(var.0).to_vec();
                self.count(&takes, 1, 1)?;
                self.check_size(network.variable_name(var), 0)?;
            }
        }
        Ok(())
    }

    /// Fails if the formula grows too large with this `part` of the network, which has so many
    /// literals still `to_come`.
    fn check_size(&self, part: &str, to_come: usize) -> Result<(), SearchError> {
        if self.sink.literals() + to_come <= S::MAX_LITERALS {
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
        let mut is_taken = |is_binary: bool| {
            let has_integer = scope
                .iter()
                .any(|var| self.literals.integers[var.0].is_some());
            let sizes = scope.iter().map(|&var| self.network.domain_size(var));
            let combinations = sizes.fold(1, usize::saturating_mul);
            let combinations = if has_integer {
                usize::MAX
            } else {
                combinations
            };
            self.sink
                .takes_closure(constraint, is_binary && !has_integer, combinations)
        };
        match self.network.relation(constraint) {
            Relation::Binary(_) if is_taken(true) => {}
            Relation::Custom(_) if is_taken(false) => {}
            Relation::Binary(allows) => self.add_binary(scope, allows)?,
            Relation::Mdd(mdd) => self.add_mdd(scope, mdd)?,
            Relation::AllDifferent(numbers) => self.add_all_different(constraint, numbers)?,
            Relation::Either(sums) => self.add_either(scope, sums)?,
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
        let truth =
            |&var: &Var| self.literals.takes.get(var.0)[0] ^ !is_true(&self.network.domain(var)[0]);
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
                Gate::Any if !scope[1..].iter().any(|var| is_result[var.0]) => self
                    .literals
                    .takes
                    .get(scope[0].0)
                    .iter()
                    .map(|&it| !it)
                    .collect(),
                _ => continue,
            };
            for literal in implied {
                self.literals.is_implied[(!literal).code()] = true;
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

    /// For each value of the first variable: a clause against each value that it forbids, or one
    /// clause for all those that it allows, whichever is shorter.
    fn add_binary(&mut self, scope: &[Var], allows: &Allows<V>) -> Flow {
        let values_of = |var: Var| {
            self.network
                .domain(var)
                .iter()
                .zip(self.literals.takes.get(var.0))
        };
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

    /// A literal for each node and each edge, which is true if the solution's path has it.
    fn add_mdd(&mut self, scope: &[Var], mdd: &Mdd) -> Flow {
        if !mdd.has_a_path {
            self.sink.add_clause(&[]);
            return Ok(());
        }
        let start = self.sink.new_lit();
        self.sink.add_clause(&[start]);
        let mut arrivals = vec![(0, start)];
        for (layer, var) in mdd.layers.iter().zip(scope) {
            self.meter.tick(layer.total())?;
            let into = Lists::grouping(layer.len(), &std::mem::take(&mut arrivals));
            let mut with_value = Vec::new();
            for (edges, into) in layer.iter().zip(into.iter()) {
                let node = self.sink.any_of(into);
                let mut out = vec![node];
                if edges.len() > 1 {
                    out = self.sink.new_lit_iter(edges.len()).collect();
                    self.sink.define_as_any(node, &out);
                }
                for (edge, literal) in edges.iter().zip(out) {
                    arrivals.push((edge.to as u32, literal));
                    with_value.push((edge.value as u32, literal));
                }
            }
            let takes = self.literals.takes.get(var.0);
            for (&takes, edges) in takes
                .iter()
                .zip(Lists::grouping(takes.len(), &with_value).iter())
            {
                self.sink.define_as_any(takes, edges);
            }
        }
        Ok(())
    }

    /// At most one variable takes each value. With no value to spare, exactly one does.
    fn add_all_different(&mut self, constraint: ConstraintId, numbers: &[Vec<usize>]) -> Flow {
        let mut choices = Lists::new();
        for (var, numbers) in self.network.scope(constraint).iter().zip(numbers) {
            let takes = self.literals.takes.get(var.0).iter().copied();
            choices.push(numbers.iter().map(|&it| it as u32).zip(takes));
        }
        let values = numbers
            .iter()
            .flatten()
            .max()
            .map_or(0, |highest| highest + 1);
        if values < choices.len() {
            // Clause learning would take exponential time to see this.
            self.sink.add_clause(&[]);
        }
        for takers in Lists::grouping(values, choices.items()).iter() {
            self.meter.tick(takers.len())?;
            self.count(takers, usize::from(values == choices.len()), 1)?;
        }
        self.sink.all_different(constraint, choices, values);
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
            let rows = allowed.iter().map(Vec::as_slice).collect();
            return Ok(self.add_mdd(scope, &Mdd::of_rows(rows, scope.len()))?);
        }
        for row in forbidden {
            self.meter.tick(scope.len())?;
            let cells = scope.iter().zip(row);
            let clause = cells.map(|(var, value)| !self.literals.takes.get(var.0)[value]);
            self.sink.add_clause(&clause.collect_vec());
        }
        Ok(())
    }
}
