//! Shortens suppositions, by taking out each step and each case that the rest can do without.
//!
//! A chain as it is found has every step that applied, and most have no bearing on its
//! contradiction. Once the budget is spent, what is left stays as long as it is.

use super::chain::{Case, ProofStep, Remainder, steps_to_contradiction};
use crate::board::ones;
use crate::puzzle::explain::grid::{Kind, Knowledge, Outcome};
use crate::puzzle::explain::techniques::easiest::contradiction;
use crate::puzzle::explain::techniques::rules::{Deducer, Rule};

/// Shortens what is inside each of `steps`, which follow one another from `start`.
pub(crate) fn shorten_each(start: &Knowledge, steps: &mut [ProofStep]) {
    let mut known = start.clone();
    for step in steps {
        if known.is_out_of_budget() {
            break;
        }
        let outcome = step.outcome(&known);
        match step {
            ProofStep::Rule(_) => {}
            ProofStep::Suppose { supposed, chain } => {
                shorten_chain(&known.supposing(*supposed), chain)
            }
            ProofStep::Cases { kind, cases } => {
                shorten_cases(&known, *kind, cases, &outcome);
                // With no placement to rule out, it is what all the placements agree on.
                if cases.is_empty() {
                    *step = ProofStep::Rule(Rule::Overlap(*kind));
                }
            }
        }
        known.set_all(&outcome.unwrap_or_default());
    }
}

/// Keeps only the cases that `outcome` needs, and shortens the chain of each.
fn shorten_cases(known: &Knowledge, kind: Kind, cases: &mut Vec<Case>, outcome: &Outcome) {
    let viable = Remainder::after(known, kind, &[]).placements;
    cases.retain(|case| viable.contains(&case.placement) && case.holds(known));
    for index in (0..cases.len()).rev() {
        if known.is_out_of_budget() {
            break;
        }
        let case = cases.remove(index);
        if Remainder::after(known, kind, cases).outcome != *outcome {
            cases.insert(index, case);
        }
    }
    for case in cases {
        shorten_chain(&known.placing(case.placement), &mut case.chain);
    }
}

/// Keeps only the steps that `chain` needs to get from `start` to a contradiction.
fn shorten_chain(start: &Knowledge, chain: &mut Vec<ProofStep>) {
    if let Some(needed) = steps_to_contradiction(start.clone(), chain) {
        chain.truncate(needed);
    }
    // Taking out one step can make another redundant, so go round until none can go.
    loop {
        let length = chain.len();
        drop_redundant_steps(start, chain);
        stop_at_first_contradiction(start, chain);
        if chain.len() == length {
            break;
        }
    }
    drop_redundant_cells(start, chain);
    shorten_each(start, chain);
}

/// A `no-room` has other grounds for each of its cells, so it keeps only those that are needed.
fn drop_redundant_cells(start: &Knowledge, chain: &mut [ProofStep]) {
    let states = states_before_each(start, chain);
    for (index, before) in states.into_iter().enumerate().rev() {
        let ProofStep::Rule(rule @ Rule::NoRoom { .. }) = chain[index] else {
            continue;
        };
        let Rule::NoRoom { row, mut among } = Deducer::new(&before).narrowed(rule) else {
            continue;
        };
        let rest = &mut chain[index..];
        for col in ones(among) {
            let fewer = among & !(1 << col);
            rest[0] = ProofStep::Rule(Rule::NoRoom { row, among: fewer });
            if fewer != 0 && reaches_only_its_end(before.clone(), rest) {
                among = fewer;
            }
        }
        rest[0] = ProofStep::Rule(Rule::NoRoom { row, among });
    }
}

/// Whether each step of `chain` decides something, up to the contradiction at its end.
fn reaches_only_its_end(mut known: Knowledge, chain: &[ProofStep]) -> bool {
    for (step, number) in chain.iter().zip(1..) {
        match step.outcome(&known) {
            Ok(decisions) if decisions.is_empty() => return false,
            Ok(decisions) => known.set_all(&decisions),
            Err(_) => return number == chain.len(),
        }
    }
    false
}

/// Tries `chain` without each step in turn. It goes backwards, so that the state before a step is
/// not changed by what has been dropped so far.
fn drop_redundant_steps(start: &Knowledge, chain: &mut Vec<ProofStep>) {
    let mut states = states_before_each(start, chain);
    // The last step is the contradiction.
    states.pop();
    for (index, before) in states.into_iter().enumerate().rev() {
        let rest = index + 1;
        if let Some(needed) = steps_to_contradiction(before, &chain[rest..]) {
            chain.truncate(rest + needed);
            chain.remove(index);
        }
    }
}

/// Ends `chain` as soon as any rule shows a contradiction, which need not be the one that it found.
fn stop_at_first_contradiction(start: &Knowledge, chain: &mut Vec<ProofStep>) {
    let states = states_before_each(start, chain);
    let found = (states.iter().enumerate()).find_map(|(at, it)| Some((at, contradiction(it)?)));
    if let Some((index, rule)) = found {
        chain.truncate(index);
        chain.push(ProofStep::Rule(rule));
    }
}

fn states_before_each<'a>(start: &Knowledge<'a>, chain: &[ProofStep]) -> Vec<Knowledge<'a>> {
    let mut states = Vec::with_capacity(chain.len());
    let mut known = start.clone();
    for step in chain {
        if known.is_out_of_budget() {
            break;
        }
        states.push(known.clone());
        // A contradiction leaves the state as it is.
        _ = step.apply(&mut known);
    }
    states
}
