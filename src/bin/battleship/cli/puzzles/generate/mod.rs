//! `battleship generate`

mod start;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rand::Rng;

use super::reasons::TIME_RAN_OUT;
use crate::cli::files::input::Reading;
use crate::cli::options::{at_least_one, fresh_seed, one_of, seconds, thread_count};
use crate::cli::parallel::map_in_order;
use crate::cli::printing::activity::Working;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use battleship::Budget;
use battleship::board::Size;
use battleship::puzzle::{Fleet, Format, GenerateError, Generator, Grade, Puzzle, Uniqueness};
use battleship::seeded_rng;

const USUAL_SIDE: usize = 10;
/// A seed of our own choosing is below this, as a short one is easier to copy from a printed sheet.
const FRESH_SEED_LIMIT: u64 = 1_000_000_000;

/// Make puzzles that have one solution, a given grade, and few hints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship generate --size 10 --grade hard --count 6 --seed 1
  battleship generate --grade easy,medium,hard --count 20
  battleship generate --score 400-600
  battleship generate --fleet tetrominoes --size 8
  battleship generate --from my-fleet.txt --grade medium")]
pub(crate) struct Args {
    /// The side of a square board, or HEIGHTxWIDTH [default: 10, or 12 for pentominoes]
    #[arg(long, value_name = "N|HxW")]
    size: Option<Size>,
    /// The number of ships of each length from 1, such as 4,3,2,1, and any bent ships, such as
    /// '2,1,**/*.'; or tetrominoes, or pentominoes [default: straight ships to suit the size]
    #[arg(long, value_name = "LIST")]
    fleet: Vec<String>,
    /// Start from a drawn fleet, or from a puzzle whose clues stay, and add few hints
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    from: Option<PathBuf>,
    /// Read a --from link with extra rules, such as shaded cells, by the usual rules alone
    #[arg(long, requires = "from")]
    ignore_extra_rules: bool,
    /// The hardest techniques that a puzzle needs. Several grades share the --count, and give
    /// puzzles of rising score [default: medium, or with --from or --score any]
    #[arg(long, value_parser = one_of(Grade::ALL), value_delimiter = ',', ignore_case = true, value_name = "LIST")]
    grade: Vec<Grade>,
    /// The range of scores, such as 300-500. An expert puzzle may then have long and nested suppositions
    #[arg(long, value_parser = score_range, value_name = "MIN-MAX")]
    score: Option<RangeInclusive<u32>>,
    /// Leave out this many of the row and column counts
    #[arg(long, default_value_t = 0, value_name = "N")]
    hide: usize,
    /// How many puzzles to make [default: one of each grade]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    count: Option<NonZeroUsize>,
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

fn score_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let read = || {
        let (min, max) = text.split_once("..").or(text.split_once('-'))?;
        let max = if max.is_empty() {
            u32::MAX
        } else {
            max.trim().parse().ok()?
        };
        Some(min.trim().parse().ok()?..=max)
    };
    let range = read().filter(|range| !range.is_empty());
    range.ok_or("expected the least and the greatest score, such as 300-500")
}

struct Generated {
    puzzle: Puzzle,
    grade: Grade,
    /// Only where the puzzles are sorted, or have no set grade.
    score: Option<u32>,
}

pub(crate) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    let is_asked = |grade: &Grade| args.grade.contains(grade);
    args.grade = Grade::ALL.iter().copied().filter(is_asked).collect();
    if args.grade.is_empty() && args.from.is_none() && args.score.is_none() {
        args.grade.push(Grade::Medium);
    }
    if args.count() < args.grade.len() {
        return Err(Failure::bad_input(
            "--count is the total, and is less than the number of grades",
        ));
    }
    let generator = args.generator(console)?;
    let seed = match args.seed {
        Some(seed) => seed,
        None => fresh_seed()? % FRESH_SEED_LIMIT,
    };
    let _working = Working::begin();
    let mut printed = 0;
    // One start may allow only a few puzzles.
    let mut seen = HashSet::new();
    let mut print = |made: Generated| {
        if args.from.is_some() && !seen.insert(made.puzzle.to_string()) {
            console.err("A puzzle came out the same as an earlier one, and is left out.\n");
            return Ok(());
        }
        printed += 1;
        console.out(&write(&made, seed, printed)?)?;
        console.flush_soon()
    };
    if args.grade.len() <= 1 {
        args.make_all(&generator, seed, &mut print)?;
        return Ok(Exit::Done);
    }
    let mut all = Vec::new();
    let outcome = args.make_all(&generator, seed, &mut |made| {
        all.push(made);
        Ok(())
    });
    all.sort_by_key(|made| made.score);
    all.into_iter().try_for_each(print)?;
    outcome.map(|()| Exit::Done)
}

impl Args {
    fn count(&self) -> usize {
        self.count
            .map_or(self.grade.len().max(1), NonZeroUsize::get)
    }

