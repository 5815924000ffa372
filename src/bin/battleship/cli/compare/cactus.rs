//! The comparison as a cactus plot: for each time limit, how many puzzles a method would finish.

use std::time::Duration;

use itertools::Itertools;
use plotters::prelude::IntoLogRange;

use super::contest::Contestant;
use crate::cli::exit::Outcome;
use crate::cli::plot::{Plot, Series};
use crate::cli::stats::duration;

/// A logarithmic axis has no zero, so a shorter time is drawn as this one.
const MIN_SECONDS: f64 = 1e-7;
/// Keeps the line of a method that finishes everything off the frame.
const HEADROOM: f64 = 1.03;

pub(super) fn svg(
    contestants: &[Contestant],
    puzzles: usize,
    timeout: Duration,
) -> Outcome<String> {
    let (fastest, slowest) = contestants
        .iter()
        .flat_map(Contestant::times)
        .map(|time| time.as_secs_f64().max(MIN_SECONDS))
        .minmax()
        .into_option()
        .unwrap_or((MIN_SECONDS, 1.0));
    // The axis runs between powers of ten, and the lines stop where the methods were stopped.
    let axis_start = 10f64.powf(fastest.log10().floor());
    let axis_end = 10f64.powf(slowest.log10().floor() + 1.0);
    let line_end = axis_end.min(timeout.as_secs_f64()).max(slowest);
    let series = contestants
        .iter()
        .map(|contestant| staircase(contestant, axis_start, line_end));
    let plot = Plot {
        title: "Puzzles solved against time",
        x_title: "time allowed for each puzzle",
        y_title: "puzzles finished",
        x_label: &time_label,
        y_range: 0.0..puzzles as f64 * HEADROOM,
        series: series.collect(),
    };
    plot.svg((axis_start..axis_end).log_scale())
}

/// A line from `start` to `end` seconds that rises by one at the time of each finished run.
fn staircase(contestant: &Contestant, start: f64, end: f64) -> Series {
    let mut points = vec![(start, 0.0)];
    let mut finished = 0.0;
    for time in contestant.times() {
        let seconds = time.as_secs_f64().max(start);
        points.push((seconds, finished));
        finished += 1.0;
        points.push((seconds, finished));
    }
    points.push((end, finished));
    Series {
        label: contestant.label.clone(),
        points,
    }
}

/// A power of ten, which needs no decimals.
fn time_label(seconds: &f64) -> String {
    let label = duration(Duration::from_secs_f64(*seconds));
    label.replace(".00", "").replace(".0", "")
}
