//! Min-conflicts (Minton and others, 1992): give every variable a value, then keep moving a
//! conflicted variable to the value with the fewest conflicts.
//!
//! A broken constraint is one conflict, except that a sum is as many as it is off by, and
//! all-different one for each equal pair. Random moves and restarts lead out of local minima.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashSet;

use super::event::Event;
use super::state::State;
use crate::Limit;
use crate::csp::meter::Flow;
use crate::csp::network::{Arc, Var};

/// When to give up if the budget never would. It is work, not time, so that a seed has one outcome.
const MAX_CHECKS: u64 = 300_000_000;

#[derive(Clone, Copy)]
pub(in crate::csp) struct LocalSettings {
    pub seed: u64,
    /// The chance that a move takes any value, and not one of the best.
    pub noise: f64,
    /// An attempt takes this many moves for each variable, and then restarts.
    pub moves_per_variable: usize,
}

impl Default for LocalSettings {
    fn default() -> Self {
        Self {
            seed: 0,
            noise: 0.1,
            moves_per_variable: 40,
        }
    }
}

/// Makes attempt after attempt, and reports each solution that is new.
pub(super) fn solve<V>(state: &mut State<V>, settings: LocalSettings) -> Flow {
    let network = state.network;
    let has_a_choice = network.variables().any(|var| state.domain_size(var) > 1);
    let mut search = LocalSearch {
        conflicts: vec![0; network.constraints().len()],
        rng: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
        settings,
        state,
    };
    let mut seen = FxHashSet::default();
    loop {
        if search.min_conflicts()? && seen.insert(search.state.assignment.clone()) {
            search.state.report_solution()?;
        }
        if !has_a_choice {
            return Ok(());
        }
        search.check_work()?;
        search.state.meter.counters.restarts += 1;
        search.state.emit(Event::Restart)?;
    }
}

struct LocalSearch<'s, 'a, V> {
    state: &'s mut State<'a, V>,
    settings: LocalSettings,
    rng: Xoshiro256PlusPlus,
    /// For each constraint, under the current assignment.
    conflicts: Vec<u64>,
}

impl<V> LocalSearch<'_, '_, V> {
    /// One attempt. Returns whether it ended at a solution.
    fn min_conflicts(&mut self) -> Flow<bool> {
        let variables = self.state.assignment.len();
        self.start_at_random()?;
        for _ in 0..self.settings.moves_per_variable.saturating_mul(variables) {
            let Some(&var) = self.conflicted_variables()?.choose(&mut self.rng) else {
                return Ok(true);
            };
            let value = if self.rng.random::<f64>() < self.settings.noise {
                self.any_value(var)
            } else {
                self.least_conflicted_value(var)?
            };
            self.make_move(var, value)?;
            self.check_work()?;
        }
        Ok(self.total_conflicts() == 0)
    }

    fn start_at_random(&mut self) -> Flow {
        let state = &mut *self.state;
        for var in state.network.variables() {
            state.assignment[var.0] = self.rng.random_range(0..state.domain_size(var));
            state.is_assigned[var.0] = true;
        }
        for (propagator, conflicts) in state.propagators.iter_mut().zip(&mut self.conflicts) {
            *conflicts = propagator.conflicts(&state.assignment);
        }
        // At least one, so that a network without constraints comes to an end too.
        state.meter.count_checks(self.conflicts.len().max(1))?;
        let conflicts = self.total_conflicts();
        self.state.emit(Event::Start { conflicts })
    }

    fn conflicted_variables(&mut self) -> Flow<Vec<Var>> {
        let state = &mut *self.state;
        let network = state.network;
        let mut is_conflicted = |&arc: &Arc| {
            let constraint = arc.constraint.0;
            self.conflicts[constraint] > 0
                && state.propagators[constraint].is_to_blame(arc, &state.assignment)
        };
        let conflicted = network
            .variables()
            .filter(|&var| network.arcs(var).iter().any(&mut is_conflicted))
            .collect();
        state.meter.tick(network.arc_count())?;
        Ok(conflicted)
    }

    fn any_value(&mut self, var: Var) -> usize {
        self.rng.random_range(0..self.state.domain_size(var))
    }

    /// Ties are broken at random.
    fn least_conflicted_value(&mut self, var: Var) -> Flow<usize> {
        let state = &mut *self.state;
        let mut by_value = vec![0; state.domain_size(var)];
        for &arc in state.network.arcs(var) {
            let propagator = &mut state.propagators[arc.constraint.0];
            propagator.add_conflicts(arc, &mut state.assignment, &mut by_value);
            state.meter.count_checks(by_value.len())?;
        }
        let fewest = by_value.iter().min();
        let best = by_value.iter().positions(|it| Some(it) == fewest);
        let best = best.collect_vec();
        Ok(best[self.rng.random_range(0..best.len())])
    }

    fn make_move(&mut self, var: Var, value: usize) -> Flow {
        let state = &mut *self.state;
        state.meter.count_node()?;
        state.assignment[var.0] = value;
        let arcs = state.network.arcs(var);
        for arc in arcs {
            let constraint = arc.constraint.0;
            self.conflicts[constraint] = state.propagators[constraint].conflicts(&state.assignment);
        }
        state.meter.count_checks(arcs.len())?;
        if state.observer.is_none() {
            return Ok(());
        }
        let event = Event::Move {
            var,
            value: &state.network.domain(var)[value],
            conflicts: self.total_conflicts(),
        };
        self.state.emit(event)
    }

    fn total_conflicts(&self) -> u64 {
        self.conflicts.iter().sum()
    }

    fn check_work(&self) -> Flow {
        let meter = &self.state.meter;
        let is_endless = !meter.budget.limits_work() && !meter.budget.has_deadline();
        if is_endless && meter.counters.checks >= MAX_CHECKS {
            Err(Limit::Work.into())
        } else {
            Ok(())
        }
    }
}
