//! `battleship explain`

mod answer;
mod board;
mod flaws;
mod steps;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use answer::Answer;

use super::batch::{Batch, Item};
use super::reasons::{NOT_UNIQUE, TIME_RAN_OUT, no_solution};
use crate::cli::files::input::{self, NamedPuzzle, Reading};
use crate::cli::options::{at_least_one, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json::{self, Status};
use crate::words::counted;
use battleship::board::Grid;
use battleship::puzzle::{ExplainError, GridReader, Mark, Puzzle, Solution, Uniqueness, Verdict};
use battleship::{Budget, Limit};

/// How far to go for a whole explanation, and for a hint.
const MAX_STEPS: usize = 20_000;
const MAX_TIME: Duration = Duration::from_secs(30);
const MAX_HINT_TIME: Duration = Duration::from_secs(5);
/// For the detail of a puzzle that hasn't exactly one solution.
const DETAIL_TIME: Duration = Duration::from_secs(2);
/// For counting the solutions of an ambiguous puzzle.
const SURVEY_TIME: Duration = Duration::from_secs(1);
/// For the detail of a puzzle whose fault is already named.
const EXTRA_DETAIL_TIME: Duration = Duration::from_millis(250);

/// Solve a puzzle in steps that a person can follow, and grade it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship explain puzzle.txt
  battleship explain --next puzzle.txt my-grid.txt
  battleship explain --grade-only puzzles
  battleship explain 'https://puzz.link/p?battleship/4/3/11102013m0g6g/2/21o/11g'")]
pub(crate) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input. With --next, a second one is your
    /// grid
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Give only the next step
    #[arg(long)]
    next: bool,
    /// List each puzzle's name, grade and score, without the steps
    #[arg(long, conflicts_with = "next")]
    grade_only: bool,
    /// Go on from this partly filled grid, with 0 in cells not yet filled
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,
    /// Print a JSON object for each puzzle, one to a line
    #[arg(long)]
    json: bool,
    /// Give up on a puzzle after this long [default: 30, or with --next 5]
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// Lift the bounds on steps and time. A hard puzzle may then take hours and millions of lines
    #[arg(long)]
    unbounded: bool,
    /// How many puzzles to work on at once [default: one for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

pub(crate) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    if args.next && args.puzzles.len() == 2 && args.grid.is_none() {
        args.grid = args.puzzles.pop();
    }
    let batch = Batch {
        threads: args.threads,
        blank_answer: args.json.then(Answer::blank),
    };
    let mut puzzles = args.reading.puzzles(&args.puzzles, console);
    batch.run(&mut puzzles, console, &|item, console| {
        args.explain(item, console)
    })
}

impl Args {
    fn explain(&self, item: Item, console: &mut dyn Console) -> Outcome {
        if self.grid.is_some() && item.is_one_of_several {
            return Err(Failure::bad_input(
                "a partly filled grid goes with one puzzle, but there are several",
            ));
        }
        let mut answer = self.answer(item.named, console)?;
        answer.name = item.named.label();
        if self.json {
            console.out(&json::line(&answer)?)?;
        } else if self.grade_only {
            console.out(&answer.listing_line())?;
        } else if item.is_one_of_several {
            console.out(&format!("# {}\n{}\n", answer.name, answer.text))?;
        } else {
            console.out(&answer.text)?;
        }
        Ok(answer.exit())
    }

    fn max_steps(&self) -> usize {
        match self.unbounded {
            true => usize::MAX,
            false if self.next => Solution::MAX_HINT_STEPS,
            false => MAX_STEPS,
        }
    }

    fn max_time(&self) -> Option<Duration> {
        let usual = if self.next { MAX_HINT_TIME } else { MAX_TIME };
        self.timeout.or((!self.unbounded).then_some(usual))
    }

