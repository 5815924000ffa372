//! The steps inside suppositions, at every depth, against all solutions.
//!
//! Inside a false supposition the puzzle has no solution, so any step at all would pass there.
//! Instead each step is given as few of its premises as it needs to reach its conclusion. The
//! solver must then find no layout that has those premises and goes against the conclusion.

use std::collections::HashSet;

use itertools::Itertools;

use super::{fiendish, is_contradiction, solutions};
use crate::Budget;
use crate::puzzle::clue::{all_clues, with_only};
use crate::puzzle::explain::grid::{Decision, Knowledge};
use crate::puzzle::explain::proof::chain::{Case, ProofStep};
use crate::puzzle::explain::proof::prove::{Extent, prove};
use crate::puzzle::explain::techniques::rules::Rule;
use crate::puzzle::explain::words::wording::tell_each;
use crate::puzzle::{Clue, Deduction, Givens, Mark, Technique};
use crate::solver::{Method, Solver};

const FLAT_STEPS: usize = 1000;
const NESTED_STEPS: usize = 100;

/// What a reader takes to be true at some point of an explanation. It is built from what the
/// reader is told, apart from the `Knowledge` that the steps were found in.
#[derive(Clone)]
struct Premises<'a> {
    /// Only its board and fleet are premises.
    puzzle: &'a Givens,
    clues: Vec<Clue>,
    /// What has been decided or supposed.
    cells: Vec<Decision>,
}

impl Premises<'_> {
    fn with(&self, more: impl IntoIterator<Item = Decision>) -> Self {
        let mut premises = self.clone();
        premises.cells.extend(more);
        premises
    }

    /// With the ship of `case`, and water in those cells around it that are still open.
    fn with_ship(&self, case: &Case) -> Self {
        let is_open = |&cell: &_| {
            self.puzzle.hints.get(cell) == Some(&Mark::Unknown)
                && self.cells.iter().all(|decided| decided.cell != cell)
        };
        let open = case.placement.with_ring().filter(is_open);
        self.with(open.map(|cell| Decision {
            cell,
            is_ship: case.placement.contains(cell),
        }))
    }

    /// Whether `step`, from these premises alone, still reaches what was `told` of it.
    fn are_enough(&self, step: &ProofStep, told: &Deduction) -> bool {
        let givens = with_only(self.puzzle, &self.clues);
        // This rule carries its hint with it, so it would fire without the premise.
        if let ProofStep::Rule(Rule::Piece(cell, piece)) = *step
            && givens.piece_at(cell) != Some(piece)
        {
            return false;
        }
        let budget = Budget::default();
        let mut known = Knowledge::new(&givens, &budget);
        known.set_all(&self.cells);
        match step.outcome(&known) {
            Ok(_) if is_contradiction(told) => false,
            Ok(found) => decisions(told).all(|decision| found.contains(&decision)),
            Err(_) => is_contradiction(told),
        }
    }

    /// Without each premise that `step` can do without.
    fn needed_by(&self, step: &ProofStep, told: &Deduction) -> Self {
        let mut needed = self.clone();
        for index in (0..needed.cells.len()).rev() {
            let cell = needed.cells.remove(index);
            if !needed.are_enough(step, told) {
                needed.cells.insert(index, cell);
            }
        }
        for index in (0..needed.clues.len()).rev() {
            let clue = needed.clues.remove(index);
            if !needed.are_enough(step, told) {
                needed.clues.insert(index, clue);
            }
        }
        needed
    }

    fn have_a_solution(&self) -> bool {
        let fact = |decision: &Decision| (decision.cell, decision.mark().fact().unwrap());
        let problem = with_only(self.puzzle, &self.clues).problem();
        let problem = problem.with_clues(self.cells.iter().map(fact), []);
        let (layout, report) = Solver::new(Method::Auto).first(&problem).unwrap();
        assert!(!report.gave_up());
        layout.is_some()
    }
}

fn decisions(told: &Deduction) -> impl Iterator<Item = Decision> {
    told.decides.iter().map(|&(cell, mark)| Decision {
        cell,
        is_ship: mark.is_ship(),
    })
}

