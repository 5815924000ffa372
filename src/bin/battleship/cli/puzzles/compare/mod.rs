//! `battleship compare`

mod cases;
mod contest;
mod data;
mod figures;
mod limits;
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
use figures::{Grouping, PuzzleSet};
use itertools::Itertools;
use limits::Limits;
use lineup::{Lineup, Task, find_row};
use markup::Table;
use report::Report;

use crate::cli::files::destination::{Destination, Overwrite};
use crate::cli::files::input::Reading;
use crate::cli::options::{no_effect, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json::{self, Invalid};

const WORK: u64 = 2_000_000;
/// The top of the ladder is meant to defeat some methods, and a first run shouldn't wait for that.
const BUNDLED_WORK: u64 = 200_000;

/// Run several methods on the same puzzles, check that they agree, and compare their work
#[derive(clap::Args)]
// The bundled puzzles leave nothing to choose about reading.
#[command(mut_group("Reading", |group| group.requires("puzzles")))]
#[command(after_help = "Examples:
  battleship compare
  battleship compare --repeat 5 --report report.html
  battleship compare --methods ac3,sat,auto --by size --plot solved.svg my-puzzles/
  battleship compare --methods forward-checking --model ships,cells --heuristics none --heuristics mrv,degree")]
pub(crate) struct Args {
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
    /// Cut each run off after this many steps of work: nodes of a textbook method, hundreds of constraint
    /// checks, or as much of another method [default without --timeout: 2e6, or 2e5 on the bundled puzzles]
    #[arg(long, value_parser = steps, value_name = "STEPS")]
    work: Option<u64>,
    /// Cut each run off after this much processor time
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// The seed for the random choices of auto, learning and min-conflicts. Each repeat takes the
    /// next one. [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

fn steps(text: &str) -> Result<u64, &'static str> {
    let number = text.parse::<f64>().ok();
    let number = number.filter(|it| (1.0..=1e18).contains(it));
    number
        .map(|it| it as u64)
        .ok_or("expected a number of steps from 1 to 1e18, such as 5000000 or 5e6")
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let task = args.task();
    let contestants = args.lineup.contestants(task, args.seed.is_some())?;
    args.refuse_idle_flags(contestants.len())?;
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
    if args.plot.is_some() && args.plot == args.report {
        return Err(Failure::bad_input("--plot and --report need a file each"));
    }
    let open = |kind, path: &Option<PathBuf>| {
        let open = |path| Destination::open_for(kind, path, &args.puzzles, args.overwrite);
        path.as_deref().map(open).transpose()
    };
    let plot = open("svg", &args.plot)?;
    let report = open("html", &args.report)?;

    let seeds = args.seeds();
    let contest = Contest::run(contestants, puzzles.iter().collect(), &seeds, task.limits)?;
    console.out(&args.results(&contest, baseline, &failures)?)?;
    if contest.has_agreement() {
        console.err("Every answer was checked, and the methods agree.\n");
    }
    for message in &contest.disagreements {
        exit = exit.max(console.report(&Failure::Message(Exit::No, message.clone())));
    }
    if let Some(plot) = plot {
        plot.write(&plots::solved_against_time(&contest))?;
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
    fn refuse_idle_flags(&self, rows: usize) -> Outcome<()> {
        let has_summary = !self.runs || self.report.is_some();
        let writes_a_file = self.plot.is_some() || self.report.is_some();
        let has_baseline = self.baseline.is_some();
        let summary = "a summary, which --runs leaves out";
        let flags = [
            (
                "--runs",
                self.runs,
                self.csv || self.json,
                "--csv or --json",
            ),
            ("--by", self.by.is_some(), has_summary, summary),
            ("--baseline", has_baseline, has_summary, summary),
            ("--baseline", has_baseline, rows > 1, "a second row"),
            (
                "--force",
                self.overwrite.force,
                writes_a_file,
                "--plot or --report",
            ),
        ];
        for (flag, is_given, has_effect, needed) in flags {
            if is_given && !has_effect {
                return Err(no_effect(flag, needed));
            }
        }
        Ok(())
    }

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
            BUNDLED_WORK
        } else {
            WORK
        };
        Task {
            solutions: match (self.all, self.unique) {
                (true, _) => None,
                (_, true) => Some(2),
                _ => Some(1),
            },
            limits: Limits {
                work: self.work.or(self.timeout.is_none().then_some(usual)),
                timeout: self.timeout,
            },
        }
    }

    fn seeds(&self) -> Vec<u64> {
        let repeats = 0..self.repeat.map_or(1, NonZeroU16::get);
        repeats
            .map(|it| self.seed.unwrap_or(0).wrapping_add(it.into()))
            .collect()
    }

    /// What goes to standard output.
    fn results(&self, contest: &Contest, baseline: usize, failures: &[Failure]) -> Outcome<String> {
        let groups = match self.by {
            Some(by) => PuzzleSet::split(contest, by, baseline),
            None => vec![PuzzleSet::whole(contest, baseline)],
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
            timeout: self.timeout.map(|it| it.as_secs_f64()),
            work: self.task().limits.work,
            agree: contest.disagreements.is_empty(),
            rows,
            invalid: failures.iter().map(|it| Invalid::new(it, ())).collect(),
            repeat: self.seeds().len(),
            baseline: contest.rows[baseline].label().to_owned(),
        })
    }
}
