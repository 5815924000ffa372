//! Solves one model from `benches/classics.py` with the toolkit's default solver, and prints the
//! answer and its processor time, building the network included. `against_cpsat.py` runs this.

#![allow(clippy::print_stdout, missing_docs)]

use std::error::Error;
use std::time::Duration;

use battleship::Budget;
use battleship::csp::{Network, NetworkError, Solver, Var};
use cpu_time::ProcessTime;
use itertools::Itertools;
use serde::Deserialize;

/// A variable is its position among the domains.
#[derive(Deserialize)]
struct Model {
    domains: Vec<(i64, i64)>,
    constraints: Vec<Constraint>,
    question: Question,
    objective: usize,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    First,
    Unique,
    Count,
    Minimize,
    Maximize,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Constraint {
    Differ {
        pair: [usize; 2],
        gaps: Vec<i64>,
    },
    AllDifferent {
        terms: Vec<(usize, i64)>,
    },
    Sum {
        terms: Vec<(i64, usize)>,
        least: i64,
        most: i64,
    },
    NoOverlap {
        tasks: Vec<(usize, i64)>,
    },
    Automaton {
        scope: Vec<usize>,
        steps: Vec<(u32, i64, u32)>,
        accepting: Vec<u32>,
    },
}

fn add(
    constraint: Constraint,
    vars: &[Var],
    network: &mut Network<i64>,
) -> Result<(), NetworkError> {
    match constraint {
        Constraint::Differ { pair, gaps } => {
            network.add_binary("differ", pair.map(|it| vars[it]), move |a, b| {
                !gaps.contains(&(a - b))
            })?;
        }
        Constraint::AllDifferent { terms } => {
            let terms = terms.iter().map(|&(var, offset)| (vars[var], offset));
            network.add_all_different_with_offsets("all different", terms)?;
        }
        Constraint::Sum { terms, least, most } => {
            let terms = terms
                .iter()
                .map(|&(coefficient, var)| (coefficient, vars[var]));
            network.add_sum("sum", terms, least..=most)?;
        }
        Constraint::NoOverlap { tasks } => {
            let before = |(first, length): (usize, i64), second: usize| {
                ([(1, vars[second]), (-1, vars[first])], length..)
            };
            for [a, b] in tasks.into_iter().array_combinations() {
                network.add_either("no overlap", [before(a, b.0), before(b, a.0)])?;
            }
        }
        Constraint::Automaton {
            scope,
            steps,
            accepting,
        } => {
            let step = |&state: &u32, &value: &i64| {
                Some(steps.iter().find(|it| (it.0, it.1) == (state, value))?.2)
            };
            network.add_automaton(
                "automaton",
                scope.iter().map(|&it| vars[it]),
                0,
                step,
                |it| accepting.contains(it),
            )?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().nth(1).filter(|it| it != "--bench") else {
        return Ok(());
    };
    let model: Model = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    let started = ProcessTime::now();
    let mut network = Network::new();
    let domains = model.domains.iter();
    let vars = domains
        .map(|&(least, most)| network.add_variable("x", least..=most))
        .collect_vec();
    for constraint in model.constraints {
        add(constraint, &vars, &mut network)?;
    }
    let budget = Budget::default().timeout(Duration::from_secs_f64(model.seconds));
    let mut solver = Solver::default().budget(budget);
    let (solution, report) = match model.question {
        Question::First => solver.first(&network)?,
        Question::Unique => solver
            .limit(2)
            .all(&network)
            .map(|(mut all, report)| (all.pop(), report))?,
        Question::Count => (None, solver.count(&network)?),
        Question::Minimize => solver.minimize(&network, vars[model.objective])?,
        Question::Maximize => solver.maximize(&network, vars[model.objective])?,
    };
    let answer = serde_json::json!({
        "seconds": started.elapsed().as_secs_f64(),
        "finished": !report.gave_up(),
        "count": report.solutions,
        "values": solution,
        "counters": report.counters,
    });
    println!("{answer}");
    Ok(())
}
