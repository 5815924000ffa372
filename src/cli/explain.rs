//! `battleship explain`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::batch;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{self, Named, Reading};
use super::options::{at_least_one, seconds};
use super::report::{tell, why_unsolvable};
use crate::board::{Cell, Grid};
use crate::puzzle::{
    Deduction, ExplainError, Explanation, GridReader, Mark, Puzzle, Verdict, cell_json, judge, step_json,
};
use crate::solver::Solver;

/// Solve a puzzle in steps that a person can follow, and grade it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship explain puzzle.txt
  battleship explain --next puzzle.txt my-grid.txt
  battleship explain 'https://puzz.link/p?battleship/4/3/11102013m0g6g/2/21o/11g'")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input. With --next, a second one is your grid
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Give only the next step
    #[arg(long)]
    next: bool,
    /// Go on from this partly filled grid, with 0 in cells not yet filled
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,
    /// Print a JSON object for each puzzle, one to a line
    #[arg(long)]
    json: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// How many puzzles to work on at once [default: one for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    if args.next && args.puzzles.len() == 2 && args.grid.is_none() {
        args.grid = args.puzzles.pop();
    }
    let puzzles = args.reading.puzzles(&args.puzzles, console);
    batch::run(puzzles, args.threads, console, |named: &Named, is_several, console: &mut dyn Console| {
        let puzzle = match &args.grid {
            Some(_) if is_several => {
                return Err(Failure::bad_input("a partly filled grid goes with one puzzle, but there are several"));
            }
            Some(path) => args.with_marks(&named.puzzle, path)?,
            None => named.puzzle.clone(),
        };
        let (exit, text, mut object) = match puzzle.explain(args.next.then_some(1), args.timeout) {
            Ok(explanation) => args.present(&puzzle, &explanation),
            Err(error) => args.present_flaw(named, error, console)?,
        };
        object["name"] = named.name.as_str().into();
        let heading = if is_several { format!("# {}\n", named.label()) } else { String::new() };
        console.out(&if args.json {
            format!("{object}\n")
        } else {
            heading + &text + if is_several { "\n" } else { "" }
        })?;
        Ok(exit)
    })
}

impl Args {
    /// The puzzle with the person's marks as further hints, once they are known to be right.
    fn with_marks(&self, puzzle: &Puzzle, path: &Path) -> Outcome<Puzzle> {
        let (origin, input) = input::open(path)?;
        let grid = GridReader::new(input).read(puzzle.size()).map_err(|error| Failure::reading(&origin, error))?;
        let grid = grid.ok_or_else(|| Failure::bad_input(format!("there is no grid in {origin}")))?;
        if let Verdict::Wrong(reason, _) = judge(puzzle, &grid, &Solver::default().timeout(self.timeout))? {
            return Err(Failure::Message(Exit::No, format!("{origin}: {reason}")));
        }
        Ok(puzzle.with_marks(&grid))
    }

    fn present(&self, puzzle: &Puzzle, explanation: &Explanation) -> (Exit, String, Value) {
        let mut after = puzzle.hints().clone();
        explanation.steps.iter().flat_map(|step| &step.decides).for_each(|&(cell, mark)| after[cell] = mark);
        // A hint mustn't give the rest away.
        let grid = puzzle.alphabet().write(if self.next { &after } else { &explanation.solution });
        let (grade, mut text) = (explanation.grade().name(), String::new());
        for (step, number) in explanation.steps.iter().zip(1..) {
            write_step(&mut text, &if self.next { String::new() } else { format!("{number}. ") }, step);
        }
        match (self.next, text.is_empty()) {
            (true, true) => text += "The grid is complete.\n",
            (true, false) => {}
            (false, _) => text += &format!("\n{grid}\nGrade: {grade}\n"),
        }
        let steps = explanation.steps.iter().map(step_json).collect_vec();
        (
            Exit::Done,
            text,
            json!({ "name": null, "status": "solved", "grade": grade, "steps": steps, "grid": grid.lines().collect_vec() }),
        )
    }

    fn present_flaw(
        &self,
        named: &Named,
        error: ExplainError,
        console: &mut dyn Console,
    ) -> Outcome<(Exit, String, Value)> {
        let object = |status: &str| json!({ "name": null, "status": status, "grade": null, "steps": [], "grid": null });
        Ok(match error {
            ExplainError::Ambiguous(common) => {
                let (grid, mut object) = (named.puzzle.alphabet().write(&common), object("ambiguous"));
                (object["grid"], object["differ"]) =
                    (grid.lines().collect(), unknown_cells(&common).map(cell_json).collect());
                let text = format!("The solutions differ at the cells marked 0, and agree on the rest:\n\n{grid}");
                (tell(named, "not unique: there is more than one solution", Exit::No, console), text, object)
            }
            ExplainError::Impossible(clues) => {
                let mut object = object("unsolvable");
                object["conflict"] = clues.iter().map(ToString::to_string).collect();
                let lines: String = clues.iter().map(|clue| format!("  {clue}\n")).collect();
                let text = if clues.is_empty() {
                    "The fleet can't fit, whatever the clues.\n".to_owned()
                } else {
                    format!("With this fleet, these clues can't all hold, though any fewer of them can:\n{lines}")
                };
                (
                    tell(named, &format!("no solution: {}", why_unsolvable(named, self.timeout)), Exit::No, console),
                    text,
                    object,
                )
            }
            ExplainError::TimedOut => (
                tell(named, "unknown: the time ran out; allow more with --timeout", Exit::GaveUp, console),
                String::new(),
                object("unknown"),
            ),
            ExplainError::Solver(error) => return Err(error.into()),
        })
    }
}

fn unknown_cells(grid: &Grid<Mark>) -> impl Iterator<Item = Cell> {
    grid.iter().filter(|&(_, &mark)| mark == Mark::Unknown).map(|(cell, _)| cell)
}

/// The step after `label`, wrapped to 80 columns, with its chain indented below it.
fn write_step(text: &mut String, label: &str, step: &Deduction) {
    let indent = " ".repeat(label.len());
    for (line, prefix) in crate::text::wrap(&step.text, 80usize.saturating_sub(label.len()).max(40))
        .iter()
        .zip([label].into_iter().chain(std::iter::repeat(indent.as_str())))
    {
        *text += &format!("{prefix}{line}\n");
    }
    step.chain.iter().for_each(|link| write_step(text, &format!("{indent}- "), link));
}
