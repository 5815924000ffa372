//! The steps of a proof, and chains of them that end in a contradiction.
//!
//! A step holds what to try, and not what that decided. So it can be replayed in another state of
//! the grid, such as one that lacks an earlier step, and is sound there too: at worst it decides
//! nothing.

use super::easiest::easiest_finding;
use super::knowledge::{Decision, Knowledge};
use super::rules::{Contradiction, Deducer, Outcome, Rule};
use super::span::Span;
use super::technique::Grade;

/// One step towards the solution or, in a chain, towards a contradiction.
#[derive(Clone)]
pub(super) enum ProofStep {
    Rule(Rule),
    /// The chain leads from `supposed` to a contradiction, so the opposite holds.
    Suppose {
        supposed: Decision,
        chain: Vec<ProofStep>,
    },
    /// Each case rules out a placement for ships of `length`, so what the others agree on holds.
    Cases {
        length: usize,
        cases: Vec<Case>,
    },
}

/// A placement, and the chain that leads from putting a ship there to a contradiction.
#[derive(Clone)]
pub(super) struct Case {
    pub placement: Span,
    pub chain: Vec<ProofStep>,
}

impl ProofStep {
    /// How many steps a reader is shown for it: itself, each case, and every step inside those.
    pub fn size(&self) -> usize {
        let inside = match self {
            Self::Rule(_) => 0,
            Self::Suppose { chain, .. } => total_size(chain),
            Self::Cases { cases, .. } => cases.iter().map(|case| 1 + total_size(&case.chain)).sum(),
        };
        1 + inside
    }

    /// What it decides in `known`. A chain counts only if it still reaches its contradiction there.
    pub fn outcome(&self, known: &Knowledge) -> Outcome {
        match self {
            Self::Rule(rule) => Deducer::new(known).deduce(*rule),
            Self::Suppose { supposed, chain } => {
                let is_refuted = known.is_open(supposed.cell)
                    && steps_to_contradiction(known.supposing(*supposed), chain).is_some();
                Ok(if is_refuted {
                    vec![supposed.opposite()]
                } else {
                    Vec::new()
                })
            }
            Self::Cases { length, cases } => {
                let is_ruled_out = |placement| {
                    (cases.iter()).any(|case| case.placement == placement && case.holds(known))
                };
                Remainder::without(known, *length, is_ruled_out).outcome
            }
        }
    }

    /// Adds what it decides to `known`.
    pub fn apply(&self, known: &mut Knowledge) -> Result<(), Contradiction> {
        let decisions = self.outcome(known)?;
        known.set_all(&decisions);
        Ok(())
    }
}

impl Case {
    /// Whether its chain reaches a contradiction, once its ship is added to `known`.
    pub fn holds(&self, known: &Knowledge) -> bool {
        steps_to_contradiction(known.placing(self.placement), &self.chain).is_some()
    }
}

/// The viable placements for one length that aren't ruled out, and what they agree on.
pub(super) struct Remainder {
    pub placements: Vec<Span>,
    pub outcome: Outcome,
}

impl Remainder {
    pub fn without(known: &Knowledge, length: usize, is_ruled_out: impl Fn(Span) -> bool) -> Self {
        let deducer = Deducer::new(known);
        let mut placements = deducer.fleet().viable.of_length(length).to_vec();
        placements.retain(|&placement| !is_ruled_out(placement));
        let outcome = deducer.agreed(&placements, deducer.fleet().to_place(length));
        Self {
            placements,
            outcome,
        }
    }

    /// Takes it on trust that each of `cases` holds.
    pub fn after(known: &Knowledge, length: usize, cases: &[Case]) -> Self {
        Self::without(known, length, |placement| {
            cases.iter().any(|case| case.placement == placement)
        })
    }
}

/// The sum of [`ProofStep::size`].
pub(super) fn total_size(steps: &[ProofStep]) -> usize {
    steps.iter().map(ProofStep::size).sum()
}

/// Applies rules, easiest first, and adds each to `chain`, until they stall or reach a
/// contradiction.
pub(super) fn follow(
    known: &mut Knowledge,
    chain: &mut Vec<ProofStep>,
) -> Result<(), Contradiction> {
    while let Some(finding) = easiest_finding(known, Grade::Hard) {
        chain.push(ProofStep::Rule(finding.rule));
        known.set_all(&finding.outcome?);
    }
    Ok(())
}

/// Replays `chain` from `known`, and counts its steps up to and with the first contradiction.
/// `None` if there is none, or the budget is spent.
pub(super) fn steps_to_contradiction(mut known: Knowledge, chain: &[ProofStep]) -> Option<usize> {
    for (index, step) in chain.iter().enumerate() {
        if known.budget.is_spent() {
            return None;
        }
        if step.apply(&mut known).is_err() {
            return Some(index + 1);
        }
    }
    None
}
