//! `battleship count`

use std::num::NonZeroU64;
use std::path::PathBuf;

use serde_json::{Map, json};

use super::batch;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{Named, Reading};
use super::options::{Solving, at_least_one};
use super::report::{self, tell};
use battleship::solver::{Ending, Method, Report, Solver};

/// Count the solutions of each puzzle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship count --timeout 10 puzzles.txt")]
pub(super) struct Args {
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

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.solving.method == Method::MinConflicts {
        return Err(Failure::bad_input(
            "min-conflicts can't tell when it has seen every solution; choose another --method",
        ));
    }
    let solver = args
        .solving
        .solver()?
        .limit(args.limit.map(NonZeroU64::get));
    let puzzles = args.reading.puzzles(&args.puzzles, console);
    let blank_answer = args
        .json
        .then(|| json!({ "count": null, "complete": false }));
    batch::run_with_json(
        puzzles,
        args.solving.threads,
        blank_answer,
        console,
        |named: &Named, is_several, console: &mut dyn Console| {
            args.count(
                args.solving.spread(&solver, !is_several),
                named,
                is_several,
                console,
            )
        },
    )
}

impl Args {
    fn count(
        &self,
        solver: Solver,
        named: &Named,
        is_several: bool,
        console: &mut dyn Console,
    ) -> Outcome {
        let budget = self.solving.budget();
        let solver = solver.budget(budget.clone());
        let report = if named.puzzle.diagnose().is_ok() {
            solver.count(&named.puzzle.problem())?
        } else {
            Report::REFUTED
        };
        let is_complete = report.ending == Ending::Exhausted;
        if self.json {
            let mut object = Map::new();
            object.insert("name".into(), named.label().into());
            object.insert("count".into(), report.solutions.to_string().into());
            object.insert("complete".into(), is_complete.into());
            report::add_stats(&mut object, self.solving.method, &report);
            console.out(&format!("{}\n", serde_json::Value::from(object)))?;
        } else {
            let name = if is_several {
                report::name_column(named)
            } else {
                String::new()
            };
            console.out(&format!(
                "{name}{}{}\n",
                if is_complete { "" } else { "at least " },
                report.solutions
            ))?;
        }
        if self.stats {
            tell(
                named,
                &report::stats(self.solving.method, &report),
                Exit::Done,
                console,
            );
        }
        Ok(if report.is_unsolvable() {
            tell(
                named,
                &format!("no solution: {}", report::why_unsolvable(named, &budget)),
                Exit::No,
                console,
            )
        } else if is_complete {
            Exit::Done
        } else {
            tell(
                named,
                &format!(
                    "the count is not complete: {}",
                    report::why_gave_up(&report)
                ),
                Exit::GaveUp,
                console,
            )
        })
    }
}
