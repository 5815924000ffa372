//! `battleship count`

use std::num::NonZeroU64;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::batch::{Batch, Item};
use super::counters::Stats;
use super::reasons::{no_solution, why_gave_up};
use crate::cli::files::input::Reading;
use crate::cli::options::{Solving, at_least_one};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json;
use crate::cli::printing::table::name_column;
use battleship::solver::{Ending, Method, Report, Solver};

/// Count the solutions of each puzzle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship count --timeout 10 puzzles.txt")]
pub(crate) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Stop counting at this many solutions
    #[arg(long, value_parser = at_least_one::<NonZeroU64>, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    solving: Solving,
    /// Show the time and the method's counters on standard error
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each puzzle, one to a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    name: String,
    /// A string, as many readers of JSON round a large number.
    count: String,
    complete: bool,
    #[serde(flatten)]
    stats: Stats<'a>,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.solving.method == Method::MinConflicts {
        return Err(Failure::bad_input(
            "min-conflicts can't tell when it has seen every solution; choose another --method",
        ));
    }
    let limit = args.limit.map(NonZeroU64::get);
    let solver = args.solving.solver()?.limit(limit);
    let batch = Batch {
        threads: args.solving.threads,
        blank_answer: args
            .json
            .then(|| json!({ "count": null, "complete": false })),
    };
    let mut puzzles = args.reading.puzzles(&args.puzzles, console);
    batch.run(&mut puzzles, console, &|item, console| {
        let solver = args.solving.spread(&solver, !item.is_one_of_several);
        args.count(solver, item, console)
    })
}

impl Args {
    fn count(&self, solver: Solver, item: Item, console: &mut dyn Console) -> Outcome {
        let named = item.named;
        let budget = self.solving.budget();
        let solver = solver.budget(budget.clone());
        let report = match named.puzzle.diagnose() {
            Ok(()) => solver.count(&named.puzzle.problem())?,
            Err(_) => Report::REFUTED,
        };
        let layouts = report.solutions;
        let is_complete = report.ending == Ending::Exhausted;
        let stats = Stats(self.solving.method, &report);

        if self.json {
            let answer = JsonAnswer {
                name: named.label(),
                count: layouts.to_string(),
                complete: is_complete,
                stats,
            };
            console.out(&json::line(&answer)?)?;
        } else {
            if item.is_one_of_several {
                console.out(&name_column(&named.name))?;
            }
            let qualifier = if is_complete { "" } else { "at least " };
            console.out(&format!("{qualifier}{layouts}\n"))?;
        }
        if self.stats {
            named.tell(stats, console);
        }

        if report.is_unsolvable() {
            named.tell(no_solution(named, &budget), console);
            Ok(Exit::No)
        } else if is_complete {
            Ok(Exit::Done)
        } else {
            let why = why_gave_up(&report);
            named.tell(format!("the count is not complete: {why}"), console);
            Ok(Exit::GaveUp)
        }
    }
}
