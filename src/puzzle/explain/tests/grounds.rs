//! What each step says that it rests on, against the solver.

use itertools::Itertools;

use super::{fiendish, solutions};
use crate::Budget;
use crate::board::{Cell, Grid};
use crate::puzzle::{Deduction, Givens, LineCount, Mark};
use crate::solver::Solver;

/// Whether some layout has the counts and cells that `step` rests on, and also `further`.
fn grounds_allow(
    puzzle: &Givens,
    known: &Grid<Mark>,
    step: &Deduction,
    further: Option<(Cell, Mark)>,
) -> bool {
    let mut grounds = puzzle.without_clues();
    for count in &step.counts {
        grounds.set_count(count.line, count.count);
    }
    for &cell in &step.because {
        assert_ne!(
            known[cell],
            Mark::Unknown,
            "{cell:?} isn't known in: {}",
            step.text
        );
        grounds.set_hint(cell, known[cell], puzzle.bent.corner_at(cell));
    }
    let further = further.and_then(|(cell, mark)| Some((cell, mark.fact()?)));
    let problem = grounds.problem().with_clues(further, []);
    Solver::default().first(&problem).unwrap().0.is_some()
}

/// Returns how many steps it checked.
pub(super) fn check_chain(puzzle: &Givens, mut known: Grid<Mark>, steps: &[Deduction]) -> usize {
    let mut checked = 0;
    for step in steps {
        if step.chain.is_empty() {
            checked += 1;
            assert_names_its_counts(step);
            assert!(
                !step.is_contradiction() || !grounds_allow(puzzle, &known, step, None),
                "{}",
                step.text
            );
            for &(cell, mark) in &step.decides {
                let opposite = if mark.is_ship() {
                    Mark::Water
                } else {
                    Mark::Ship
                };
                assert!(
                    !grounds_allow(puzzle, &known, step, Some((cell, opposite))),
                    "{}",
                    step.text
                );
            }
        }
        let mut supposing = known.clone();
        for &(cell, mark) in &step.supposes {
            supposing[cell] = mark;
        }
        checked += check_chain(puzzle, supposing, &step.chain);
        for &(cell, mark) in &step.decides {
            known[cell] = mark;
        }
    }
    checked
}

/// Its text and its frames name the lines of its counts. A total speaks of all lines at once.
fn assert_names_its_counts(step: &Deduction) {
    let texts = step.frames.iter().map(|frame| &frame.text);
    let text = texts.chain([&step.text]).join(" ").to_lowercase();
    let mut named = Vec::new();
    let mut noun = None;
    for word in text.split([' ', ',', '.']).filter(|it| !it.is_empty()) {
        match word.trim_end_matches('s') {
            line @ ("row" | "column") => noun = Some(line),
            "and" | "or" => {}
            _ if word.parse::<u8>().is_ok() => named.extend(noun.map(|it| format!("{it} {word}"))),
            _ => noun = None,
        }
    }
    let is_named = |count: &LineCount| named.contains(&count.line.to_string());
    assert!(
        step.technique.name() == "total" || step.counts.iter().all(is_named),
        "{:?}: {text}",
        step.counts
    );
}

#[test]
fn each_step_follows_from_the_grounds_that_it_gives_and_names_their_lines() {
    let mut checked = 0;
    for seed in 0..70 {
        let puzzle = fiendish(6 + seed as usize % 2, seed);
        assert_eq!(solutions(&puzzle.givens).len(), 1);
        let steps = puzzle.explain(&Budget::default()).unwrap().steps;
        checked += check_chain(&puzzle.givens, puzzle.hints().clone(), &steps);
    }
    assert!(checked > 1000, "{checked}");
}
