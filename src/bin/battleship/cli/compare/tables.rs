//! The comparison as tables for a person.

use std::time::Duration;

use itertools::Itertools;

use super::contest::Contestant;
use crate::cli::stats::duration;
use crate::cli::table::{self, NO_FIGURE};
use battleship::solver::{Counters, Method};
use battleship::text::counted;

pub(super) fn tables(contestants: &[Contestant], puzzles: usize, timeout: Duration) -> String {
    format!(
        "{}, at most {} each\n\n{}\nMean work per puzzle, up to the timeout\n\n{}",
        counted(puzzles, "puzzle"),
        duration(timeout),
        times(contestants),
        work(contestants),
    )
}

pub(super) fn solutions(contestants: &[Contestant]) -> String {
    let row = |contestant: &Contestant| {
        let found: u64 = contestant.reports.iter().map(|run| run.solutions).sum();
        vec![stacked_label(contestant), found.to_string()]
    };
    let table = table::aligned(&["method", "solutions"], contestants.iter().map(row));
    format!("\nFound in all, up to the timeout\n\n{table}")
}

fn times(contestants: &[Contestant]) -> String {
    let header = [
        "method",
        "solved",
        "unsolvable",
        "timed out",
        "median",
        "95th pct",
        "worst",
    ];
    let row = |contestant: &Contestant| {
        let outcomes = contestant.outcomes();
        let time = |percent| match contestant.percentile(percent) {
            Some(time) => duration(time),
            None => "timeout".to_owned(),
        };
        vec![
            stacked_label(contestant),
            outcomes.solved.to_string(),
            outcomes.unsolvable.to_string(),
            outcomes.timed_out.to_string(),
            time(50),
            time(95),
            time(100),
        ]
    };
    table::aligned(&header, contestants.iter().map(row))
}

fn work(contestants: &[Contestant]) -> String {
    // Every method gives the same names.
    let names = Counters::default()
        .named(Method::Auto)
        .map(|(name, _)| name);
    let header = ["method"].into_iter().chain(names).collect_vec();
    let row = |contestant: &Contestant| {
        let runs = contestant.reports.len() as f64;
        let mut row = vec![stacked_label(contestant)];
        for (_, total) in contestant.counter_totals().0 {
            row.push(match total {
                Some(total) => compact(total as f64 / runs),
                None => NO_FIGURE.to_owned(),
            });
        }
        row
    };
    table::aligned(&header, contestants.iter().map(row))
}

/// The label on as many lines as keep the table within 80 columns.
fn stacked_label(contestant: &Contestant) -> String {
    let stacked = contestant.label.replace(", ", "\n  ");
    stacked.replace("+symmetry", "\n  +symmetry")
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
