//! A constraint network: variables, their domains, and the constraints between them.

mod advice;
mod constraint;
mod gate;
mod ids;
mod integers;
mod mdd;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hash;
use std::ops::{Deref, RangeBounds};
use std::sync::OnceLock;

use advice::Advice;
pub use constraint::Constraint;
pub(super) use constraint::{Allows, Relation, Sum};
use constraint::{Predicate, inclusive};
pub(crate) use gate::Gate;
pub use ids::{Arc, ConstraintId, Var};
use integers::IntegerRange;
pub(super) use integers::number;
use itertools::Itertools;
pub(super) use mdd::Mdd;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::error::{NetworkError, TooWide};
use super::lists::Lists;

/// The values of a wider range are never listed.
const MAX_LISTED: usize = 10_000_000;

/// Variables with finite domains of `V`, and constraints on them.
///
/// Names are for traces and errors, and need not be unique. A constraint's *scope* is the list of
/// its variables, in which none may come twice, except in a sum.
pub struct Network<V> {
    /// By variable, like the domains.
    names: Vec<Cow<'static, str>>,
    domains: Lists<V>,
    /// These variables have an empty list among the domains.
    ranges: FxHashMap<Var, IntegerRange<V>>,
    /// Reads a value as an integer, once some call has shown that it is one.
    number: fn(&V) -> Option<i64>,
    constraints: Vec<NamedConstraint<V>>,
    /// By constraint. An arc's index is its variable's place among all of these.
    scopes: Lists<Var>,
    /// By variable. Only the textbook's searches ask for them.
    arcs: OnceLock<Lists<Arc>>,
    /// For the variables that have any, the weight of each value.
    pub(in crate::csp) weights: BTreeMap<Var, Vec<f64>>,
    pub(crate) advice: Advice,
}

struct NamedConstraint<V> {
    name: Cow<'static, str>,
    relation: Relation<V>,
}

/// A new constraint's handle, or why it was refused.
pub(in crate::csp) type Added = Result<ConstraintId, NetworkError>;

impl<V> Default for Network<V> {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            domains: Lists::new(),
            ranges: FxHashMap::default(),
            number: |_| None,
            constraints: Vec::new(),
            scopes: Lists::new(),
            arcs: OnceLock::new(),
            weights: BTreeMap::new(),
            advice: Advice::default(),
        }
    }
}

/// Building.
impl<V: Eq + Hash> Network<V> {
    /// A network with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable. Its values are tried in the order given, and a repeated one counts once.
    /// With an empty domain the network has no solution.
    pub fn add_variable(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        domain: impl IntoIterator<Item = V>,
    ) -> Var {
        let mut domain = Vec::from_iter(domain);
        if domain.len() > 2 {
            let mut seen = FxHashSet::with_capacity_and_hasher(domain.len(), FxBuildHasher);
            let is_new = domain.iter().map(|value| seen.insert(value)).collect_vec();
            let mut is_new = is_new.into_iter();
            domain.retain(|_| is_new.next() == Some(true));
        }
        domain.dedup();
        self.names.push(name.into());
        self.domains.push(domain);
        self.arcs.take();
        Var(self.names.len() - 1)
    }

    /// Gives each value of `var` a weight above 0, in place of 1. A solution weighs the product of
    /// its values' weights, and chances and draws are in proportion to that.
    pub fn set_weights(
        &mut self,
        var: Var,
        weight: impl Fn(&V) -> f64,
    ) -> Result<(), NetworkError> {
        self.listed_scope("weights", [var])?;
        let weights = self.domain(var).iter().map(weight).collect_vec();
        if !weights.iter().all(|&it| it.is_finite() && it > 0.0) {
            let variable = self.variable_name(var).to_owned();
            return Err(NetworkError::Weight { variable });
        }
        self.weights.insert(var, weights);
        Ok(())
    }

    /// Two variables may take just the pairs of values that `allows` accepts.
    pub fn add_binary(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: [Var; 2],
        allows: impl Fn(&V, &V) -> bool + Send + Sync + 'static,
    ) -> Added {
        self.add_checked(name.into(), scope, Relation::Binary(Box::new(allows)))
    }

    /// No two of the variables take equal values.
    pub fn add_all_different(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
    ) -> Added {
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        if self.has_wide_range(&scope) {
            return self.push_pairs_apart(name, &scope.iter().map(|&var| (var, 0)).collect_vec());
        }
        let numbers = numbered(scope.iter().map(|&var| self.domain(var).iter()));
        Ok(self.push(name, scope, Relation::AllDifferent(numbers)))
    }

