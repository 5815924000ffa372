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
use super::reasons::TIME_RAN_OUT;
use battleship::Budget;
use battleship::board::Size;
use battleship::puzzle::{Format, GenerateError, Generator, Grade, Puzzle};
use battleship::seeded_rng;

/// A seed of our own choosing is below this, as a short one is easier to copy from a printed sheet.
const FRESH_SEED_LIMIT: u64 = 1_000_000_000;
/// Puzzles are made and printed in rounds. A longer round idles less while its last puzzle is made.
const ROUND_PUZZLES_PER_THREAD: usize = 8;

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
    let generator = args.generator()?;
    let seed = match args.seed {
        Some(seed) => seed,
        None => fresh_seed()? % FRESH_SEED_LIMIT,
    };
    let threads = thread_pool(args.threads)?;
    let round_size = threads.current_num_threads() * ROUND_PUZZLES_PER_THREAD;
    // The puzzles after a failure are never printed, so work on them stops.
    let first_failure = Arc::new(AtomicUsize::new(usize::MAX));
    let make = |index: usize| {
        let failed = Arc::clone(&first_failure);
        let budget = Budget::default()
            .timeout(args.timeout)
            .stop_when(move || failed.load(Ordering::Relaxed) < index);
        let puzzle_seed = seeded_rng(seed, index as u64).next_u64();
        let puzzle = generator.clone().budget(budget).generate(puzzle_seed);
        if puzzle.is_err() {
            first_failure.fetch_min(index, Ordering::Relaxed);
        }
        (index, puzzle)
    };
    let _working = Working::begin();
    let count = args.count.get();
    for first in (0..count).step_by(round_size) {
        // In order, so that no puzzle's time starts to run only after a later one's has run out.
        let indices = (first..count.min(first + round_size)).par_bridge();
        let puzzles: BTreeMap<_, _> = threads.install(|| indices.map(make).collect());
        for (index, puzzle) in puzzles {
            let puzzle = puzzle.map_err(failure)?;
            console.out(&args.write(&puzzle, seed, index + 1)?)?;
        }
        console.flush()?;
    }
    Ok(Exit::Done)
}

impl Args {
    fn generator(&self) -> Outcome<Generator> {
        let generator = Generator::new(self.size)
            .grade(self.grade)
            .hidden_counts(self.hide);
        if self.fleet.is_empty() {
            return Ok(generator);
        }
        if self.fleet.iter().all(|&count| count == 0) {
            return Err(Failure::bad_input("--fleet needs at least one ship"));
        }
        Ok(generator.fleet(self.fleet.clone()))
    }

    /// The puzzle under a name that says how to make it again.
    fn write(&self, puzzle: &Puzzle, seed: u64, number: usize) -> Outcome<String> {
        let text = Format::Native.write(puzzle).map_err(Failure::bad_input)?;
        let gap = if number > 1 { "\n" } else { "" };
        let size = format!("{}x{}", self.size.height(), self.size.width());
        let grade = self.grade;
        Ok(format!("{gap}# {size}-{grade}-{seed}-{number}\n{text}"))
    }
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
