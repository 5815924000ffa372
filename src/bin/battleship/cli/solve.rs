//! `battleship solve`

use std::cell::RefCell;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::batch;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{Named, Reading};
use super::options::{Solving, at_least_one, one_of};
use super::report::{self, tell};
use battleship::Budget;
use battleship::puzzle::Alphabet;
use battleship::solver::{Ending, Method, Report, Solver};

/// A puzzle that may print more solutions than this can't keep them in memory until its turn comes.
const MAX_SOLUTIONS_HELD: u64 = 16;

/// Print the solution of each puzzle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship solve < puzzle.txt
  battleship solve --unique --json puzzles/
  battleship solve --method ac3 --model cells --trace puzzle.txt")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(super) struct Options {
    /// Also prove that there is no second solution; if there is one, show both and exit 1
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    unique: bool,
    /// Print every solution, with a blank line between them
    #[arg(long)]
    all: bool,
    /// Print at most this many solutions of each puzzle
    #[arg(long, value_parser = at_least_one::<NonZeroU64>, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    solving: Solving,
    /// Show each step of a textbook method on standard error
    #[arg(long)]
    trace: bool,
    /// Show the time and the method's counters on standard error
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each puzzle, one to a line
    #[arg(long)]
    json: bool,
    /// Write grids with `. < > ^ v` or with `W L R T B` [default: as the puzzle is written]
    #[arg(long, value_parser = one_of(Alphabet::ALL), ignore_case = true)]
    alphabet: Option<Alphabet>,
    #[command(flatten)]
    reading: Reading,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self {
            puzzles: Vec::new(),
            options,
        }
    }
}

pub(super) fn run(Args { puzzles, options }: Args, console: &mut dyn Console) -> Outcome {
    if options.trace && matches!(options.solving.method, Method::Auto | Method::Sat) {
        return Err(Failure::bad_input(
            "--trace needs --method backtracking, forward-checking, ac3 or min-conflicts",
        ));
    }
    let wanted = if options.lists_solutions() {
        options.limit.map(NonZeroU64::get)
    } else {
        Some(1 + u64::from(options.unique))
    };
    let solver = options.solving.solver()?.limit(wanted);
    let is_streamed = options.trace || wanted.is_none_or(|wanted| wanted > MAX_SOLUTIONS_HELD);
    let threads = if is_streamed {
        Some(NonZeroUsize::MIN)
    } else {
        options.solving.threads
    };
    let puzzles = options.reading.puzzles(&puzzles, console);
    let blank_answer = options.json.then(|| json!({ "grid": null }));
    batch::run_with_json(
        puzzles,
        threads,
        blank_answer,
        console,
        |named: &Named, is_several, console: &mut dyn Console| {
            options.solve(
                options.solving.spread(&solver, is_streamed || !is_several),
                named,
                is_several,
                console,
            )
        },
    )
}

/// A puzzle's JSON object, written as its solutions are found, so that none has to be kept.
struct JsonAnswer<'a> {
    named: &'a Named,
    /// Whether there is a `solutions` list even for fewer than two.
    always_lists: bool,
    /// Until a second solution opens the list.
    first: Option<Value>,
    is_list_open: bool,
}

impl JsonAnswer<'_> {
    fn add(&mut self, grid: &str, console: &mut dyn Console) -> Outcome<()> {
        let grid = Value::from_iter(grid.lines());
        match &self.first {
            None => self.first = Some(grid),
            Some(_) if self.is_list_open => console.out(&format!(",{grid}"))?,
            Some(first) => {
                console.out(&format!(
                    r#"{},"solutions":[{first},{grid}"#,
                    self.opening("solved")
                ))?;
                self.is_list_open = true;
            }
        }
        Ok(())
    }

    /// `rest` holds the keys that only the end of the search decides.
    fn finish(
        self,
        status: &str,
        rest: Map<String, Value>,
        console: &mut dyn Console,
    ) -> Outcome<()> {
        let start = match self.is_list_open {
            true => "]".to_owned(),
            false if self.always_lists => {
                format!(
                    r#"{},"solutions":{}"#,
                    self.opening(status),
                    json!(self.first.as_slice())
                )
            }
            false => self.opening(status),
        };
        let rest = rest
            .into_iter()
            .map(|(key, value)| format!(",{}:{value}", json!(key)));
        console.out(&format!("{start}{}}}\n", String::from_iter(rest)))
    }

    fn opening(&self, status: &str) -> String {
        format!(
            r#"{{"name":{},"status":"{status}","grid":{}"#,
            json!(self.named.label()),
            json!(self.first)
        )
    }
}

