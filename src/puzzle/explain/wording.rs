//! Turns the steps of a proof into deductions that a person can read.

use super::chain::{Case, ProofStep, Remainder};
use super::deduction::Deduction;
use super::fleet_status::FleetStatus;
use super::knowledge::{Decision, Knowledge};
use super::phrases::{alternatives, cell_name, conclusion, remaining_ships};
use super::reasons::reason;
use super::rules::{Contradiction, Deducer, Rule};
use super::technique::Technique;
use crate::text::capitalised;

/// Describes `steps`, which follow one another from `known`. It stops if the budget is spent.
pub(super) fn tell_each(mut known: Knowledge, steps: &[ProofStep]) -> Vec<Deduction> {
    let mut deductions = Vec::new();
    for step in steps {
        if known.budget.is_spent() {
            break;
        }
        deductions.push(tell(&mut known, step));
    }
    deductions
}

/// Describes `step`, and applies it to `known`. Its chains are taken on trust.
pub(super) fn tell(known: &mut Knowledge, step: &ProofStep) -> Deduction {
    let (mut deduction, decisions) = match step {
        ProofStep::Rule(rule) => tell_rule(known, *rule),
        ProofStep::Suppose { supposed, chain } => tell_supposition(known, *supposed, chain),
        ProofStep::Cases { length, cases } => tell_cases(known, *length, cases),
    };
    deduction.decides = decisions.iter().map(|it| (it.cell, it.mark())).collect();
    known.set_all(&decisions);
    deduction
}

fn tell_rule(known: &Knowledge, rule: Rule) -> (Deduction, Vec<Decision>) {
    let deducer = Deducer::new(known);
    let outcome = deducer.deduce(rule);
    let reason = reason(&deducer, rule, &outcome);
    let text = match &outcome {
        Ok(decisions) => format!(
            "{}, so {}.",
            capitalised(&reason.clause),
            conclusion(decisions)
        ),
        Err(Contradiction) => format!("But {}.", reason.clause),
    };
    let deduction = Deduction::new(reason.technique, reason.because, text);
    (deduction, outcome.unwrap_or_default())
}

fn tell_supposition(
    known: &Knowledge,
    supposed: Decision,
    chain: &[ProofStep],
) -> (Deduction, Vec<Decision>) {
    let value = |decision: Decision| if decision.is_ship { "a ship" } else { "water" };
    let actual = supposed.opposite();
    let text = format!(
        "{} is {}, because supposing that it is {} leads to a contradiction:",
        cell_name(actual.cell),
        value(actual),
        value(supposed)
    );
    let chain = tell_each(known.supposing(supposed), chain);
    (
        with_chain(known, Technique::Suppose, text, chain),
        vec![actual],
    )
}

fn tell_cases(known: &Knowledge, length: usize, cases: &[Case]) -> (Deduction, Vec<Decision>) {
    let remainder = Remainder::after(known, length, cases);
    let ships = remaining_ships(FleetStatus::of(known).left_of(length), length);
    let text = match &remainder.outcome {
        Ok(decisions) => format!(
            "With the places below ruled out, {ships} must be {}, so {}:",
            alternatives(&remainder.placements),
            conclusion(decisions)
        ),
        Err(Contradiction) => {
            format!("But with the places below ruled out, there is no room for {ships}:")
        }
    };
    let chain = cases.iter().map(|case| tell_case(known, case)).collect();
    let deduction = with_chain(known, Technique::Cases, text, chain);
    (deduction, remainder.outcome.unwrap_or_default())
}

fn tell_case(known: &Knowledge, case: &Case) -> Deduction {
    let placement = case.placement;
    let text = format!("Not {placement}, because with a ship there and water around it:");
    let chain = tell_each(known.placing(placement), &case.chain);
    with_chain(known, Technique::Case, text, chain)
}

/// A deduction that rests on the cells that `chain` cites, and that were `known` before it.
fn with_chain(
    known: &Knowledge,
    technique: Technique,
    text: String,
    chain: Vec<Deduction>,
) -> Deduction {
    let cited = chain.iter().flat_map(|step| &step.because).copied();
    let because = cited.filter(|&cell| !known.is_open(cell)).collect();
    Deduction {
        chain,
        ..Deduction::new(technique, because, text)
    }
}
