//! Which observations contradict each other.

use super::effort::{Allowance, Effort};
use super::evidence::Evidence;
use super::fleets::{self, PossibleFleet};
use super::move_prior::MovePrior;
use crate::Budget;
use crate::game::{Observation, Rules};
use crate::model::Problem;
use crate::seed::stream_rng;
use crate::solver::{Basis, HistoryError, Solver, minimal_conflict};

/// Shrinking a conflict asks many questions, so each gets work on the scale of a fast move.
const FAST: Allowance = Effort::Fast.allowance();
/// For the one draw that would show that there is a layout.
const LUCKY_DRAW_WORK: u64 = FAST.drawing / 20;
/// For a count that would spare asking SAT.
const COUNTING_WORK: u64 = FAST.counting;
/// For ruling out every plan of moves.
const MOVES_WORK: u64 = FAST.moves * 4;

/// The positions of some observations that can't all be true, none of which can be left out,
/// unless `budget` ran out before that was known.
/// `None` if the observations can't be shown to conflict.
pub fn conflicting(
    rules: &Rules,
    observations: &[Observation],
    budget: &Budget,
) -> Option<Vec<usize>> {
    let fleets = fleets::possible(rules);
    let conflicts = |kept: &[usize]| {
        let evidence = Evidence::new(rules, observations).only(kept);
        let mut fleets = fleets.iter();
        fleets.all(|fleet| !budget.is_spent() && rules_out(evidence, fleet, budget))
    };
    let all: Vec<usize> = (0..observations.len())
        .filter(|&index| observations[index] != Observation::Special)
        .collect();
    conflicts(&all).then(|| minimal_conflict(all, conflicts))
}

/// Whether `evidence` can be shown to be impossible for `fleet`, moved or not.
fn rules_out(evidence: Evidence, fleet: &PossibleFleet, budget: &Budget) -> bool {
    if !evidence.may_have_moved() {
        let problem = evidence.if_still(&fleet.kinds);
        return problem.is_ok_and(|problem| has_no_layout(&problem, budget));
    }
    let Ok(timeline) = evidence.timeline(&fleet.kinds) else {
        return false;
    };
    if timeline.epochs().iter().any(|it| has_no_layout(it, budget)) {
        return true;
    }
    let solver = Solver::default().budget(budget.clone().work(COUNTING_WORK));
    let prior = MovePrior::new(evidence, &fleet.kinds);
    let histories = solver.histories(&timeline, &prior, MOVES_WORK, &mut stream_rng(0, 0));
    matches!(histories, Err(HistoryError::Impossible))
}

/// Propagation, a quick count or one lucky draw settles most cases, and a bounded search the rest.
fn has_no_layout(problem: &Problem, budget: &Budget) -> bool {
    let solver = Solver::default().budget(budget.clone().work(COUNTING_WORK));
    let estimate = solver.estimate(problem, LUCKY_DRAW_WORK, &mut stream_rng(0, 0));
    matches!(estimate.basis, Basis::Counted(count) if count.layouts == 0)
}

/// Whether propagation alone refutes what has been seen since a ship could last have moved.
pub(in crate::ai) fn is_plainly_impossible(rules: &Rules, observations: &[Observation]) -> bool {
    let evidence = Evidence::new(rules, observations);
    fleets::possible(rules).iter().all(|fleet| {
        let latest = if evidence.may_have_moved() {
            let timeline = evidence.timeline(&fleet.kinds).ok();
            timeline.and_then(|it| it.epochs().last().cloned())
        } else {
            evidence.if_still(&fleet.kinds).ok()
        };
        // With no work to count by, a count succeeds only where propagation leaves nothing to do.
        let solver = Solver::default().budget(Budget::default().work(0));
        latest.is_some_and(|problem| solver.marginals(&problem).is_ok_and(|it| it.layouts == 0))
    })
}