    fn generator(&self, console: &mut dyn Console) -> Outcome<Generator> {
        let fleet = (!self.fleet.is_empty()).then(|| self.fleet.join(",").parse::<Fleet>());
        let fleet = fleet
            .transpose()
            .map_err(|error| Failure::bad_input(format!("--fleet: {error}")))?;
        if fleet.as_ref().is_some_and(Fleet::is_empty) {
            return Err(Failure::bad_input("--fleet needs at least one ship"));
        }
        let side = fleet
            .as_ref()
            .map_or(USUAL_SIDE, |it| it.usual_side(USUAL_SIDE));
        let size = self
            .size
            .map_or(Size::new(side, side), Ok)
            .map_err(Failure::bad_input)?;
        let mut generator = match (&self.from, fleet) {
            (Some(_), Some(fleet)) if fleet.as_straight().is_none() => {
                return Err(Failure::bad_input(
                    "with --from, --fleet takes only the straight ships of a link that has none; write bent ships in the file",
                ));
            }
            (Some(path), fleet) => {
                let mut reading = Reading::default();
                reading.fleet = fleet.and_then(|it| Some(it.as_straight()?.to_vec()));
                reading.ignore_extra_rules = self.ignore_extra_rules;
                start::read(path, &reading, console)?
            }
            (None, None) => Generator::new(size),
            (None, Some(fleet)) => Generator::new(size).fleet(fleet),
        };
        if let Some(scores) = &self.score {
            generator = generator.scores(scores.clone());
        }
        Ok(generator.hidden_counts(self.hide))
    }

    /// Hands `take` the puzzles in order, up to the first that fails.
    fn make_all(
        &self,
        generator: &Generator,
        seed: u64,
        take: &mut dyn FnMut(Generated) -> Outcome<()>,
    ) -> Outcome<()> {
        // The puzzles after a failure are never printed, so work on them stops.
        let is_over = Arc::new(AtomicBool::new(false));
        let make = |index| {
            let is_over = Arc::clone(&is_over);
            let budget = Budget::default()
                .timeout(self.timeout)
                .stop_when(move || is_over.load(Ordering::Relaxed));
            self.make(generator.clone(), seed, index, &budget)
        };
        let threads = thread_count(self.threads).min(self.count());
        map_in_order(0..self.count(), threads, make, |batches| {
            let outcome = batches.flatten().try_for_each(|made| take(made?));
            is_over.store(true, Ordering::Relaxed);
            outcome
        })
    }

    fn make(
        &self,
        mut generator: Generator,
        seed: u64,
        index: usize,
        budget: &Budget,
    ) -> Outcome<Generated> {
        if let Some(turn) = index.checked_rem(self.grade.len()) {
            generator = generator.grade(self.grade[turn]);
        }
        let puzzle_seed = seeded_rng(seed, index as u64).next_u64();
        let puzzle = generator.budget(budget.clone()).generate(puzzle_seed);
        let puzzle = puzzle.map_err(|error| self.failure(error))?;
        if let [grade] = self.grade[..] {
            return Ok(Generated {
                puzzle,
                grade,
                score: None,
            });
        }
        let rating = match puzzle.uniqueness(budget)? {
            Uniqueness::Unique(solution) => solution.rate(usize::MAX, budget).ok(),
            _ => None,
        };
        let rating = rating.ok_or(Failure::Message(Exit::GaveUp, TIME_RAN_OUT.to_owned()))?;
        Ok(Generated {
            puzzle,
            grade: rating.grade,
            score: Some(rating.score),
        })
    }

    fn failure(&self, error: GenerateError) -> Failure {
        let gave_up = |message| Failure::Message(Exit::GaveUp, message);
        match (&error, &self.from) {
            (GenerateError::Limit(_), _) => gave_up(TIME_RAN_OUT.to_owned()),
            (GenerateError::TooFewCounts(_) | GenerateError::ShipTooLarge(_), _) => {
                Failure::bad_input(error)
            }
            (GenerateError::Score(_), _) => {
                gave_up(format!("{error}; try another --score, --size or --grade"))
            }
            (GenerateError::Grade(grade), Some(path)) => gave_up(format!(
                "{}: no choice of hints made it {grade}; try another --grade, or --hide some counts",
                path.display()
            )),
            (GenerateError::Impossible(_), Some(path)) => Failure::Message(
                Exit::No,
                format!("{}: no solution: {error}", path.display()),
            ),
            (GenerateError::Impossible(_), None) => {
                Failure::bad_input(format!("{error}; try a larger --size or a smaller --fleet"))
            }
            (_, Some(path)) => gave_up(format!("{}: {error}", path.display())),
            (_, None) => gave_up(format!("{error}; try another --size, --fleet or --grade")),
        }
    }
}

/// The puzzle under a name that says how to make it again. A name of its own follows, and so counts.
fn write(made: &Generated, seed: u64, number: usize) -> Outcome<String> {
    let Generated { puzzle, grade, .. } = made;
    let text = Format::Native.write(puzzle).map_err(Failure::bad_input)?;
    let gap = if number > 1 { "\n" } else { "" };
    let size = puzzle.size();
    Ok(format!("{gap}# {size}-{grade}-{seed}-{number}\n{text}"))
}
