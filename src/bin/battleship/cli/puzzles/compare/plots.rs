//! The comparison as pictures.

use std::ops::Range;

use itertools::Itertools;
use plotters::prelude::IntoLogRange;

use super::contest::{Contest, Row};
use super::figures::{Group, counts_nodes, nodes, seconds};
use super::measure::Measure;
use super::tables::{compact, time};
use crate::cli::printing::exit::Outcome;
use crate::cli::printing::plot::{Axis, Plot, Series, whole_label};
use battleship::solver::Report;

/// Keeps the highest line off the frame.
pub(super) const HEADROOM: f64 = 1.04;

/// A cactus plot: for each time limit, how many puzzles a row would finish.
pub(super) fn solved_against_time(contest: &Contest) -> Outcome<String> {
    let cases = contest.all_cases();
    let all_times = contest
        .rows
        .iter()
        .flat_map(|row| row.medians(&cases, seconds));
    let axis = powers_of_ten(all_times.map(|it| it.value));
    let series = |row: &Row| {
        let times = row.medians(&cases, seconds);
        let finished = cases.iter().filter(|&&case| row.finished(case));
        let finished = finished.map(|&case| times[case].value);
        let finished = finished.sorted_by(f64::total_cmp).collect_vec();
        let cut_off = cases.len() - finished.len();
        if cut_off == 0 {
            return line_of(row, staircase(&finished, &axis));
        }
        // Nothing is known of what the row would finish after its longest run.
        let longest = Measure::percentile(&times, 100).value;
        Series {
            label: format!("{} ({cut_off} cut off)", row.label()),
            ..line_of(row, staircase(&finished, &(axis.start..longest)))
        }
    };
    let plot = Plot {
        title: "Puzzles solved against time",
        x: Axis {
            title: "processor time allowed for each puzzle",
            label: &time_label,
        },
        y: Axis {
            title: "puzzles finished, at least",
            label: &whole_label,
        },
        has_dots: false,
        series: contest.rows.iter().map(series).collect(),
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
        .map(|row| medians_by_size(contest, row, sizes, seconds));
    against_size("Time against size", y, series.collect())
}

pub(super) fn nodes_against_size(contest: &Contest, sizes: &[Group]) -> Outcome<String> {
    let label = |nodes: &f64| compact(*nodes).replace(".0", "");
    let y = Axis {
        title: "median nodes",
        label: &label,
    };
    let rows = contest.rows.iter().filter(|row| counts_nodes(row));
    let series = rows.map(|row| medians_by_size(contest, row, sizes, nodes));
    against_size("Nodes against size", y, series.collect())
}

/// With no point where cut-off runs leave the median unknown.
fn medians_by_size(
    contest: &Contest,
    row: &Row,
    sizes: &[Group],
    measure: fn(&Report) -> Measure,
) -> Series {
    let point = |group: &Group| {
        let cells = contest.cases[group.cases[0]].problem.size().area() as f64;
        let median = Measure::median(&row.medians(&group.cases, measure));
        Some((cells.sqrt(), median.exact()?))
    };
    line_of(row, sizes.iter().filter_map(point).collect())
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
