//! Flags that mean the same in every command.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{Builtin, Effort};
use battleship::game::{Numbering, Rules};
use battleship::solver::{Encoding, Heuristics, Method, Solver};
use battleship::{Budget, ParseValueError};

const NOISE: f64 = 0.1;
const RESTART_AFTER: NonZeroUsize = NonZeroUsize::new(40).unwrap();

/// The choice of a method, and its limits.
#[derive(clap::Args)]
pub(super) struct Solving {
    /// The solving method
    #[arg(long, value_parser = one_of(Method::ALL), default_value = "auto", ignore_case = true)]
    pub method: Method,
    #[command(flatten)]
    options: MethodOptions,
    /// Give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// The seed for the random choices of auto, learning and min-conflicts
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How many threads to use, on several puzzles at once or on a single hard one [default: one
    /// for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Solving {
    /// For all the work on one puzzle, from now.
    pub fn budget(&self) -> Budget {
        Budget::default().timeout(self.timeout)
    }

    /// A puzzle that is worked on alone gets the threads that a batch would share out.
    pub fn spread(&self, solver: &Solver, is_alone: bool) -> Solver {
        // For the solver, 0 means one for each core.
        let all = self.threads.map_or(0, NonZeroUsize::get);
        solver.clone().threads(if is_alone { all } else { 1 })
    }

    /// `--seed` is never refused, as a script may pass one to each method in turn.
    pub fn solver(&self) -> Outcome<Solver> {
        self.options.check(&[self.method], "--method")?;
        Ok(self.options.solver(self.method).seed(self.seed))
    }
}

/// The choices that only some methods read.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub(super) struct MethodOptions {
    /// The variables of backtracking, forward-checking and ac3 [default: ships]
    #[arg(long, value_parser = one_of(Encoding::ALL), ignore_case = true)]
    pub model: Option<Encoding>,
    /// Their heuristics: any of mrv, degree, longest, lcv and symmetry, or none [default:
    /// mrv,degree,longest,symmetry]
    #[arg(long, value_name = "LIST")]
    pub heuristics: Option<Heuristics>,
    /// The chance that a move of min-conflicts is random [default: 0.1]
    #[arg(long, value_parser = chance, value_name = "CHANCE")]
    pub noise: Option<f64>,
    /// Have min-conflicts start afresh after this many moves for each ship [default: 40]
    #[arg(long, alias = "restart", value_parser = at_least_one::<NonZeroUsize>, value_name = "MOVES")]
    pub restart_after: Option<NonZeroUsize>,
}

impl MethodOptions {
    /// Refuses a choice that none of `methods` reads. The flag `chooser` picks those.
    pub fn check(self, methods: &[Method], chooser: &str) -> Outcome<()> {
        const TEXTBOOK: &[Method] = &[Method::Backtracking, Method::ForwardChecking, Method::Ac3];
        const LOCAL: &[Method] = &[Method::MinConflicts];
        // Min-conflicts has no choice of model, but naming the one that it uses is no mistake.
        let names_own_model = methods == LOCAL && self.model == Some(Encoding::Ships);
        for (flag, is_given, readers) in [
            (
                "--model",
                self.model.is_some() && !names_own_model,
                TEXTBOOK,
            ),
            ("--heuristics", self.heuristics.is_some(), TEXTBOOK),
            ("--noise", self.noise.is_some(), LOCAL),
            ("--restart-after", self.restart_after.is_some(), LOCAL),
        ] {
            let is_read = methods.iter().any(|it| readers.contains(it));
            let needed = format_args!("{chooser} {}", readers.iter().format(" or "));
            refuse_idle(flag, is_given && !is_read, needed)?;
        }
        Ok(())
    }

    /// Just those that `method` reads, with their defaults filled in.
    pub fn read_by(self, method: Method) -> Self {
        let is_textbook = method.takes_settings();
        let is_local = method == Method::MinConflicts;
        Self {
            model: is_textbook.then_some(self.model.unwrap_or_default()),
            heuristics: is_textbook.then_some(self.heuristics.unwrap_or_default()),
            noise: is_local.then_some(self.noise.unwrap_or(NOISE)),
            restart_after: is_local.then_some(self.restart_after.unwrap_or(RESTART_AFTER)),
        }
    }

    pub fn solver(self, method: Method) -> Solver {
        Solver::new(method)
            .encoding(self.model.unwrap_or_default())
            .heuristics(self.heuristics.unwrap_or_default())
            .noise(self.noise.unwrap_or(NOISE))
            .restart_after(self.restart_after.unwrap_or(RESTART_AFTER).get())
    }
}

/// Fails if `flag` was given, and would do nothing unless `needed` were there too.
pub(super) fn refuse_idle(flag: &str, is_idle: bool, needed: impl Display) -> Outcome<()> {
    if is_idle {
        let message = format!("{flag} has no effect here: it would need {needed}");
        return Err(Failure::bad_input(message));
    }
    Ok(())
}

pub(super) fn chance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok();
    number
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("expected a chance from 0 to 1, such as 0.1")
}

/// A parser for one of `all`, which `--help` lists.
pub(super) fn one_of<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + Into<&'static str> + FromStr<Err = ParseValueError>,
{
    PossibleValuesParser::new(all.iter().map(|&value| value.into()))
        .try_map(|name| name.parse::<T>())
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0, such as 5 or 0.5")
}

/// The seed of a run that wasn't given one.
pub(super) fn fresh_seed() -> Outcome<u64> {
    getrandom::u64()
        .map_err(|error| Failure::cannot("get", "a random seed (give one with --seed)", error))
}

/// How hard the AI thinks.
#[derive(clap::Args)]
pub(super) struct Thinking {
    /// The AI's work budget: normal takes up to about a second a move, fast a second or two a game
    /// [default: normal]
    #[arg(long, value_parser = one_of(Effort::ALL), ignore_case = true)]
    pub effort: Option<Effort>,
}

/// How the person's board is labelled.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Columns {
    /// The number of the first column, in what you type and are shown. Saved games count from 0.
    #[arg(long, value_parser = one_of(Numbering::ALL), default_value = "0", value_name = "N")]
    pub columns_from: Numbering,
}

/// A strategy by name, where no rules say what `computer` means.
pub(super) fn strategy(name: &str) -> Result<Builtin, ParseValueError> {
    if name.trim().eq_ignore_ascii_case("computer") {
        "hard".parse()
    } else {
        name.parse()
    }
}

/// The help of a `--rules` flag.
pub(super) fn rules_help() -> String {
    format!("{}, or a rule file", Rules::preset_names().join(", "))
}

/// `threads`, or one for each core.
pub(super) fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, NonZeroUsize::get)
}

/// For the `NonZero` types, whose own error doesn't say what to do.
pub(super) fn at_least_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number from 1 up")
}

/// `command`, with the flag that keeps the person's numbering.
pub(super) fn with_numbering(command: String, numbering: Numbering) -> String {
    match numbering {
        Numbering::FromZero => command,
        _ => format!("{command} --columns-from {numbering}"),
    }
}
