//! A formula and an assignment, and all that follows from the two. The cheapest constraints go
//! first: implications, then counts, clauses and bounds, then sums, and then the rest.

use itertools::Itertools;
use varisat::Lit;

use super::agenda::Agenda;
use super::all_different::AllDifferent;
use super::clauses::Clauses;
use super::closures::Closures;
use super::counts::Counts;
use super::formula::Formula;
use super::integers::{Integers, Side};
use super::no_overlap::NoOverlap;
use super::sums::Sums;
use super::trail::{Conflict, Reason, Trail, Value};
use crate::csp::encoding::Literals;
use crate::csp::lists::Lists;
use crate::csp::network::{ConstraintId, Var};

const TICKS_PER_SUM: u64 = 40;
const TICKS_PER_TERM: u64 = 3;
/// Once the sums have each had this many turns without coming to rest, a cycle is looked for.
const TURNS_TO_SUSPECT: usize = 50;
const NO_OWNER: u32 = u32::MAX;

/// A constraint that looks at whole domains.
#[derive(Clone, Copy)]
enum Task {
    Neighbours(Var),
    Closure(ConstraintId),
    AllDifferent(usize),
    NoOverlap(usize),
}

pub(super) struct Propagator {
    pub literals: Literals,
    pub trail: Trail,
    pub clauses: Clauses,
    pub integers: Integers,
    /// For each of the network's variables, the values whose literals aren't false and propagated.
    pub sizes: Vec<u32>,
    /// By variable, its binary closures that aren't listed.
    pub binaries: Lists<ConstraintId>,
    /// The work since the search last took it.
    pub ticks: u64,
    /// By literal, those that it implies.
    implied: Lists<Lit>,
    counts: Counts,
    sums: Sums,
    all_different: Vec<AllDifferent>,
    no_overlap: Vec<NoOverlap>,
    tasks: Vec<Task>,
    /// By literal, the variable that it takes a value from. It is empty if nothing asks.
    losers: Vec<u32>,
    /// By integer, the variable that it is.
    owners: Vec<u32>,
    /// A side wakes sums. Variable `v` wakes tasks by the event `2v` when it changes, and by
    /// `2v + 1` when it has one value left.
    sum_agenda: Agenda,
    task_agenda: Agenda,
    /// The sums' turns since they last came to rest.
    turns: usize,
    /// How much of the trail has been through the implications, and through everything else.
    implied_up_to: usize,
    counted_up_to: usize,
}

