//! The comparison as tables for a person.

use std::time::Duration;

use itertools::Itertools;

use super::bootstrap::Estimate;
use super::figures::{Figures, Group};
use super::lineup::Task;
use super::markup::Table;
use crate::cli::statistics::wilson_interval;
use crate::cli::stats::duration;
use crate::cli::table::NO_FIGURE;
use battleship::solver::Method;
use battleship::text::counted;

pub(super) fn tables(group: &Group, task: Task, with_ratios: bool) -> Vec<Table> {
    let mut tables = vec![times(group, task), work(group)];
    if with_ratios {
        tables.extend([medians(group), ratios(group)]);
    }
    tables.extend(success(group));
    if task.solutions.is_none() {
        let caption = "Found in all, up to the timeout".to_owned();
        let found = |it: &Figures| vec![it.solutions.to_string()];
        tables.push(table(group, caption, &["solutions"], found));
    }
    tables
}

fn table(
    group: &Group,
    caption: String,
    columns: &[&'static str],
    figures: impl Fn(&Figures) -> Vec<String>,
) -> Table {
    let row = |it: &Figures| [vec![it.row.label().to_owned()], figures(it)].concat();
    Table {
        caption,
        header: [&["method"], columns].concat(),
        rows: group.rows.iter().map(row).collect(),
    }
}

fn times(group: &Group, task: Task) -> Table {
    let name = group
        .name
        .as_ref()
        .map_or(String::new(), |it| format!("{it}: "));
    let repeats = match group.baseline.runs[0].len() {
        1 => String::new(),
        repeats => format!(", {repeats} runs of each"),
    };
    let puzzles = counted(group.cases.len(), "puzzle");
    let caption = format!(
        "{name}{puzzles}{repeats}, at most {} each",
        duration(task.timeout)
    );
    let columns = [
        "solved",
        "unsolvable",
        "timed out",
        "median",
        "95th pct",
        "worst",
    ];
    table(group, caption, &columns, |it| {
        let counts = [it.solved, it.unsolvable, it.timed_out].map(|count| count.to_string());
        let median = it.median_time.map(|it| it.value);
        let times = [median, it.times.percentile(95), it.times.percentile(100)];
        [counts, times.map(|it| or_dash(it, time))].concat()
    })
}

fn work(group: &Group) -> Table {
    let compared = group.compared.len();
    if compared == 0 {
        return Table {
            caption: "No puzzle was finished by every row, so work is not compared. Try a longer \
                      --timeout, or fewer --methods."
                .to_owned(),
            header: Vec::new(),
            rows: Vec::new(),
        };
    }
    let mut caption = format!(
        "Mean work on the {compared} of {} that every row finished",
        counted(group.cases.len(), "puzzle")
    );
    let is_left_out = |it: &&Figures| !it.row.finished(group.compared[0]);
    let left_out = group
        .rows
        .iter()
        .filter(is_left_out)
        .map(|it| it.row.label())
        .join("; ");
    if !left_out.is_empty() {
        caption += &format!(", leaving out what finished none: {left_out}");
    }
    let counters = group.rows[0]
        .work
        .iter()
        .map(|&(name, _)| name)
        .collect_vec();
    table(group, caption, &counters, |it| {
        let means = it
            .work
            .iter()
            .map(|(_, total)| Some((*total)? as f64 / compared as f64));
        means.map(|mean| or_dash(mean, compact)).collect()
    })
}

fn medians(group: &Group) -> Table {
    let caption = "Median time, over puzzles and repeats".to_owned();
    table(group, caption, &["median", "95% interval"], |it| {
        with_interval(it.median_time, time).into()
    })
}

fn ratios(group: &Group) -> Table {
    let caption = format!(
        "As a multiple of {}, puzzle by puzzle, on those that both finished (geometric mean)",
        group.baseline.label()
    );
    let columns = ["puzzles", "time", "95% interval", "nodes", "95% interval"];
    table(group, caption, &columns, |it| {
        let ratios = [it.time_ratio, it.node_ratio].map(|it| with_interval(it, factor));
        [vec![it.paired.to_string()], ratios.concat()].concat()
    })
}

/// `None` if no row is of min-conflicts.
fn success(group: &Group) -> Option<Table> {
    let caption = "How often local search found a solution in time".to_owned();
    let columns = ["runs", "found", "success rate", "95% interval"];
    let mut table = table(group, caption, &columns, |it| {
        let [low, high] = wilson_interval(it.successes, it.runs).map(percent);
        let rate = percent(it.successes as f64 / it.runs as f64);
        vec![
            it.runs.to_string(),
            it.successes.to_string(),
            rate,
            format!("{low} to {high}"),
        ]
    });
    let mut methods = group.rows.iter().map(|it| it.row.contestant.method);
    table
        .rows
        .retain(|_| methods.next() == Some(Method::MinConflicts));
    (!table.rows.is_empty()).then_some(table)
}

pub(super) fn with_interval(estimate: Option<Estimate>, write: fn(f64) -> String) -> [String; 2] {
    let interval = estimate.and_then(|it| it.interval);
    [
        or_dash(estimate.map(|it| it.value), write),
        interval.map_or(NO_FIGURE.to_owned(), |ends| ends.map(write).join(" to ")),
    ]
}

pub(super) fn or_dash(figure: Option<f64>, write: fn(f64) -> String) -> String {
    figure.map_or(NO_FIGURE.to_owned(), write)
}

pub(super) fn time(seconds: f64) -> String {
    Duration::try_from_secs_f64(seconds).map_or("timeout".to_owned(), duration)
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A ratio to two figures or more.
pub(super) fn factor(ratio: f64) -> String {
    let decimals = (1.0 - ratio.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{ratio:.decimals$}")
}

/// A count in a few characters, such as `4.5`, `1234` or `56.7M`.
pub(super) fn compact(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.1}"),
        ..1e4 => format!("{value:.0}"),
        ..1e6 => format!("{:.1}k", value / 1e3),
        _ => format!("{:.1}M", value / 1e6),
    }
}
