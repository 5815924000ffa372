//! How hard the steps of a proof are.

use super::chain::ProofStep;
use crate::puzzle::Grade;

/// The points of a step inside a supposition, times the number of suppositions that it is inside.
const INNER_POINTS: u32 = 3;
/// The hardest step is where a solver gets stuck, so it counts this many times more.
const BOTTLENECK_WEIGHT: u32 = 4;

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The grade of the hardest step.
    pub grade: Grade,
    /// The sum of the steps' points: 1, 5, 15 or 30 by grade, and five times that for the hardest.
    /// A step inside a supposition has 3 for each supposition that it is inside.
    pub score: u32,
}

impl Rating {
    pub(in crate::puzzle) fn of(steps: &[ProofStep]) -> Self {
        let hardest = steps.iter().map(grade).max();
        let of_step = |step| points(grade(step)) + inner_points(step, 1);
        Self {
            grade: hardest.unwrap_or(Grade::Easy),
            score: steps.iter().map(of_step).sum::<u32>()
                + BOTTLENECK_WEIGHT * hardest.map_or(0, points),
        }
    }
}

fn grade(step: &ProofStep) -> Grade {
    match step {
        ProofStep::Rule(rule) => rule.technique().grade(),
        _ => Grade::Expert,
    }
}

fn points(grade: Grade) -> u32 {
    match grade {
        Grade::Easy => 1,
        Grade::Medium => 5,
        Grade::Hard => 15,
        Grade::Expert => 30,
    }
}

/// For the steps and cases inside `step`, of which the outermost are at `depth`.
fn inner_points(step: &ProofStep, depth: u32) -> u32 {
    let each = INNER_POINTS * depth;
    let of_chain = |chain: &[ProofStep]| -> u32 {
        let of_step = |step| each + inner_points(step, depth + 1);
        chain.iter().map(of_step).sum()
    };
    match step {
        ProofStep::Rule(_) => 0,
        ProofStep::Suppose { chain, .. } => of_chain(chain),
        ProofStep::Cases { cases, .. } => cases.iter().map(|it| each + of_chain(&it.chain)).sum(),
    }
}
