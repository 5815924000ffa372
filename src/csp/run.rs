//! Runs a solver's algorithm, and keeps it to its limits.

use std::ops::ControlFlow;
use std::sync::Arc;

use web_time::Instant;

use super::algorithm::Algorithm;
use super::counting::Counter;
use super::cover::Cover;
use super::distribution::PREPARATION_TICKS;
use super::error::{CountError, SearchError, Stop};
use super::learning::{Goal, Learner};
use super::meter::Meter;
use super::network::Network;
use super::objective::Objective;
use super::relaxation::BranchAndBound;
use super::report::{Counters, Cutoff, Report};
use super::sat::Oracle;
use super::search::State;
use super::solution::{OnSolution, Progress, Solution};
use super::solver::{Solver, Wanted};
use crate::Limit;

/// Between looks at the budget.
const TICKS_PER_TURN: u64 = 100_000;
/// Each try at a count gets this many times the work of the last.
const COUNTING_GROWTH: u64 = 4;

impl<V: Clone> Solver<'_, V> {
    pub(super) fn run(
        &mut self,
        network: &Network<V>,
        wanted: Wanted,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<Report, SearchError> {
        let started = Instant::now();
        let Wanted { limit, objective } = wanted;
        let limit = limit.unwrap_or(u64::MAX);
        let is_textbook = !matches!(
            self.algorithm,
            Algorithm::Sat | Algorithm::Learning | Algorithm::BranchAndBound
        );
        // The textbook's searches tell the observer themselves.
        let mut observer = self.textbook.observer.take_if(|_| !is_textbook);
        let mut solutions = 0;
        let on_solution = &mut |assignment: &[usize], counters: Counters| {
            if let Some(objective) = objective {
                if !objective.improves(assignment[objective.var.0]) {
                    return Ok(());
                }
                objective.record(assignment);
            }
            solutions += 1;
            let mut is_enough = visit(assignment).is_break() || solutions >= limit;
            if let Some(observer) = &mut observer {
                let solution = Solution::new(network, assignment);
                is_enough |= State::show(network, solution.values(), objective, counters, observer)
                    .is_break();
            }
            if is_enough {
                Err(Cutoff::Enough)
            } else {
                Ok(())
            }
        };
        let meter = &mut Meter::new(self.budget.clone());
        let result = match self.algorithm {
            _ if limit == 0 => Err(Cutoff::Enough.into()),
            Algorithm::Sat => self.ask_sat(network, objective, meter, on_solution),
            Algorithm::Learning => self.learn(network, wanted, meter, on_solution),
            Algorithm::BranchAndBound => self.branch_and_bound(network, wanted, meter, on_solution),
            algorithm => self
                .textbook
                .solve(network, algorithm, objective, meter, on_solution),
        };
        if observer.is_some() {
            self.textbook.observer = observer;
        }
        report(result, solutions.into(), meter, started)
    }

    /// The learning search visits solutions, and now and then a count gets as much work as that has
    /// had. So the slower of the two never costs much.
    pub(super) fn visit_or_count(&mut self, network: &Network<V>) -> Result<Report, SearchError> {
        let started = Instant::now();
        let meter = &mut Meter::new(self.budget.clone());
        let mut solutions = 0;
        let mut search = || {
            let Some(mut learner) = self.learner(network, Wanted::all(), meter)? else {
                return Ok(());
            };
            let budget = self.counting_budget();
            let mut counter = None;
            let mut count_at = self.tuning.ticks_before_counting;
            let mut ticks = 0;
            loop {
                self.budget.check_spent(ticks)?;
                match learner.advance(network, TICKS_PER_TURN, &mut ticks, &mut meter.counters) {
                    Progress::Found(_) => solutions += 1,
                    Progress::Exhausted => return Ok(()),
                    Progress::Paused => {}
                }
                // A count is no quicker than a search at finding that there are few.
                if ticks < count_at || solutions == 0 {
                    continue;
                }
                let counter = counter
                    .get_or_insert_with(|| Counter::new(network, PREPARATION_TICKS, &budget));
                let total = |counter: &Counter| counter.total(budget.at_most(ticks, u64::MAX));
                match counter
                    .as_ref()
                    .map_err(Clone::clone)
                    .and_then(|it| it.as_ref().map_or(Ok(0), total))
                {
                    Ok(total) => {
                        solutions = total;
                        return Ok(());
                    }
                    Err(CountError::Limit(Limit::Work)) => {
                        count_at = ticks.saturating_mul(COUNTING_GROWTH)
                    }
                    Err(_) => count_at = u64::MAX,
                }
            }
        };
        let result = search();
        report(result, solutions, meter, started)
    }

    fn ask_sat(
        &self,
        network: &Network<V>,
        objective: Option<&Objective>,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let mut oracle = Oracle::new(network, &self.budget, &self.tuning)?;
        meter.counters = oracle.size;
        let mut allowed = Vec::from_iter(0..objective.map_or(0, |it| network.domain_size(it.var)));
        while let Some(assignment) = oracle.next_solution()? {
            on_solution(&assignment, meter.counters)?;
            if let Some(objective) = objective {
                for value in allowed.extract_if(.., |value| !objective.improves(*value)) {
                    oracle.forbid(objective.var, value);
                }
            }
        }
        Ok(())
    }

    /// `None` if propagation alone shows that there is no solution.
    fn learner(
        &mut self,
        network: &Network<V>,
        wanted: Wanted,
        meter: &Meter,
    ) -> Result<Option<Learner>, Stop> {
        let ranked = self.textbook.rank_values(network, meter)?;
        let goal = match wanted.objective {
            Some(objective) => Goal::Better(objective),
            // An order of values is meant to choose among all solutions.
            None if wanted.limit == Some(1) && ranked.is_none() => Goal::One,
            None => Goal::Every,
        };
        let Some(mut learner) = Learner::new(network, goal, &self.budget, &self.tuning)? else {
            return Ok(None);
        };
        learner.order_values(ranked.as_deref(), self.textbook.local.seed);
        Ok(Some(learner))
    }

    fn learn(
        &mut self,
        network: &Network<V>,
        wanted: Wanted,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let Some(mut learner) = self.learner(network, wanted, meter)? else {
            return Ok(());
        };
        take_turns(meter, on_solution, &mut |ticks, counters| {
            learner.advance(network, TICKS_PER_TURN, ticks, counters)
        })
    }

    fn branch_and_bound(
        &mut self,
        network: &Network<V>,
        wanted: Wanted,
        meter: &mut Meter,
        on_solution: &mut OnSolution,
    ) -> Result<(), Stop> {
        let search = match Cover::new(network, &self.budget) {
            Ok(None) => return Ok(()),
            Ok(Some(cover)) => BranchAndBound::new(Arc::new(cover), &self.tuning),
            Err(CountError::Limit(limit)) => return Err(limit.into()),
            Err(_) => None,
        };
        let Some(mut search) = search else {
            return self.learn(network, wanted, meter, on_solution);
        };
        let mut has_found = false;
        take_turns(meter, on_solution, &mut |ticks, counters| {
            if let Some(objective) = wanted.objective.filter(|_| has_found) {
                search.bound(objective);
            }
            let progress = search.advance(ticks, counters);
            has_found = matches!(progress, Progress::Found(_));
            progress
        })
    }
}

/// Each `turn` adds its work to the ticks that it is given.
fn take_turns(
    meter: &mut Meter,
    on_solution: &mut OnSolution,
    turn: &mut dyn FnMut(&mut u64, &mut Counters) -> Progress,
) -> Result<(), Stop> {
    let mut ticks = 0;
    loop {
        meter.budget.check_spent(ticks)?;
        match turn(&mut ticks, &mut meter.counters) {
            Progress::Found(assignment) => on_solution(&assignment, meter.counters)?,
            Progress::Exhausted => return Ok(()),
            Progress::Paused => {}
        }
    }
}

fn report(
    result: Result<(), Stop>,
    solutions: u128,
    meter: &Meter,
    started: Instant,
) -> Result<Report, SearchError> {
    let report = Report {
        solutions,
        counters: meter.counters,
        elapsed: started.elapsed(),
        ..Report::REFUTED
    };
    Ok(report.ended_by(Stop::cutoff(result)?))
}
