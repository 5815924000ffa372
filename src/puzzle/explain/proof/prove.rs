//! Finds the steps to a puzzle's solution: the easiest rule while one applies, and a supposition
//! each time that the rules stall. Suppositions nest only where no flat one is found.

use super::chain::{ProofStep, follow, total_size};
use super::nested::Splitter;
use super::redundant::without_redundant_suppositions;
use super::shorten::shorten_each;
use super::suppose::flat_supposition;
use crate::Limit;
use crate::board::Grid;
use crate::puzzle::explain::grid::{Decision, Knowledge};
use crate::puzzle::explain::techniques::easiest::easiest_finding;
use crate::puzzle::{ExplainError, Grade, Mark};

/// How much of a proof is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// This many steps, not counting those inside suppositions.
    First(usize),
}

/// The steps from `start` to its one `solution`, which says which suppositions are false and so
/// worth following. No step relies on it. Fails if there are more than `max_steps`, with those
/// inside suppositions.
pub(crate) fn prove(
    start: &Knowledge,
    solution: &Grid<Mark>,
    extent: Extent,
    max_steps: usize,
) -> Result<Vec<ProofStep>, ExplainError> {
    start.givens.bent.check_explainable()?;
    let mut splitter = Splitter {
        splits_left: max_steps,
    };
    let mut known = start.clone();
    let mut steps = Vec::new();
    while !known.is_complete() && extent != Extent::First(steps.len()) {
        let step = match flat_step(&known, Some(solution))? {
            Some(step) => step,
            None => splitter.split(&known, Some(solution))?,
        };
        // The steps are sound and there is a solution, so none is a contradiction.
        _ = step.apply_on_trust(&mut known);
        steps.push(step);
    }
    if extent == Extent::Whole {
        steps = without_redundant_suppositions(start, steps)?;
    }
    shortened(start, steps, max_steps)
}

/// Whether [`prove`] needs no supposition that is nested or long.
pub(crate) fn has_short_proof(start: &Knowledge, solution: &Grid<Mark>) -> Result<bool, Limit> {
    let mut known = start.clone();
    while !known.is_complete() {
        match flat_step(&known, Some(solution))? {
            Some(step) if step.is_short() => _ = step.apply_on_trust(&mut known),
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// A supposition that shows `fact`, which every solution has.
pub(crate) fn prove_fact(
    known: &Knowledge,
    fact: Decision,
    max_steps: usize,
) -> Result<ProofStep, ExplainError> {
    let supposed = fact.opposite();
    let mut state = known.supposing(supposed);
    let mut chain = Vec::new();
    if follow(&mut state, &mut chain).is_ok() {
        let splits_left = max_steps;
        Splitter { splits_left }.refute(state, &mut chain)?;
    }
    let steps = vec![ProofStep::Suppose { supposed, chain }];
    Ok(shortened(known, steps, max_steps)?.remove(0))
}

/// The easiest rule that applies, or else the cheapest flat supposition.
pub(crate) fn flat_step(
    known: &Knowledge,
    solution: Option<&Grid<Mark>>,
) -> Result<Option<ProofStep>, Limit> {
    match easiest_finding(known, Grade::Expert) {
        Some(finding) => Ok(Some(ProofStep::Rule(finding.rule))),
        None => flat_supposition(known, solution),
    }
}

fn shortened(
    start: &Knowledge,
    mut steps: Vec<ProofStep>,
    max_steps: usize,
) -> Result<Vec<ProofStep>, ExplainError> {
    shorten_each(start, &mut steps);
    start.check_budget()?;
    if total_size(&steps) > max_steps {
        return Err(ExplainError::TooLong);
    }
    Ok(steps)
}
