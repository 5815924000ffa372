//! The user's constraints that are too large to list. They are asked what they rule out and why,
//! and each answer becomes a clause.

use itertools::Itertools;
use varisat::Lit;

use super::trail::{Trail, Value};
use crate::csp::constraint::Relation;
use crate::csp::ids::{ConstraintId, Var};
use crate::csp::lists::Lists;
use crate::csp::network::Network;

/// A value that a constraint rules out.
pub(crate) struct Pruning {
    position: usize,
    value: usize,
    /// The positions of the variables whose domains show it.
    because: Vec<usize>,
}

/// A network, without the type of its values.
pub(crate) trait Closures {
    fn scope(&self, constraint: ConstraintId) -> &[Var];

    /// `domains` has the indices of the values that each variable of the scope has left.
    fn prunings(&self, constraint: ConstraintId, domains: &[Vec<usize>]) -> Vec<Pruning>;
}

impl<V> Closures for Network<V> {
    fn scope(&self, constraint: ConstraintId) -> &[Var] {
        self.scope(constraint)
    }

    fn prunings(&self, constraint: ConstraintId, domains: &[Vec<usize>]) -> Vec<Pruning> {
        let mut prunings = Vec::new();
        if let Relation::Custom(custom) = self.relation(constraint) {
            let scope = self.scope(constraint).iter().zip(domains);
            let values = scope
                .map(|(&var, left)| left.iter().map(|&it| &self.domain(var)[it]).collect_vec());
            let values = values.collect_vec();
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
        }
        if prunings.is_empty()
            && let Ok(open) = domains
                .iter()
                .positions(|left| left.len() > 1)
                .at_most_one()
        {
            let position = open.unwrap_or(0);
            let mut tuple = domains.iter().map(|left| left[0]).collect_vec();
            for &value in &domains[position] {
                tuple[position] = value;
                if !self.holds(constraint, &tuple) {
                    let because = (0..domains.len()).filter(|&it| it != position).collect();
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

/// A clause for each value that `constraint` rules out. All its literals but the first are false.
pub(super) fn explained_prunings(
    constraint: ConstraintId,
    closures: &dyn Closures,
    takes: &Lists<Lit>,
    trail: &Trail,
) -> Vec<Vec<Lit>> {
    let scope = closures
        .scope(constraint)
        .iter()
        .map(|var| takes.get(var.0))
        .collect_vec();
    let is_left = |&literal: &Lit| trail.value(literal) != Value::False;
    let domains = scope
        .iter()
        .map(|values| values.iter().positions(is_left).collect_vec())
        .collect_vec();
    let undoing = |position: usize| match domains[position][..] {
        [only] => vec![!scope[position][only]],
        _ => scope[position]
            .iter()
            .copied()
            .filter(|it| !is_left(it))
            .collect(),
    };
    let clause = |pruning: Pruning| {
        let pruned = !scope[pruning.position][pruning.value];
        let because = pruning
            .because
            .into_iter()
            .filter(|&it| it < scope.len())
            .unique();
        [pruned]
            .into_iter()
            .chain(because.flat_map(undoing).filter(|&it| it != pruned))
            .collect()
    };
    closures
        .prunings(constraint, &domains)
        .into_iter()
        .map(clause)
        .collect()
}
