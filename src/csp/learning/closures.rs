//! The user's constraints that are too large to list. They are asked what they rule out, and why.

use itertools::Itertools;
use varisat::Lit;

use super::integers::{Bound, Side};
use super::propagator::Propagator;
use super::trail::{Conflict, Reason, Value};
use crate::csp::network::{ConstraintId, Network, Relation, Var};

/// A range that is wider than this is put to a closure only once it has one value.
const MAX_SCANNED: i64 = 1 << 20;
/// For asking about one value.
const TICKS_PER_VALUE: u64 = 20;

/// A value that a constraint rules out.
pub(crate) struct Pruning {
    position: usize,
    value: usize,
    /// The positions of the variables whose domains show it.
    because: Vec<usize>,
}

/// A network, without the type of its values. A value is its index.
pub(crate) trait Closures {
    fn scope(&self, constraint: ConstraintId) -> &[Var];

    fn holds(&self, constraint: ConstraintId, values: &[usize]) -> bool;

    /// What the constraint's own `rules_out` says, with these values left to each variable.
    fn prunings(&self, constraint: ConstraintId, domains: &[Vec<usize>]) -> Vec<Pruning>;
}

impl<V> Closures for Network<V> {
    fn scope(&self, constraint: ConstraintId) -> &[Var] {
        self.scope(constraint)
    }

    fn holds(&self, constraint: ConstraintId, values: &[usize]) -> bool {
        self.holds(constraint, values)
    }

    fn prunings(&self, constraint: ConstraintId, domains: &[Vec<usize>]) -> Vec<Pruning> {
        let Relation::Custom(custom) = self.relation(constraint) else {
            return Vec::new();
        };
        let scope = self.scope(constraint).iter().zip(domains);
        let values =
            scope.map(|(&var, left)| left.iter().map(|&it| &self.domain(var)[it]).collect());
        let values: Vec<Vec<_>> = values.collect();
        let mut prunings = Vec::new();
        for (position, left) in domains.iter().enumerate() {
            for (&value, own) in left.iter().zip(&values[position]) {
                if custom.rules_out(position, own, &values) {
                    let because = custom.explain(position, own, &values);
                    prunings.push(Pruning {
                        position,
                        value,
                        because,
                    });
                }
            }
        }
        prunings
    }
}

impl Propagator {
    /// Applies a closure's own prunings, or else checks it forwards.
    pub fn ask_closure(
        &mut self,
        constraint: ConstraintId,
        network: &dyn Closures,
    ) -> Result<(), Conflict> {
        let scope = network.scope(constraint);
        if scope.iter().any(|&var| self.range_of(var).is_some()) {
            return self.check_forwards(constraint, network);
        }
        let domains = scope
            .iter()
            .map(|&var| self.values_left(var).collect_vec())
            .collect_vec();
        self.ticks += TICKS_PER_VALUE * domains.iter().map(Vec::len).sum::<usize>() as u64;
        let prunings = network.prunings(constraint, &domains);
        if prunings.is_empty() {
            return self.check_forwards(constraint, network);
        }
        let causes = scope
            .iter()
            .map(|&var| self.causes_of_domain(var))
            .collect_vec();
        for pruning in prunings {
            let because = pruning.because.iter().filter_map(|&it| causes.get(it));
            let reason = self.trail.list(because.flatten().copied());
            let takes = self.literals.takes.get(scope[pruning.position].index());
            self.trail.imply(!takes[pruning.value], reason)?;
        }
        Ok(())
    }

    /// Checks the binary closures of `var`, which has one value, against the other end of each.
    pub fn check_neighbours(&mut self, var: Var, network: &dyn Closures) -> Result<(), Conflict> {
        let Ok(own) = self.values_left(var).exactly_one() else {
            return Ok(());
        };
        let reason = Reason::Implied(self.literals.takes.get(var.index())[own]);
        for &constraint in self.binaries.get(var.index()) {
            let scope = network.scope(constraint);
            let position = usize::from(scope[0] == var);
            let mut pair = [own; 2];
            let takes = self.literals.takes.get(scope[position].index());
            self.ticks += TICKS_PER_VALUE / 4 * takes.len() as u64;
            for (value, &literal) in takes.iter().enumerate() {
                pair[position] = value;
                if self.trail.value(literal) != Value::False && !network.holds(constraint, &pair) {
                    self.trail.imply(!literal, reason)?;
                }
            }
        }
        Ok(())
    }

    /// Once all variables but one have a value, rules out those of the last that fail.
    fn check_forwards(
        &mut self,
        constraint: ConstraintId,
        network: &dyn Closures,
    ) -> Result<(), Conflict> {
        let scope = network.scope(constraint);
        let Ok(open) = scope
            .iter()
            .positions(|&var| self.only_value(var).is_none())
            .at_most_one()
        else {
            return Ok(());
        };
        let mut tuple = scope
            .iter()
            .map(|&var| self.only_value(var).unwrap_or(0))
            .collect_vec();
        let others = scope.iter().enumerate().filter(|it| Some(it.0) != open);
        let causes = others
            .flat_map(|(_, &var)| self.causes_of_domain(var))
            .collect_vec();
        let Some(position) = open else {
            if network.holds(constraint, &tuple) {
                return Ok(());
            }
            return Err(Conflict::Constraint(self.trail.list(causes)));
        };
        let mut asked = 0;
        let mut holds = |value: usize| {
            asked += 1;
            tuple[position] = value;
            network.holds(constraint, &tuple)
        };
        let outcome = match self.range_of(scope[position]) {
            Some(side) => [side, !side]
                .into_iter()
                .try_for_each(|side| self.trim(side, &causes, &mut holds)),
            None => {
                let failing = self
                    .values_left(scope[position])
                    .filter(|&it| !holds(it))
                    .collect_vec();
                let reason = self.trail.list(causes);
                let takes = self.literals.takes.get(scope[position].index());
                failing
                    .into_iter()
                    .try_for_each(|value| self.trail.imply(!takes[value], reason))
            }
        };
        self.ticks += TICKS_PER_VALUE * asked;
        outcome
    }

    /// Raises `side` to its first value that `holds`.
    fn trim(
        &mut self,
        side: Side,
        causes: &[Lit],
        holds: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), Conflict> {
        let (lower, upper) = (self.integers.lower(side), self.integers.upper(side));
        if upper - lower > MAX_SCANNED {
            return Ok(());
        }
        let causes = causes.iter().copied().chain(self.integers.cause(side));
        match (lower..=upper).find(|it| holds(it.unsigned_abs() as usize)) {
            None => Err(Conflict::Constraint(
                self.trail.list(causes.chain(self.integers.cause(!side))),
            )),
            Some(least) if least > lower => {
                let reason = self.trail.list(causes);
                let literal = self
                    .integers
                    .literal(Bound { side, least }, &mut self.trail);
                self.trail.imply(literal, reason)
            }
            Some(_) => Ok(()),
        }
    }

    /// The true literals that leave `var` the values that it has.
    fn causes_of_domain(&self, var: Var) -> Vec<Lit> {
        if let Some(side) = self.range_of(var) {
            return [side, !side]
                .into_iter()
                .filter_map(|it| self.integers.cause(it))
                .collect();
        }
        let takes = self.literals.takes.get(var.index()).iter();
        let with_value = |value| {
            takes
                .clone()
                .filter(move |&&it| self.trail.value(it) == value)
        };
        match with_value(Value::True).next() {
            Some(&only) => vec![only],
            None => with_value(Value::False).map(|&it| !it).collect(),
        }
    }
}
