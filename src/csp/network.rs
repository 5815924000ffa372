//! A constraint network: variables, their domains, and the constraints between them.

use std::borrow::Cow;
use std::fmt;
use std::hash::Hash;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::constraint::{Constraint, Predicate, Relation};
use super::error::NetworkError;
use super::ids::{Arc, ConstraintId, Var};

/// Variables with finite domains of `V`, and constraints on them.
///
/// Names are for traces and errors, and need not be unique. A constraint's *scope* is the list of
/// its variables, in which none may come twice.
pub struct Network<V> {
    variables: Vec<Variable<V>>,
    constraints: Vec<NamedConstraint<V>>,
    arc_count: usize,
}

struct Variable<V> {
    name: Cow<'static, str>,
    domain: Vec<V>,
    /// One for each constraint that it is in.
    arcs: Vec<Arc>,
}

struct NamedConstraint<V> {
    name: Cow<'static, str>,
    scope: Vec<Var>,
    /// The index of the first variable's arc. The others' follow it.
    first_arc: usize,
    relation: Relation<V>,
}

/// A new constraint's handle, or why it was refused.
type Added = Result<ConstraintId, NetworkError>;

impl<V> Default for Network<V> {
    fn default() -> Self {
        Self {
            variables: Vec::new(),
            constraints: Vec::new(),
            arc_count: 0,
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
        let mut seen = FxHashSet::with_capacity_and_hasher(domain.len(), FxBuildHasher);
        let is_new = domain.iter().map(|value| seen.insert(value)).collect_vec();
        let mut is_new = is_new.into_iter();
        domain.retain(|_| is_new.next() == Some(true));
        self.variables.push(Variable {
            name: name.into(),
            domain,
            arcs: Vec::new(),
        });
        Var(self.variables.len() - 1)
    }

    /// Two variables may take just the pairs of values that `allows` accepts.
    pub fn add_binary(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        scope: [Var; 2],
        allows: impl Fn(&V, &V) -> bool + Send + Sync + 'static,
    ) -> Added {
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        Ok(self.push(name, scope, Relation::Binary(Box::new(allows))))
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
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        let relation = Relation::Sum {
            weight: Box::new(weight),
            total: inclusive(total),
        };
        Ok(self.push(name, scope, relation))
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
        let name = name.into();
        let scope = self.checked_scope(&name, scope)?;
        Ok(self.push(name, scope, Relation::Custom(Box::new(constraint))))
    }

    fn checked_scope(
        &self,
        name: &str,
        scope: impl IntoIterator<Item = Var>,
    ) -> Result<Vec<Var>, NetworkError> {
        let scope = Vec::from_iter(scope);
        if scope.iter().any(|var| var.0 >= self.variables.len()) {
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

    fn push(
        &mut self,
        name: Cow<'static, str>,
        scope: Vec<Var>,
        relation: Relation<V>,
    ) -> ConstraintId {
        let id = ConstraintId(self.constraints.len());
        let constraint = NamedConstraint {
            name,
            scope,
            first_arc: self.arc_count,
            relation,
        };
        for arc in constraint.arcs(id) {
            self.variables[arc.var.0].arcs.push(arc);
        }
        self.arc_count += constraint.scope.len();
        self.constraints.push(constraint);
        id
    }
}

/// Reading.
impl<V> Network<V> {
    /// The variables, in the order that they were added.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<V> {
        (0..self.variables.len()).map(Var)
    }

    /// The first variable with this name.
    pub fn variable(&self, name: &str) -> Option<Var> {
        self.variables()
            .find(|&var| self.variable_name(var) == name)
    }

    /// The name that `var` was added with.
    pub fn variable_name(&self, var: Var) -> &str {
        &self.variables[var.0].name
    }

    /// Every value of `var`. [`State::domain`](super::State::domain) has those that are left.
    pub fn domain(&self, var: Var) -> &[V] {
        &self.variables[var.0].domain
    }

    /// An arc for each constraint that `var` is in.
    pub fn arcs(&self, var: Var) -> &[Arc] {
        &self.variables[var.0].arcs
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
        &self.constraints[constraint.0].scope
    }

    /// The variable at the far end of `arc`, if that is of a binary relation.
    pub fn other_end(&self, arc: Arc) -> Option<Var> {
        let constraint = &self.constraints[arc.constraint.0];
        let is_binary = matches!(constraint.relation, Relation::Binary(_));
        is_binary.then(|| constraint.scope[1 - arc.position])
    }

    pub(super) fn relation(&self, constraint: ConstraintId) -> &Relation<V> {
        &self.constraints[constraint.0].relation
    }

    /// An arc for each variable of `constraint`.
    pub(super) fn arcs_of(&self, constraint: ConstraintId) -> impl Iterator<Item = Arc> {
        self.constraints[constraint.0].arcs(constraint)
    }

    pub(super) fn all_arcs(&self) -> impl Iterator<Item = Arc> {
        self.constraints().flat_map(|it| self.arcs_of(it))
    }

    pub(super) fn arc_count(&self) -> usize {
        self.arc_count
    }
}

impl<V> NamedConstraint<V> {
    fn arcs(&self, constraint: ConstraintId) -> impl Iterator<Item = Arc> {
        self.scope
            .iter()
            .enumerate()
            .map(move |(position, &var)| Arc {
                var,
                constraint,
                position,
                index: self.first_arc + position,
            })
    }
}

impl<V> fmt::Debug for Network<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network")
            .field("variables", &self.variables.len())
            .field("constraints", &self.constraints.len())
            .finish()
    }
}

fn inclusive(range: impl RangeBounds<i64>) -> RangeInclusive<i128> {
    /// Beyond any sum of `i64`s that fits in memory, and far from overflowing itself.
    const ENDLESS: i128 = i128::MAX / 4;
    let least = match range.start_bound() {
        Bound::Included(&least) => i128::from(least),
        Bound::Excluded(&below) => i128::from(below) + 1,
        Bound::Unbounded => -ENDLESS,
    };
    let most = match range.end_bound() {
        Bound::Included(&most) => i128::from(most),
        Bound::Excluded(&above) => i128::from(above) - 1,
        Bound::Unbounded => ENDLESS,
    };
    least..=most
}