    fn answer(&self, named: &NamedPuzzle, console: &mut dyn Console) -> Outcome<Answer> {
        let given = &named.puzzle;
        let read = |path| read_marks(given, path);
        let marks = self.grid.as_deref().map(read).transpose()?;
        let budget = &Budget::default().timeout(self.max_time());
        let mut puzzle = given.clone();
        if let Some((origin, marks)) = marks {
            match puzzle.judge(&marks, budget)? {
                Verdict::Wrong { reason, .. } => {
                    return Err(Failure::Message(Exit::No, format!("{origin}: {reason}")));
                }
                Verdict::Unknown => {
                    return Ok(self.give_up(&ExplainError::Limit(Limit::Time), named, console));
                }
                // The fault is the puzzle's own, and is looked for without the marks.
                Verdict::Unsolvable => {}
                _ => puzzle = puzzle.with_marks(&marks),
            }
        }
        // A flaw is told at once, before the search for its detail.
        let answer = match puzzle.uniqueness(budget)? {
            Uniqueness::Unique(solution) => self.walk_through(&puzzle, &solution, budget),
            Uniqueness::Ambiguous(mut ambiguity) => {
                named.tell(NOT_UNIQUE, console);
                let survey = ambiguity.survey(&self.detail_budget(budget, SURVEY_TIME))?;
                ambiguity.settle(&self.detail_budget(budget, DETAIL_TIME))?;
                return Ok(flaws::differences(&ambiguity, &survey, given.alphabet()));
            }
            Uniqueness::Unsolvable(mut conflict) => {
                let reason = no_solution(named, budget);
                named.tell(&reason, console);
                let time = match named.puzzle.diagnose() {
                    Ok(()) => DETAIL_TIME,
                    Err(_) => EXTRA_DETAIL_TIME,
                };
                conflict.narrow(&self.detail_budget(budget, time))?;
                return Ok(flaws::conflict(&conflict, reason));
            }
            Uniqueness::Unknown => Err(ExplainError::Limit(Limit::Time)),
        };
        match answer {
            Ok(answer) => Ok(answer),
            Err(ExplainError::Solver(error)) => Err(error.into()),
            Err(ExplainError::ShipTooLarge(error)) => {
                Err(Failure::bad_input(format!("{}: {error}", named.name)))
            }
            Err(error) => Ok(self.give_up(&error, named, console)),
        }
    }

    fn walk_through(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<Answer, ExplainError> {
        let max_steps = self.max_steps();
        Ok(if self.grade_only {
            steps::rating(solution.rate(max_steps, budget)?)
        } else if self.next {
            steps::hint(puzzle, solution.hint(max_steps, budget)?)
        } else {
            steps::all(puzzle, solution.explain(max_steps, budget)?)
        })
    }

    fn give_up(
        &self,
        error: &ExplainError,
        named: &NamedPuzzle,
        console: &mut dyn Console,
    ) -> Answer {
        let subject = if self.next {
            "the next step"
        } else {
            "the puzzle"
        };
        let too_hard = |bound: String| {
            format!("{subject} is too hard to explain in {bound}; --unbounded lifts that bound")
        };
        let reason = match (error, self.max_time()) {
            (ExplainError::TooLong, _) => too_hard(counted(self.max_steps(), "step")),
            (_, Some(time)) if self.timeout.is_none() => {
                too_hard(format!("{} seconds", time.as_secs()))
            }
            _ => format!("unknown: {TIME_RAN_OUT}"),
        };
        named.tell(&reason, console);
        Answer::without_steps(Status::Unknown, reason)
    }

    fn detail_budget(&self, budget: &Budget, time: Duration) -> Budget {
        // A listing has no room for detail.
        let time = if self.grade_only && !self.json {
            Duration::ZERO
        } else {
            time
        };
        budget.clone().timeout((!self.unbounded).then_some(time))
    }
}

/// A person's partly filled grid, and its name for messages.
fn read_marks(puzzle: &Puzzle, path: &Path) -> Outcome<(String, Grid<Mark>)> {
    let (origin, input) = input::open(path)?;
    let grid = GridReader::new(input)
        .read_for(puzzle)
        .map_err(|error| Failure::reading(&origin, error))?;
    let grid = grid.ok_or_else(|| Failure::bad_input(format!("there is no grid in {origin}")))?;
    Ok((origin, grid))
}
