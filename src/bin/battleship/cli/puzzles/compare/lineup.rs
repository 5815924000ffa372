//! The rows of a comparison: each method under each of its settings.

use std::num::NonZeroUsize;

use itertools::{Itertools, iproduct};

use super::limits::Limits;
use crate::cli::options::{MethodFlags, at_least_one, chance, no_effect, one_of};
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::solver::{Encoding, Heuristics, Method, Solver};

const NOISE: f64 = 0.1;
const RESTART_AFTER: NonZeroUsize = NonZeroUsize::new(40).unwrap();

#[derive(clap::Args)]
pub(super) struct Lineup {
    /// The methods to run [default: all]
    #[arg(long, alias = "method", value_parser = one_of(Method::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    methods: Vec<Method>,
    /// The variables of backtracking, forward-checking and ac3; each gets a row [default: ships]
    #[arg(long, value_parser = one_of(Encoding::ALL), value_delimiter = ',', value_name = "LIST", ignore_case = true)]
    model: Vec<Encoding>,
    /// Their heuristics: any of mrv, degree, longest, lcv and symmetry, or none. Repeat the flag
    /// for a row each [default: mrv,degree,longest,symmetry]
    #[arg(long, value_name = "LIST")]
    heuristics: Vec<Heuristics>,
    /// The chances that a move of min-conflicts is random; each gets a row [default: 0.1]
    #[arg(long, value_parser = chance, value_delimiter = ',', value_name = "LIST")]
    noise: Vec<f64>,
    /// The moves for each ship after which min-conflicts starts afresh; each gets a row
    /// [default: 40]
    #[arg(long, alias = "restart", value_parser = at_least_one::<NonZeroUsize>, value_delimiter = ',', value_name = "LIST")]
    restart_after: Vec<NonZeroUsize>,
}

/// The choices that a method leaves open.
#[derive(Clone, Copy)]
pub(super) enum MethodOptions {
    None,
    Systematic {
        encoding: Encoding,
        heuristics: Heuristics,
    },
    Local {
        noise: f64,
        restart_after: usize,
    },
}

#[derive(Clone)]
pub(super) struct Contestant {
    pub label: String,
    pub method: Method,
    pub settings: MethodOptions,
    pub solver: Solver,
}

/// What every run is asked, and allowed.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// `None` for all.
    pub solutions: Option<u64>,
    pub limits: Limits,
}

impl Contestant {
    pub fn new(method: Method, settings: MethodOptions, task: Task) -> Self {
        let solver = Solver::new(method).limit(task.solutions);
        let solver = match settings {
            MethodOptions::None => solver,
            MethodOptions::Systematic {
                encoding,
                heuristics,
            } => solver.encoding(encoding).heuristics(heuristics),
            MethodOptions::Local {
                noise,
                restart_after,
            } => solver.noise(noise).restart_after(restart_after),
        };
        Self {
            label: method.to_string(),
            method,
            settings,
            solver,
        }
    }
}

impl Lineup {
    pub fn contestants(&self, task: Task, has_seed: bool) -> Outcome<Vec<Contestant>> {
        // Local search never knows that it has found every solution.
        let mut usual = Method::ALL.to_vec();
        usual.retain(|&method| task.solutions.is_some() || method != Method::MinConflicts);
        let methods = or_default(&self.methods, &usual);
        let flags = MethodFlags {
            models: &self.model,
            heuristics: !self.heuristics.is_empty(),
            noise: !self.noise.is_empty(),
            restart_after: !self.restart_after.is_empty(),
            seed: has_seed,
        };
        flags.check(&methods, "--methods with")?;
        let has_ships = or_default(&self.model, &[Encoding::Ships]).contains(&Encoding::Ships);
        if !has_ships && self.heuristics.iter().any(|it| it.symmetry) {
            return Err(no_effect("--heuristics", "--model with ships for symmetry"));
        }
        let mut contestants = Vec::new();
        for method in methods {
            for settings in self.settings(method) {
                let mut contestant = Contestant::new(method, settings, task);
                contestant.label += &self.suffix(settings);
                contestants.push(contestant);
            }
        }
        Ok(contestants)
    }

    fn settings(&self, method: Method) -> Vec<MethodOptions> {
        if method == Method::MinConflicts {
            let local = |(noise, moves): (_, NonZeroUsize)| MethodOptions::Local {
                noise,
                restart_after: moves.get(),
            };
            let noises = or_default(&self.noise, &[NOISE]);
            let restarts = or_default(&self.restart_after, &[RESTART_AFTER]);
            return iproduct!(noises, restarts).map(local).collect();
        }
        if !method.takes_settings() {
            return vec![MethodOptions::None];
        }
        let encodings = or_default(&self.model, &[Encoding::default()]);
        let heuristics = or_default(&self.heuristics, &[Heuristics::default()]);
        iproduct!(encodings, heuristics)
            .map(|(encoding, heuristics)| MethodOptions::Systematic {
                encoding,
                heuristics,
            })
            .collect()
    }

    /// What tells a row from the same method under other settings.
    fn suffix(&self, settings: MethodOptions) -> String {
        let mut parts = Vec::new();
        match settings {
            MethodOptions::None => {}
            MethodOptions::Systematic {
                encoding,
                heuristics,
            } => {
                parts.extend((!self.model.is_empty()).then(|| encoding.to_string()));
                parts.extend((!self.heuristics.is_empty()).then(|| heuristics.to_string()));
            }
            MethodOptions::Local {
                noise,
                restart_after,
            } => {
                parts.extend((self.noise.len() > 1).then(|| format!("noise {noise}")));
                let has_several = self.restart_after.len() > 1;
                parts.extend(has_several.then(|| format!("restart {restart_after}")));
            }
        }
        parts.iter().map(|part| format!(", {part}")).join("")
    }
}

/// The position of the row that `name` means: its number from 1, its label, or its method.
pub(super) fn find_row(contestants: &[Contestant], name: &str) -> Outcome<usize> {
    let numbered = name
        .parse()
        .ok()
        .filter(|it| (1..=contestants.len()).contains(it));
    let named = |name_of: fn(&Contestant) -> &str| {
        contestants
            .iter()
            .position(|it| name_of(it).eq_ignore_ascii_case(name))
    };
    let found = numbered
        .map(|number| number - 1)
        .or_else(|| named(|it| &it.label))
        .or_else(|| named(|it| it.method.name()));
    found.ok_or_else(|| {
        let rows = (1..).zip(contestants);
        let rows = rows
            .map(|(number, it)| format!("\n  {number}  {}", it.label))
            .join("");
        Failure::bad_input(format!(
            "--baseline takes the number or the name of a row:{rows}"
        ))
    })
}

/// What was chosen, without repeats, or `default` if nothing was.
fn or_default<T: Copy + PartialEq>(chosen: &[T], default: &[T]) -> Vec<T> {
    let values = if chosen.is_empty() { default } else { chosen };
    let firsts = (0..values.len()).filter(|&it| !values[..it].contains(&values[it]));
    firsts.map(|it| values[it]).collect()
}