impl Propagator {
    /// `None` if propagation alone refutes `formula`.
    pub fn new(formula: Formula, literals: Literals, network: &dyn Closures) -> Option<Self> {
        let Formula {
            variables,
            sums,
            integers,
            ..
        } = formula;
        let takes = &literals.takes;
        let sums_terms = sums.terms.iter().zip(0..);
        let sum_wakers = sums_terms
            .flat_map(|(terms, sum)| terms.iter().map(move |it| (it.side.index() as u32, sum)));

        let mut tasks = Vec::new();
        let mut task_wakers = Vec::new();
        let mut add_task = |task, scope: &[Var], if_fixed: bool| {
            let event = |var: &Var| 2 * var.index() as u32 + u32::from(if_fixed);
            task_wakers.extend(scope.iter().map(|var| (event(var), tasks.len() as u32)));
            tasks.push(task);
        };
        let mut binaries = Vec::new();
        for &binary in &formula.binaries {
            binaries.extend(
                network
                    .scope(binary)
                    .iter()
                    .map(|var| (var.index() as u32, binary)),
            );
        }
        for var in binaries.iter().map(|it| Var::at(it.0 as usize)).unique() {
            add_task(Task::Neighbours(var), &[var], true);
        }
        for &closure in &formula.closures {
            add_task(Task::Closure(closure), network.scope(closure), false);
        }
        for (index, (constraint, _)) in formula.all_different.iter().enumerate() {
            add_task(Task::AllDifferent(index), network.scope(*constraint), false);
        }
        for (index, tasks) in formula.no_overlap.iter().enumerate() {
            add_task(Task::NoOverlap(index), &tasks.scope, false);
        }

        let mut losers = Vec::new();
        if !tasks.is_empty() || takes.iter().any(|values| values.len() > 2) {
            losers.resize(2 * variables, NO_OWNER);
            for (values, var) in takes.iter().zip(0..) {
                values.iter().for_each(|&it| losers[(!it).code()] = var);
            }
        }
        let mut owners = vec![NO_OWNER; integers.len()];
        for (&integer, var) in literals.integers.iter().zip(0..) {
            integer.inspect(|&it| owners[it] = var);
        }
        let implied = Lists::grouping(2 * variables, &{ formula.implications });
        let mut propagator = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            counts: Counts::new(formula.counted, &formula.bounds, &implied),
            sizes: takes.iter().map(|values| values.len() as u32).collect(),
            binaries: Lists::grouping(if binaries.is_empty() { 0 } else { takes.len() }, &binaries),
            sum_agenda: Agenda::new(
                2 * integers.len(),
                sums.limits.len(),
                &sum_wakers.collect_vec(),
            ),
            task_agenda: Agenda::new(
                if tasks.is_empty() { 0 } else { 2 * takes.len() },
                tasks.len(),
                &task_wakers,
            ),
            all_different: formula.all_different.into_iter().map(|it| it.1).collect(),
            no_overlap: formula.no_overlap,
            literals,
            integers,
            implied,
            sums,
            tasks,
            losers,
            owners,
            ticks: 0,
            turns: 0,
            implied_up_to: 0,
            counted_up_to: 0,
        };
        propagator
            .counts
            .propagate_bounds(&mut propagator.trail)
            .ok()?;
        for clause in formula.clauses.iter() {
            propagator.require(clause)?;
        }
        propagator.propagate_literals().ok()?;
        propagator.simplify();
        Some(propagator)
    }

    /// The integer that `var` is, if it has no literals for its values.
    pub fn range_of(&self, var: Var) -> Option<Side> {
        self.literals.integers[var.index()].map(Side::of)
    }

    /// Those of a variable that has literals for them.
    pub fn values_left(&self, var: Var) -> impl Iterator<Item = usize> {
        let takes = self.literals.takes.get(var.index()).iter();
        takes.positions(|&it| self.trail.value(it) != Value::False)
    }

    pub fn only_value(&self, var: Var) -> Option<usize> {
        let Some(side) = self.range_of(var) else {
            return self.values_left(var).exactly_one().ok();
        };
        let lower = self.integers.lower(side);
        (lower == self.integers.upper(side)).then_some(lower as usize)
    }

    /// The variable that has `variable` for one of its values.
    pub fn owner(&self, variable: usize) -> Option<usize> {
        let owner = *self.losers.get(Lit::from_index(variable, false).code())?;
        (owner != NO_OWNER).then_some(owner as usize)
    }

    /// Adds a clause for good, at level 0. `None` if that makes it false.
    pub fn require(&mut self, clause: &[Lit]) -> Option<()> {
        let with_value = |value| {
            let trail = &self.trail;
            clause
                .iter()
                .copied()
                .filter(move |&it| trail.value(it) == value)
        };
        if with_value(Value::True).next().is_none() {
            match Vec::from_iter(with_value(Value::Open))[..] {
                [] => return None,
                [only] => self.trail.assign(only, Reason::None),
                ref open => _ = self.clauses.add(open, 0),
            }
        }
        Some(())
    }

    /// Forgets what level 0 settles, and some learnt clauses. The trail must be propagated, and no
    /// conflict may be traced back through it afterwards.
    pub fn simplify(&mut self) {
        self.trail.forget_reasons();
        self.clauses.reduce(&self.trail);
        if self.trail.level() == 0 {
            self.implied
                .retain(|it| self.trail.value(it) == Value::Open);
            self.counts.simplify(&self.trail);
        }
        if self.integers.len() > 0 {
            let in_use = self.clauses.variables(self.trail.variables());
            self.integers.forget_rungs(&in_use, &self.trail);
        }
    }

    /// Says whether it came to rest before its ticks passed `max_ticks`.
    pub fn propagate(&mut self, network: &dyn Closures, max_ticks: u64) -> Result<bool, Conflict> {
        while self.ticks <= max_ticks {
            self.propagate_literals()?;
            if let Some(sum) = self.sum_agenda.next() {
                self.propagate_sum(sum)?;
            } else if let Some(task) = self.task_agenda.next() {
                match self.tasks[task as usize] {
                    Task::Neighbours(var) => self.check_neighbours(var, network)?,
                    Task::Closure(constraint) => self.ask_closure(constraint, network)?,
                    Task::NoOverlap(index) => self.no_overlap[index].check(
                        &self.integers,
                        &mut self.trail,
                        &mut self.ticks,
                    )?,
                    Task::AllDifferent(index) => {
                        self.all_different[index].propagate(&mut self.trail, &mut self.ticks)?;
                    }
                }
            } else {
                self.turns = 0;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn propagate_sum(&mut self, sum: u32) -> Result<(), Conflict> {
        self.ticks +=
            TICKS_PER_SUM + TICKS_PER_TERM * self.sums.terms.get(sum as usize).len() as u64;
        self.turns += 1;
        let assigned = self.trail.literals.len();
        self.sums
            .propagate(sum, &mut self.integers, &mut self.trail)?;
        if self.turns > TURNS_TO_SUSPECT * self.sums.limits.len()
            && self.trail.literals.len() > assigned
        {
            self.turns = 0;
            if let Some(causes) = self.sums.find_cycle(sum, &self.integers, &self.trail) {
                return Err(Conflict::Constraint(self.trail.list(causes)));
            }
        }
        Ok(())
    }

    fn propagate_literals(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.trail.literals.get(self.implied_up_to) {
                self.implied_up_to += 1;
                for &implied in self.implied.get_or_empty(literal.code()) {
                    self.trail.imply(implied, Reason::Implied(literal))?;
                }
            }
            let Some(&literal) = self.trail.literals.get(self.counted_up_to) else {
                return Ok(());
            };
            self.counted_up_to += 1;
            if let Some(&var) = self
                .losers
                .get(literal.code())
                .filter(|&&it| it != NO_OWNER)
            {
                self.sizes[var as usize] -= 1;
                self.task_agenda.wake(2 * var as usize);
                if self.sizes[var as usize] == 1 {
                    self.task_agenda.wake(2 * var as usize + 1);
                }
            }
            self.counts
                .propagate(literal, &mut self.trail)
                .map_err(Conflict::Constraint)?;
            if let Some(bound) = self.integers.meaning(literal)
                && self.integers.raise(bound, literal, &mut self.trail)?
            {
                self.sum_agenda.wake(bound.side.index());
                self.task_agenda
                    .wake(2 * self.owners[bound.side.integer()] as usize);
            }
            self.clauses
                .propagate(!literal, &mut self.trail)
                .map_err(Conflict::Constraint)?;
        }
    }

    /// Takes back the levels above `level`, and shows `undone` each literal of theirs.
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Lit)) {
        let Some(&start) = self.trail.decisions.get(level as usize) else {
            return;
        };
        for &literal in self
            .trail
            .literals
            .get(start..self.counted_up_to)
            .unwrap_or_default()
        {
            self.counts.uncount(literal);
            if let Some(&var) = self
                .losers
                .get(literal.code())
                .filter(|&&it| it != NO_OWNER)
            {
                self.sizes[var as usize] += 1;
            }
        }
        for &literal in &self.trail.literals[start..] {
            self.integers.release(literal);
            undone(literal);
        }
        self.integers.backtrack(start);
        self.trail.cut_to(level);
        self.implied_up_to = start;
        self.counted_up_to = start;
        // Everything had come to rest before the decision.
        self.sum_agenda.clear();
        self.task_agenda.clear();
    }

    /// Adds to `causes` true literals that can't all be.
    pub fn explain_conflict(&self, conflict: Conflict, causes: &mut Vec<Lit>) {
        let end = self.counted_up_to as u32;
        match conflict {
            Conflict::Against(reason, opposite) => {
                self.explain_literal(!opposite, reason, end, causes);
                causes.push(opposite);
            }
            Conflict::Constraint(Reason::Clause(clause)) => {
                causes.extend(self.clauses.literals(clause).iter().map(|&it| !it));
            }
            Conflict::Constraint(Reason::Sum(sum)) => {
                self.sums
                    .explain(sum, None, end, (&self.integers, &self.trail), causes);
            }
            Conflict::Constraint(reason) => {
                self.explain_literal(Lit::from_code(0), reason, end, causes)
            }
        }
    }

    /// Adds to `causes` the earlier literals that made the one at `position` true for `reason`.
    pub fn explain(&self, reason: Reason, position: u32, causes: &mut Vec<Lit>) {
        self.explain_literal(
            self.trail.literals[position as usize],
            reason,
            position,
            causes,
        );
    }

    #[inline]
    fn explain_literal(&self, literal: Lit, reason: Reason, position: u32, causes: &mut Vec<Lit>) {
        let trail = &self.trail;
        match reason {
            Reason::None => {}
            Reason::Implied(premise) => causes.push(premise),
            // The literal that a clause implies is its first.
            Reason::Clause(clause) => {
                causes.extend(self.clauses.literals(clause)[1..].iter().map(|&it| !it))
            }
            Reason::Listed(index) => causes.extend(trail.listed(index)),
            Reason::Sum(sum) => {
                let refused = self.integers.meaning(!literal);
                self.sums
                    .explain(sum, refused, position, (&self.integers, trail), causes);
            }
            Reason::Count(count) => self.counts.explain(count, None, position, trail, causes),
            Reason::Demand(count) => {
                self.counts
                    .explain(count, Some(!literal), position, trail, causes)
            }
        }
    }
}
