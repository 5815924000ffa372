//! `battleship check`

use std::path::PathBuf;
use std::time::Duration;

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{self, Reading, is_standard_input};
use super::options::seconds;
use super::report::why_unsolvable;
use crate::puzzle::{GridReader, Verdict, judge};
use crate::solver::Solver;
use crate::text::counted;

/// Say which rule a solution breaks, or find a wrong mark in a partly filled grid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship check puzzle.txt attempt.txt")]
pub(super) struct Args {
    /// A puzzle file, or - for standard input
    puzzle: PathBuf,
    /// A grid for each puzzle, with 0 in cells not yet filled [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    solution: PathBuf,
    /// Give up on a partly filled grid after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if is_standard_input(&args.puzzle) && is_standard_input(&args.solution) {
        return Err(Failure::bad_input("the puzzle and the solution can't both come from standard input"));
    }
    let (origin, solutions) = input::open(&args.solution)?;
    let mut grids = GridReader::new(solutions);
    let solver = Solver::default().timeout(args.timeout);
    let mut puzzles = args.reading.puzzles(std::slice::from_ref(&args.puzzle), console).peekable();
    let (mut worst, mut is_several) = (Exit::Done, false);
    // Grids are matched to puzzles by position, so an unreadable one of either ends the command.
    while let Some(named) = puzzles.next().transpose()? {
        is_several |= puzzles.peek().is_some();
        let grid = grids.read(named.puzzle.size()).map_err(|error| Failure::reading(&origin, error))?;
        let grid = grid.ok_or_else(|| Failure::bad_input(format!("{origin} has no grid for {}", named.name)))?;
        if puzzles.peek().is_none() {
            grids.expect_end().map_err(|error| Failure::reading(&origin, error))?;
        }
        let (exit, text) = match judge(&named.puzzle, &grid, &solver)? {
            Verdict::Solved => (Exit::Done, "correct".to_owned()),
            Verdict::RightSoFar(blanks) => {
                (Exit::Done, format!("no mistakes so far; {} to go", counted(blanks, "cell")))
            }
            Verdict::Wrong(reason) => (Exit::No, format!("wrong: {reason}")),
            Verdict::Unsolvable => {
                (Exit::No, format!("the puzzle has no solution: {}", why_unsolvable(&named, args.timeout)))
            }
            Verdict::Unknown => (Exit::GaveUp, "unknown: the time ran out; allow more with --timeout".to_owned()),
        };
        let name = if is_several { format!("{}\t", named.label()) } else { String::new() };
        console.out(&format!("{name}{text}\n"))?;
        worst = worst.max(exit);
    }
    Ok(worst)
}
