//! `battleship compare`

mod bootstrap;
mod cases;
mod contest;
mod data;
mod figures;
mod lineup;
mod markup;
mod plots;
mod report;
mod tables;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use cases::Case;
use contest::Contest;
use data::{Comparison, Rows};
use figures::{Group, Grouping};
use itertools::Itertools;
use lineup::{Lineup, Task, find_row};
use markup::Table;
use report::Report;

use super::console::Console;
use super::destination::{Destination, Overwrite};
use super::exit::{Exit, Failure, Outcome};
use super::input::Reading;
use super::json::{self, Invalid};
use super::options::seconds;

const TIMEOUT: Duration = Duration::from_secs(1);
/// The top of the ladder is meant to defeat some methods, and a first run shouldn't wait for that.
const BUNDLED_TIMEOUT: Duration = Duration::from_millis(100);

/// Run several methods on the same puzzles, check that they agree, and compare their work
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship compare
  battleship compare --repeat 5 --report report.html
  battleship compare --methods ac3,sat,auto --by size --plot solved.svg my-puzzles/
  battleship compare --methods forward-checking --model ships,cells --heuristics none --heuristics mrv,degree")]
pub(super) struct Args {
    /// Puzzle or position files, folders, URLs, Boats IDs, or - for standard input [default: the
    /// bundled puzzles]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    lineup: Lineup,
    /// Also look for a second solution, which min-conflicts can never rule out
    #[arg(long)]
    unique: bool,
    /// Find every solution, such as all the layouts of a game position
    #[arg(long, conflicts_with = "unique")]
    all: bool,
    /// How long each run may take [default: 1, or 0.1 on the bundled puzzles]
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// The seed for random choices. Each repeat takes the next one.
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Run each row this many times on each puzzle, and add intervals and ratios to the tables
    #[arg(long, value_parser = repeats, value_name = "N")]
    repeat: Option<NonZeroU16>,
    /// The row that ratios are against: its number, its name or its method [default: the first
    /// textbook method]
    #[arg(long, value_name = "ROW")]
    baseline: Option<String>,
    /// Sum up each group of puzzles on its own
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Grouping>,
    /// Print the table as CSV
    #[arg(long, group = "form")]
    csv: bool,
    /// Print the table as JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Print the tables as Markdown
    #[arg(long, group = "form")]
    markdown: bool,
    /// With --csv or --json: a row for each run, instead of the summary
    #[arg(long)]
    runs: bool,
    /// Draw puzzles solved against time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write one page with the set-up, the tables, the plots and what they show
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

fn repeats(text: &str) -> Result<NonZeroU16, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number from 1 to 65535")
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.runs && !args.csv && !args.json {
        return Err(Failure::bad_input("--runs needs --csv or --json"));
    }
    let task = args.task();
    let contestants = args.lineup.contestants(task);
    let baseline = match &args.baseline {
        Some(name) => find_row(&contestants, name)?,
        None => contestants
            .iter()
            .position(|it| it.method.takes_settings())
            .unwrap_or(0),
    };
    let (puzzles, failures): (Vec<_>, Vec<_>) =
        args.read_puzzles(console).into_iter().partition_result();
    let mut exit = Exit::Done;
    for failure in &failures {
        exit = exit.max(console.report(failure));
    }
    if puzzles.is_empty() {
        return Ok(exit);
    }
    let open = |kind, path: &Option<PathBuf>| {
        let open = |path| Destination::open_for(kind, path, &args.puzzles, args.overwrite);
        path.as_deref().map(open).transpose()
    };
    let plot = open("svg", &args.plot)?;
    let report = open("html", &args.report)?;

    let seeds = args.seeds();
    let contest = Contest::run(contestants, puzzles.iter().collect(), &seeds)?;
    console.out(&args.results(&contest, baseline, &failures)?)?;
    if contest.has_agreement() {
        console.err("Every answer was checked, and the methods agree.\n");
    }
    for message in &contest.disagreements {
        exit = exit.max(console.report(&Failure::Message(Exit::No, message.clone())));
    }
    if let Some(plot) = plot {
        plot.write(&plots::solved_against_time(&contest, task)?)?;
    }
    if let Some(file) = report {
        let report = Report {
            contest: &contest,
            task,
            seeds: &seeds,
            baseline,
            by: args.by,
        };
        file.write(&report.html()?)?;
    }
    Ok(exit)
}

impl Args {
    fn read_puzzles(&self, console: &mut dyn Console) -> Vec<Outcome<Case>> {
        if self.puzzles.is_empty() {
            console
                .err("Comparing on the bundled puzzles. Name others, or - for standard input.\n");
            cases::bundled()
        } else {
            cases::read(&self.puzzles, &self.reading, console)
        }
    }

    fn task(&self) -> Task {
        let usual = if self.puzzles.is_empty() {
            BUNDLED_TIMEOUT
        } else {
            TIMEOUT
        };
        Task {
            solutions: match (self.all, self.unique) {
                (true, _) => None,
                (_, true) => Some(2),
                _ => Some(1),
            },
            timeout: self.timeout.unwrap_or(usual),
        }
    }

    fn seeds(&self) -> Vec<u64> {
        let repeats = 0..self.repeat.map_or(1, NonZeroU16::get);
        repeats
            .map(|it| self.seed.wrapping_add(it.into()))
            .collect()
    }

    /// What goes to standard output.
    fn results(&self, contest: &Contest, baseline: usize, failures: &[Failure]) -> Outcome<String> {
        let groups = match self.by {
            Some(by) => Group::split(contest, by, baseline),
            None => vec![Group::whole(contest, baseline)],
        };
        if !self.csv && !self.json {
            let with_ratios = self.repeat.is_some() || self.baseline.is_some();
            let tables = groups
                .iter()
                .flat_map(|it| tables::tables(it, self.task(), with_ratios));
            let write = if self.markdown {
                Table::markdown
            } else {
                Table::text
            };
            return Ok(tables.map(|table| write(&table)).join("\n"));
        }
        let rows = if self.runs {
            Rows::runs(contest, &self.seeds())
        } else {
            Rows::methods(contest, &groups)
        };
        if self.csv {
            return rows.csv();
        }
        json::line(&Comparison {
            puzzles: contest.cases.len(),
            timeout: self.task().timeout.as_secs_f64(),
            agree: contest.disagreements.is_empty(),
            rows,
            invalid: failures.iter().map(|it| Invalid::new(it, ())).collect(),
            repeat: self.seeds().len(),
            baseline: contest.rows[baseline].label().to_owned(),
        })
    }
}
