//! From a network and a goal to the state that the search starts in.

use super::brancher::Brancher;
use super::formula::Formula;
use super::integers::Side;
use super::linear_bound::{add_bound, inner_point};
use super::no_overlap::NoOverlap;
use super::propagator::Propagator;
use super::ranges::{Pick, Ranges};
use super::symmetry::break_symmetry;
use crate::Budget;
use crate::csp::encoding::{Literals, encode, term};
use crate::csp::error::Stop;
use crate::csp::meter::Meter;
use crate::csp::network::{Network, Relation};
use crate::csp::objective::Objective;
use crate::csp::tuning::Tuning;

/// All binary closures together are listed up to this many times the combinations of one.
const LISTED_CLOSURES: usize = 20;

/// What the search goes on to after a solution.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// Any other, beside other searches, whose solutions it can be told to exclude.
    Another,
    /// Nothing.
    One,
    Every,
    Better(&'a Objective),
}

pub(super) struct Setup {
    pub state: Propagator,
    pub brancher: Brancher,
    pub ranges: Ranges,
    /// The side that grows with the objective's cost, unless that has just one value.
    pub cost: Option<Side>,
}

impl Setup {
    /// `None` if propagation alone shows that there is no solution.
    pub fn new<V>(
        network: &Network<V>,
        goal: Goal,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<Option<Self>, Stop> {
        let objective = match goal {
            Goal::Better(objective) => Some(objective),
            _ => None,
        };
        let mut formula = empty_formula(network, tuning);
        let literals = encode(
            network,
            objective,
            &mut formula,
            &mut Meter::new(budget.clone()),
        )?;
        if network.variables().any(|var| network.domain_size(var) == 0) {
            return Ok(None);
        }
        if matches!(goal, Goal::One) {
            break_symmetry(network, &literals.takes, &mut formula);
        }
        formula.no_overlap = NoOverlap::find_all(network, &literals.integers);
        let cost = objective.and_then(|it| cost_side(it, &literals, &mut formula));
        let relaxed = cost.and_then(|cost| {
            add_bound(
                &mut formula.sums,
                &formula.plain_sums,
                &formula.integers,
                cost,
            )
        });

        let mut weights = vec![1.0; formula.variables];
        for var in network.variables() {
            for literal in literals.takes.get(var.0) {
                weights[literal.index()] = network.advice.priority(var);
            }
        }
        let mut brancher = Brancher::new(weights, formula.integers.len());
        for (side, value) in relaxed.into_iter().flatten() {
            brancher.aim_integer(side, value.round() as i64, &formula.integers);
        }
        let mut ranges = ranges(network, &literals, &formula, cost);
        if cost.is_none() {
            for (side, value) in inner_point(&formula.sums, &formula.plain_sums, &formula.integers)
                .into_iter()
                .flatten()
            {
                ranges.aim(side, value.round() as i64);
            }
        }
        let state = Propagator::new(formula, literals, network);
        Ok(state.map(|state| Self {
            state,
            brancher,
            ranges,
            cost,
        }))
    }
}

fn empty_formula<V>(network: &Network<V>, tuning: &Tuning) -> Formula {
    let pairs = |constraint| match (network.relation(constraint), network.scope(constraint)) {
        (Relation::Binary(_), &[a, b]) => network
            .domain_size(a)
            .saturating_mul(network.domain_size(b)),
        _ => 0,
    };
    let all_pairs = network
        .constraints()
        .map(pairs)
        .fold(0, usize::saturating_add);
    let mut formula = Formula::default();
    formula.max_tuples = tuning.max_listed_tuples;
    if all_pairs <= LISTED_CLOSURES * tuning.max_listed_tuples {
        formula.max_pairs = tuning.max_listed_tuples;
    }
    formula
}

fn cost_side(objective: &Objective, literals: &Literals, formula: &mut Formula) -> Option<Side> {
    if let Some(integer) = literals.integers[objective.var.0] {
        return Some(Side::of(integer).negated_if(objective.sign < 0));
    }
    let takes = literals.takes.get(objective.var.0);
    let term = term(takes, |value| objective.cost(value), formula).1?;
    Some(formula.side_of_term(&term))
}

fn ranges<V>(
    network: &Network<V>,
    literals: &Literals,
    formula: &Formula,
    cost: Option<Side>,
) -> Ranges {
    let mut picks = vec![Pick::Near(0); network.variables().len()];
    for var in formula.closures.iter().flat_map(|&it| network.scope(it)) {
        picks[var.0] = Pick::Anywhere;
    }
    let picks = literals.integers.iter().zip(picks);
    let mut picks = Vec::from_iter(picks.filter_map(|(&it, pick)| Some((Side::of(it?), pick))));
    if let Some(cost) = cost
        && let Some(at) = picks.iter().position(|it| it.0.integer() == cost.integer())
    {
        picks.remove(at);
        picks.push((cost, Pick::Lowest));
    }
    Ranges::new(picks)
}