/// The steps whose check could have failed: contradictions, and those whose premises have
/// solutions.
#[derive(Default)]
struct Coverage {
    techniques: HashSet<&'static str>,
    /// Inside one supposition, and inside more than one.
    flat: usize,
    nested: usize,
}

impl Coverage {
    /// Some techniques are rare inside a supposition, so the first of each is checked outside too.
    fn wants(&self, told: &Deduction, depth: usize) -> bool {
        !self.techniques.contains(told.technique.name())
            || depth == 1 && self.flat < FLAT_STEPS
            || depth > 1 && self.nested < NESTED_STEPS
    }

    fn add(&mut self, told: &Deduction, depth: usize) {
        self.techniques.insert(told.technique.name());
        if depth == 1 {
            self.flat += 1;
        } else if depth > 1 {
            self.nested += 1;
        }
    }

    /// A case isn't a step of its own: it is checked with its `cases`.
    fn missing_techniques(&self) -> Vec<&'static str> {
        let all = <Technique as strum::VariantArray>::VARIANTS.iter();
        all.filter(|&&technique| technique != Technique::Case)
            .map(|&technique| technique.into())
            .filter(|name| !self.techniques.contains(name))
            .collect()
    }

    fn is_enough(&self) -> bool {
        self.flat >= FLAT_STEPS
            && self.nested >= NESTED_STEPS
            && self.missing_techniques().is_empty()
    }
}

/// Checks `steps`, which are inside `depth` suppositions, and all the steps inside them.
fn check_chain(
    mut premises: Premises,
    steps: &[ProofStep],
    told: &[Deduction],
    depth: usize,
    coverage: &mut Coverage,
) {
    for (step, told) in steps.iter().zip_eq(told) {
        if coverage.wants(told, depth) && check_step(&premises, step, told) {
            coverage.add(told, depth);
        }
        match step {
            ProofStep::Rule(_) => {}
            ProofStep::Suppose { chain, .. } => {
                let supposing = premises.with(decisions(told).map(Decision::opposite));
                check_chain(supposing, chain, &told.chain, depth + 1, coverage);
            }
            ProofStep::Cases { cases, .. } => {
                for (case, told) in cases.iter().zip_eq(&told.chain) {
                    let placing = premises.with_ship(case);
                    check_chain(placing, &case.chain, &told.chain, depth + 1, coverage);
                }
            }
        }
        premises.cells.extend(decisions(told));
    }
}

/// Panics unless `step` is sound, and says whether that check could have failed.
fn check_step(premises: &Premises, step: &ProofStep, told: &Deduction) -> bool {
    assert!(
        premises.are_enough(step, told),
        "doesn't follow: {}",
        told.text
    );
    let needed = premises.needed_by(step, told);
    if is_contradiction(told) {
        assert!(!needed.have_a_solution(), "no contradiction: {}", told.text);
        return true;
    }
    for decision in decisions(told) {
        let denied = needed.with([decision.opposite()]);
        assert!(
            !denied.have_a_solution(),
            "{decision:?} is unsound: {}",
            told.text
        );
    }
    needed.have_a_solution()
}

fn check_explanation(puzzle: &Givens, coverage: &mut Coverage) {
    let budget = Budget::default();
    let known = Knowledge::new(puzzle, &budget);
    let proof = prove(&known, &solutions(puzzle)[0], Extent::Whole, usize::MAX).unwrap();
    let told = tell_each(known, &proof);
    let premises = Premises {
        puzzle,
        clues: all_clues(puzzle),
        cells: Vec::new(),
    };
    check_chain(premises, &proof, &told, 0, coverage);
}

#[test]
fn every_step_inside_a_supposition_follows_from_the_premises_that_it_uses() {
    let mut coverage = Coverage::default();
    for seed in 0..400 {
        // Small boards keep the relaxed puzzles easy.
        check_explanation(&fiendish(6 + seed as usize % 3, seed).givens, &mut coverage);
        if coverage.is_enough() {
            return;
        }
    }
    panic!(
        "only {} flat and {} nested steps, and none of {:?}",
        coverage.flat,
        coverage.nested,
        coverage.missing_techniques()
    );
}
