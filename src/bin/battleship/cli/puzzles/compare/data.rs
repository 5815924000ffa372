//! The comparison as JSON and CSV.

use itertools::Itertools;
use serde::Serialize;

use super::cases::Case;
use super::contest::Contest;
use super::figures::{Figures, PuzzleSet, size_name};
use super::lineup::{Contestant, MethodOptions};
use crate::cli::printing::exit::Outcome;
use crate::cli::printing::json::{Invalid, Status};
use crate::cli::printing::table;
use crate::cli::puzzles::counters::NamedCounters;
use battleship::puzzle::Grade;
use battleship::solver::{Encoding, Heuristics, Method};
use battleship::stats::{Bound, Measure};

#[derive(Serialize)]
pub(super) struct Comparison {
    pub puzzles: usize,
    /// In seconds.
    pub timeout: Option<f64>,
    /// In checks.
    pub work: Option<u64>,
    pub agree: bool,
    #[serde(flatten)]
    pub rows: Rows,
    pub invalid: Vec<Invalid<()>>,
    pub repeat: usize,
    pub baseline: String,
}

/// The variant's name is their key.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rows {
    Methods(Vec<Summary>),
    Runs(Vec<Run>),
}

/// One contestant on a group of puzzles.
#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    identity: Identity,
    solved: usize,
    unsolvable: usize,
    timed_out: usize,
    median_seconds: Option<f64>,
    p95_seconds: Option<f64>,
    worst_seconds: Option<f64>,
    #[serde(flatten)]
    counters: NamedCounters<Option<u64>>,
    compared: usize,
    #[serde(flatten)]
    circumstances: Circumstances,
    puzzles: usize,
    success_rate: f64,
    median_seconds_low: Option<f64>,
    median_seconds_high: Option<f64>,
    paired: usize,
    time_ratio: Option<f64>,
    time_ratio_low: Option<f64>,
    time_ratio_high: Option<f64>,
    node_ratio: Option<f64>,
    node_ratio_low: Option<f64>,
    node_ratio_high: Option<f64>,
    median_seconds_at_least: f64,
    p95_seconds_at_least: f64,
    worst_seconds_at_least: f64,
    counters_bound: Bound,
    time_ratio_bound: Option<Bound>,
    node_ratio_bound: Option<Bound>,
}

/// One contestant, once, on one puzzle.
#[derive(Serialize)]
pub(super) struct Run {
    #[serde(flatten)]
    identity: Identity,
    name: String,
    status: Status,
    seconds: f64,
    #[serde(flatten)]
    counters: NamedCounters<Option<u64>>,
    solutions: u128,
    #[serde(flatten)]
    circumstances: Circumstances,
    seed: u64,
}

#[derive(Serialize)]
struct Identity {
    method: Method,
    model: Option<Encoding>,
    heuristics: Option<Heuristics>,
}

/// The size and grade are there if all the puzzles share them.
#[derive(Serialize)]
struct Circumstances {
    size: Option<String>,
    grade: Option<Grade>,
    noise: Option<f64>,
    restart_after: Option<usize>,
}

impl Identity {
    fn of(contestant: &Contestant) -> Self {
        let (model, heuristics) = match contestant.settings {
            MethodOptions::Systematic {
                encoding,
                heuristics,
            } => Some((encoding, heuristics)),
            _ => None,
        }
        .unzip();
        Self {
            method: contestant.method,
            model,
            heuristics,
        }
    }
}

impl Circumstances {
    fn of(contestant: &Contestant, cases: &[&Case]) -> Self {
        let (noise, restart_after) = match contestant.settings {
            MethodOptions::Local {
                noise,
                restart_after,
            } => Some((noise, restart_after)),
            _ => None,
        }
        .unzip();
        let size = cases.iter().map(|it| it.problem.size()).all_equal_value();
        let grade = cases.iter().map(|it| it.grade()).all_equal_value();
        Self {
            size: size.ok().map(size_name),
            grade: grade.ok().flatten(),
            noise,
            restart_after,
        }
    }
}

impl Summary {
    fn new(contest: &Contest, group: &PuzzleSet, figures: &Figures) -> Self {
        let contestant = &figures.row.contestant;
        let cases = group
            .cases
            .iter()
            .map(|&it| contest.cases[it])
            .collect_vec();
        let total = |mean: Measure| (mean.value * cases.len() as f64).round() as u64;
        let totals = figures
            .work
            .iter()
            .map(|&(name, mean)| (name, mean.map(total)));
        let means = figures.work.iter().filter_map(|&(_, mean)| mean);
        let counters_bound = means.map(Measure::bound).find(|&it| it != Bound::Exact);
        let Figures {
            median_time,
            time_ratio,
            node_ratio,
            ..
        } = *figures;
        Self {
            identity: Identity::of(contestant),
            solved: figures.solved,
            unsolvable: figures.unsolvable,
            timed_out: figures.cut_off,
            median_seconds: median_time.measure.exact(),
            p95_seconds: figures.p95_time.exact(),
            worst_seconds: figures.worst_time.exact(),
            counters: NamedCounters(totals.collect()),
            compared: cases.len(),
            circumstances: Circumstances::of(contestant, &cases),
            puzzles: cases.len(),
            success_rate: figures.successes as f64 / figures.runs as f64,
            median_seconds_low: median_time.low,
            median_seconds_high: median_time.high,
            paired: figures.paired,
            time_ratio: time_ratio.map(|it| it.measure.value),
            time_ratio_low: time_ratio.and_then(|it| it.low),
            time_ratio_high: time_ratio.and_then(|it| it.high),
            node_ratio: node_ratio.map(|it| it.measure.value),
            node_ratio_low: node_ratio.and_then(|it| it.low),
            node_ratio_high: node_ratio.and_then(|it| it.high),
            median_seconds_at_least: median_time.measure.value,
            p95_seconds_at_least: figures.p95_time.value,
            worst_seconds_at_least: figures.worst_time.value,
            counters_bound: counters_bound.unwrap_or(Bound::Exact),
            time_ratio_bound: time_ratio.map(|it| it.measure.bound()),
            node_ratio_bound: node_ratio.map(|it| it.measure.bound()),
        }
    }
}

impl Rows {
    pub fn methods(contest: &Contest, groups: &[PuzzleSet]) -> Self {
        let mut summaries = Vec::new();
        for group in groups {
            summaries.extend(group.rows.iter().map(|it| Summary::new(contest, group, it)));
        }
        Self::Methods(summaries)
    }

    pub fn runs(contest: &Contest, seeds: &[u64]) -> Self {
        let mut runs = Vec::new();
        for row in &contest.rows {
            let contestant = &row.contestant;
            for (&case, repeats) in contest.cases.iter().zip(&row.runs) {
                runs.extend(repeats.iter().zip(seeds).map(|(report, &seed)| Run {
                    identity: Identity::of(contestant),
                    name: case.name.clone(),
                    status: if report.gave_up() {
                        Status::Unknown
                    } else {
                        Status::of(report)
                    },
                    seconds: report.elapsed.as_secs_f64(),
                    counters: NamedCounters(report.counters.named(contestant.method).into()),
                    solutions: report.solutions,
                    circumstances: Circumstances::of(contestant, &[case]),
                    seed,
                }));
            }
        }
        Self::Runs(runs)
    }

    pub fn csv(&self) -> Outcome<String> {
        match self {
            Self::Methods(rows) => table::csv(rows),
            Self::Runs(rows) => table::csv(rows),
        }
    }
}
