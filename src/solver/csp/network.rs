//! A constraint network: variables, their domains, and two kinds of constraint.

use std::rc::Rc;

/// A variable, by its index.
pub(super) type Var = usize;
/// A value. The encoding decides what it means.
pub(super) type Value = usize;

pub(super) struct Variable {
    pub name: String,
    pub domain: Vec<Value>,
}

/// Which pairs of values two variables may take.
pub(super) type Relation<'a> = Rc<dyn Fn(Value, Value) -> bool + 'a>;

/// One direction of a binary constraint.
pub(super) struct Arc<'a> {
    pub from: Var,
    pub to: Var,
    relation: Relation<'a>,
    reversed: bool,
}

impl Arc<'_> {
    pub fn allows(&self, from: Value, to: Value) -> bool {
        if self.reversed {
            (self.relation)(to, from)
        } else {
            (self.relation)(from, to)
        }
    }
}

/// The weights of the values of the variables in `scope` must add up to `total`.
pub(super) struct Sum<'a> {
    pub name: String,
    pub scope: Vec<Var>,
    pub weight: Box<dyn Fn(Var, Value) -> usize + 'a>,
    pub total: usize,
}

pub(in crate::solver) struct Network<'a> {
    pub(super) variables: Vec<Variable>,
    /// Both directions of each binary constraint, side by side.
    pub(super) arcs: Vec<Arc<'a>>,
    pub(super) sums: Vec<Sum<'a>>,
    /// For each variable, the arcs that leave it.
    pub(super) arcs_from: Vec<Vec<usize>>,
    /// For each variable, the sums that it is in.
    pub(super) sums_with: Vec<Vec<usize>>,
    pub(super) value_name: Box<dyn Fn(Value) -> String + 'a>,
}

impl<'a> Network<'a> {
    pub(super) fn new(variables: Vec<Variable>, value_name: impl Fn(Value) -> String + 'a) -> Self {
        Self {
            arcs: Vec::new(),
            sums: Vec::new(),
            arcs_from: vec![Vec::new(); variables.len()],
            sums_with: vec![Vec::new(); variables.len()],
            variables,
            value_name: Box::new(value_name),
        }
    }

    pub(super) fn add_binary(&mut self, x: Var, y: Var, relation: Relation<'a>) {
        for (from, to, reversed) in [(x, y, false), (y, x, true)] {
            self.arcs_from[from].push(self.arcs.len());
            self.arcs.push(Arc {
                from,
                to,
                relation: Rc::clone(&relation),
                reversed,
            });
        }
    }

    pub(super) fn add_sum(&mut self, sum: Sum<'a>) {
        for &var in &sum.scope {
            self.sums_with[var].push(self.sums.len());
        }
        self.sums.push(sum);
    }

    /// The index of the same constraint's other direction.
    pub(super) fn reverse(arc: usize) -> usize {
        arc ^ 1
    }

    /// Whether a domain is empty or a sum has nothing to add up: faults that no assignment would
    /// meet.
    pub(super) fn is_trivially_unsatisfiable(&self) -> bool {
        self.variables
            .iter()
            .any(|variable| variable.domain.is_empty())
            || self
                .sums
                .iter()
                .any(|sum| sum.scope.is_empty() && sum.total > 0)
    }
}
