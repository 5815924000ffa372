//! Values that are interchangeable, such as the colours of a map.
//!
//! If constraints only ask whether values are equal, any solution can be renamed so that values
//! first appear in order (Law and Lee, 2004). A search for one solution need look at no others,
//! which with `k` values is one in `k!`.

use std::collections::BinaryHeap;

use itertools::{Itertools, iproduct};
use varisat::{ExtendFormula, Lit};

use super::formula::Formula;
use crate::csp::encoding::Sink;
use crate::csp::lists::Lists;
use crate::csp::network::{ConstraintId, Network, Relation, Var};

/// The first variables of the order take nearly all of the gain.
const MAX_ORDERED: usize = 100;
/// With more values, asking each closure about every pair takes too long.
const MAX_VALUES: usize = 64;

/// Has values first appear in order, if they are interchangeable.
pub(super) fn break_symmetry<V>(network: &Network<V>, takes: &Lists<Lit>, formula: &mut Formula) {
    let Ok(values @ 3..=MAX_VALUES) = takes.iter().map(<[_]>::len).all_equal_value() else {
        return;
    };
    if !network
        .constraints()
        .all(|it| asks_only_equality(network, it, values))
    {
        return;
    }
    // For each value, whether an earlier variable has it.
    let never = formula.any_of(&[]);
    let mut has_appeared = vec![never; values];
    for var in tightest_first(network) {
        let takes = takes.get(var.index());
        for (&takes, &previous) in takes[1..].iter().zip(&has_appeared) {
            formula.add_clause(&[!takes, previous]);
        }
        for (&takes, has_appeared) in takes.iter().zip(&mut has_appeared) {
            *has_appeared = formula.any_of(&[takes, *has_appeared]);
        }
    }
}

fn asks_only_equality<V>(network: &Network<V>, constraint: ConstraintId, values: usize) -> bool {
    let holds = |a, b| network.holds(constraint, &[a, b]);
    match network.relation(constraint) {
        Relation::AllDifferent(numbers) => numbers.iter().all_equal(),
        Relation::Binary(_) => {
            let verdicts = [holds(0, 1), holds(0, 0)];
            iproduct!(0..values, 0..values)
                .all(|(a, b)| holds(a, b) == verdicts[usize::from(a == b)])
        }
        _ => false,
    }
}

/// Each variable has the most constraints with those before it, and then the most in all.
fn tightest_first<V>(network: &Network<V>) -> Vec<Var> {
    let neighbours = |var| {
        network
            .arcs(var)
            .iter()
            .flat_map(|arc| network.scope(arc.constraint))
    };
    let degree = |var| network.arcs(var).len();
    let mut links = vec![0; network.variables().len()];
    let mut waiting = BinaryHeap::from_iter(network.variables().map(|var| (0, degree(var), var)));
    let mut order = Vec::new();
    while let Some((_, _, var)) = waiting.pop().filter(|_| order.len() < MAX_ORDERED) {
        if !order.contains(&var) {
            order.push(var);
            for &other in neighbours(var) {
                links[other.index()] += 1;
                waiting.push((links[other.index()], degree(other), other));
            }
        }
    }
    order
}
