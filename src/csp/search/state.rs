//! The state of a search: the assignment, the current domains, and how to undo both.
//! Counting and events happen here, which leaves the algorithms as the textbook has them.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::domains::Domains;
use super::event::Event;
use super::propagators::{Propagator, propagators};
use super::queue::Queue;
use crate::Budget;
use crate::bit_set::BitSet;
use crate::csp::algorithm::Algorithm;
use crate::csp::meter::{Flow, Meter};
use crate::csp::network::Network;
use crate::csp::network::{Arc, Var};
use crate::csp::objective::Objective;
use crate::csp::report::{Counters, Cutoff};
use crate::csp::solution::OnSolution;

pub(in crate::csp) type Observer<'a, V> = dyn FnMut(Event<V>, &State<V>) -> ControlFlow<()> + 'a;

/// A search in progress, as heuristics and observers see it.
pub struct State<'a, V> {
    pub(super) network: &'a Network<V>,
    pub(super) algorithm: Algorithm,
    /// In a systematic search, an assigned variable's domain is its one value.
    pub(super) domains: Domains,
    /// For each variable, the index of its value. It means nothing while the variable has none.
    pub(super) assignment: Vec<usize>,
    pub(super) is_assigned: Vec<bool>,
    /// For each constraint.
    pub(super) propagators: Vec<Box<dyn Propagator + 'a>>,
    pub(super) queue: Queue,
    pub(super) meter: Meter,
    pub(super) observer: Option<&'a mut Observer<'a, V>>,
    pub(super) objective: Option<&'a Objective>,
    /// For a search of another kind, of which only its solutions are seen: each variable's value.
    shown: &'a [V],
    /// One for each assignment that stands.
    levels: Vec<Level>,
    on_solution: &'a mut OnSolution<'a>,
}

struct Level {
    var: Var,
    /// The trail before the assignment.
    mark: usize,
}

