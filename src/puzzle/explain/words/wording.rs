//! Turns the steps of a proof into deductions that a person can read.

use itertools::Itertools;

use super::grounds::Grounds;
use super::phrases::conclusion;
use super::reasons::Reasoner;
use crate::board::Cell;
use crate::puzzle::explain::grid::{Contradiction, Decision, FleetStatus, Knowledge, Span};
use crate::puzzle::explain::proof::chain::{Case, ProofStep, Remainder};
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};
use crate::puzzle::{Deduction, LineCount, Mark, ShipsLeft, Technique};
use crate::text::capitalised;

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
        ProofStep::Cases { length, cases } => tell_cases(known, *length, cases),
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
    let clause = reasoner.clause(rule);
    concluding(&reasoner, reasoner.technique(rule), &clause, '.')
}

fn tell_supposition(known: &Knowledge, supposed: Decision, chain: &[ProofStep]) -> Deduction {
    let actual = supposed.opposite();
    let text = format!(
        "{}, because supposing that it is {} leads to a contradiction:",
        conclusion(&[actual]),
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

fn tell_cases(known: &Knowledge, length: usize, cases: &[Case]) -> Deduction {
    let remainder = Remainder::after(known, length, cases);
    let reasoner = Reasoner {
        known,
        grounds: Grounds::of(known, Rule::Overlap { length }, None),
        outcome: remainder.outcome,
    };
    let places = reasoner.where_ships_are(&remainder.placements) + &reasoner.elsewhere();
    let clause = format!("with these places ruled out, {places}");
    let mut deduction = concluding(&reasoner, Technique::Cases, &clause, ':');
    deduction.places = cells_of(&remainder.placements);
    let chain = cases.iter().map(|case| tell_case(known, case)).collect();
    with_chain(known, deduction, chain)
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

/// The step whose sentence goes from `clause` to the outcome, and closes with `end`.
fn concluding(reasoner: &Reasoner, technique: Technique, clause: &str, end: char) -> Deduction {
    let (known, grounds) = (reasoner.known, &reasoner.grounds);
    let text = match &reasoner.outcome {
        Ok(decisions) => format!("{}, so {}{end}", capitalised(clause), conclusion(decisions)),
        Err(Contradiction) => format!("But {clause}{end}"),
    };
    let count = |&line: &usize| {
        let count = known.lines[line].count?;
        let line = known.board_line(line);
        Some(LineCount { line, count })
    };
    let used_up = grounds.used_up.iter();
    let used_up = used_up.map(|&length| ShipsLeft { length, left: 0 });
    Deduction {
        because: grounds.cells.clone(),
        counts: grounds.lines.iter().filter_map(count).collect(),
        ships: itertools::chain(grounds.subject.ships.clone(), used_up).collect(),
        places: cells_of(&grounds.subject.places),
        decides: marks(reasoner.outcome.iter().flatten().copied()),
        ..Deduction::new(technique, text)
    }
}

/// `deduction`, resting also on whatever `chain` rests on that was `known` before it.
fn with_chain(known: &Knowledge, deduction: Deduction, chain: Vec<Deduction>) -> Deduction {
    let all = || chain.iter().chain([&deduction]);
    let cited = all().flat_map(|step| &step.because).copied();
    let because = cited.filter(|&cell| !known.is_open(cell));
    let counts = all().flat_map(|step| &step.counts).copied();
    let lengths = all().flat_map(|step| &step.ships).map(|it| it.length);
    let fleet = FleetStatus::of(known);
    let ships = lengths.sorted().rev().dedup().map(|length| ShipsLeft {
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
