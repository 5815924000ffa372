//! Turns the steps of a proof into deductions that a person can read.

use std::cmp::Reverse;

use itertools::Itertools;

use super::grounds::Grounds;
use super::phrases::{cell_name, conclusion};
use super::reasons::{Reasoner, where_ships_are};
use crate::board::Cell;
use crate::puzzle::explain::deduction::{Deduction, ShipsLeft};
use crate::puzzle::explain::grid::fleet_status::FleetStatus;
use crate::puzzle::explain::grid::knowledge::{Decision, Knowledge};
use crate::puzzle::explain::grid::outcome::Contradiction;
use crate::puzzle::explain::grid::span::Span;
use crate::puzzle::explain::proof::chain::{Case, ProofStep, Remainder};
use crate::puzzle::explain::technique::Technique;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::mark::Mark;
use crate::text::capitalised;

/// Describes `steps`, which follow one another from `known`. It stops if the budget is spent.
pub(in crate::puzzle) fn tell_each(mut known: Knowledge, steps: &[ProofStep]) -> Vec<Deduction> {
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
pub(in crate::puzzle) fn tell(known: &mut Knowledge, step: &ProofStep) -> Deduction {
    let (mut deduction, decisions) = match step {
        ProofStep::Rule(rule) => tell_rule(known, *rule),
        ProofStep::Suppose { supposed, chain } => tell_supposition(known, *supposed, chain),
        ProofStep::Cases { length, cases } => tell_cases(known, *length, cases),
    };
    deduction.decides = marks(decisions.iter().copied());
    known.set_all(&decisions);
    deduction
}

fn tell_rule(known: &Knowledge, rule: Rule) -> (Deduction, Vec<Decision>) {
    let deducer = Deducer::new(known);
    let rule = deducer.narrowed(rule);
    let outcome = deducer.deduce(rule);
    let grounds = Grounds::of(known, rule, Some(&outcome));
    let reasoner = Reasoner {
        known,
        outcome: &outcome,
        grounds: &grounds,
    };
    let clause = reasoner.clause(rule);
    let text = match &outcome {
        Ok(decisions) => format!("{}, so {}.", capitalised(&clause), conclusion(decisions)),
        Err(Contradiction) => format!("But {clause}."),
    };
    let deduction = resting_on(known, &grounds, reasoner.technique(rule), text);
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
    let deduction = Deduction {
        supposes: marks([supposed]),
        ..Deduction::new(Technique::Suppose, text)
    };
    let chain = tell_each(known.supposing(supposed), chain);
    (with_chain(known, deduction, chain), vec![actual])
}

fn tell_cases(known: &Knowledge, length: usize, cases: &[Case]) -> (Deduction, Vec<Decision>) {
    let Remainder {
        placements,
        outcome,
    } = Remainder::after(known, length, cases);
    let grounds = Grounds::of(known, Rule::Overlap { length }, None);
    let reasoner = Reasoner {
        known,
        outcome: &outcome,
        grounds: &grounds,
    };
    let clause = where_ships_are(grounds.subject.ships[0], &placements, &outcome);
    let clause = format!(
        "with these places ruled out, {clause}{}",
        reasoner.elsewhere()
    );
    let text = match &outcome {
        Ok(decisions) => format!("{}, so {}:", capitalised(&clause), conclusion(decisions)),
        Err(Contradiction) => format!("But {clause}:"),
    };
    let deduction = Deduction {
        places: cells_of(&placements),
        ..resting_on(known, &grounds, Technique::Cases, text)
    };
    let chain = cases.iter().map(|case| tell_case(known, case)).collect();
    let deduction = with_chain(known, deduction, chain);
    (deduction, outcome.unwrap_or_default())
}

fn tell_case(known: &Knowledge, case: &Case) -> Deduction {
    let placement = case.placement;
    let text = format!("Not {placement}, because with a ship there and water around it:");
    let deduction = Deduction {
        places: cells_of(&[placement]),
        supposes: marks(known.decisions_to_place(placement)),
        ..Deduction::new(Technique::Case, text)
    };
    let chain = tell_each(known.placing(placement), &case.chain);
    with_chain(known, deduction, chain)
}

fn resting_on(
    known: &Knowledge,
    grounds: &Grounds,
    technique: Technique,
    text: String,
) -> Deduction {
    Deduction {
        because: grounds.cells.clone(),
        counts: grounds.counts(known),
        ships: grounds.ships(),
        places: cells_of(&grounds.subject.places),
        ..Deduction::new(technique, text)
    }
}

/// `deduction`, resting also on whatever `chain` rests on that was `known` before it.
fn with_chain(known: &Knowledge, deduction: Deduction, chain: Vec<Deduction>) -> Deduction {
    let all = || chain.iter().chain([&deduction]);
    let cited = all().flat_map(|step| &step.because).copied();
    let because = cited.filter(|&cell| !known.is_open(cell));
    let counts = all().flat_map(|step| &step.counts).copied();
    let lengths = all()
        .flat_map(|step| &step.ships)
        .map(|it| Reverse(it.length));
    let fleet = FleetStatus::of(known);
    let ships = lengths.sorted().dedup().map(|Reverse(length)| ShipsLeft {
        length,
        left: fleet.to_place(length),
    });
    Deduction {
        because: because.sorted().dedup().collect(),
        counts: counts.sorted().dedup().collect(),
        ships: ships.collect(),
        chain,
        ..deduction
    }
}

fn marks(decisions: impl IntoIterator<Item = Decision>) -> Vec<(Cell, Mark)> {
    let decisions = decisions.into_iter();
    decisions.map(|it| (it.cell, it.mark())).collect()
}

fn cells_of(places: &[Span]) -> Vec<Vec<Cell>> {
    places.iter().map(|it| it.cells().collect()).collect()
}
