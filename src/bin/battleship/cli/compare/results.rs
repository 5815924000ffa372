//! The comparison as tables, data and a plot.

use std::time::Duration;

use itertools::Itertools;
use plotters::prelude::IntoLogRange;
use serde_json::{Map, Value};

use super::contest::Contestant;
use crate::cli::exit::Outcome;
use crate::cli::input::Named;
use crate::cli::plot::{Plot, Series};
use crate::cli::report::{self, duration};
use battleship::solver::{Counters, Method, Report};
use battleship::text::counted;

const PERCENTILES: [(&str, usize); 3] = [("median", 50), ("p95", 95), ("worst", 100)];

pub(super) struct Results {
    pub contestants: Vec<Contestant>,
    pub puzzles: usize,
    pub timeout: Duration,
}

impl Contestant {
    /// Solved, shown to be unsolvable, and timed out.
    fn tally(&self) -> [usize; 3] {
        let count =
            |test: fn(&Report) -> bool| self.reports.iter().filter(|report| test(report)).count();
        [
            count(|it| it.solutions > 0 && !it.gave_up()),
            count(Report::is_unsolvable),
            count(Report::gave_up),
        ]
    }

    /// The times of the runs that finished, shortest first.
    fn times(&self) -> Vec<Duration> {
        self.reports
            .iter()
            .filter(|report| !report.gave_up())
            .map(|report| report.elapsed)
            .sorted()
            .collect()
    }

    /// By nearest rank over all runs. `None` where that run timed out.
    fn percentile(&self, percent: usize) -> Option<Duration> {
        self.times()
            .get((self.reports.len() * percent).div_ceil(100) - 1)
            .copied()
    }

    fn counter_totals(&self) -> impl Iterator<Item = (&'static str, Option<u64>)> {
        let total = |index: usize| {
            self.reports
                .iter()
                .map(|report| report.counters.named(self.method)[index].1)
                .sum()
        };
        counter_names()
            .enumerate()
            .map(move |(index, name)| (name, total(index)))
    }

    /// The label on as many lines as keep the table within 80 columns.
    fn stacked_label(&self) -> String {
        self.label
            .replace(", ", "\n  ")
            .replace("+symmetry", "\n  +symmetry")
    }

    fn identity(&self) -> Map<String, Value> {
        let (model, heuristics) = self
            .settings
            .map(|(encoding, heuristics)| (encoding.name(), heuristics.to_string()))
            .unzip();
        Map::from_iter([
            ("method".into(), self.method.name().into()),
            ("model".into(), model.into()),
            ("heuristics".into(), heuristics.into()),
        ])
    }
}

fn counter_names() -> impl Iterator<Item = &'static str> {
    Counters::default()
        .named(Method::Auto)
        .into_iter()
        .map(|(name, _)| name)
}

impl Results {
    pub fn tables(&self) -> String {
        let times = self.contestants.iter().map(|contestant| {
            let time = |(_, percent)| {
                contestant
                    .percentile(percent)
                    .map_or("timeout".to_owned(), duration)
            };
            let tally = contestant.tally().map(|count| count.to_string());
            [contestant.stacked_label()]
                .into_iter()
                .chain(tally)
                .chain(PERCENTILES.map(time))
                .collect()
        });
        let counters = self.contestants.iter().map(|contestant| {
            let mean = |(_, total): (_, Option<u64>)| {
                total.map_or("-".to_owned(), |total| {
                    compact(total as f64 / self.puzzles as f64)
                })
            };
            [contestant.stacked_label()]
                .into_iter()
                .chain(contestant.counter_totals().map(mean))
                .collect()
        });
        format!(
            "{}, at most {} each\n\n{}\nMean work per puzzle, up to the timeout\n\n{}",
            counted(self.puzzles, "puzzle"),
            duration(self.timeout),
            report::table(
                &[
                    "method",
                    "solved",
                    "unsolvable",
                    "timed out",
                    "median",
                    "95th pct",
                    "worst"
                ],
                1,
                times
            ),
            report::table(
                &["method"].into_iter().chain(counter_names()).collect_vec(),
                1,
                counters
            ),
        )
    }

    pub fn summary(&self) -> Vec<Map<String, Value>> {
        let row = |contestant: &Contestant| {
            let mut row = contestant.identity();
            row.extend(
                ["solved", "unsolvable", "timed_out"]
                    .map(String::from)
                    .into_iter()
                    .zip(contestant.tally().map(Value::from)),
            );
            for (name, percent) in PERCENTILES {
                row.insert(
                    format!("{name}_seconds"),
                    contestant
                        .percentile(percent)
                        .map(|time| time.as_secs_f64())
                        .into(),
                );
            }
            row.extend(
                contestant
                    .counter_totals()
                    .map(|(name, total)| (name.into(), total.into())),
            );
            row
        };
        self.contestants.iter().map(row).collect()
    }

    pub fn runs(&self, puzzles: &[Named]) -> Vec<Map<String, Value>> {
        let mut rows = Vec::new();
        for contestant in &self.contestants {
            for (named, run) in puzzles.iter().zip(&contestant.reports) {
                let mut row = contestant.identity();
                row.insert("name".into(), named.label().into());
                row.insert(
                    "status".into(),
                    if run.gave_up() {
                        "unknown"
                    } else {
                        report::status(run)
                    }
                    .into(),
                );
                row.insert("seconds".into(), run.elapsed.as_secs_f64().into());
                row.extend(
                    run.counters
                        .named(contestant.method)
                        .map(|(name, value)| (name.into(), value.into())),
                );
                rows.push(row);
            }
        }
        rows
    }

    /// For each time limit, how many puzzles each method would finish within it.
    pub fn plot(&self) -> Outcome<String> {
        let all_times = self
            .contestants
            .iter()
            .flat_map(Contestant::times)
            .map(|time| time.as_secs_f64().max(1e-7));
        let (fastest, slowest) = all_times.minmax().into_option().unwrap_or((1e-7, 1.0));
        let (start, end) = (
            10f64.powf(fastest.log10().floor()),
            10f64.powf(slowest.log10().floor() + 1.0),
        );
        let stop = end.min(self.timeout.as_secs_f64()).max(slowest);
        let series = self.contestants.iter().map(|contestant| {
            let times = contestant.times();
            let steps = times.iter().zip(0..).flat_map(|(time, done)| {
                [done, done + 1].map(|y| (time.as_secs_f64().max(start), f64::from(y)))
            });
            let points = [(start, 0.0)]
                .into_iter()
                .chain(steps)
                .chain([(stop, times.len() as f64)]);
            Series {
                label: contestant.label.clone(),
                points: points.collect(),
            }
        });
        let plot = Plot {
            title: "Puzzles solved against time",
            x_title: "time allowed for each puzzle",
            y_title: "puzzles finished",
            x_label: &|&seconds| {
                duration(Duration::from_secs_f64(seconds))
                    .replace(".00", "")
                    .replace(".0", "")
            },
            y_range: 0.0..self.puzzles as f64 * 1.03,
            series: series.collect(),
        };
        plot.svg((start..end).log_scale())
    }
}

/// A count in a few characters, such as `4.5`, `1234` or `56.7M`.
fn compact(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.1}"),
        ..1e4 => format!("{value:.0}"),
        ..1e6 => format!("{:.1}k", value / 1e3),
        _ => format!("{:.1}M", value / 1e6),
    }
}
