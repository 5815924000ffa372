//! The answer for a puzzle with one solution: the steps that lead to it.

use super::answer::{Answer, Walkthrough};
use crate::cli::json::{self, Status};
use crate::cli::wrap::{self, SCREEN_WIDTH};
use battleship::puzzle::{Deduction, Explanation, Puzzle};

/// However deeply a step is indented, its text gets this many columns.
const MIN_TEXT_WIDTH: usize = 40;

/// Every step by number, then the solution and the grade.
pub(super) fn all(puzzle: &Puzzle, explanation: Explanation) -> Answer {
    let mut text = String::new();
    for (step, number) in explanation.steps.iter().zip(1..) {
        write_step(&mut text, &format!("{number}. "), step);
    }
    let grid = puzzle.alphabet().write(&explanation.solution);
    text += &format!("\n{grid}\nGrade: {}\n", explanation.grade());
    solved(text, &grid, explanation)
}

/// The next step. Its grid has only what that step decides, so as not to give the rest away.
pub(super) fn hint(puzzle: &Puzzle, explanation: Explanation) -> Answer {
    let mut text = String::new();
    let mut marks = puzzle.hints().clone();
    for step in &explanation.steps {
        write_step(&mut text, "", step);
        for &(cell, mark) in &step.decides {
            marks[cell] = mark;
        }
    }
    if explanation.steps.is_empty() {
        text += "The grid is complete.\n";
    }
    solved(text, &puzzle.alphabet().write(&marks), explanation)
}

fn solved(text: String, grid: &str, explanation: Explanation) -> Answer {
    Answer {
        text,
        status: Status::Solved,
        walkthrough: Walkthrough {
            grade: Some(explanation.grade()),
            steps: explanation.steps,
            grid: Some(json::grid_rows(grid)),
        },
        reason: None,
        flaw: None,
    }
}

/// The step after `label`, with its chain indented below it.
fn write_step(text: &mut String, label: &str, step: &Deduction) {
    let indent = " ".repeat(label.len());
    let options = wrap::at_spaces(SCREEN_WIDTH.max(label.len() + MIN_TEXT_WIDTH))
        .initial_indent(label)
        .subsequent_indent(&indent);
    *text += &textwrap::fill(&step.text, options);
    text.push('\n');
    for link in &step.chain {
        write_step(text, &format!("{indent}- "), link);
    }
}
