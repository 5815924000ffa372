//! The answer for a puzzle with one solution: the steps that lead to it.

use super::answer::Answer;
use super::board;
use crate::cli::printing::json;
use crate::cli::printing::wrap::{self, SCREEN_WIDTH};
use battleship::board::Grid;
use battleship::puzzle::{Deduction, Explanation, Grade, Mark, Puzzle, Rating};

/// However deeply a step is indented, its text gets this many columns.
const MIN_TEXT_WIDTH: usize = 40;

/// Every step by number, then the solution, the score and the grade.
pub(super) fn all(puzzle: &Puzzle, explanation: Explanation) -> Answer {
    let (mut text, _) = write_steps(puzzle, &explanation.steps, |number| format!("{number}. "));
    let grid = puzzle.alphabet().write(&explanation.solution);
    let score = explanation.score;
    text += &format!("\n{grid}\nScore: {score}\nGrade: {}\n", explanation.grade());
    let mut answer = solved(text, &grid, explanation);
    answer.score = Some(score);
    answer
}

/// The next step. Its grid has only what that step decides, so as not to give the rest away.
pub(super) fn hint(puzzle: &Puzzle, explanation: Explanation) -> Answer {
    let (mut text, marks) = write_steps(puzzle, &explanation.steps, |_| String::new());
    if explanation.steps.is_empty() {
        text += "The grid is complete.\n";
    }
    solved(text, &puzzle.alphabet().write(&marks), explanation)
}

pub(super) fn rating(rating: Rating) -> Answer {
    Answer {
        grade: Some(rating.grade),
        score: Some(rating.score),
        ..Answer::default()
    }
}

fn solved(text: String, grid: &str, explanation: Explanation) -> Answer {
    Answer {
        text,
        grade: Some(explanation.grade()),
        steps: explanation.steps,
        grid: Some(json::grid_rows(grid)),
        ..Answer::default()
    }
}

/// The steps, with the board before each hard one; and the grid after them.
fn write_steps(
    puzzle: &Puzzle,
    steps: &[Deduction],
    label: fn(usize) -> String,
) -> (String, Grid<Mark>) {
    let mut text = String::new();
    let mut marks = puzzle.hints().clone();
    for (step, number) in steps.iter().zip(1..) {
        if step.grade >= Grade::Hard {
            text += &board::draw(puzzle, &marks);
        }
        write_step(&mut text, &label(number), step);
        for &(cell, mark) in &step.decides {
            marks[cell] = mark;
        }
    }
    (text.trim_start_matches('\n').to_owned(), marks)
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
