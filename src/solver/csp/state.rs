//! The state of a systematic search: the assignment, the current domains, and how to undo both.
//! Counting and tracing happen here, which leaves the algorithms as the textbook has them.

use itertools::Itertools;

use super::network::{Arc, Network, Sum, Value, Var};
use crate::solver::method::Heuristics;
use crate::solver::run::{Run, Search};

/// Takes each complete assignment that satisfies the network.
pub(super) type OnSolution<'a> = &'a mut dyn FnMut(&[Value], &mut Run) -> Search;

/// The least and the most that some variables can add to a sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub least: usize,
    pub most: usize,
}

pub(in crate::solver) struct State<'a, 'run> {
    pub(super) network: &'a Network<'a>,
    pub(super) heuristics: Heuristics,
    /// An assigned variable's domain is its one value.
    pub(super) domains: Vec<Vec<Value>>,
    pub(super) assignment: Vec<Option<Value>>,
    pub(super) run: &'a mut Run<'run>,
    /// Domains as they were before each change.
    trail: Vec<(Var, Vec<Value>)>,
    /// Each assigned variable, with the trail's length before it.
    levels: Vec<(Var, usize)>,
    /// Each sum's bounds for each variable in its scope, kept until that domain changes.
    known_bounds: Vec<Vec<Option<Bounds>>>,
    on_solution: OnSolution<'a>,
}

impl<'a, 'run> State<'a, 'run> {
    pub(super) fn new(
        network: &'a Network<'a>,
        heuristics: Heuristics,
        run: &'a mut Run<'run>,
        on_solution: OnSolution<'a>,
    ) -> Self {
        Self {
            network,
            heuristics,
            domains: network
                .variables
                .iter()
                .map(|variable| variable.domain.clone())
                .collect(),
            assignment: vec![None; network.variables.len()],
            run,
            trail: Vec::new(),
            levels: Vec::new(),
            known_bounds: vec![vec![None; network.sums.len()]; network.variables.len()],
            on_solution,
        }
    }

    pub(super) fn is_assigned(&self, var: Var) -> bool {
        self.assignment[var].is_some()
    }

    pub(super) fn assign(&mut self, var: Var, value: Value) -> Search {
        self.run.counters.nodes += 1;
        self.trace(|network| {
            format!(
                "assign {} = {}",
                network.variables[var].name,
                (network.value_name)(value)
            )
        })?;
        self.levels.push((var, self.trail.len()));
        self.assignment[var] = Some(value);
        self.narrow(var, vec![value]);
        self.run.tick()
    }

    /// Takes back the latest assignment and everything that was pruned since.
    pub(super) fn backtrack(&mut self) -> Search {
        let Some((var, mark)) = self.levels.pop() else {
            return Ok(());
        };
        self.run.counters.backtracks += 1;
        self.assignment[var] = None;
        for (changed, domain) in self.trail.drain(mark..).rev() {
            self.domains[changed] = domain;
            self.known_bounds[changed].fill(None);
        }
        self.trace(|network| format!("backtrack {}", network.variables[var].name))
    }

    /// Removes the values of `var` that fail `keep`, and says whether there were any.
    pub(super) fn prune(
        &mut self,
        var: Var,
        reason: &str,
        mut keep: impl FnMut(&mut Self, Value) -> Search<bool>,
    ) -> Search<bool> {
        let mut kept = Vec::new();
        let mut removed = Vec::new();
        for index in 0..self.domains[var].len() {
            let value = self.domains[var][index];
            if keep(self, value)? {
                kept.push(value)
            } else {
                removed.push(value)
            }
        }
        if removed.is_empty() {
            return Ok(false);
        }
        self.run.counters.prunings += removed.len() as u64;
        self.trace(|network| {
            let values = removed
                .iter()
                .map(|&value| (network.value_name)(value))
                .join(", ");
            format!(
                "prune {} ({reason}): {values}; {} left",
                network.variables[var].name,
                kept.len()
            )
        })?;
        self.narrow(var, kept);
        Ok(true)
    }

    /// One constraint check: does `arc` allow this pair of values?
    pub(super) fn allows(&mut self, arc: &Arc, from: Value, to: Value) -> Search<bool> {
        self.count_check()?;
        Ok(arc.allows(from, to))
    }

    /// One constraint check: can `sum` still be met if `var` takes `value` and the others add
    /// `rest`?
    pub(super) fn fits(&mut self, sum: &Sum, rest: Bounds, var: Var, value: Value) -> Search<bool> {
        self.count_check()?;
        let weight = (sum.weight)(var, value);
        Ok((rest.least + weight..=rest.most + weight).contains(&sum.total))
    }

    /// What the variables other than `var` can add to a sum, from their current domains.
    pub(super) fn rest_of_sum(&mut self, index: usize, var: Var) -> Search<Bounds> {
        let sum = &self.network.sums[index];
        let mut rest = Bounds::default();
        for &other in sum.scope.iter().filter(|&&other| other != var) {
            self.run.tick()?;
            let bounds = self.known_bounds[other][index].get_or_insert_with(|| {
                let weights = self.domains[other]
                    .iter()
                    .map(|&value| (sum.weight)(other, value));
                let (least, most) = weights.minmax().into_option().unwrap_or_default();
                Bounds { least, most }
            });
            rest.least += bounds.least;
            rest.most += bounds.most;
        }
        Ok(rest)
    }

    pub(super) fn report_solution(&mut self) -> Search {
        self.trace(|_| "solution".to_owned())?;
        let values = self.assignment.iter().flatten().copied().collect_vec();
        (self.on_solution)(&values, self.run)
    }

    pub(super) fn trace(&mut self, text: impl FnOnce(&Network) -> String) -> Search {
        if !self.run.is_tracing() {
            return Ok(());
        }
        self.run
            .trace(self.levels.len(), format_args!("{}", text(self.network)))
    }

    fn count_check(&mut self) -> Search {
        self.run.counters.checks += 1;
        self.run.tick()
    }

    fn narrow(&mut self, var: Var, domain: Vec<Value>) {
        self.trail
            .push((var, std::mem::replace(&mut self.domains[var], domain)));
        self.known_bounds[var].fill(None);
    }
}
