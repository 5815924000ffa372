//! `battleship compare`

mod cactus;
mod cases;
mod contest;
mod data;
mod tables;

use std::hash::Hash;
use std::path::PathBuf;
use std::time::Duration;

use cases::Case;
use contest::{Contestant, Settings, disagreement};
use data::{Comparison, Rows};
use itertools::{Itertools, iproduct};

use super::console::Console;
use super::destination::Destination;
use super::exit::{Exit, Failure, Outcome};
use super::input::Reading;
use super::json::{self, Invalid};
use super::options::{one_of, seconds};
use super::progress::progress_bar;
use battleship::solver::{Encoding, Heuristics, Method, Solver};

/// Run several methods on the same puzzles, check that they agree, and compare their work
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship compare
  battleship compare --methods ac3,sat,auto --plot solved.svg my-puzzles/
  battleship compare --methods forward-checking --model ships,cells --heuristics none --heuristics mrv,degree")]
pub(super) struct Args {
    /// Puzzle or position files, folders, URLs, Boats IDs, or - for standard input [default: the
    /// bundled puzzles]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// The methods to run [default: all]
    #[arg(long, alias = "method", value_parser = one_of(Method::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    methods: Vec<Method>,
    /// The variables of backtracking, forward-checking and ac3; each gets a row [default: ships]
    #[arg(long, value_parser = one_of(Encoding::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    model: Vec<Encoding>,
    /// Their heuristics: any of mrv, degree, lcv and symmetry, or none. Repeat the flag for a row
    /// each
    /// [default: mrv,degree,symmetry]
    #[arg(long, value_name = "LIST")]
    heuristics: Vec<Heuristics>,
    /// Also look for a second solution, which min-conflicts can never rule out
    #[arg(long)]
    unique: bool,
    /// Find every solution, such as all the layouts of a game position
    #[arg(long, conflicts_with = "unique")]
    all: bool,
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
    let mut exit = Exit::Done;
    for failure in &failures {
        exit = exit.max(console.report(failure));
    }
    if puzzles.is_empty() {
        return Ok(exit);
    }
    let plot = args.plot.as_deref().map(Destination::open).transpose()?;
    let mut contestants = args.contestants();
    let disagreements = measure(&mut contestants, &puzzles)?;

    let rows = if args.runs {
        Rows::runs(&contestants, &puzzles)
    } else {
        Rows::methods(&contestants)
    };
    if args.json {
        let invalid = failures.iter().map(|failure| Invalid::new(failure, ()));
        let comparison = Comparison {
            puzzles: puzzles.len(),
            timeout: args.timeout.as_secs_f64(),
            agree: disagreements.is_empty(),
            rows,
            invalid: invalid.collect(),
        };
        console.out(&json::line(&comparison)?)?;
    } else if args.csv {
        console.out(&rows.csv()?)?;
    } else {
        console.out(&tables::tables(&contestants, puzzles.len(), args.timeout))?;
    }
    if args.all && !args.json && !args.csv {
        console.out(&tables::solutions(&contestants))?;
    }
    if disagreements.is_empty() {
        console.err("Every answer was checked, and the methods agree.\n");
    }
    for message in disagreements {
        exit = exit.max(console.report(&Failure::Message(Exit::No, message)));
    }
    if let Some(plot) = plot {
        plot.write(&cactus::svg(&contestants, puzzles.len(), args.timeout)?)?;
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
            cases::read(&self.puzzles, self.reading, console)
        }
    }

    fn solutions_wanted(&self) -> Option<u64> {
        match (self.all, self.unique) {
            (true, _) => None,
            (_, true) => Some(2),
            _ => Some(1),
        }
    }

    fn contestants(&self) -> Vec<Contestant> {
        let encodings = or_default(&self.model, &[Encoding::default()]);
        let heuristics = or_default(&self.heuristics, &[Heuristics::default()]);
        let shows_settings = !self.model.is_empty() || !self.heuristics.is_empty();
        let mut contestants = Vec::new();
        // Local search never knows that it has found every solution.
        let mut usual = Method::ALL.to_vec();
        usual.retain(|&method| !self.all || method != Method::MinConflicts);
        for method in or_default(&self.methods, &usual) {
            let solver = Solver::new(method)
                .seed(self.seed)
                .timeout(self.timeout)
                .limit(self.solutions_wanted());
            if !method.takes_settings() {
                contestants.push(Contestant::new(solver, method));
                continue;
            }
            for (&encoding, &heuristics) in iproduct!(&encodings, &heuristics) {
                let settings = Settings {
                    encoding,
                    heuristics,
                };
                let contestant = Contestant::new(solver.clone(), method);
                contestants.push(contestant.with_settings(settings, shows_settings));
            }
        }
        contestants
    }
}

/// What was chosen, without repeats, or `default` if nothing was.
fn or_default<T: Copy + Eq + Hash>(chosen: &[T], default: &[T]) -> Vec<T> {
    let values = if chosen.is_empty() { default } else { chosen };
    values.iter().copied().unique().collect()
}

/// Runs every contestant on every puzzle, and returns a message for each disagreement. The runs
/// go one at a time, so that no method's time includes waiting for another.
fn measure(contestants: &mut [Contestant], puzzles: &[Case]) -> Outcome<Vec<String>> {
    let mut disagreements = Vec::new();
    let progress = progress_bar((puzzles.len() * contestants.len()) as u64);
    for case in puzzles {
        let mut answers = Vec::new();
        for contestant in contestants.iter_mut() {
            progress.set_message(format!("{} on {}", contestant.label, case.name));
            answers.push(contestant.run(&case.problem)?);
            progress.inc(1);
        }
        if let Some(pair) = disagreement(&answers) {
            let [first, second] = pair.map(|index| &contestants[index].label);
            disagreements.push(format!("{first} and {second} disagree on {}", case.name));
        }
    }
    progress.finish_and_clear();
    Ok(disagreements)
}
