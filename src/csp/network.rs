//! A constraint network: variables, their domains, and the constraints between them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hash;
use std::ops::RangeBounds;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::advice::Advice;
use super::constraint::{Constraint, Predicate, Relation, Sum, inclusive};
use super::error::NetworkError;
use super::ids::{Arc, ConstraintId, Var};
use super::lists::Lists;

/// Variables with finite domains of `V`, and constraints on them.
///
/// Names are for traces and errors, and need not be unique. A constraint's *scope* is the list of
/// its variables, in which none may come twice.
pub struct Network<V> {
    /// By variable, like the domains.
    names: Vec<Cow<'static, str>>,
    domains: Lists<V>,
    constraints: Vec<NamedConstraint<V>>,
    /// By constraint. An arc's index is its variable's place among all of these.
    scopes: Lists<Var>,
    /// By variable. Only the textbook's searches ask for them.
    arcs: OnceLock<Lists<Arc>>,
    /// For the variables that have any, the weight of each value.
    pub(super) weights: BTreeMap<Var, Vec<f64>>,
    pub(crate) advice: Advice,
}

struct NamedConstraint<V> {
    name: Cow<'static, str>,
    relation: Relation<V>,
}

/// A new constraint's handle, or why it was refused.
pub(super) type Added = Result<ConstraintId, NetworkError>;

impl<V> Default for Network<V> {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            domains: Lists::new(),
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
        self.checked_scope("weights", [var])?;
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

    /// The variables must take the values of one of `rows`. A row with a value from outside its
    /// variable's domain never matches.
    pub fn add_table(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = V>>,
    ) -> Added {
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        let index_of = |&var: &Var| FxHashMap::from_iter(self.domain(var).iter().zip(0..));
        let indices = scope.iter().map(index_of).collect_vec();
        let mut table = Vec::new();
        for (row, values) in rows.into_iter().enumerate() {
            let values = Vec::from_iter(values);
            if values.len() != scope.len() {
                return Err(NetworkError::RowLength {
                    constraint: name.into_owned(),
                    row,
                    expected: scope.len(),
                });
            }
            let cells = values.iter().zip(&indices);
            let found = cells.map(|(value, indices)| indices.get(value).copied());
            table.extend(found.collect::<Option<Vec<usize>>>());
        }
        table.sort_unstable();
        table.dedup();
        Ok(self.push(name, scope, Relation::Table(table)))
    }

    /// No two of the variables take equal values. It prunes as `≠` between each pair would.
    pub fn add_all_different(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
    ) -> Added {
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        let mut known = FxHashMap::default();
        let mut number = |value| {
            let next = known.len();
            *known.entry(value).or_insert(next)
        };
        let numbers = scope
            .iter()
            .map(|&var| self.domain(var).iter().map(&mut number).collect())
            .collect();
        Ok(self.push(name, scope, Relation::AllDifferent(numbers)))
    }

    /// `Σ coefficient × variable` over `terms` lies in `total`, such as `15..=15` or `..10`. It
    /// prunes by the least and the most that the other terms can add.
    pub fn add_sum(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        terms: impl IntoIterator<Item = (i64, Var)>,
        total: impl RangeBounds<i64>,
    ) -> Added
    where
        V: Copy + TryInto<i64>,
    {
        let name = name.into();
        let (coefficients, scope): (Vec<i64>, Vec<Var>) = terms.into_iter().unzip();
        let scope = self.checked_scope(&name, scope)?;
        let coefficients = FxHashMap::from_iter(scope.iter().copied().zip(coefficients));
        let term =
            move |var: Var, &value: &V| coefficients[&var].checked_mul(value.try_into().ok()?);
        for &var in &scope {
            if self.domain(var).iter().any(|it| term(var, it).is_none()) {
                return Err(NetworkError::Overflow {
                    constraint: name.into_owned(),
                    variable: self.variable_name(var).to_owned(),
                });
            }
        }
        let weight = move |var, value: &V| term(var, value).unwrap_or_default();
        self.add_sum_by(name, scope, weight, total)
    }

    /// Like [`Network::add_sum`] for values of any type: each variable adds its value's `weight`.
    pub fn add_sum_by(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: impl IntoIterator<Item = Var>,
        weight: impl Fn(Var, &V) -> i64 + Send + Sync + 'static,
        total: impl RangeBounds<i64>,
    ) -> Added {
        let sum = Sum::Weighted(Box::new(weight), Box::new(inclusive(total)));
        self.add_checked(name.into(), scope, Relation::Sum(sum))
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

    pub(super) fn add_checked(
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

    pub(super) fn push(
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

    /// Every value of `var`. [`State::domain`](super::State::domain) has those that are left.
    pub fn domain(&self, var: Var) -> &[V] {
        self.domains.get(var.0)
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

    pub(super) fn relation(&self, constraint: ConstraintId) -> &Relation<V> {
        &self.constraints[constraint.0].relation
    }

    /// An arc for each variable of `constraint`.
    pub(super) fn arcs_of(&self, constraint: ConstraintId) -> impl Iterator<Item = Arc> {
        let first = self.scopes.start(constraint.0);
        let scope = self.scope(constraint).iter().enumerate();
        scope.map(move |(position, &var)| Arc {
            var,
            constraint,
            position,
            index: first + position,
        })
    }

    pub(super) fn all_arcs(&self) -> impl Iterator<Item = Arc> {
        self.constraints().flat_map(|it| self.arcs_of(it))
    }

    pub(super) fn arc_count(&self) -> usize {
        self.scopes.total()
    }

    /// Whether `constraint` holds for these `values` of its scope, each by its index.
    pub(super) fn holds(&self, constraint: ConstraintId, values: &[usize]) -> bool {
        let scope = self.scope(constraint);
        let value = |position: usize| &self.domain(scope[position])[values[position]];
        let positions = 0..scope.len();
        match self.relation(constraint) {
            Relation::Binary(allows) => allows(value(0), value(1)),
            Relation::Table(rows) => rows.binary_search_by(|row| row[..].cmp(values)).is_ok(),
            Relation::AllDifferent(numbers) => {
                positions.map(|at| numbers[at][values[at]]).all_unique()
            }
            Relation::Sum(sum) => {
                let weights = positions.map(|at| i128::from(sum.weight(scope, at, value(at))));
                sum.total(scope).contains(&weights.sum())
            }
            Relation::Custom(custom) => custom.check(&positions.map(value).collect_vec()),
        }
    }

    /// Each combination of values for the scope of `constraint`, unless there are over `limit`.
    pub(super) fn tuples(
        &self,
        constraint: ConstraintId,
        limit: usize,
    ) -> Option<impl Iterator<Item = Vec<usize>>> {
        let values = self
            .scope(constraint)
            .iter()
            .map(|&var| 0..self.domain(var).len());
        let tuples = values
            .clone()
            .try_fold(1, |tuples: usize, it| tuples.checked_mul(it.len()))?;
        (tuples <= limit).then(|| values.multi_cartesian_product())
    }
}

impl<V> fmt::Debug for Network<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network")
            .field("variables", &self.names.len())
            .field("constraints", &self.constraints.len())
            .finish()
    }
}
