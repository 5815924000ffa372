//! The comparison as tables for a person.

use std::time::Duration;

use itertools::Itertools;

use super::figures::{Figures, PuzzleSet};
use super::markup::Table;
use crate::cli::printing::table::NO_FIGURE;
use crate::cli::puzzles::counters::duration;
use crate::words::counted;
use battleship::solver::Method;
use battleship::stats::{Bound, Estimate, MIN_PUZZLES, MIN_PUZZLES_FOR_RATIO, Measure, Verdict};

pub(super) fn tables(group: &PuzzleSet, with_ratios: bool) -> Vec<Table> {
    let mut tables = vec![times(group), work(group)];
    if with_ratios {
        tables.push(medians(group));
        tables.extend((group.rows.len() > 1).then(|| ratios(group)));
    }
    tables.extend(success(group));
    if group.contest.task.solutions.is_none() {
        let caption = "Found in all".to_owned();
        let found = |it: &Figures| {
            let found = Measure::new(it.solutions as f64, it.cut_off > 0);
            vec![found.cell(|count| count.to_string())]
        };
        tables.push(table(group, caption, &["solutions"], found));
    }
    tables
}

fn table(
    group: &PuzzleSet,
    caption: String,
    columns: &[&'static str],
    figures: impl Fn(&Figures) -> Vec<String>,
) -> Table {
    let row = |it: &Figures| [vec![it.row.label().to_owned()], figures(it)].concat();
    Table {
        caption,
        header: [&["method"], columns].concat(),
        rows: group.rows.iter().map(row).collect(),
        notes: Vec::new(),
    }
}

fn times(group: &PuzzleSet) -> Table {
    let PuzzleSet { name, contest, .. } = group;
    let colon = if name.is_empty() { "" } else { ": " };
    let repeats = match contest.task.seeds.len() {
        1 => String::new(),
        repeats => format!(", {repeats} runs of each"),
    };
    let puzzles = counted(group.cases.len(), "puzzle");
    let limits = contest.task.limits();
    let caption = format!("{name}{colon}{puzzles}{repeats}, each run cut off at {limits}");
    let columns = [
        "solved",
        "unsolvable",
        "cut off",
        "median",
        "95th pct",
        "worst",
    ];
    table(group, caption, &columns, |it| {
        let counts = [it.solved, it.unsolvable, it.cut_off].map(|count| count.to_string());
        let times = [it.median_time.measure, it.p95_time, it.worst_time];
        [counts, times.map(|it| it.cell(time))].concat()
    })
}

fn work(group: &PuzzleSet) -> Table {
    let caption = format!("Mean work on the {}", counted(group.cases.len(), "puzzle"));
    let counters = group.rows[0].work.iter().map(|it| it.0).collect_vec();
    table(group, caption, &counters, |it| {
        let means = it.work.iter();
        means.map(|&(_, mean)| or_dash(mean, compact)).collect()
    })
}

fn medians(group: &PuzzleSet) -> Table {
    let caption = "Median time, over puzzles and repeats".to_owned();
    let mut table = table(group, caption, &["median", "95% interval"], |it| {
        with_interval(Some(it.median_time), time).into()
    });
    table.notes.extend(too_few_puzzles(group));
    table
}

fn too_few_puzzles(group: &PuzzleSet) -> Option<String> {
    (group.cases.len() < MIN_PUZZLES).then(|| format!("An interval needs {MIN_PUZZLES} puzzles."))
}

pub(super) fn ratios(group: &PuzzleSet) -> Table {
    let caption = format!(
        "As a multiple of {}: the geometric mean of each puzzle's ratio, on those that either \
         finished",
        group.baseline().row.label()
    );
    let columns = ["puzzles", "time", "95% interval", "nodes", "95% interval"];
    let mut table = table(group, caption, &columns, |it| {
        let ratios = [it.time_ratio, it.node_ratio].map(|it| with_interval(it, factor));
        [vec![it.paired.to_string()], ratios.concat()].concat()
    });
    let mut ratios = group
        .rows
        .iter()
        .flat_map(|it| [it.time_ratio, it.node_ratio])
        .flatten();
    if ratios.any(|it| it.verdict() == Verdict::NoInterval && it.measure.bound() != Bound::Neither)
    {
        table.notes.push(format!(
            "An interval needs {MIN_PUZZLES_FOR_RATIO} puzzles, and the rows must differ on more \
             than a few."
        ));
    }
    for figures in &group.rows {
        table.notes.extend(median_against_ratio(group, figures));
        table.notes.extend(mean_against_ratio(group, figures));
    }
    table
}

/// The words for a figure that has a `rise` on the baseline's, and for its `ratio`, if they point
/// opposite ways.
fn opposite_ways(rise: f64, ratio: f64) -> Option<(&'static str, &'static str)> {
    let words = if rise > 0.0 {
        ("higher", "below")
    } else {
        ("lower", "above")
    };
    (rise * (ratio - 1.0) < 0.0).then_some(words)
}

fn median_against_ratio(group: &PuzzleSet, figures: &Figures) -> Option<String> {
    let median = |it: &Figures| it.median_time.measure.value;
    let rise = median(figures) - median(group.baseline());
    let (median, side) = opposite_ways(rise, figures.time_ratio?.measure.value)?;
    Some(format!(
        "The median time of {} is {median} than that of {}, yet its ratio is {side} 1: a median \
         is one puzzle's time, while a ratio weighs all alike.",
        figures.row.label(),
        group.baseline().row.label(),
    ))
}

fn mean_against_ratio(group: &PuzzleSet, figures: &Figures) -> Option<String> {
    let rise = figures.mean("nodes")?.value - group.baseline().mean("nodes")?.value;
    let (mean, side) = opposite_ways(rise, figures.node_ratio?.measure.value)?;
    Some(format!(
        "The mean nodes of {} are {mean} than those of {}, yet its ratio is {side} 1: the \
         hardest puzzles rule a mean, while a ratio weighs all alike. It takes fewer nodes on \
         {} and more on {}.",
        figures.row.label(),
        group.baseline().row.label(),
        counted(figures.fewer_nodes, "puzzle"),
        figures.more_nodes
    ))
}

/// `None` if no row is of min-conflicts.
fn success(group: &PuzzleSet) -> Option<Table> {
    let caption = "How often local search found a solution within the limit".to_owned();
    let columns = ["runs", "found", "success rate", "95% interval"];
    let puzzles = group.cases.len();
    let mut table = table(group, caption, &columns, |it| {
        let interval = battleship::stats::success_rate(it.successes, puzzles, it.runs / puzzles);
        vec![
            it.runs.to_string(),
            it.successes.to_string(),
            percent(it.successes as f64 / it.runs as f64),
            interval.map_or(NO_FIGURE.to_owned(), |ends| ends.map(percent).join(" to ")),
        ]
    });
    table.notes.extend(too_few_puzzles(group));
    let mut methods = group.rows.iter().map(|it| it.row.contestant.method);
    table
        .rows
        .retain(|_| methods.next() == Some(Method::MinConflicts));
    (!table.rows.is_empty()).then_some(table)
}

fn with_interval(estimate: Option<Estimate>, write: fn(f64) -> String) -> [String; 2] {
    let ends = estimate.and_then(|it| interval(it, write));
    let figure = or_dash(estimate.map(|it| it.measure), write);
    [figure, ends.unwrap_or(NO_FIGURE.to_owned())]
}

pub(super) fn interval(estimate: Estimate, write: fn(f64) -> String) -> Option<String> {
    match (estimate.low.map(write), estimate.high.map(write)) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}")),
        (Some(low), None) => Some(format!("{low} or more")),
        (None, Some(high)) => Some(format!("{high} or less")),
        (None, None) => None,
    }
}

pub(super) fn or_dash(figure: Option<Measure>, write: fn(f64) -> String) -> String {
    figure.map_or(NO_FIGURE.to_owned(), |it| it.cell(write))
}

pub(super) fn time(seconds: f64) -> String {
    duration(Duration::from_secs_f64(seconds))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A ratio to two figures or more, and to hundredths near 1.
pub(super) fn factor(ratio: f64) -> String {
    if (0.1..2.0).contains(&ratio) {
        return format!("{ratio:.2}");
    }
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
