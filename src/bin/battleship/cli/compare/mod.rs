//! `battleship compare`

mod contest;
mod results;

use std::path::PathBuf;
use std::time::Duration;

use contest::{Contestant, disagreement};
use include_dir::{Dir, include_dir};
use itertools::{Itertools, iproduct};
use results::Results;

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{Named, Reading, holds_puzzles};
use super::options::{one_of, seconds};
use super::plot::Destination;
use super::report;
use battleship::solver::{Encoding, Heuristics, Method, Solver};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

/// Run several methods on the same puzzles, check that they agree, and compare their work
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship compare
  battleship compare --methods ac3,sat,auto --plot solved.svg my-puzzles/
  battleship compare --methods forward-checking --model ships,cells --heuristics none --heuristics mrv,degree")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: the bundled puzzles]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// The methods to run [default: all]
    #[arg(long, alias = "method", value_parser = one_of(Method::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    methods: Vec<Method>,
    /// The variables of backtracking, forward-checking and ac3; each gets a row [default: ships]
    #[arg(long, value_parser = one_of(Encoding::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    model: Vec<Encoding>,
    /// Their heuristics: any of mrv, degree, lcv and symmetry, or none. Repeat the flag for a row each
    /// [default: mrv,degree,symmetry]
    #[arg(long, value_name = "LIST")]
    heuristics: Vec<Heuristics>,
    /// Also look for a second solution, which min-conflicts can never rule out
    #[arg(long)]
    unique: bool,
    /// How long each method gets for each puzzle
    #[arg(long, value_parser = seconds, default_value = "1", value_name = "SECONDS")]
    timeout: Duration,
    /// The seed for random choices
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    /// With --csv or --json: a row for each method on each puzzle, instead of the summary
    #[arg(long)]
    runs: bool,
    /// Draw puzzles solved against time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.runs && !args.csv && !args.json {
        return Err(Failure::bad_input("--runs needs --csv or --json"));
    }
    let (puzzles, failures): (Vec<_>, Vec<_>) =
        args.read_puzzles(console).into_iter().partition_result();
    let mut exit = failures
        .iter()
        .map(|failure| console.report(failure))
        .max()
        .unwrap_or_default();
    if puzzles.is_empty() {
        return Ok(exit);
    }
    let plot = args.plot.as_deref().map(Destination::open).transpose()?;
    let (results, disagreements) = args.measure(&puzzles)?;

    let rows = if args.runs {
        results.runs(&puzzles)
    } else {
        results.summary()
    };
    if args.json {
        let key = if args.runs { "runs" } else { "methods" };
        let agree = disagreements.is_empty();
        let invalid = failures
            .iter()
            .map(|failure| report::invalid(failure, &serde_json::Value::Null))
            .collect_vec();
        let object = serde_json::json!({
            "puzzles": puzzles.len(),
            "timeout": args.timeout.as_secs_f64(),
            "agree": agree,
            key: rows,
            "invalid": invalid,
        });
        console.out(&format!("{object}\n"))?;
    } else if args.csv {
        console.out(&report::csv(&rows)?)?;
    } else {
        console.out(&results.tables())?;
    }
    if disagreements.is_empty() {
        console.err("Every answer was checked, and the methods agree.\n");
    }
    for message in disagreements {
        exit = exit.max(console.report(&Failure::Message(Exit::No, message)));
    }
    if let Some(plot) = plot {
        plot.write(&results.plot()?)?;
    }
    Ok(exit)
}

impl Args {
    fn read_puzzles(&self, console: &mut dyn Console) -> Vec<Outcome<Named>> {
        if !self.puzzles.is_empty() {
            return self.reading.puzzles(&self.puzzles, console).collect();
        }
        let files = BUNDLED
            .dirs()
            .flat_map(Dir::files)
            .filter(|file| holds_puzzles(file.path()));
        let smallest_first = files.sorted_by_key(|file| (file.contents().len(), file.path()));
        smallest_first
            .flat_map(|file| {
                Reading::default().read(file.path().display().to_string(), file.contents())
            })
            .collect()
    }

    fn contestants(&self) -> Vec<Contestant> {
        fn or_default<T: Copy + Eq + std::hash::Hash>(chosen: &[T], default: &[T]) -> Vec<T> {
            if chosen.is_empty() { default } else { chosen }
                .iter()
                .copied()
                .unique()
                .collect()
        }
        let encodings = or_default(&self.model, &[Encoding::default()]);
        let heuristics = or_default(&self.heuristics, &[Heuristics::default()]);
        let mut contestants = Vec::new();
        for method in or_default(&self.methods, Method::ALL) {
            let solver = Solver::new(method)
                .seed(self.seed)
                .timeout(self.timeout)
                .limit(1 + u64::from(self.unique));
            if !method.takes_settings() {
                contestants.push(Contestant::new(solver, method, None, false));
                continue;
            }
            let shows_settings = !self.model.is_empty() || !self.heuristics.is_empty();
            for (&encoding, &heuristics) in iproduct!(&encodings, &heuristics) {
                contestants.push(Contestant::new(
                    solver.clone(),
                    method,
                    Some((encoding, heuristics)),
                    shows_settings,
                ));
            }
        }
        contestants
    }

    /// One run at a time, so that no method's time includes waiting for another.
    fn measure(&self, puzzles: &[Named]) -> Outcome<(Results, Vec<String>)> {
        let mut contestants = self.contestants();
        let mut disagreements = Vec::new();
        let progress = report::progress_bar((puzzles.len() * contestants.len()) as u64);
        for named in puzzles {
            let problem = named.puzzle.problem();
            let mut answers = Vec::new();
            for contestant in &mut contestants {
                progress.set_message(format!("{} on {}", contestant.label, named.label()));
                answers.push(contestant.run(&problem)?);
                progress.inc(1);
            }
            if let Some([a, b]) = disagreement(&answers) {
                disagreements.push(format!(
                    "{} and {} disagree on {}",
                    contestants[a].label, contestants[b].label, named.name
                ));
            }
        }
        progress.finish_and_clear();
        Ok((
            Results {
                contestants,
                puzzles: puzzles.len(),
                timeout: self.timeout,
            },
            disagreements,
        ))
    }
}
