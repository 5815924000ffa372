//! Turns the steps of a proof into deductions that a person can read.

use itertools::Itertools;

use super::grounds::Grounds;
use super::phrases::{conclusion, some_places};
use super::pointers::{cells_of, line_counts, marks, ships_left};
use super::reasons::{Reason, Reasoner};
use crate::order::InOrder;
use crate::puzzle::explain::grid::{Contradiction, Decision, FleetStatus, Kind, Knowledge};
use crate::puzzle::explain::proof::chain::{Case, ProofStep, Remainder};
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::{Deduction, Frame, ShipsLeft, Technique};
use crate::text::{capitalised, counted};

const MAX_JOINED_LENGTH: usize = 170;

/// Describes `steps`, which follow one another from `known`. It stops if the budget is spent.
pub(crate) fn tell_each(mut known: Knowledge, steps: &[ProofStep]) -> Vec<Deduction> {
    let mut deductions = Vec::new();
    for step in steps {
        if known.is_out_of_budget() {
            break;
        }
        deductions.push(tell(&mut known, step));
    }
    deductions
}

/// Describes `step`, and applies it to `known`. Its chains are taken on trust.
pub(crate) fn tell(known: &mut Knowledge, step: &ProofStep) -> Deduction {
    let deduction = match step {
        ProofStep::Rule(rule) => tell_rule(known, *rule),
        ProofStep::Suppose { supposed, chain } => tell_supposition(known, *supposed, chain),
        ProofStep::Cases { kind, cases } => tell_cases(known, *kind, cases),
    };
    for &(cell, mark) in &deduction.decides {
        let is_ship = mark.is_ship();
        known.set(Decision { cell, is_ship });
    }
    deduction
}

fn tell_rule(known: &Knowledge, rule: Rule) -> Deduction {
    let deducer = Deducer::new(known);
    let rule = deducer.narrowed(rule);
    let outcome = deducer.deduce(rule);
    let reasoner = Reasoner {
        known,
        grounds: Grounds::of(known, rule, Some(&outcome)),
        outcome,
    };
    concluding(
        &reasoner,
        reasoner.technique(rule),
        reasoner.reason(rule),
        '.',
    )
}

fn tell_supposition(known: &Knowledge, supposed: Decision, chain: &[ProofStep]) -> Deduction {
    let actual = supposed.opposite();
    let text = format!(
        "{}, because supposing that it is {} leads to a contradiction:",
        conclusion(known, &[actual], "", None),
        if supposed.is_ship { "a ship" } else { "water" }
    );
    let deduction = Deduction {
        supposes: marks([supposed]),
        decides: marks([actual]),
        ..Deduction::new(Technique::Suppose, text)
    };
    let chain = tell_each(known.supposing(supposed), chain);
    with_chain(known, deduction, chain)
}

fn tell_cases(known: &Knowledge, kind: Kind, cases: &[Case]) -> Deduction {
    let remainder = Remainder::after(known, kind, cases);
    let reasoner = Reasoner {
        known,
        grounds: Grounds::of(known, Rule::Overlap(kind), None),
        outcome: remainder.outcome,
    };
    let mut reason = reasoner.where_ships_are(&remainder.placements);
    reason.clause = format!(
        "with {} ruled out, {}",
        counted(cases.len(), "place"),
        reason.clause
    );
    let mut deduction = concluding(&reasoner, Technique::Cases, reason, ':');
    deduction.places = cells_of(&remainder.placements);
    let chain = cases.iter().map(|case| tell_case(known, case)).collect();
    with_chain(known, deduction, chain)
}

fn tell_case(known: &Knowledge, case: &Case) -> Deduction {
    let placement = case.placement;
    let name = some_places(&[placement]);
    let text = format!("Not {name}, because with a ship there and water around it:");
    let deduction = Deduction {
        places: cells_of(&[placement]),
        supposes: marks(known.decisions_to_place(placement)),
        ..Deduction::new(Technique::Case, text)
    };
    let chain = tell_each(known.placing(placement), &case.chain);
    with_chain(known, deduction, chain)
}

/// The step whose sentence goes from the `reason` to the outcome, and closes with `end`. A frame
/// that is only a few more words joins that sentence.
fn concluding(reasoner: &Reasoner, technique: Technique, reason: Reason, end: char) -> Deduction {
    let (known, grounds) = (reasoner.known, &reasoner.grounds);
    let Reason {
        clause,
        water,
        mut frames,
    } = reason;
    let mut text = match &reasoner.outcome {
        Ok(decisions) => {
            let conclusion = conclusion(known, decisions, &clause, water);
            format!("{}, so {conclusion}{end}", capitalised(&clause))
        }
        Err(Contradiction) => format!("But {clause}{end}"),
    };
    let is_brief = |frame: &mut Frame| {
        frame.places.is_empty() && text.len() + frame.text.len() < MAX_JOINED_LENGTH
    };
    if frames.len() == 1
        && end == '.'
        && let Some(only) = frames.pop_if(is_brief)
    {
        text = format!("{text} {}", only.text);
    }
    let used_up = grounds.used_up.iter().map(|&kind| (kind, 0));
    let ships = grounds.subject.ships.iter().copied().chain(used_up);
    Deduction {
        because: grounds.cells.clone(),
        counts: line_counts(known, &grounds.lines),
        ships: ships.map(|it| ships_left(known, it)).collect(),
        places: cells_of(&grounds.subject.places),
        decides: marks(reasoner.outcome.iter().flatten().copied()),
        frames,
        ..Deduction::new(technique, text)
    }
}

/// `deduction`, resting also on whatever `chain` rests on that was `known` before it.
fn with_chain(known: &Knowledge, deduction: Deduction, chain: Vec<Deduction>) -> Deduction {
    let all = || chain.iter().chain([&deduction]);
    let cited = all().flat_map(|step| &step.because).copied();
    let because = cited.filter(|&cell| !known.is_open(cell));
    let counts = all().flat_map(|step| &step.counts).copied();
    let fleet = FleetStatus::of(known);
    let ships = fleet
        .kinds()
        .map(|kind| ships_left(known, (kind, fleet.to_place(kind))));
    let is_alike = |one: &ShipsLeft, other: &ShipsLeft| {
        (one.length, &one.shape) == (other.length, &other.shape)
    };
    let ships = ships.filter(|ships| {
        all()
            .flat_map(|step| &step.ships)
            .any(|it| is_alike(it, ships))
    });
    Deduction {
        because: because.in_order().dedup().collect(),
        counts: counts.in_order().dedup().collect(),
        ships: ships.collect(),
        chain,
        ..deduction
    }
}