impl Options {
    fn lists_solutions(&self) -> bool {
        self.all || self.limit.is_some()
    }

    fn solve(
        &self,
        solver: Solver,
        named: &Named,
        is_several: bool,
        console: &mut dyn Console,
    ) -> Outcome {
        let heading = if is_several {
            format!("# {}\n", named.label())
        } else {
            String::new()
        };
        let budget = self.solving.budget();
        let mut answer = JsonAnswer {
            named,
            always_lists: self.lists_solutions(),
            first: None,
            is_list_open: false,
        };
        let mut printed = 0;
        let report = self.search(
            &solver.budget(budget.clone()),
            named,
            console,
            |grid, console| {
                if self.json {
                    return answer.add(&grid, console);
                }
                let (before, after) = if is_several {
                    ("", "\n")
                } else {
                    (if printed > 0 { "\n" } else { "" }, "")
                };
                printed += 1;
                console.out(&[before, &heading, &grid, after].concat())
            },
        )?;
        let (exit, remark) = self.verdict(named, &report, &budget);
        if self.json {
            answer.finish(
                report::status(&report),
                self.conclusions(&report, remark.as_deref()),
                console,
            )?;
        } else if is_several && printed == 0 {
            console.out(&format!("{heading}\n"))?;
        }
        if let Some(remark) = remark {
            tell(named, &remark, exit, console);
        }
        if self.stats {
            tell(
                named,
                &report::stats(self.solving.method, &report),
                exit,
                console,
            );
        }
        Ok(exit)
    }

    fn search(
        &self,
        solver: &Solver,
        named: &Named,
        console: &mut dyn Console,
        mut take: impl FnMut(String, &mut dyn Console) -> Outcome<()>,
    ) -> Outcome<Report> {
        let puzzle = &named.puzzle;
        if puzzle.diagnose().is_err() {
            return Ok(Report::REFUTED);
        }
        let alphabet = self.alphabet.unwrap_or(puzzle.alphabet());
        let console = RefCell::new(console);
        let mut written = Ok(());
        let visit = |layout| {
            written = take(alphabet.write(&puzzle.draw(&layout)), *console.borrow_mut());
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let report = if self.trace {
            solver.trace(&puzzle.problem(), visit, |step| {
                console.borrow_mut().err(&format!("{step}\n"));
                ControlFlow::Continue(())
            })
        } else {
            solver.for_each(&puzzle.problem(), visit)
        };
        written.and(report.map_err(Failure::from))
    }

    fn verdict(&self, named: &Named, report: &Report, budget: &Budget) -> (Exit, Option<String>) {
        let why = report::why_gave_up(report);
        let (exit, remark) = match report.solutions {
            0 if report.is_unsolvable() => (
                Exit::No,
                format!("no solution: {}", report::why_unsolvable(named, budget)),
            ),
            0 => (Exit::GaveUp, format!("unknown: {why}")),
            2.. if self.unique => (
                Exit::No,
                "not unique: there is more than one solution".to_owned(),
            ),
            _ if report.gave_up() => (
                Exit::GaveUp,
                format!("unknown whether there are more solutions: {why}"),
            ),
            _ => return (Exit::Done, None),
        };
        (exit, Some(remark))
    }

    fn conclusions(&self, report: &Report, remark: Option<&str>) -> Map<String, Value> {
        let is_complete = report.ending == Ending::Exhausted;
        let mut object = Map::new();
        if self.unique {
            object.insert(
                "unique".into(),
                (!report.gave_up()).then_some(report.solutions == 1).into(),
            );
        }
        if self.lists_solutions() {
            object.insert("complete".into(), is_complete.into());
        }
        object.extend(remark.map(|remark| ("reason".into(), remark.into())));
        report::add_stats(&mut object, self.solving.method, report);
        object
    }
}