impl<'a, V> State<'a, V> {
    /// The network that is being solved.
    pub fn network(&self) -> &'a Network<V> {
        self.network
    }

    /// Whether `var` has been assigned. A domain of one value is not yet an assignment.
    pub fn is_assigned(&self, var: Var) -> bool {
        !self.shown.is_empty() || self.is_assigned[var.0]
    }

    /// The value that `var` has been assigned.
    pub fn value(&self, var: Var) -> Option<&'a V> {
        let assigned = || &self.network.domain(var)[self.assignment[var.0]];
        self.shown
            .get(var.0)
            .or_else(|| self.is_assigned(var).then(assigned))
    }

    /// The values that `var` has left. Min-conflicts never removes any, and backtracking only by
    /// assigning the variable.
    pub fn domain(&self, var: Var) -> impl Iterator<Item = &'a V> {
        let all = match self.shown {
            [] => self.network.domain(var),
            shown => &shown[var.0..],
        };
        self.domains.values(var).iter().map(|value| &all[value])
    }

    /// The number of values in [`State::domain`].
    pub fn domain_size(&self, var: Var) -> usize {
        self.domains.size(var)
    }

    /// The depth in the search tree: the number of assignments that stand. 0 for min-conflicts.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The arcs that AC-3 has yet to revise, next first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = Arc> {
        self.queue.iter()
    }

    /// The work so far.
    pub fn counters(&self) -> Counters {
        self.meter.counters
    }

    pub(super) fn new(
        network: &'a Network<V>,
        algorithm: Algorithm,
        budget: Budget,
        on_solution: &'a mut OnSolution<'a>,
    ) -> Self {
        let variables = network.variables();
        Self {
            network,
            algorithm,
            assignment: vec![0; variables.len()],
            is_assigned: vec![false; variables.len()],
            domains: Domains::new(variables.map(|var| network.domain(var).len())),
            propagators: propagators(network, algorithm),
            queue: Queue::new(network.arc_count()),
            meter: Meter::new(budget),
            observer: None,
            objective: None,
            shown: &[],
            levels: Vec::new(),
            on_solution,
        }
    }

    /// Shows `observer` a solution that another kind of search has found.
    pub(in crate::csp) fn show(
        network: &Network<V>,
        values: &[V],
        objective: Option<&Objective>,
        counters: Counters,
        observer: &mut Observer<V>,
    ) -> ControlFlow<()> {
        let mut meter = Meter::new(Budget::default());
        meter.counters = counters;
        let state = State {
            network,
            algorithm: Algorithm::Learning,
            domains: Domains::new(values.iter().map(|_| 1)),
            assignment: Vec::new(),
            is_assigned: Vec::new(),
            propagators: Vec::new(),
            queue: Queue::new(0),
            meter,
            observer: None,
            objective: None,
            shown: values,
            levels: Vec::new(),
            on_solution: &mut |_, _| Ok(()),
        };
        observer(Event::Solution, &state)?;
        objective.map_or(ControlFlow::Continue(()), |&Objective { var, .. }| {
            let value = &values[var.0];
            observer(Event::Improvement { var, value }, &state)
        })
    }

    /// Branch and bound: takes from the objective each value that wouldn't improve on the best
    /// solution. Returns the objective if that took any.
    pub(super) fn bound_objective(&mut self) -> Option<Var> {
        let objective = self.objective?;
        let mut kept = self.domains.copy(objective.var);
        kept.retain(|value| objective.improves(value));
        if kept == *self.domains.values(objective.var) {
            self.domains.recycle(kept);
            return None;
        }
        self.domains.narrow(objective.var, kept);
        Some(objective.var)
    }

    /// Whether that leaves the objective a value.
    pub(super) fn may_improve(&mut self) -> bool {
        self.bound_objective();
        self.objective
            .is_none_or(|it| self.domains.size(it.var) > 0)
    }

    /// Whether a domain is empty or a constraint on no variables fails: faults that no arc shows.
    pub(super) fn is_trivially_unsatisfiable(&mut self) -> bool {
        let network = self.network;
        let mut constants = network
            .constraints()
            .filter(|&it| network.scope(it).is_empty());
        network.variables().any(|var| self.domains.size(var) == 0)
            || constants.any(|constraint| self.propagators[constraint.0].conflicts(&[]) > 0)
    }

    pub(super) fn assign(&mut self, var: Var, value: usize) -> Flow {
        self.meter.count_node()?;
        self.meter.tick(self.domains.values(var).words().len())?;
        self.suppose(var, value);
        let value = &self.network.domain(var)[value];
        self.emit(Event::Assign { var, value })
    }

    /// Takes back the latest assignment, and everything that was pruned since.
    pub(super) fn backtrack(&mut self) -> Flow {
        self.meter.counters.backtracks += 1;
        match self.retract() {
            Some(var) => self.emit(Event::Backtrack { var }),
            None => Ok(()),
        }
    }

    /// An assignment that is neither counted nor observed.
    pub(super) fn suppose(&mut self, var: Var, value: usize) {
        let mark = self.domains.mark();
        self.levels.push(Level { var, mark });
        self.assignment[var.0] = value;
        self.is_assigned[var.0] = true;
        let only = self.domains.singleton(var, value);
        self.domains.narrow(var, only);
    }

    /// Undoes the latest [`State::suppose`], and returns its variable.
    pub(super) fn retract(&mut self) -> Option<Var> {
        let Level { var, mark } = self.levels.pop()?;
        self.is_assigned[var.0] = false;
        self.domains.undo_to(mark);
        Some(var)
    }

    /// Removes the values of `arc.var` that have no support along `arc`, and says whether there
    /// were any.
    pub(super) fn revise(&mut self, arc: Arc) -> Flow<bool> {
        let propagator = &mut self.propagators[arc.constraint.0];
        if propagator.supports_all(arc, &self.domains, &mut self.meter)? {
            return Ok(false);
        }
        let mut kept = self.domains.copy(arc.var);
        self.keep_supported(arc, &mut kept)?;
        if kept == *self.domains.values(arc.var) {
            self.domains.recycle(kept);
            return Ok(false);
        }
        self.prune(arc, kept)?;
        Ok(true)
    }

    /// Whether `value` has support along `arc`.
    pub(super) fn is_supported(&mut self, arc: Arc, value: usize) -> Flow<bool> {
        let mut values = self.domains.singleton(arc.var, value);
        self.keep_supported(arc, &mut values)?;
        let is_supported = !values.is_empty();
        self.domains.recycle(values);
        Ok(is_supported)
    }

    /// Removes from `values`, which are some of those of `arc.var`, any without support.
    pub(super) fn keep_supported(&mut self, arc: Arc, values: &mut BitSet) -> Flow {
        // Even one value is a set as long as its whole domain.
        self.meter.tick(values.words().len())?;
        let propagator = &mut self.propagators[arc.constraint.0];
        propagator.keep_supported(arc, values, &self.domains, &mut self.meter)
    }

    fn prune(&mut self, arc: Arc, kept: BitSet) -> Flow {
        let Arc {
            var, constraint, ..
        } = arc;
        let mut values = Vec::new();
        if self.observer.is_some() {
            let before = self.domains.values(var).iter();
            let removed = before.filter(|&value| !kept.contains(value));
            let all = self.network.domain(var);
            values = removed.map(|value| &all[value]).collect_vec();
        }
        let size_before = self.domains.size(var);
        self.domains.narrow(var, kept);
        self.meter.counters.prunings += (size_before - self.domains.size(var)) as u64;
        let values = &values;
        self.emit(Event::Prune { arc, values })?;
        if self.domains.size(var) == 0 {
            self.emit(Event::WipeOut { var, constraint })?;
        }
        Ok(())
    }

    pub(super) fn report_solution(&mut self) -> Flow {
        let Some(objective) = self.objective else {
            self.emit(Event::Solution)?;
            return (self.on_solution)(&self.assignment, self.meter.counters);
        };
        let (var, index) = (objective.var, self.assignment[objective.var.0]);
        if !objective.improves(index) {
            return Ok(());
        }
        // The solution counts even if the observer then has had enough.
        let flow = (self.on_solution)(&self.assignment, self.meter.counters);
        self.emit(Event::Solution)?;
        let value = &self.network.domain(var)[index];
        self.emit(Event::Improvement { var, value }).and(flow)
    }

    #[inline]
    pub(super) fn emit(&mut self, event: Event<V>) -> Flow {
        // The observer reads the state, so it can't be in it meanwhile.
        let Some(observer) = self.observer.take() else {
            return Ok(());
        };
        let flow = observer(event, self);
        self.observer = Some(observer);
        // An observer may be slow, so the ticks say nothing of the time.
        self.meter.budget.check()?;
        match flow {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Cutoff::Enough),
        }
    }
}
