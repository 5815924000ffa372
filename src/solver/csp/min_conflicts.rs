//! Min-conflicts (Minton and others, 1992): give every variable a value, then keep moving a
//! conflicted variable to the value with the fewest conflicts.
//!
//! A broken binary constraint is one conflict, and a sum is as many as it is off by. Random moves
//! and restarts lead out of local minima. Running out of steps proves nothing.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::network::{Network, Value, Var};
use super::state::OnSolution;
use crate::solver::report::Ending;
use crate::solver::run::{Run, Search, Stop};

/// An attempt takes this many moves for each variable, and then restarts.
const STEPS_PER_VARIABLE: usize = 40;
/// How often a move takes any value, and not one of the best.
const RANDOM_MOVE_CHANCE: f64 = 0.1;
/// When to give up if there is no timeout. It is work, not time, so that a seed has one outcome.
const MAX_CHECKS: u64 = 300_000_000;

pub(super) fn solve(
    network: &Network,
    seed: u64,
    run: &mut Run,
    on_solution: OnSolution,
) -> Search {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while !network.is_trivially_unsatisfiable() && !is_out_of_steps(run) {
        let mut current = Assignment::random(network, &mut rng);
        for _ in 0..=STEPS_PER_VARIABLE * network.variables.len() {
            let Some(&var) = current.conflicted_variables(run)?.choose(&mut rng) else {
                on_solution(&current.values, run)?;
                break;
            };
            let choices = if rng.random_bool(RANDOM_MOVE_CHANCE) {
                network.variables[var].domain.clone()
            } else {
                current.least_conflicted_values(var, run)?
            };
            current.set(var, choices[rng.random_range(0..choices.len())], run)?;
            if is_out_of_steps(run) {
                break;
            }
        }
        if network
            .variables
            .iter()
            .all(|variable| variable.domain.len() == 1)
        {
            break;
        }
        run.counters.restarts += 1;
        if run.is_tracing() {
            run.trace(0, format_args!("restart"))?;
        }
    }
    Err(Stop::Ended(Ending::GaveUp))
}

fn is_out_of_steps(run: &Run) -> bool {
    !run.budget().has_deadline() && run.counters.checks >= MAX_CHECKS
}

/// A value for every variable, and what each sum comes to.
struct Assignment<'a> {
    network: &'a Network<'a>,
    values: Vec<Value>,
    totals: Vec<usize>,
}

impl<'a> Assignment<'a> {
    fn random(network: &'a Network<'a>, rng: &mut Xoshiro256PlusPlus) -> Self {
        let values: Vec<Value> = network
            .variables
            .iter()
            .filter_map(|variable| variable.domain.choose(rng).copied())
            .collect();
        let totals = network.sums.iter().map(|sum| {
            sum.scope
                .iter()
                .map(|&var| (sum.weight)(var, values[var]))
                .sum()
        });
        Self {
            network,
            totals: totals.collect(),
            values,
        }
    }

    fn conflicted_variables(&self, run: &mut Run) -> Search<Vec<Var>> {
        let mut conflicted = Vec::new();
        for (var, &value) in self.values.iter().enumerate() {
            if self.conflicts(var, value, run)? > 0 {
                conflicted.push(var);
            }
        }
        Ok(conflicted)
    }

    fn least_conflicted_values(&self, var: Var, run: &mut Run) -> Search<Vec<Value>> {
        let mut fewest = usize::MAX;
        let mut best = Vec::new();
        for &value in &self.network.variables[var].domain {
            let conflicts = self.conflicts(var, value, run)?;
            if conflicts < fewest {
                fewest = conflicts;
                best.clear();
            }
            if conflicts == fewest {
                best.push(value);
            }
        }
        Ok(best)
    }

    /// The conflicts that `var` would be in if it had `value`.
    fn conflicts(&self, var: Var, value: Value, run: &mut Run) -> Search<usize> {
        let network = self.network;
        let arcs = &network.arcs_from[var];
        let sums = &network.sums_with[var];
        run.counters.checks += (arcs.len() + sums.len()).max(1) as u64;
        run.tick()?;
        let broken = arcs
            .iter()
            .map(|&arc| &network.arcs[arc])
            .filter(|arc| !arc.allows(value, self.values[arc.to]));
        let off_by = sums.iter().map(|&sum| {
            self.total_with(sum, var, value)
                .abs_diff(network.sums[sum].total)
        });
        Ok(broken.count() + off_by.sum::<usize>())
    }

    fn total_with(&self, sum: usize, var: Var, value: Value) -> usize {
        let weight = &self.network.sums[sum].weight;
        self.totals[sum] - weight(var, self.values[var]) + weight(var, value)
    }

    fn set(&mut self, var: Var, value: Value, run: &mut Run) -> Search {
        for &sum in &self.network.sums_with[var] {
            self.totals[sum] = self.total_with(sum, var, value);
        }
        self.values[var] = value;
        run.counters.nodes += 1;
        if run.is_tracing() {
            let variable = &self.network.variables[var].name;
            let value = (self.network.value_name)(value);
            run.trace(0, format_args!("assign {variable} = {value}"))?;
        }
        Ok(())
    }
}
