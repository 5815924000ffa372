//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{Builtin, Effort};
use battleship::game::{Numbering, Rules};
use battleship::solver::{Encoding, Heuristics, Method, Solver};
use battleship::{Budget, ParseValueError};

/// The choice of a method, and its limits.
#[derive(clap::Args)]
pub(super) struct Solving {
    /// The solving method
    #[arg(long, value_parser = one_of(Method::ALL), default_value = "auto", ignore_case = true)]
    pub method: Method,
    /// The variables of backtracking, forward-checking and ac3 [default: ships]
    #[arg(long, value_parser = one_of(Encoding::ALL), ignore_case = true)]
    model: Option<Encoding>,
    /// Their heuristics: any of mrv, degree, longest, lcv and symmetry, or none [default:
    /// mrv,degree,longest,symmetry]
    #[arg(long, value_name = "LIST")]
    heuristics: Option<Heuristics>,
    /// The chance that a move of min-conflicts is random [default: 0.1]
    #[arg(long, value_parser = chance, value_name = "CHANCE")]
    noise: Option<f64>,
    /// Have min-conflicts start afresh after this many moves for each ship [default: 40]
    #[arg(long, alias = "restart", value_parser = at_least_one::<NonZeroUsize>, value_name = "MOVES")]
    restart_after: Option<NonZeroUsize>,
    /// Give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// The seed for the random choices of auto, learning and min-conflicts [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
        let threads = if is_alone {
            thread_count(self.threads)
        } else {
            1
        };
        solver.clone().threads(threads)
    }

    pub fn solver(&self) -> Outcome<Solver> {
        let flags = MethodFlags {
            models: self.model.as_slice(),
            heuristics: self.heuristics.is_some(),
            noise: self.noise.is_some(),
            restart_after: self.restart_after.is_some(),
            // A script may pass one seed to each method in turn.
            seed: false,
        };
        flags.check(&[self.method], "--method")?;
        let mut solver = Solver::new(self.method)
            .seed(self.seed.unwrap_or(0))
            .encoding(self.model.unwrap_or_default())
            .heuristics(self.heuristics.unwrap_or_default());
        if let Some(chance) = self.noise {
            solver = solver.noise(chance);
        }
        if let Some(moves) = self.restart_after {
            solver = solver.restart_after(moves.get());
        }
        Ok(solver)
    }
}

/// Which were given, of the flags that only some methods read.
pub(super) struct MethodFlags<'a> {
    pub models: &'a [Encoding],
    pub heuristics: bool,
    pub noise: bool,
    pub restart_after: bool,
    pub seed: bool,
}

impl MethodFlags<'_> {
    /// Refuses a flag that none of `methods` reads. The flag `chooser` picks those.
    pub fn check(&self, methods: &[Method], chooser: &str) -> Outcome<()> {
        const TEXTBOOK: &[Method] = &[Method::Backtracking, Method::ForwardChecking, Method::Ac3];
        const LOCAL: &[Method] = &[Method::MinConflicts];
        const RANDOM: &[Method] = &[Method::Auto, Method::Learning, Method::MinConflicts];
        // Min-conflicts has no choice of model, but naming the one that it uses is no mistake.
        let names_own_model = methods == LOCAL && self.models == [Encoding::Ships];
        let has_model = !self.models.is_empty() && !names_own_model;
        for (flag, is_given, readers) in [
            ("--model", has_model, TEXTBOOK),
            ("--heuristics", self.heuristics, TEXTBOOK),
            ("--noise", self.noise, LOCAL),
            ("--restart-after", self.restart_after, LOCAL),
            ("--seed", self.seed, RANDOM),
        ] {
            if is_given && !methods.iter().any(|it| readers.contains(it)) {
                let readers = readers.iter().join(" or ");
                return Err(no_effect(flag, &format!("{chooser} {readers}")));
            }
        }
        Ok(())
    }
}

/// The error for a flag that would do nothing unless `needed` were there too.
pub(crate) fn no_effect(flag: &str, needed: &str) -> Failure {
    Failure::bad_input(format!("{flag} has no effect here: it would need {needed}"))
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
    /// The AI's work budget: normal takes up to a few seconds a move, fast half a second a game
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

/// For the solver and for rayon, 0 means one for each core.
fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.map_or(0, NonZeroUsize::get)
}

/// `threads` threads, or one for each core.
pub(super) fn thread_pool(threads: Option<NonZeroUsize>) -> Outcome<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count(threads))
        .build()
        .map_err(|error| Failure::cannot("start", "the threads (try fewer --threads)", error))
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