    /// Like [`Network::add_sum`] for values of any type: each variable adds its value's `weight`.
    pub fn add_sum_by(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        weight: impl Fn(Var, &V) -> i64 + Send + Sync + 'static,
        total: impl RangeBounds<i64>,
    ) -> Added {
        let name = name.into();
        let terms = Vec::from_iter(scope);
        let total = Box::new(inclusive(total));
        if terms.is_sorted_by(|a, b| a < b) {
            let scope = self.listed_scope(&name, terms)?;
            return Ok(self.push(
                name,
                scope,
                Relation::Sum(Sum::Weighted(Box::new(weight), total)),
            ));
        }
        let scope = self.listed_scope(&name, terms.iter().copied().unique())?;
        let mut repeats = terms.into_iter().counts();
        repeats.retain(|_, times| *times > 1);
        let term = move |var, value: &V| {
            weight(var, value).checked_mul(repeats.get(&var).map_or(1, |&times| times as i64))
        };
        let overflows = |&&var: &&Var| self.domain(var).iter().any(|it| term(var, it).is_none());
        if let Some(&var) = scope.iter().find(overflows) {
            return Err(NetworkError::Overflow {
                constraint: name.into_owned(),
                variable: self.variable_name(var).to_owned(),
            });
        }
        let weight = Box::new(move |var, value: &V| term(var, value).unwrap_or_default());
        Ok(self.push(name, scope, Relation::Sum(Sum::Weighted(weight, total))))
    }

    /// `holds` must accept the variables' values, which it gets in the order of `scope`.
    pub fn add_predicate(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        holds: impl Fn(&[&V]) -> bool + Send + Sync + 'static,
    ) -> Added {
        self.add_constraint(name, scope, Predicate(holds))
    }

    /// Adds a constraint of your own type.
    pub fn add_constraint(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        constraint: impl Constraint<V> + 'static,
    ) -> Added {
        self.add_checked(name.into(), scope, Relation::Custom(Box::new(constraint)))
    }
}

impl<V> Network<V> {
    fn add_checked(
        &mut self,
        name: Cow<'static, str>,
        scope: impl IntoIterator<Item = Var>,
        relation: Relation<V>,
    ) -> Added {
        let scope = self.checked_scope(&name, scope)?;
        Ok(self.push(name, scope, relation))
    }

    fn checked_scope(
        &self,
        name: &str,
        scope: impl IntoIterator<Item = Var>,
    ) -> Result<Vec<Var>, NetworkError> {
        let scope = Vec::from_iter(scope);
        if scope.iter().any(|var| var.0 >= self.names.len()) {
            return Err(NetworkError::UnknownVariable {
                constraint: name.to_owned(),
            });
        }
        // Most scopes are in order, and then need no hashing.
        if !scope.is_sorted_by(|a, b| a < b)
            && let Some(&repeated) = scope.iter().duplicates().next()
        {
            return Err(NetworkError::RepeatedVariable {
                constraint: name.to_owned(),
                variable: self.variable_name(repeated).to_owned(),
            });
        }
        Ok(scope)
    }

    /// The same, for a constraint that needs each variable's values listed.
    fn listed_scope(
        &self,
        name: &str,
        scope: impl IntoIterator<Item = Var>,
    ) -> Result<Vec<Var>, NetworkError> {
        let scope = self.checked_scope(name, scope)?;
        self.check_listed(scope.iter().copied())?;
        Ok(scope)
    }

    fn push(
        &mut self,
        name: Cow<'static, str>,
        scope: impl IntoIterator<Item = Var>,
        relation: Relation<V>,
    ) -> ConstraintId {
        self.scopes.push(scope);
        self.constraints.push(NamedConstraint { name, relation });
        self.arcs.take();
        ConstraintId(self.constraints.len() - 1)
    }
}

