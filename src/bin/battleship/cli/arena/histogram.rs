//! The turns to win as a histogram: an outline for each player, over bins that they share.

use std::ops::Range;

use itertools::Itertools;

use super::standings::Standing;
use crate::cli::exit::Outcome;
use crate::cli::plot::{Axis, Plot, Series, whole_label};
use battleship::game::Rules;

/// About how many bins there are. Each is a whole number of turns wide.
const BINS: usize = 30;
/// Keeps the tallest bin off the frame.
const HEADROOM: f64 = 1.05;

pub(super) fn svg(standings: &[Standing], rules: &Rules) -> Outcome<String> {
    let (fewest, most) = standings
        .iter()
        .flat_map(Standing::turns_to_win)
        .minmax()
        .into_option()
        .unwrap_or((0, 1));
    let bin_width = (most - fewest + 1).div_ceil(BINS);
    let bins = fewest / bin_width..most / bin_width + 1;
    let series = standings
        .iter()
        .map(|standing| outline(standing, bins.clone(), bin_width))
        .collect_vec();
    let tallest = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|&(_, games)| games)
        .fold(1.0, f64::max);
    let plot = Plot {
        title: &format!("Turns to win under {}", rules.name()),
        x: Axis {
            title: "turns",
            label: &whole_label,
        },
        y: Axis {
            title: "games",
            label: &whole_label,
        },
        has_dots: false,
        series,
    };
    let turns = (bins.start * bin_width) as f64..(bins.end * bin_width) as f64;
    plot.svg(turns, 0.0..tallest * HEADROOM)
}

fn outline(standing: &Standing, bins: Range<usize>, bin_width: usize) -> Series {
    let counts = standing.turns_to_win().counts_by(|turns| turns / bin_width);
    let mut points = Vec::new();
    for bin in bins {
        let games = counts.get(&bin).copied().unwrap_or(0) as f64;
        for edge in [bin, bin + 1] {
            points.push(((edge * bin_width) as f64, games));
        }
    }
    Series {
        family: "",
        label: standing.name.clone(),
        points,
    }
}
