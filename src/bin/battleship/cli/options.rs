//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::exit::{Failure, Outcome};
use crate::Budget;
use crate::ai::{Builtin, Effort};
use crate::solver::{Encoding, Heuristics, Method, Solver};

/// The choice of a method, and its limits.
#[derive(clap::Args)]
pub(super) struct Solving {
    /// The solving method
    #[arg(long, value_parser = method(), default_value = "auto", ignore_case = true)]
    pub method: Method,
    /// The variables of backtracking, forward-checking and ac3 [default: ships]
    #[arg(long, value_parser = encoding(), ignore_case = true)]
    model: Option<Encoding>,
    /// Their heuristics: any of mrv, degree, lcv and symmetry, or none [default: mrv,degree,symmetry]
    #[arg(long, value_parser = heuristics, value_name = "LIST")]
    heuristics: Option<Heuristics>,
    /// Give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// The seed for random choices
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How many threads to use, on several puzzles at once or on a single hard one [default: one for each core]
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
        solver.clone().threads(if is_alone { self.threads.map_or(0, NonZeroUsize::get) } else { 1 })
    }

    pub fn solver(&self) -> Outcome<Solver> {
        let picks_ships = self.method == Method::MinConflicts && self.model == Some(Encoding::Ships);
        if !self.method.takes_settings() && (self.model.is_some() && !picks_ships || self.heuristics.is_some()) {
            let message = "--model and --heuristics need --method backtracking, forward-checking or ac3";
            return Err(Failure::bad_input(message));
        }
        let solver = Solver::new(self.method).seed(self.seed);
        Ok(solver.encoding(self.model.unwrap_or_default()).heuristics(self.heuristics.unwrap_or_default()))
    }
}

/// A parser for one of `all`, by its `name`.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown name")
    })
}

pub(super) fn method() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL, Method::name)
}

pub(super) fn encoding() -> impl TypedValueParser<Value = Encoding> {
    one_of(Encoding::ALL, Encoding::name)
}

fn switches(heuristics: &mut Heuristics) -> [(&'static str, &mut bool); 4] {
    let Heuristics { mrv, degree, lcv, symmetry } = heuristics;
    [("mrv", mrv), ("degree", degree), ("lcv", lcv), ("symmetry", symmetry)]
}

pub(super) fn heuristics(list: &str) -> Result<Heuristics, String> {
    let mut heuristics = Heuristics::NONE;
    if !list.trim().eq_ignore_ascii_case("none") {
        for word in list.split([',', '+']) {
            let switch = switches(&mut heuristics).into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            *switch.ok_or("expected some of mrv, degree, lcv and symmetry, separated by commas, or else none")?.1 =
                true;
        }
    }
    Ok(heuristics)
}

pub(super) fn heuristics_name(mut heuristics: Heuristics) -> String {
    let names = switches(&mut heuristics).into_iter().filter(|(_, is_on)| **is_on).map(|(name, _)| name).join("+");
    if names.is_empty() { "none".to_owned() } else { names }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0, such as 5 or 0.5")
}

/// The seed of a run that wasn't given one.
pub(super) fn fresh_seed() -> Outcome<u64> {
    getrandom::u64().map_err(|error| Failure::cannot("get", "a random seed (give one with --seed)", error))
}

/// How hard the AI thinks.
#[derive(clap::Args)]
pub(super) struct Thinking {
    /// The AI's work budget: normal takes up to about two seconds a move, fast half a second a game [default: normal]
    #[arg(long, value_parser = one_of(Effort::ALL, Effort::name), ignore_case = true)]
    pub effort: Option<Effort>,
}

pub(super) fn strategy(name: &str) -> Result<Builtin, String> {
    let name = if name.trim().eq_ignore_ascii_case("computer") { "hard" } else { name.trim() };
    Builtin::named(name).ok_or_else(|| {
        format!("expected easy, medium, hard, or one of {}", Builtin::all().map(Builtin::name).join(", "))
    })
}

/// `threads` threads, or one for each core.
pub(super) fn thread_pool(threads: Option<NonZeroUsize>) -> Outcome<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build();
    pool.map_err(|error| Failure::cannot("start", "the threads (try fewer --threads)", error))
}

/// For the `NonZero` types, whose own error doesn't say what to do.
pub(super) fn at_least_one<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 up")
}
