//! The rows of a comparison: each method under each of its settings.

use std::num::NonZeroUsize;

use itertools::{Itertools, iproduct};

use super::task::Task;
use crate::cli::options::{MethodOptions, at_least_one, chance, one_of, refuse_idle};
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::solver::{Encoding, Heuristics, Method, Solver};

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

pub(super) struct Contestant {
    pub label: String,
    pub method: Method,
    /// Just those that the method reads.
    pub options: MethodOptions,
}

impl Contestant {
    pub fn solver(&self, seed: u64) -> Solver {
        self.options.solver(self.method).seed(seed)
    }
}

impl Lineup {
    pub fn contestants(&self, task: &Task, has_seed: bool) -> Outcome<Vec<Contestant>> {
        const RANDOM: [Method; 3] = [Method::Auto, Method::Learning, Method::MinConflicts];
        let mut methods = self.methods.clone();
        if methods.is_empty() {
            methods.extend(Method::ALL);
            // Local search never knows that it has found every solution.
            methods.retain(|&method| task.solutions.is_some() || method != Method::MinConflicts);
        }
        let methods = methods.into_iter().unique().collect_vec();
        let combinations = self.combinations();
        for options in &combinations {
            options.check(&methods, "--methods with")?;
        }
        let is_random = methods.iter().any(|it| RANDOM.contains(it));
        let random = format!("--methods with {}", RANDOM.iter().join(" or "));
        refuse_idle("--seed", has_seed && !is_random, random)?;
        let has_ships = self.model.is_empty() || self.model.contains(&Encoding::Ships);
        let is_idle = !has_ships && self.heuristics.iter().any(|it| it.symmetry);
        refuse_idle("--heuristics", is_idle, "--model with ships for symmetry")?;

        let mut rows: Vec<Contestant> = Vec::new();
        for (method, options) in iproduct!(methods, combinations) {
            let options = options.read_by(method);
            if !rows
                .iter()
                .any(|it| (it.method, it.options) == (method, options))
            {
                rows.push(Contestant {
                    label: self.label(method, options),
                    method,
                    options,
                });
            }
        }
        Ok(rows)
    }

    /// Each way to take one value from every list that was given.
    fn combinations(&self) -> Vec<MethodOptions> {
        let models = each_or_none(&self.model);
        let heuristics = each_or_none(&self.heuristics);
        let noises = each_or_none(&self.noise);
        let restarts = each_or_none(&self.restart_after);
        iproduct!(models, heuristics, noises, restarts)
            .map(|(model, heuristics, noise, restart_after)| MethodOptions {
                model,
                heuristics,
                noise,
                restart_after,
            })
            .collect()
    }

    /// The method, and what tells this row from its others.
    fn label(&self, method: Method, options: MethodOptions) -> String {
        let model = options.model.filter(|_| !self.model.is_empty());
        let heuristics = options.heuristics.filter(|_| !self.heuristics.is_empty());
        let noise = options.noise.filter(|_| self.noise.len() > 1);
        let restart = options
            .restart_after
            .filter(|_| self.restart_after.len() > 1);
        let mut parts = vec![method.to_string()];
        parts.extend(model.map(|it| it.to_string()));
        parts.extend(heuristics.map(|it| it.to_string()));
        parts.extend(noise.map(|it| format!("noise {it}")));
        parts.extend(restart.map(|it| format!("restart {it}")));
        parts.join(", ")
    }
}

fn each_or_none<T: Copy>(chosen: &[T]) -> Vec<Option<T>> {
    let values = chosen.iter().copied().map(Some);
    values.pad_using(1, |_| None).collect()
}

/// The position of the row that `name` means: its number from 1, its label, or its method.
pub(super) fn find_row(contestants: &[Contestant], name: &str) -> Outcome<usize> {
    let is_name = |it: &str| it.eq_ignore_ascii_case(name);
    let found = (0..contestants.len())
        .find(|index| name.parse() == Ok(index + 1))
        .or_else(|| contestants.iter().position(|it| is_name(&it.label)))
        .or_else(|| contestants.iter().position(|it| is_name(it.method.name())));
    found.ok_or_else(|| {
        let row = |(number, it): (usize, &Contestant)| format!("\n  {number}  {}", it.label);
        let rows = (1..).zip(contestants).map(row).join("");
        Failure::bad_input(format!(
            "--baseline takes the number or the name of a row:{rows}"
        ))
    })
}
