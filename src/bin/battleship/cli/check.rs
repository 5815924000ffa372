//! `battleship check`

use std::path::PathBuf;
use std::time::Duration;

use super::activity::Working;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{self, NamedPuzzle, Reading, is_standard_input};
use super::options::seconds;
use super::reasons::{TIME_RAN_OUT, no_solution, swap_advice};
use super::table::name_column;
use battleship::Budget;
use battleship::board::Grid;
use battleship::puzzle::{GridReader, Mark, Verdict};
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
    let mut worst = Exit::Done;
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
        let (exit, text) = judge(named, &grid, &budget)?;
        if puzzles.len() > 1 {
            console.out(&name_column(&named.name))?;
        }
        console.out(&format!("{text}\n"))?;
        worst = worst.max(exit);
    }
    Ok(worst)
}

/// The exit code for `grid`, and the verdict in words.
fn judge(named: &NamedPuzzle, grid: &Grid<Mark>, budget: &Budget) -> Outcome<(Exit, String)> {
    let is_correct_when_swapped = || {
        let swapped = named.puzzle.swapped();
        swapped.is_some_and(|puzzle| matches!(puzzle.judge(grid, budget), Ok(Verdict::Solved)))
    };
    Ok(match named.puzzle.judge(grid, budget)? {
        Verdict::Solved => (Exit::Done, "correct".to_owned()),
        Verdict::RightSoFar { blanks } => {
            let blanks = counted(blanks, "cell");
            (Exit::Done, format!("no mistakes so far; {blanks} to go"))
        }
        Verdict::Wrong { reason, cell: None } if is_correct_when_swapped() => {
            let advice = swap_advice(named);
            let text =
                format!("wrong: {reason}. The count lines look swapped: it is correct {advice}");
            (Exit::No, text)
        }
        Verdict::Wrong { reason, .. } => (Exit::No, format!("wrong: {reason}")),
        Verdict::Unsolvable => {
            let text = format!("the puzzle has {}", no_solution(named, budget));
            (Exit::No, text)
        }
        _ => (Exit::GaveUp, format!("unknown: {TIME_RAN_OUT}")),
    })
}
