//! The answer for a puzzle with one solution: the steps that lead to it.

use super::answer::Answer;
use super::board::{self, Pointers};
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

/// The steps, and the grid after them.
fn write_steps(
    puzzle: &Puzzle,
    steps: &[Deduction],
    label: fn(usize) -> String,
) -> (String, Grid<Mark>) {
    let mut page = Page {
        puzzle,
        text: String::new(),
    };
    let mut marks = puzzle.hints().clone();
    for (step, number) in steps.iter().zip(1..) {
        page.add_step(&label(number), step, &mut marks, step.grade >= Grade::Hard);
    }
    (page.text.trim_start_matches('\n').to_owned(), marks)
}

struct Page<'a> {
    puzzle: &'a Puzzle,
    text: String,
}

impl Page<'_> {
    /// The step after `label`, with its frames and its chain indented below it. The board comes
    /// before whatever points at it. What the step decides goes into `marks`.
    fn add_step(
        &mut self,
        label: &str,
        step: &Deduction,
        marks: &mut Grid<Mark>,
        wants_board: bool,
    ) {
        if wants_board || step.needs_board() {
            let cells = if step.decides.is_empty() {
                &step.supposes
            } else {
                &step.decides
            };
            self.text += &board::draw(
                self.puzzle,
                marks,
                Pointers {
                    places: &step.places,
                    cells,
                    are_supposed: step.decides.is_empty(),
                },
            );
        }
        self.add_text(label, &step.text);
        let indent = " ".repeat(label.len());
        let mut supposing = marks.clone();
        step.supposes
            .iter()
            .for_each(|&(cell, mark)| supposing[cell] = mark);
        for link in &step.chain {
            self.add_step(&format!("{indent}- "), link, &mut supposing, false);
        }
        for frame in &step.frames {
            if frame.needs_board() {
                let pointers = Pointers {
                    places: &frame.places,
                    cells: &frame.supposes,
                    are_supposed: true,
                };
                self.text += &board::draw(self.puzzle, marks, pointers);
            }
            self.add_text(&format!("{indent}  "), &frame.text);
        }
        step.decides
            .iter()
            .for_each(|&(cell, mark)| marks[cell] = mark);
    }

    fn add_text(&mut self, label: &str, text: &str) {
        let indent = " ".repeat(label.len());
        let options = wrap::at_spaces(SCREEN_WIDTH.max(label.len() + MIN_TEXT_WIDTH))
            .initial_indent(label)
            .subsequent_indent(&indent);
        self.text += &textwrap::fill(text, options);
        self.text.push('\n');
    }
}
