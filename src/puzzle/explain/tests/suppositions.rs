//! Suppositions are no longer than they must be.

use super::{count_all, fiendish, parse, solutions};
use crate::Budget;
use crate::puzzle::explain::grid::Knowledge;
use crate::puzzle::explain::proof::chain::ProofStep;
use crate::puzzle::explain::proof::prove::{Extent, prove};
use crate::puzzle::explain::techniques::easiest::contradiction;
use crate::puzzle::{Deduction, Puzzle};

fn case(text: &str) -> Vec<Deduction> {
    parse(text).explain(&Budget::default()).unwrap().steps
}

/// Returns how many steps had a contradiction still to come.
fn assert_stops_at_once(mut known: Knowledge, steps: &[ProofStep], is_inside: bool) -> usize {
    let mut checked = 0;
    for (step, number) in steps.iter().zip(1..) {
        if is_inside && number < steps.len() {
            assert_eq!(contradiction(&known), None);
            checked += 1;
        }
        checked += match step {
            ProofStep::Rule(_) => 0,
            ProofStep::Suppose { supposed, chain } => {
                assert_stops_at_once(known.supposing(*supposed), chain, true)
            }
            ProofStep::Cases { cases, .. } => (cases.iter())
                .map(|case| assert_stops_at_once(known.placing(case.placement), &case.chain, true))
                .sum(),
        };
        _ = step.apply(&mut known);
    }
    checked
}

#[test]
fn a_chain_stops_at_its_first_contradiction() {
    let long_chain: Puzzle = parse(include_str!(
        "../../../../tests/fixtures/cases/long-chain.txt"
    ));
    let mut checked = 0;
    for puzzle in (0..30).map(|seed| fiendish(8, seed)).chain([long_chain]) {
        let budget = Budget::default();
        let known = Knowledge::new(&puzzle.givens, &budget);
        let proof = prove(
            &known,
            &solutions(&puzzle.givens)[0],
            Extent::Whole,
            usize::MAX,
        )
        .unwrap();
        checked += assert_stops_at_once(known, &proof, false);
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn two_ships_with_two_places_are_at_both() {
    let steps = case(include_str!(
        "../../../../tests/fixtures/cases/unnamed-lines.txt"
    ));
    let says = |words: &str| steps.iter().any(|step| step.text.contains(words));
    assert!(says("must be at r7c4-r7c5 and r10c3-r10c4"));
    assert!(says(
        "through r5c4 would leave too little room in row 4 or column 5"
    ));
}

#[test]
fn a_fleet_that_fills_the_board_is_explained_by_its_area() {
    let steps = case(include_str!(
        "../../../../tests/fixtures/cases/tight-fleet.txt"
    ));
    assert_eq!(steps[0].technique.name(), "area");
    assert!(count_all(&steps) < 2000);
}
