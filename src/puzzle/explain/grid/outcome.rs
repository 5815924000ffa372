//! What comes of a step: some decided cells, or a contradiction.

use super::knowledge::{Decision, Knowledge};

/// No solution agrees with what is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction;

/// The open cells that a step decides, which are none if it doesn't apply.
pub(crate) type Outcome = Result<Vec<Decision>, Contradiction>;

pub(crate) const NOTHING: Outcome = Ok(Vec::new());

/// Whether `outcome` decides a cell or is a contradiction.
pub(crate) fn is_progress(outcome: &Outcome) -> bool {
    !outcome.as_ref().is_ok_and(Vec::is_empty)
}

/// What is new in `claims`, in reading order. Fails if they go against the grid or one another.
pub(crate) fn decide(known: &Knowledge, claims: impl IntoIterator<Item = Decision>) -> Outcome {
    let mut decisions = Vec::new();
    for claim in claims {
        if known.is_open(claim.cell) {
            decisions.push(claim);
        } else if known.is_ship(claim.cell) != claim.is_ship {
            return Err(Contradiction);
        }
    }
    decisions.sort_unstable();
    decisions.dedup();
    match decisions.windows(2).any(|it| it[0].cell == it[1].cell) {
        true => Err(Contradiction),
        false => Ok(decisions),
    }
}
