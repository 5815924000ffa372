//! Takes out the suppositions that turn out not to be needed.

use itertools::Itertools;

use super::chain::ProofStep;
use crate::Limit;
use crate::puzzle::Grade;
use crate::puzzle::explain::grid::{Knowledge, is_progress};
use crate::puzzle::explain::techniques::easiest::easiest_finding;

/// Tries the whole proof without each of its suppositions, from the last to the first.
pub(crate) fn without_redundant_suppositions(
    start: &Knowledge,
    mut steps: Vec<ProofStep>,
) -> Result<Vec<ProofStep>, Limit> {
    let is_supposition = |step: &&ProofStep| !matches!(step, ProofStep::Rule(_));
    let mut suppositions = steps.iter().filter(is_supposition).cloned().collect_vec();
    for index in (0..suppositions.len()).rev() {
        start.check_budget()?;
        let dropped = suppositions.remove(index);
        match finish_with(start, &suppositions) {
            Some(shorter) => steps = shorter,
            None => suppositions.insert(index, dropped),
        }
    }
    Ok(steps)
}

/// The steps that finish the grid by the easiest rule and, each time that the rules stall, the next
/// of `suppositions` that decides anything. `None` if those aren't enough.
fn finish_with(start: &Knowledge, suppositions: &[ProofStep]) -> Option<Vec<ProofStep>> {
    let mut known = start.clone();
    let mut steps = Vec::new();
    let mut suppositions = suppositions.iter();
    while !known.is_complete() {
        let (step, outcome) = match easiest_finding(&known, Grade::Expert) {
            Some(finding) => (ProofStep::Rule(finding.rule), finding.outcome),
            None => {
                let mut tried = suppositions.by_ref().map(|it| (it, it.outcome(&known)));
                let (supposition, outcome) = tried.find(|(_, outcome)| is_progress(outcome))?;
                (supposition.clone(), outcome)
            }
        };
        known.set_all(&outcome.ok()?);
        steps.push(step);
    }
    Some(steps)
}
