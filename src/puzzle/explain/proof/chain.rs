//! The steps of a proof, and chains of them that end in a contradiction.
//!
//! A step holds what to try, and not what that decided. So it can be replayed in another state of
//! the grid, such as one that lacks an earlier step, and is sound there too: at worst it decides
//! nothing.

use crate::puzzle::Grade;
use crate::puzzle::explain::grid::{Contradiction, Decision, Kind, Knowledge, Outcome, Place};
use crate::puzzle::explain::techniques::agreement::agreed_apart;
use crate::puzzle::explain::techniques::easiest;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};

/// The most steps inside a short supposition.
const MAX_SHORT_STEPS: usize = 15;

/// One step towards the solution or, in a chain, towards a contradiction.
#[derive(Clone)]
pub(crate) enum ProofStep {
    Rule(Rule),
    /// The chain leads from `supposed` to a contradiction, so the opposite holds.
    Suppose {
        supposed: Decision,
        chain: Vec<ProofStep>,
    },
    /// Each case rules out a placement for ships of `kind`, so what the others agree on holds.
    Cases {
        kind: Kind,
        cases: Vec<Case>,
    },
}

/// A placement, and the chain that leads from putting a ship there to a contradiction.
#[derive(Clone)]
pub(crate) struct Case {
    pub placement: Place,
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

    /// Whether a person can hold all that is inside it in their head, or in pencil.
    pub fn is_short(&self) -> bool {
        self.size() <= 1 + MAX_SHORT_STEPS
    }

    /// The work of following it, in easy steps.
    pub fn effort(&self) -> usize {
        let of_chain = |chain: &[Self]| 1 + chain.iter().map(Self::effort).sum::<usize>();
        match self {
            Self::Rule(rule) => match rule.technique().grade() {
                Grade::Easy => 1,
                Grade::Medium | Grade::Hard => 2,
                Grade::Expert => 4,
            },
            Self::Suppose { chain, .. } => of_chain(chain),
            Self::Cases { cases, .. } => {
                1 + cases.iter().map(|it| of_chain(&it.chain)).sum::<usize>()
            }
        }
    }

    /// What it decides in `known`. A chain counts only if it still reaches its contradiction there.
    pub fn outcome(&self, known: &Knowledge) -> Outcome {
        match self {
            Self::Rule(rule) => Deducer::new(known).deduce(*rule),
            Self::Suppose { supposed, chain } => {
                let is_refuted = known.is_open(supposed.cell)
                    && steps_to_contradiction(known.supposing(*supposed), chain).is_some();
                Ok(Vec::from_iter(is_refuted.then(|| supposed.opposite())))
            }
            Self::Cases { kind, cases } => {
                let is_ruled_out = |placement| {
                    (cases.iter()).any(|case| case.placement == placement && case.holds(known))
                };
                Remainder::without(known, *kind, is_ruled_out).outcome
            }
        }
    }

    /// Adds what it decides to `known`.
    pub fn apply(&self, known: &mut Knowledge) -> Result<(), Contradiction> {
        let decisions = self.outcome(known)?;
        known.set_all(&decisions);
        Ok(())
    }

    /// The same, for the state that it was found in, where its chains need no replay.
    pub fn apply_on_trust(&self, known: &mut Knowledge) -> Result<(), Contradiction> {
        match self {
            Self::Rule(_) => return self.apply(known),
            Self::Suppose { supposed, .. } => known.set(supposed.opposite()),
            Self::Cases { kind, cases } => {
                known.set_all(&Remainder::after(known, *kind, cases).outcome?);
            }
        }
        Ok(())
    }
}

impl Case {
    /// Whether its chain reaches a contradiction, once its ship is added to `known`.
    pub fn holds(&self, known: &Knowledge) -> bool {
        steps_to_contradiction(known.placing(self.placement), &self.chain).is_some()
    }
}

/// The viable placements for one type that aren't ruled out, and what they agree on.
pub(crate) struct Remainder {
    pub placements: Vec<Place>,
    pub outcome: Outcome,
}

impl Remainder {
    pub fn without(known: &Knowledge, kind: Kind, is_ruled_out: impl Fn(Place) -> bool) -> Self {
        let deducer = Deducer::new(known);
        let mut placements = deducer.fleet().viable.of(known, kind);
        placements.retain(|&placement| !is_ruled_out(placement));
        let ships = deducer.fleet().to_place(kind);
        Self {
            outcome: agreed_apart(known, &placements, ships),
            placements,
        }
    }

    /// Takes it on trust that each of `cases` holds.
    pub fn after(known: &Knowledge, kind: Kind, cases: &[Case]) -> Self {
        Self::without(known, kind, |placement| {
            cases.iter().any(|case| case.placement == placement)
        })
    }
}

/// The sum of [`ProofStep::size`].
pub(crate) fn total_size(steps: &[ProofStep]) -> usize {
    steps.iter().map(ProofStep::size).sum()
}

/// Applies rules, and adds each to `chain`, until they stall or reach a contradiction.
pub(crate) fn follow(
    known: &mut Knowledge,
    chain: &mut Vec<ProofStep>,
) -> Result<(), Contradiction> {
    let mut applied = Vec::new();
    let ending = easiest::follow(known, &mut applied);
    chain.extend(applied.into_iter().map(ProofStep::Rule));
    ending
}

/// Replays `chain` from `known`, and counts its steps up to and with the first contradiction.
/// `None` if there is none, or the budget is spent.
pub(crate) fn steps_to_contradiction(mut known: Knowledge, chain: &[ProofStep]) -> Option<usize> {
    for (index, step) in chain.iter().enumerate() {
        if known.is_out_of_budget() {
            return None;
        }
        if step.apply(&mut known).is_err() {
            return Some(index + 1);
        }
    }
    None
}
