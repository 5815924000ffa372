//! The comparison as pictures.

use std::ops::Range;

use itertools::Itertools;

use super::contest::{Contest, Row};
use super::figures::{PuzzleSet, counts_nodes, nodes, seconds};
use super::tables::{compact, time};
use crate::cli::printing::plot::{Axis, Plot, Series};
use battleship::solver::Report;
use battleship::stats::Measure;

/// Keeps the highest line off the frame.
pub(super) const HEADROOM: f64 = 1.04;

/// A cactus plot: for each time limit, how many puzzles a row would finish.
pub(super) fn solved_against_time(contest: &Contest) -> String {
    let cases = contest.all_cases();
    let rows = contest.rows.iter();
    let all_times = rows.flat_map(|row| row.medians(&cases, seconds));
    let title = "processor time allowed for each puzzle";
    let x = Axis::logarithmic(title, all_times.map(|it| it.value), time_label);
    let axis = x.range.clone();
    let series = |row: &Row| {
        let times = row.medians(&cases, seconds);
        let finished = cases.iter().filter(|&&case| row.finished(case));
        let finished = finished.map(|&case| times[case].value);
        let finished = finished.sorted_unstable_by(f64::total_cmp).collect_vec();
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
        x,
        y: Axis::counting(
            "puzzles finished, at least",
            0.0..contest.cases.len() as f64 * HEADROOM,
        ),
        has_dots: false,
        series: contest.rows.iter().map(series).collect(),
    };
    plot.svg()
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

pub(super) fn time_against_size(contest: &Contest, sizes: &[PuzzleSet]) -> String {
    let line = |row| medians_by_size(row, sizes, seconds);
    let series = contest.rows.iter().map(line).collect();
    against_size("Time against size", "median time", time_label, series)
}

pub(super) fn nodes_against_size(contest: &Contest, sizes: &[PuzzleSet]) -> String {
    let label = |nodes| compact(nodes).replace(".0", "");
    let rows = contest.rows.iter().filter(|row| counts_nodes(row));
    let series = rows.map(|row| medians_by_size(row, sizes, nodes)).collect();
    against_size("Nodes against size", "median nodes", label, series)
}

/// With no point where cut-off runs leave the median unknown.
fn medians_by_size(row: &Row, sizes: &[PuzzleSet], measure: fn(&Report) -> Measure) -> Series {
    let point = |group: &PuzzleSet| {
        let cells = group.contest.cases[group.cases[0]].problem.size().area() as f64;
        let median = Measure::median(&row.medians(&group.cases, measure));
        Some((cells.sqrt(), median.exact()?))
    };
    line_of(row, sizes.iter().filter_map(point).collect())
}

fn against_size(
    title: &str,
    figure: &str,
    label: fn(f64) -> String,
    series: Vec<Series>,
) -> String {
    const SIDE_MARGIN: f64 = 0.25;
    let points = || series.iter().flat_map(|it| &it.points);
    let (least, most) = points()
        .map(|it| it.0)
        .minmax()
        .into_option()
        .unwrap_or((1.0, 1.0));
    let plot = Plot {
        title,
        x: Axis::counting("side of the board", least - SIDE_MARGIN..most + SIDE_MARGIN),
        y: Axis::logarithmic(figure, points().map(|it| it.1), label),
        has_dots: true,
        series,
    };
    plot.svg()
}

fn line_of(row: &Row, points: Vec<(f64, f64)>) -> Series {
    Series {
        label: row.label().to_owned(),
        family: row.contestant.method.name(),
        points,
    }
}

/// A power of ten, which needs no decimals.
fn time_label(seconds: f64) -> String {
    time(seconds).replace(".00", "").replace(".0", "")
}
