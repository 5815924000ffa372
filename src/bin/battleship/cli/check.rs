//! `battleship check`

use std::path::PathBuf;
use std::time::Duration;

use super::activity::Working;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{self, Reading, is_standard_input};
use super::options::seconds;
use super::report::{TIME_RAN_OUT, name_column, swap_advice, why_unsolvable};
use battleship::Budget;
use battleship::puzzle::{GridReader, Verdict};
use battleship::text::counted;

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
        return Err(Failure::bad_input(
            "the puzzle and the solution can't both come from standard input",
        ));
    }
    let (origin, solutions) = input::open(&args.solution)?;
    let mut grids = GridReader::new(solutions);
    let puzzles: Vec<_> = args
        .reading
        .puzzles(std::slice::from_ref(&args.puzzle), console)
        .collect::<Outcome<_>>()?;
    let (mut worst, is_several) = (Exit::Done, puzzles.len() > 1);
    let unreadable = |error| Failure::reading(&origin, error);
    // Grids are matched to puzzles by position, so an unreadable one of either ends the command.
    for (index, named) in puzzles.iter().enumerate() {
        let later = &puzzles[index + 1..];
        let name = grids.next_name().map_err(unreadable)?;
        let belongs_to_later = name.is_some_and(|name| {
            name != named.label() && later.iter().any(|other| other.label() == name)
        });
        let grid = if belongs_to_later {
            None
        } else {
            grids.read(named.puzzle.size()).map_err(unreadable)?
        };
        let Some(grid) = grid else {
            let missing = Failure::bad_input(format!("{origin} has no grid for {}", named.name));
            worst = worst.max(console.report(&missing));
            continue;
        };
        if later.is_empty() {
            grids.expect_end().map_err(unreadable)?;
        }
        let _working = Working::begin();
        let budget = Budget::default().timeout(args.timeout);
        let (exit, text) = match named.puzzle.judge(&grid, &budget)? {
            Verdict::Solved => (Exit::Done, "correct".to_owned()),
            Verdict::RightSoFar { blanks } => (
                Exit::Done,
                format!("no mistakes so far; {} to go", counted(blanks, "cell")),
            ),
            Verdict::Wrong { reason, cell: None }
                if named
                    .puzzle
                    .swapped()
                    .is_some_and(|it| matches!(it.judge(&grid, &budget), Ok(Verdict::Solved))) =>
            {
                (
                    Exit::No,
                    format!(
                        "wrong: {reason}. The count lines look swapped: it is correct {}",
                        swap_advice(named)
                    ),
                )
            }
            Verdict::Wrong { reason, .. } => (Exit::No, format!("wrong: {reason}")),
            Verdict::Unsolvable => (
                Exit::No,
                format!(
                    "the puzzle has no solution: {}",
                    why_unsolvable(named, &budget)
                ),
            ),
            _ => (Exit::GaveUp, format!("unknown: {TIME_RAN_OUT}")),
        };
        let name = if is_several {
            name_column(named)
        } else {
            String::new()
        };
        console.out(&format!("{name}{text}\n"))?;
        worst = worst.max(exit);
    }
    Ok(worst)
}
