//! `battleship solve`

mod json_answer;
mod trace;

use std::cell::RefCell;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use json_answer::{Conclusions, JsonAnswer};
use serde_json::json;
use trace::Tracer;

use super::batch::{Batch, Item};
use super::counters::Stats;
use super::reasons::{NOT_UNIQUE, no_solution, why_gave_up};
use crate::cli::files::destination::{Content, Overwrite};
use crate::cli::files::input::{NamedPuzzle, Reading};
use crate::cli::files::output::write_to;
use crate::cli::options::{Solving, at_least_one, one_of};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json::Status;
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
pub(crate) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(crate) struct Options {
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
    /// With --trace: draw the board at each assignment
    #[arg(long, alias = "board", requires = "trace")]
    boards: bool,
    /// Show the time and the method's counters on standard error
    #[arg(long)]
    stats: bool,
    /// Print a JSON object for each puzzle, one to a line. With --trace, one for each step too.
    #[arg(long)]
    json: bool,
    /// Write to this file, and not to standard output
    #[arg(long, short, visible_alias = "outputfile", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// A puzzle file, as some graders pass it
    #[arg(long, value_name = "FILE")]
    pub inputfile: Option<PathBuf>,
    /// Write grids with `. < > ^ v`, with `W L R T B`, or as the Bimaru course's answers [default: as the puzzle is written]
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

pub(crate) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    let Args { puzzles, options } = &mut args;
    puzzles.extend(options.inputfile.clone());
    options.reading.output.clone_from(&options.output);
    let path = options.output.as_deref();
    let overwrite = options.overwrite;
    let command = |console: &mut dyn Console| solve_all(puzzles, options, console);
    write_to(path, Content::Other, puzzles, overwrite, console, command)
}

fn solve_all(puzzles: &[PathBuf], options: &Options, console: &mut dyn Console) -> Outcome {
    let method = options.solving.method;
    if options.trace && matches!(method, Method::Auto | Method::Sat | Method::Learning) {
        return Err(Failure::bad_input(
            "--trace needs --method backtracking, forward-checking, ac3 or min-conflicts",
        ));
    }
    let wanted = options.solutions_wanted();
    let solver = options.solving.solver()?.limit(wanted);
    let is_streamed = options.trace || wanted.is_none_or(|wanted| wanted > MAX_SOLUTIONS_HELD);
    let batch = Batch {
        threads: if is_streamed {
            Some(NonZeroUsize::MIN)
        } else {
            options.solving.threads
        },
        blank_answer: options.json.then(|| json!({ "grid": null })),
    };
    let mut puzzles = options.reading.puzzles(puzzles, console);
    batch.run(&mut puzzles, console, &|item, console| {
        let is_alone = is_streamed || !item.is_one_of_several;
        options.solve(options.solving.spread(&solver, is_alone), item, console)
    })
}

impl Options {
    fn lists_solutions(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// `None` for all.
    fn solutions_wanted(&self) -> Option<u64> {
        if self.lists_solutions() {
            self.limit.map(NonZeroU64::get)
        } else if self.unique {
            Some(2)
        } else {
            Some(1)
        }
    }

    fn solve(&self, solver: Solver, item: Item, console: &mut dyn Console) -> Outcome {
        let named = item.named;
        let budget = self.solving.budget();
        let solver = solver.budget(budget.clone());
        let mut json_answer = self
            .json
            .then(|| JsonAnswer::new(named.label(), self.lists_solutions()));
        let report = match &mut json_answer {
            Some(answer) => self.search(&solver, named, console, |grid, console| {
                answer.add(grid, console)
            })?,
            None => self.print_grids(&solver, item, console)?,
        };
        let (exit, reason) = self.verdict(named, &report, &budget);
        let stats = Stats(self.solving.method, &report);
        if let Some(answer) = json_answer {
            let is_unique = (!report.gave_up()).then_some(report.solutions == 1);
            let is_complete = report.ending == Ending::Exhausted;
            let conclusions = Conclusions {
                unique: self.unique.then_some(is_unique),
                complete: self.lists_solutions().then_some(is_complete),
                reason: reason.as_deref(),
                stats,
            };
            answer.finish(Status::of(&report), &conclusions, console)?;
        }
        // A JSON trace has standard error to itself, and the answer says both of these.
        let may_tell = !(self.trace && self.json);
        if may_tell && let Some(reason) = reason {
            named.tell(reason, console);
        }
        if may_tell && self.stats {
            named.tell(stats, console);
        }
        Ok(exit)
    }

    /// A lone puzzle's grids have blank lines between them. Among several puzzles, each grid has
    /// its puzzle's name above it and a blank line below.
    fn print_grids(
        &self,
        solver: &Solver,
        item: Item,
        console: &mut dyn Console,
    ) -> Outcome<Report> {
        let named = item.named;
        if !item.is_one_of_several {
            let mut gap = "";
            return self.search(solver, named, console, |grid, console| {
                let text = format!("{gap}{grid}");
                gap = "\n";
                console.out(&text)
            });
        }
        let name = named.label();
        let report = self.search(solver, named, console, |grid, console| {
            console.out(&format!("# {name}\n{grid}\n"))
        })?;
        if report.solutions == 0 {
            console.out(&format!("# {name}\n\n"))?;
        }
        Ok(report)
    }

    /// Hands each solution to `write`, as text, and stops if that fails.
    fn search(
        &self,
        solver: &Solver,
        named: &NamedPuzzle,
        console: &mut dyn Console,
        mut write: impl FnMut(&str, &mut dyn Console) -> Outcome<()>,
    ) -> Outcome<Report> {
        let puzzle = &named.puzzle;
        // The tuned search sees a plain contradiction at once, but another may take for ever.
        let is_tuned = self.solving.method == Method::Auto && puzzle.is_straight();
        if !is_tuned && puzzle.diagnose().is_err() {
            return Ok(Report::REFUTED);
        }
        let alphabet = self.alphabet.unwrap_or(puzzle.alphabet());
        // The solutions and the trace both write to it.
        let console = RefCell::new(console);
        let mut written = Ok(());
        let visit = |layout| {
            let grid = alphabet.write_solution(&puzzle.draw(&layout), puzzle.hints());
            written = write(&grid, *console.borrow_mut());
            match written {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let report = if self.trace {
            let tracer = Tracer {
                named,
                is_json: self.json,
                draws_boards: self.boards,
            };
            solver.observe(&puzzle.problem(), visit, |moment| {
                if let Some(text) = tracer.write(moment) {
                    console.borrow_mut().err(&text);
                }
                ControlFlow::Continue(())
            })
        } else {
            solver.for_each(&puzzle.problem(), visit)
        };
        written?;
        Ok(report?)
    }

    /// The exit code, and the reason if it isn't 0.
    fn verdict(
        &self,
        named: &NamedPuzzle,
        report: &Report,
        budget: &Budget,
    ) -> (Exit, Option<String>) {
        let why = why_gave_up(report);
        let (exit, reason) = match report.solutions {
            0 if report.is_unsolvable() => (Exit::No, no_solution(named, budget)),
            0 => (Exit::GaveUp, format!("unknown: {why}")),
            2.. if self.unique => (Exit::No, NOT_UNIQUE.to_owned()),
            _ if report.gave_up() => (
                Exit::GaveUp,
                format!("unknown whether there are more solutions: {why}"),
            ),
            _ => return (Exit::Done, None),
        };
        (exit, Some(reason))
    }
}
