//! The rows of the comparison's JSON and CSV.

use itertools::Itertools;
use serde_json::{Value, json};

use super::cases::Case;
use super::contest::Contest;
use super::figures::{Figures, PuzzleSet};
use super::lineup::Contestant;
use crate::cli::printing::json::{Status, merged};
use battleship::solver::Report;
use battleship::stats::{Bound, Measure};

/// A row for each contestant on each group of puzzles.
pub(super) fn summaries(groups: &[PuzzleSet]) -> Vec<Value> {
    let mut rows = Vec::new();
    for group in groups {
        let cases = group.cases.iter().map(|&it| group.contest.cases[it]);
        let cases = cases.collect_vec();
        rows.extend(group.rows.iter().map(|it| summary(it, &cases)));
    }
    rows
}

/// A row for each run.
pub(super) fn runs(contest: &Contest) -> Vec<Value> {
    let mut rows = Vec::new();
    for row in &contest.rows {
        for (case, repeats) in contest.cases.iter().zip(&row.runs) {
            for (report, &seed) in repeats.iter().zip(&contest.task.seeds) {
                rows.push(run(&row.contestant, case, report, seed));
            }
        }
    }
    rows
}

fn summary(figures: &Figures, cases: &[&Case]) -> Value {
    let Figures {
        median_time,
        time_ratio,
        node_ratio,
        ref work,
        ..
    } = *figures;
    let total = |mean: Measure| (mean.value * cases.len() as f64).round() as u64;
    let mut bounds = work.iter().filter_map(|it| it.1).map(Measure::bound);
    merged([
        identity(&figures.row.contestant),
        json!({
            "solved": figures.solved,
            "unsolvable": figures.unsolvable,
            "timed_out": figures.cut_off,
            "median_seconds": median_time.measure.exact(),
            "p95_seconds": figures.p95_time.exact(),
            "worst_seconds": figures.worst_time.exact(),
        }),
        Value::from_iter(work.iter().map(|&(name, mean)| (name, mean.map(total)))),
        json!({ "compared": cases.len() }),
        circumstances(&figures.row.contestant, cases),
        json!({
            "puzzles": cases.len(),
            "success_rate": figures.successes as f64 / figures.runs as f64,
            "median_seconds_low": median_time.low,
            "median_seconds_high": median_time.high,
            "paired": figures.paired,
            "time_ratio": time_ratio.map(|it| it.measure.value),
            "time_ratio_low": time_ratio.and_then(|it| it.low),
            "time_ratio_high": time_ratio.and_then(|it| it.high),
            "node_ratio": node_ratio.map(|it| it.measure.value),
            "node_ratio_low": node_ratio.and_then(|it| it.low),
            "node_ratio_high": node_ratio.and_then(|it| it.high),
            "median_seconds_at_least": median_time.measure.value,
            "p95_seconds_at_least": figures.p95_time.value,
            "worst_seconds_at_least": figures.worst_time.value,
            "counters_bound": bounds.find(|&it| it != Bound::Exact).unwrap_or(Bound::Exact),
            "time_ratio_bound": time_ratio.map(|it| it.measure.bound()),
            "node_ratio_bound": node_ratio.map(|it| it.measure.bound()),
        }),
    ])
}

fn run(contestant: &Contestant, case: &Case, report: &Report, seed: u64) -> Value {
    merged([
        identity(contestant),
        json!({
            "name": case.name,
            "status": if report.gave_up() { Status::Unknown } else { Status::of(report) },
            "seconds": report.elapsed.as_secs_f64(),
        }),
        Value::from_iter(report.counters.named(contestant.method)),
        // Each of them was held in memory, so the number fits.
        json!({ "solutions": report.solutions as usize }),
        circumstances(contestant, &[case]),
        json!({ "seed": seed }),
    ])
}

fn identity(contestant: &Contestant) -> Value {
    json!({
        "method": contestant.method,
        "model": contestant.options.model,
        "heuristics": contestant.options.heuristics,
    })
}

/// The size and grade are there if all the puzzles share them.
fn circumstances(contestant: &Contestant, cases: &[&Case]) -> Value {
    let size = cases.iter().map(|it| it.problem.size()).all_equal_value();
    let grade = cases.iter().map(|it| it.grade()).all_equal_value();
    json!({
        "size": size.ok().map(|it| it.to_string()),
        "grade": grade.ok().flatten(),
        "noise": contestant.options.noise,
        "restart_after": contestant.options.restart_after,
    })
}
