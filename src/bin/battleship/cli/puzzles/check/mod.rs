//! `battleship check`

mod submissions;
mod verdict;

use std::path::{Path, PathBuf};
use std::time::Duration;

use verdict::{Judge, Judgement};

use crate::cli::files::input::{Reading, is_standard_input};
use crate::cli::options::{one_of, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::table::name_column;
use battleship::puzzle::Alphabet;

/// Say which rule a solution breaks, find a wrong mark in a partly filled grid, or grade many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship check puzzle.txt attempt.txt
  battleship check --strict --csv puzzle.txt submissions/")]
pub(crate) struct Args {
    /// A puzzle file, or - for standard input
    puzzle: PathBuf,
    /// Files or folders of them. Each has a grid for each puzzle, with 0 in cells not yet filled
    /// [default: standard input]
    #[arg(default_value = "-", hide_default_value = true, value_name = "FILE")]
    solutions: Vec<PathBuf>,
    /// For grading: the grid must be written in `. S < > ^ v M`, and one that can't be read is wrong
    #[arg(long)]
    strict: bool,
    /// With --strict: also accept this alphabet [default: the puzzle's own]
    #[arg(long, value_parser = one_of(Alphabet::ALL), ignore_case = true)]
    alphabet: Option<Alphabet>,
    /// Print a row for each file, with `file`, `correct` and `reason`
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// The same as a JSON object on each line
    #[arg(long)]
    json: bool,
    /// Give up on a partly filled grid after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if is_standard_input(&args.puzzle) && args.solutions.iter().any(|it| is_standard_input(it)) {
        return Err(Failure::bad_input(
            "the puzzle and the solution can't both come from standard input",
        ));
    }
    let puzzles = args
        .reading
        .puzzles(std::slice::from_ref(&args.puzzle), console);
    let puzzles = puzzles.collect::<Outcome<_>>()?;
    let judge = Judge { puzzles, args };
    let args = &judge.args;
    for named in &judge.puzzles {
        named.tell_caveats(console);
    }
    match &args.solutions[..] {
        [only] if !only.is_dir() && !args.csv && !args.json => check_one(&judge, only, console),
        _ => submissions::check_all(&judge, console),
    }
}

/// Prints a line for each puzzle.
fn check_one(judge: &Judge, path: &Path, console: &mut dyn Console) -> Outcome {
    let mut worst = Exit::Done;
    for judgement in judge.file(path) {
        match judgement {
            Ok(Judgement { puzzle, exit, text }) => {
                if judge.puzzles.len() > 1 {
                    console.out(&name_column(&puzzle.name))?;
                }
                console.out(&format!("{text}\n"))?;
                worst = worst.max(exit);
            }
            Err(failure) => {
                console.report(&failure);
                worst = worst.max(judge.exit_for(&failure));
            }
        }
    }
    Ok(worst)
}
