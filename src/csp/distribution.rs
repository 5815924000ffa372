//! Questions about all solutions of a network at once: how many have each value, and a random one.
//!
//! They are answered by counting where the network is narrow enough, and otherwise by visiting each
//! solution with the solver's algorithm.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::Rng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use super::algorithm::Algorithm;
use super::counting::{Counter, Diagram};
use super::cover::Dictionary;
use super::error::{CountError, SearchError, Stop};
use super::network::Network;
use super::network::Var;
use super::solution::Solution;
use super::solver::{Solver, Wanted};
use crate::{Budget, Limit};

/// For getting a network ready to be counted.
pub(super) const PREPARATION_TICKS: u64 = 10_000_000;
/// A count that needs more gives way to a search, unless the budget has a limit of its own.
const MAX_BYTES: u64 = 2 << 30;

/// How many solutions a network has, and how they are spread over each variable's values.
#[derive(Clone, Debug)]
pub struct Marginals {
    /// How many solutions there are.
    pub solutions: u128,
    counts: Vec<Vec<u128>>,
    chances: Vec<Vec<f64>>,
}

impl Marginals {
    /// For each value of `var`, in the order of its domain, how many solutions have it.
    pub fn counts(&self, var: Var) -> &[u128] {
        &self.counts[var.0]
    }

    /// For each value of `var`, its share of the solutions' weight.
    pub fn chances(&self, var: Var) -> &[f64] {
        &self.chances[var.0]
    }

    fn none<V>(network: &Network<V>) -> Self {
        Self {
            solutions: 0,
            counts: zeros(network),
            chances: zeros(network),
        }
    }
}

/// Draws the solutions of one network, each in proportion to its weight.
pub struct Sampler<'a, V> {
    network: &'a Network<V>,
    source: Source,
}

enum Source {
    Rejection(Box<Counter>),
    Diagram(Diagram, Dictionary),
    List(Vec<Vec<usize>>, WeightedIndex<f64>),
}

impl<V: Clone> Sampler<'_, V> {
    /// A random solution.
    pub fn draw(&self, rng: &mut dyn Rng) -> Solution<V> {
        let assignment = match &self.source {
            Source::Rejection(counter) => {
                let options = counter.draw(&mut { u64::MAX }, rng).unwrap_or_default();
                counter.cover.dictionary.assignment(&options)
            }
            Source::Diagram(diagram, dictionary) => dictionary.assignment(&diagram.draw(rng)),
            Source::List(all, weights) => all[weights.sample(rng)].clone(),
        };
        Solution::new(self.network, &assignment)
    }
}

/// Counting and drawing. A limit on the number of solutions is ignored.
impl<V: Clone> Solver<'_, V> {
    /// How many solutions have each value, and its chance under the network's weights.
    ///
    /// ```
    /// use battleship::csp::{Algorithm, Network, Solver};
    ///
    /// let mut network = Network::new();
    /// let dice = [(); 30].map(|()| network.add_variable("die", 1..=6));
    /// network.add_sum("total", dice.map(|die| (1, die)), 31..=31)?;
    /// let marginals = Solver::new(Algorithm::Learning).marginals(&network)?;
    /// assert_eq!(marginals.solutions, 30);
    /// assert_eq!(marginals.counts(dice[0]), [29, 1, 0, 0, 0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn marginals(&mut self, network: &Network<V>) -> Result<Marginals, CountError> {
        network
            .check_listed(network.variables())
            .map_err(|_| CountError::TooWide)?;
        match count_marginals(network, &self.counting_budget()) {
            Err(error) if is_for_a_search(&error) => {}
            counted => return counted,
        }
        let mut marginals = Marginals::none(network);
        // The weights so far are in units of the heaviest, so that none overflows.
        let mut heaviest = f64::NEG_INFINITY;
        self.visit_all(network, &mut |assignment| {
            let own = log_weight(network, assignment);
            if own > heaviest {
                marginals
                    .chances
                    .iter_mut()
                    .flatten()
                    .for_each(|it| *it *= (heaviest - own).exp());
                heaviest = own;
            }
            marginals.solutions += 1;
            for (var, &value) in assignment.iter().enumerate() {
                marginals.counts[var][value] += 1;
                marginals.chances[var][value] += (own - heaviest).exp();
            }
        })?;
        for chances in &mut marginals.chances {
            let total = chances.iter().sum::<f64>().max(1.0);
            chances.iter_mut().for_each(|it| *it /= total);
        }
        Ok(marginals)
    }

    /// A source of random solutions, or `None` if there is no solution.
    pub fn sampler<'a>(
        &mut self,
        network: &'a Network<V>,
    ) -> Result<Option<Sampler<'a, V>>, CountError> {
        let source = match counted_source(network, &self.counting_budget()) {
            Err(error) if is_for_a_search(&error) => {
                let mut all = Vec::new();
                self.visit_all(network, &mut |assignment| all.push(assignment.to_vec()))?;
                let logs = all.iter().map(|it| log_weight(network, it)).collect_vec();
                let heaviest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                let weights = WeightedIndex::new(logs.iter().map(|it| (it - heaviest).exp()));
                weights.ok().map(|weights| Source::List(all, weights))
            }
            counted => counted?,
        };
        Ok(source.map(|source| Sampler { network, source }))
    }

    pub(super) fn counting_budget(&self) -> Budget {
        self.budget.or_memory(MAX_BYTES)
    }

    fn visit_all(
        &mut self,
        network: &Network<V>,
        visit: &mut dyn FnMut(&[usize]),
    ) -> Result<(), CountError> {
        if self.algorithm == Algorithm::MinConflicts {
            return Err(CountError::Incomplete);
        }
        let report = self.run(network, Wanted::all(), &mut |assignment| {
            visit(assignment);
            ControlFlow::Continue(())
        });
        let report = report.map_err(Stop::<SearchError>::Failed)?;
        report.limit.map_or(Ok(()), |limit| Err(limit.into()))
    }
}

