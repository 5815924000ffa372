//! Which observations contradict each other.

use std::time::Duration;

use super::evidence::Evidence;
use super::{Effort, after_moves, fleets, timing_chance};
use crate::Budget;
use crate::game::{Observation, Rules};
use crate::model::Problem;
use crate::seed::stream_rng;
use crate::solver::inference::Inference;
use crate::solver::{Method, Solver, minimal_conflict};

/// How long SAT gets for one question. A line stays in the conflict if it can't be cleared in that time.
const PATIENCE: Duration = Duration::from_secs(2);

/// The positions of some observations that can't all be true, none of which can be left out,
/// unless `budget` ran out before that was known.
/// `None` if the observations can't be shown to conflict.
pub fn conflicting(
    rules: &Rules,
    observations: &[Observation],
    budget: &Budget,
) -> Option<Vec<usize>> {
    let fleets = fleets::possible(rules);
    let specials = observations
        .iter()
        .filter(|&seen| *seen == Observation::Special)
        .count();
    let conflicts = |kept: &[usize]| {
        let evidence = Evidence {
            rules,
            observations,
            kept: Some(kept),
        };
        fleets.iter().all(|fleet| {
            if budget.is_spent() {
                return false;
            }
            let is_not_still = || {
                evidence
                    .if_still(&fleet.kinds)
                    .is_ok_and(|problem| has_no_layout(&problem, budget))
            };
            if specials == 0 || rules.moves() == 0 {
                return is_not_still();
            }
            let Ok(epochs) = evidence.by_epoch(&fleet.kinds) else {
                return false;
            };
            let is_not_moved = || {
                after_moves(
                    rules,
                    &epochs,
                    Effort::Fast.work()[2] * 4,
                    &mut stream_rng(0, 0),
                )
                .is_none()
            };
            epochs.iter().any(|epoch| has_no_layout(epoch, budget))
                || (is_not_moved() && (timing_chance(rules, specials, 0) == 0.0 || is_not_still()))
        })
    };
    let all: Vec<usize> = (0..observations.len())
        .filter(|&index| observations[index] != Observation::Special)
        .collect();
    conflicts(&all).then(|| minimal_conflict(all, conflicts))
}

/// Propagation, a quick count or one lucky draw settles most cases, and SAT the rest.
fn has_no_layout(problem: &Problem, budget: &Budget) -> bool {
    let [counting, drawing, _] = Effort::Fast.work();
    let inference = Inference::new(problem, drawing);
    if inference.is_refuted() {
        return true;
    }
    inference
        .estimate(drawing / 20, &mut stream_rng(0, 0))
        .draws
        == 0.0
        && inference
            .count(budget.clone().work(10 * counting))
            .map_or_else(
                |_| {
                    Solver::new(Method::Sat)
                        .budget(budget.clone())
                        .timeout(PATIENCE)
                        .first(problem)
                        .is_ok_and(|(_, report)| report.is_unsolvable())
                },
                |census| census.layouts == 0,
            )
}

/// Whether propagation alone refutes what has been seen since a ship could last have moved.
pub(in crate::ai) fn is_plainly_impossible(rules: &Rules, observations: &[Observation]) -> bool {
    let evidence = Evidence {
        rules,
        observations,
        kept: None,
    };
    let is_refuted =
        |problem: &Problem| Inference::new(problem, Effort::Fast.work()[1]).is_refuted();
    fleets::possible(rules)
        .iter()
        .all(|fleet| match rules.moves() {
            0 => evidence
                .if_still(&fleet.kinds)
                .is_ok_and(|problem| is_refuted(&problem)),
            _ => evidence
                .by_epoch(&fleet.kinds)
                .is_ok_and(|epochs| epochs.last().is_some_and(is_refuted)),
        })
}
