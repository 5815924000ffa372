//! The comparison as pictures.

use std::ops::Range;

use itertools::Itertools;
use plotters::prelude::IntoLogRange;

use super::bootstrap::median;
use super::contest::{Contest, Row};
use super::figures::{Group, counts_nodes, seconds};
use super::lineup::Task;
use super::tables::{compact, time};
use crate::cli::exit::Outcome;
use crate::cli::plot::{Axis, Plot, Series, whole_label};
use battleship::solver::Report;

/// A logarithmic axis has no zero, so a shorter time is drawn as this one.
const MIN_SECONDS: f64 = 1e-7;
/// Keeps the highest line off the frame.
pub(super) const HEADROOM: f64 = 1.04;

/// A cactus plot: for each time limit, how many puzzles a row would finish.
pub(super) fn solved_against_time(contest: &Contest, task: Task) -> Outcome<String> {
    let times = |row: &Row| {
        let medians = row.runs.iter().map(|runs| median(runs.iter().map(seconds)));
        let finished = medians
            .filter(|it| it.is_finite())
            .map(|it| it.max(MIN_SECONDS));
        finished.sorted_by(f64::total_cmp).collect_vec()
    };
    let all_times = contest.rows.iter().flat_map(times).collect_vec();
    let axis = powers_of_ten(all_times.iter().copied());
    // The lines stop where the methods were stopped.
    let stop = axis.end.min(task.timeout.as_secs_f64());
    let line = axis.start..all_times.into_iter().fold(stop.max(axis.start), f64::max);
    let series = contest.rows.iter();
    let plot = Plot {
        title: "Puzzles solved against time",
        x: Axis {
            title: "time allowed for each puzzle",
            label: &time_label,
        },
        y: Axis {
            title: "puzzles finished",
            label: &whole_label,
        },
        has_dots: false,
        series: series
            .map(|row| line_of(row, staircase(&times(row), &line)))
            .collect(),
    };
    plot.svg(axis.log_scale(), 0.0..contest.cases.len() as f64 * HEADROOM)
}

/// Across `line`, rising by one at each of `times`.
fn staircase(times: &[f64], line: &Range<f64>) -> Vec<(f64, f64)> {
    let mut points = vec![(line.start, 0.0)];
    for (finished, &time) in times.iter().enumerate() {
        points.extend([(time, finished as f64), (time, finished as f64 + 1.0)]);
    }
    points.push((line.end, times.len() as f64));
    points
}

pub(super) fn time_against_size(contest: &Contest, sizes: &[Group]) -> Outcome<String> {
    let y = Axis {
        title: "median time",
        label: &time_label,
    };
    let series = contest
        .rows
        .iter()
        .map(|row| medians_by_size(contest, row, sizes, |run| seconds(run).max(MIN_SECONDS)));
    against_size("Time against size", y, series.collect())
}

pub(super) fn nodes_against_size(contest: &Contest, sizes: &[Group]) -> Outcome<String> {
    let label = |nodes: &f64| compact(*nodes).replace(".0", "");
    let y = Axis {
        title: "median nodes",
        label: &label,
    };
    let nodes = |run: &Report| {
        if run.gave_up() {
            f64::INFINITY
        } else {
            run.counters.nodes.max(1) as f64
        }
    };
    let rows = contest.rows.iter().filter(|row| counts_nodes(row));
    let series = rows.map(|row| medians_by_size(contest, row, sizes, nodes));
    against_size("Nodes against size", y, series.collect())
}

/// With no point where half of the puzzles timed out.
fn medians_by_size(
    contest: &Contest,
    row: &Row,
    sizes: &[Group],
    measure: impl Fn(&Report) -> f64,
) -> Series {
    let point = |group: &Group| {
        let cells = contest.cases[group.cases[0]].problem.size().area() as f64;
        let of_puzzle = |&case: &usize| median(row.runs[case].iter().map(&measure));
        (cells.sqrt(), median(group.cases.iter().map(of_puzzle)))
    };
    line_of(
        row,
        sizes
            .iter()
            .map(point)
            .filter(|(_, y)| y.is_finite())
            .collect(),
    )
}

fn against_size(title: &str, y: Axis, series: Vec<Series>) -> Outcome<String> {
    const SIDE_MARGIN: f64 = 0.25;
    let points = || series.iter().flat_map(|it| &it.points);
    let (least, most) = points()
        .map(|it| it.0)
        .minmax()
        .into_option()
        .unwrap_or((1.0, 1.0));
    let heights = powers_of_ten(points().map(|it| it.1));
    let plot = Plot {
        title,
        x: Axis {
            title: "side of the board",
            label: &whole_label,
        },
        y,
        has_dots: true,
        series,
    };
    plot.svg(least - SIDE_MARGIN..most + SIDE_MARGIN, heights.log_scale())
}

fn line_of(row: &Row, points: Vec<(f64, f64)>) -> Series {
    Series {
        label: row.label().to_owned(),
        family: row.contestant.method.name(),
        points,
    }
}

/// From the power of ten at or below the least of `values`, to the one above the greatest.
fn powers_of_ten(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (least, most) = values.minmax().into_option().unwrap_or((1.0, 1.0));
    10f64.powf(least.log10().floor())..10f64.powf(most.log10().floor() + 1.0)
}

/// A power of ten, which needs no decimals.
fn time_label(seconds: &f64) -> String {
    time(*seconds).replace(".00", "").replace(".0", "")
}
