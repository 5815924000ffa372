//! Which observations contradict each other.

use super::effort::{Allowance, Effort};
use super::evidence::Evidence;
use super::fleets::{self, PossibleFleet};
use crate::Budget;
use crate::game::{Observation, Rules};
use crate::model::Problem;
use crate::seed::stream_rng;
use crate::solver::{Basis, Solver, has_no_history, minimal_conflict_in_pairs};

/// Shrinking a conflict asks many questions, so each gets work on the scale of a fast move.
const FAST: Allowance = Effort::Fast.allowance();
/// For the one draw that would show that there is a layout.
const LUCKY_DRAW_WORK: u64 = FAST.drawing / 20;
/// For a count that would spare asking SAT.
const COUNTING_WORK: u64 = FAST.counting;

/// The positions of some observations that can't all be true, none of which can be left out,
/// unless `budget` ran out before that was known.
/// `None` if the observations can't be shown to conflict.
pub fn conflicting(
    rules: &Rules,
    observations: &[Observation],
    budget: &Budget,
) -> Option<Vec<usize>> {
    let fleets = fleets::possible(rules);
    let conflicts = |kept: &[usize], proof: Proof| {
        let evidence = Evidence::new(rules, observations).only(kept);
        let mut fleets = fleets.iter();
        fleets.all(|fleet| !budget.is_spent() && proof(evidence, fleet, budget))
    };
    let all: Vec<usize> = (0..observations.len())
        .filter(|&index| observations[index] != Observation::Special)
        .collect();
    // A proof that fails on all the observations fails on any of them, so it is tried only once.
    let either: Proof = |evidence, fleet, budget| {
        by_one_epoch(evidence, fleet, budget) || by_the_moves(evidence, fleet, budget)
    };
    let proof = [by_one_epoch, by_the_moves, either]
        .into_iter()
        .find(|&it| conflicts(&all, it))?;
    Some(minimal_conflict_in_pairs(all, |kept| {
        conflicts(kept, proof)
    }))
}

/// Says whether it shows the evidence to be impossible for a fleet.
type Proof = fn(Evidence, &PossibleFleet, &Budget) -> bool;

/// No layout agrees with some stretch of time in which nothing can have moved.
fn by_one_epoch(evidence: Evidence, fleet: &PossibleFleet, budget: &Budget) -> bool {
    if !evidence.may_have_moved() {
        let problem = evidence.if_still(&fleet.kinds);
        return problem.is_ok_and(|problem| has_no_layout(&problem, budget));
    }
    let timeline = evidence.timeline(&fleet.kinds);
    timeline.is_ok_and(|it| it.epochs().iter().any(|it| has_no_layout(it, budget)))
}

/// No plan of moves explains it.
fn by_the_moves(evidence: Evidence, fleet: &PossibleFleet, budget: &Budget) -> bool {
    let rules = evidence.rules;
    let fewest = evidence.specials().len().saturating_sub(rules.scans());
    // Those in the opening that can't have been scans have used moves up.
    let specials = evidence.opening_specials();
    let most = rules
        .moves()
        .saturating_sub(specials.saturating_sub(rules.scans()));
    let budget = budget.clone().work(COUNTING_WORK);
    let timeline = evidence.timeline(&fleet.kinds);
    evidence.may_have_moved()
        && timeline.is_ok_and(|it| has_no_history(&it, fewest..=most, &budget))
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
