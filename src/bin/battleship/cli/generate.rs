//! `battleship generate`

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rand::Rng;
use rayon::prelude::*;

use super::activity::Working;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::options::{at_least_one, fresh_seed, one_of, seconds, thread_pool};
use super::report::TIME_RAN_OUT;
use battleship::Budget;
use battleship::board::Size;
use battleship::puzzle::{Format, GenerateError, Generator, Grade};
use battleship::seeded_rng;

/// Make puzzles that have one solution, a given grade, and no hint to spare
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship generate --size 10 --grade hard --count 6 --seed 1")]
pub(super) struct Args {
    /// The side of a square board, or HEIGHTxWIDTH
    #[arg(long, default_value = "10", value_name = "N|HxW")]
    size: Size,
    /// The number of ships of each length, from 1, such as 4,3,2,1 [default: to suit the size]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    fleet: Vec<u32>,
    /// The hardest techniques that the puzzle needs
    #[arg(long, value_parser = one_of(Grade::ALL), default_value = "medium", ignore_case = true)]
    grade: Grade,
    /// Leave out this many of the row and column counts
    #[arg(long, default_value_t = 0, value_name = "N")]
    hide: usize,
    /// How many puzzles to make
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, default_value = "1", value_name = "N")]
    count: NonZeroUsize,
    /// The seed for random choices [default: a new one, shown in each puzzle's name]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give up if a puzzle takes longer than this; those before it are printed
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// How many puzzles to work on at once [default: one for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if !args.fleet.is_empty() && args.fleet.iter().all(|&count| count == 0) {
        return Err(Failure::bad_input("--fleet needs at least one ship"));
    }
    let usual = Generator::new(args.size)
        .grade(args.grade)
        .hidden_counts(args.hide);
    let generator = if args.fleet.is_empty() {
        usual
    } else {
        usual.fleet(args.fleet)
    };
    // A short seed is easier to copy from a printed sheet.
    let seed = args
        .seed
        .map_or_else(|| fresh_seed().map(|seed| seed % 1_000_000_000), Ok)?;
    let threads = thread_pool(args.threads)?;
    let batch = threads.current_num_threads() * 8;
    // The puzzles after a failure are never printed, and a hopeless recipe shouldn't be paid for many times over.
    let first_failure = Arc::new(AtomicUsize::new(usize::MAX));
    let make = |index: usize| {
        let failed = Arc::clone(&first_failure);
        let budget = Budget::default()
            .timeout(args.timeout)
            .stop_when(move || failed.load(Ordering::Relaxed) < index);
        let puzzle = generator
            .clone()
            .budget(budget)
            .generate(seeded_rng(seed, index as u64).next_u64());
        (
            index,
            puzzle.inspect_err(|_| _ = first_failure.fetch_min(index, Ordering::Relaxed)),
        )
    };
    let _working = Working::begin();
    for first in (0..args.count.get()).step_by(batch) {
        // In order, so that no puzzle's time starts to run only after a later one's has run out.
        let indices = (first..args.count.get().min(first + batch)).par_bridge();
        let puzzles: BTreeMap<_, _> = threads.install(|| indices.map(make).collect());
        for (puzzle, number) in puzzles.into_values().zip(first + 1..) {
            let text = Format::Native
                .write(&puzzle.map_err(failure)?)
                .map_err(Failure::bad_input)?;
            let (size, gap) = (args.size, if number > 1 { "\n" } else { "" });
            console.out(&format!(
                "{gap}# {}x{}-{}-{seed}-{number}\n{text}",
                size.height(),
                size.width(),
                args.grade.name()
            ))?;
        }
        console.flush()?;
    }
    Ok(Exit::Done)
}

fn failure(error: GenerateError) -> Failure {
    match error {
        GenerateError::Grade(_) | GenerateError::Unproved | GenerateError::Crowded => {
            Failure::Message(
                Exit::GaveUp,
                format!("{error}; try another --size, --fleet or --grade"),
            )
        }
        GenerateError::Limit(_) => Failure::Message(Exit::GaveUp, TIME_RAN_OUT.to_owned()),
        GenerateError::TooFewCounts(_) => Failure::bad_input(error),
        _ => Failure::bad_input(format!("{error}; try a larger --size or a smaller --fleet")),
    }
}
