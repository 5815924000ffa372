//! `battleship compare`

mod cases;
mod contest;
mod data;
mod figures;
mod lineup;
mod markup;
mod plots;
mod report;
mod tables;
mod task;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use contest::Contest;
use figures::{Grouping, PuzzleSet};
use itertools::Itertools;
use lineup::{Lineup, find_row};
use markup::Table;
use serde_json::json;
use task::Task;

use crate::cli::files::destination::{Destination, Overwrite};
use crate::cli::files::input::Reading;
use crate::cli::options::{refuse_idle, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::{json, table};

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
    let contestants = args.lineup.contestants(&task, args.seed.is_some())?;
    args.refuse_idle_flags(contestants.len())?;
    let baseline = match &args.baseline {
        Some(name) => find_row(&contestants, name)?,
        None => contestants
            .iter()
            .position(|it| it.method.takes_settings())
            .unwrap_or(0),
    };
    let cases = if args.puzzles.is_empty() {
        console.err("Comparing on the bundled puzzles. Name others, or - for standard input.\n");
        cases::bundled()
    } else {
        cases::read(&args.puzzles, &args.reading, console)
    };
    let (puzzles, failures): (Vec<_>, Vec<_>) = cases.into_iter().partition_result();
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

    let contest = Contest::run(contestants, baseline, puzzles.iter().collect(), task)?;
    console.out(&args.results(&contest, &failures)?)?;
    if contest.has_agreement() {
        console.err("Every answer was checked, and the methods agree.\n");
    }
    for message in &contest.disagreements {
        exit = exit.max(console.report(&Failure::Message(Exit::No, message.clone())));
    }
    if let Some(plot) = plot {
        plot.write(plots::solved_against_time(&contest))?;
    }
    if let Some(file) = report {
        file.write(report::html(&contest, args.by)?)?;
    }
    Ok(exit)
}

impl Args {
    fn refuse_idle_flags(&self, rows: usize) -> Outcome<()> {
        const SUMMARY: &str = "a summary, which --runs leaves out";
        let is_data = self.csv || self.json;
        let has_summary = !self.runs || self.report.is_some();
        let has_baseline = self.baseline.is_some();
        refuse_idle("--runs", self.runs && !is_data, "--csv or --json")?;
        refuse_idle("--by", self.by.is_some() && !has_summary, SUMMARY)?;
        refuse_idle("--baseline", has_baseline && !has_summary, SUMMARY)?;
        refuse_idle("--baseline", has_baseline && rows < 2, "a second row")?;
        let is_idle = self.overwrite.force && self.plot.is_none() && self.report.is_none();
        refuse_idle("--force", is_idle, "--plot or --report")
    }

    fn task(&self) -> Task {
        let usual = if self.puzzles.is_empty() {
            BUNDLED_WORK
        } else {
            WORK
        };
        let repeats = 0..self.repeat.map_or(1, NonZeroU16::get);
        let seed = |repeat: u16| self.seed.unwrap_or(0).wrapping_add(repeat.into());
        Task {
            solutions: match (self.all, self.unique) {
                (true, _) => None,
                (_, true) => Some(2),
                _ => Some(1),
            },
            seeds: repeats.map(seed).collect(),
            work: self.work.or(self.timeout.is_none().then_some(usual)),
            timeout: self.timeout,
        }
    }

    /// What goes to standard output.
    fn results(&self, contest: &Contest, failures: &[Failure]) -> Outcome<String> {
        let groups = match self.by {
            Some(by) => PuzzleSet::split(contest, by),
            None => vec![PuzzleSet::whole(contest)],
        };
        if !self.csv && !self.json {
            let with_ratios = self.repeat.is_some() || self.baseline.is_some();
            let tables = groups.iter().flat_map(|it| tables::tables(it, with_ratios));
            let write = if self.markdown {
                Table::markdown
            } else {
                Table::text
            };
            return Ok(tables.map(|table| write(&table)).join("\n"));
        }
        let (key, rows) = if self.runs {
            ("runs", data::runs(contest))
        } else {
            ("methods", data::summaries(&groups))
        };
        if self.csv {
            return table::csv(&rows);
        }
        json::line(&json!({
            "puzzles": contest.cases.len(),
            "timeout": self.timeout.map(|it| it.as_secs_f64()),
            "work": contest.task.work,
            "agree": contest.disagreements.is_empty(),
            key: rows,
            "invalid": failures.iter().map(json::invalid).collect_vec(),
            "repeat": contest.task.seeds.len(),
            "baseline": contest.rows[contest.baseline].label(),
        }))
    }
}