/// Reading.
impl<V> Network<V> {
    /// The variables, in the order that they were added.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<V> {
        (0..self.names.len()).map(Var)
    }

    /// The first variable with this name.
    pub fn variable(&self, name: &str) -> Option<Var> {
        self.variables()
            .find(|&var| self.variable_name(var) == name)
    }

    /// The name that `var` was added with.
    pub fn variable_name(&self, var: Var) -> &str {
        &self.names[var.0]
    }

    /// Every value of `var`, unless it is a range of over ten million: then none.
    /// [`State::domain`](crate::csp::State::domain) has those that are left in a search.
    #[inline]
    pub fn domain(&self, var: Var) -> &[V] {
        match self.domains.get(var.0) {
            [] => self.ranges.get(&var).map_or(&[], IntegerRange::listed),
            listed => listed,
        }
    }

    /// How many values `var` has.
    pub fn domain_size(&self, var: Var) -> usize {
        match self.domains.get(var.0) {
            [] => self.ranges.get(&var).map_or(0, |range| range.size),
            listed => listed.len(),
        }
    }

    /// The value of `var` with this index, without listing a range.
    #[inline]
    pub(in crate::csp) fn value(&self, var: Var, index: usize) -> impl Deref<Target = V> {
        match self.domains.get(var.0).get(index) {
            Some(listed) => Value::Listed(listed),
            None => Value::Made(self.ranges[&var].value(index)),
        }
    }

    /// Fails unless [`Network::domain`] has the values of all these `variables`.
    pub(in crate::csp) fn check_listed(
        &self,
        mut variables: impl Iterator<Item = Var>,
    ) -> Result<(), TooWide> {
        let is_wide = |var: &Var| self.ranges.get(var).is_some_and(|it| it.size > MAX_LISTED);
        match variables.find(is_wide) {
            None => Ok(()),
            Some(var) => Err(TooWide {
                variable: self.variable_name(var).to_owned(),
                limit: MAX_LISTED,
            }),
        }
    }

    /// An arc for each constraint that `var` is in.
    pub fn arcs(&self, var: Var) -> &[Arc] {
        let by_variable = self.arcs.get_or_init(|| {
            let arcs = self.all_arcs().map(|arc| (arc.var.0 as u32, arc));
            Lists::grouping(self.names.len(), &arcs.collect_vec())
        });
        by_variable.get(var.0)
    }

    /// The constraints, in the order that they were added.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + Clone + use<V> {
        (0..self.constraints.len()).map(ConstraintId)
    }

    /// The name that `constraint` was added with.
    pub fn constraint_name(&self, constraint: ConstraintId) -> &str {
        &self.constraints[constraint.0].name
    }

    /// The variables of `constraint`.
    pub fn scope(&self, constraint: ConstraintId) -> &[Var] {
        self.scopes.get(constraint.0)
    }

    /// The variable at the far end of `arc`, if that is of a binary relation.
    pub fn other_end(&self, arc: Arc) -> Option<Var> {
        let is_binary = matches!(self.relation(arc.constraint), Relation::Binary(_));
        is_binary.then(|| self.scope(arc.constraint)[1 - arc.position])
    }

    pub(in crate::csp) fn relation(&self, constraint: ConstraintId) -> &Relation<V> {
        &self.constraints[constraint.0].relation
    }

    /// An arc for each variable of `constraint`.
    pub(in crate::csp) fn arcs_of(&self, constraint: ConstraintId) -> impl Iterator<Item = Arc> {
        let first = self.scopes.start(constraint.0);
        let scope = self.scope(constraint).iter().enumerate();
        scope.map(move |(position, &var)| Arc {
            var,
            constraint,
            position,
            index: first + position,
        })
    }

    pub(in crate::csp) fn all_arcs(&self) -> impl Iterator<Item = Arc> {
        self.constraints().flat_map(|it| self.arcs_of(it))
    }

    pub(in crate::csp) fn arc_count(&self) -> usize {
        self.scopes.total()
    }

    /// Whether `constraint` holds for these `values` of its scope, each by its index.
    pub(in crate::csp) fn holds(&self, constraint: ConstraintId, values: &[usize]) -> bool {
        let scope = self.scope(constraint);
        let value = |position: usize| self.value(scope[position], values[position]);
        let positions = 0..scope.len();
        let adds_up = |sum: &Sum<V>| {
            let weights = positions
                .clone()
                .map(|at| i128::from(sum.weight(scope, at, &value(at))));
            sum.total(scope).contains(&weights.sum())
        };
        match self.relation(constraint) {
            Relation::Binary(allows) => allows(&value(0), &value(1)),
            Relation::Mdd(mdd) => mdd.allows(values.iter().copied()),
            Relation::AllDifferent(numbers) => {
                positions.map(|at| numbers[at][values[at]]).all_unique()
            }
            Relation::Sum(sum) => adds_up(sum),
            Relation::Either(sums) => sums.iter().any(adds_up),
            Relation::Custom(custom) => {
                let values = positions.map(value).collect_vec();
                custom.check(&values.iter().map(Deref::deref).collect_vec())
            }
        }
    }

    /// Each combination of values for the scope of `constraint`, unless there are over `limit`.
    pub(in crate::csp) fn tuples(
        &self,
        constraint: ConstraintId,
        limit: usize,
    ) -> Option<impl Iterator<Item = Vec<usize>>> {
        let values = self
            .scope(constraint)
            .iter()
            .map(|&var| 0..self.domain_size(var));
        let tuples = values
            .clone()
            .try_fold(1, |tuples: usize, it| tuples.checked_mul(it.len()))?;
        (tuples <= limit).then(|| values.multi_cartesian_product())
    }
}

enum Value<'a, V> {
    Listed(&'a V),
    Made(V),
}

impl<V> Deref for Value<'_, V> {
    type Target = V;

    fn deref(&self) -> &V {
        match self {
            Self::Listed(value) => value,
            Self::Made(value) => value,
        }
    }
}

/// For each item of each list, a number from 0 that equal items share.
fn numbered<T: Eq + Hash>(lists: impl Iterator<Item = impl Iterator<Item = T>>) -> Vec<Vec<usize>> {
    let mut known = FxHashMap::default();
    let mut number = |item| {
        let next = known.len();
        *known.entry(item).or_insert(next)
    };
    lists.map(|list| list.map(&mut number).collect()).collect()
}

impl<V> fmt::Debug for Network<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network")
            .field("variables", &self.names.len())
            .field("constraints", &self.constraints.len())
            .finish()
    }
}