fn is_for_a_search(error: &CountError) -> bool {
    matches!(
        error,
        CountError::TooWide | CountError::Limit(Limit::Memory)
    )
}

fn count_marginals<V>(network: &Network<V>, budget: &Budget) -> Result<Marginals, CountError> {
    let mut marginals = Marginals::none(network);
    let Some(counter) = Counter::new(network, PREPARATION_TICKS, budget)? else {
        return Ok(marginals);
    };
    let dictionary = &counter.cover.dictionary;
    let count = counter.marginals(budget.clone())?;
    if count.solutions == 0 {
        return Ok(marginals);
    }
    let diagram = match option_weights(network, dictionary) {
        None => None,
        weights => counter.diagram(weights, budget.clone())?,
    };
    let chances = match diagram {
        Some(diagram) => diagram.chances(dictionary.option_count()),
        None => count
            .marginals
            .iter()
            .map(|&it| it as f64 / count.solutions as f64)
            .collect(),
    };
    marginals.solutions = count.solutions;
    for choice in dictionary.choices() {
        let ids = choice.ids.iter().map(|&id| id as usize);
        let with: u128 = ids.clone().map(|id| count.marginals[id]).sum();
        let chance = ids.map(|id| chances[id]).sum::<f64>().min(1.0);
        marginals.counts[choice.var.0][choice.value] = with;
        marginals.chances[choice.var.0][choice.value] = chance;
        if let Some(other) = dictionary.default_value(choice.var) {
            marginals.counts[choice.var.0][other] = count.solutions - with;
            marginals.chances[choice.var.0][other] = 1.0 - chance;
        }
    }
    Ok(marginals)
}

fn counted_source<V>(network: &Network<V>, budget: &Budget) -> Result<Option<Source>, CountError> {
    let Some(counter) = Counter::new(network, PREPARATION_TICKS, budget)? else {
        return Ok(None);
    };
    let weights = option_weights(network, &counter.cover.dictionary);
    if weights.is_none() && counter.can_draw(budget) {
        return Ok(Some(Source::Rejection(counter.into())));
    }
    let diagram = counter.diagram(weights, budget.clone())?;
    Ok(diagram.map(|diagram| Source::Diagram(diagram, counter.cover.dictionary)))
}

/// By option id, if the network has weights. A value without an option divides that of the other.
fn option_weights<V>(network: &Network<V>, dictionary: &Dictionary) -> Option<Vec<f64>> {
    let mut by_id = vec![1.0; dictionary.option_count()];
    for choice in dictionary.choices() {
        if let Some(weights) = network.weights.get(&choice.var) {
            let other = dictionary
                .default_value(choice.var)
                .map_or(1.0, |other| weights[other]);
            choice
                .ids
                .iter()
                .for_each(|&id| by_id[id as usize] *= weights[choice.value] / other);
        }
    }
    (!network.weights.is_empty()).then_some(by_id)
}

fn log_weight<V>(network: &Network<V>, assignment: &[usize]) -> f64 {
    network
        .weights
        .iter()
        .map(|(var, weights)| weights[assignment[var.0]].ln())
        .sum()
}

fn zeros<V, T: Clone + Default>(network: &Network<V>) -> Vec<Vec<T>> {
    network
        .variables()
        .map(|var| vec![T::default(); network.domain(var).len()])
        .collect()
}
