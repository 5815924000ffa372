//! The turns to win as a histogram: an outline for each player, over bins that they share.

use std::ops::Range;

use itertools::Itertools;

use super::standings::Standing;
use crate::cli::printing::plot::{Axis, Plot, Series};
use crate::words::counted;
use battleship::ai::arena::max_turns;
use battleship::game::Rules;

/// About how many bins the games that were won take up. Each is a whole number of turns wide.
const BINS: usize = 30;
/// Keeps the tallest bin off the frame.
const HEADROOM: f64 = 1.05;

pub(super) fn svg(standings: &[Standing], rules: &Rules) -> String {
    let limit = max_turns(rules);
    let frequencies = standings.iter().flat_map(frequencies);
    let lengths = frequencies.map(|(turns, _)| turns).collect_vec();
    let (&fewest, &most) = lengths.iter().minmax().into_option().unwrap_or((&0, &1));
    let longest_win = lengths.into_iter().filter(|&turns| turns < limit).max();
    let bin_width = (longest_win.unwrap_or(most) - fewest + 1).div_ceil(BINS);
    let bins = fewest / bin_width..most / bin_width + 1;
    let series = standings
        .iter()
        .map(|standing| Series {
            family: "",
            label: label(standing, limit),
            points: outline(standing, bins.clone(), bin_width),
        })
        .collect_vec();
    let tallest = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|&(_, games)| games)
        .fold(1.0, f64::max);
    let plot = Plot {
        title: &format!("Turns to win under {}", rules.name()),
        x: Axis::counting(
            "turns",
            (bins.start * bin_width) as f64..(bins.end * bin_width) as f64,
        ),
        y: Axis::counting("games", 0.0..tallest * HEADROOM),
        has_dots: false,
        series,
    };
    plot.svg()
}

/// Each length of a game, and how many games had it.
fn frequencies(standing: &Standing) -> impl Iterator<Item = (usize, usize)> {
    let turns = standing.turns_to_win().into_iter();
    let frequencies = turns.flat_map(|it| it.frequencies());
    frequencies.map(|&(turns, games)| (turns as usize, games))
}

fn label(standing: &Standing, limit: usize) -> String {
    let name = &standing.name;
    if standing.walkovers > 0 {
        let games = counted(standing.walkovers, "game");
        format!("{name} (not drawn: won {games} by forfeit)")
    } else if standing.forfeits > 0 {
        let forfeits = counted(standing.forfeits, "forfeit");
        format!("{name} ({forfeits}, at {limit} turns)")
    } else {
        name.clone()
    }
}

fn outline(standing: &Standing, bins: Range<usize>, bin_width: usize) -> Vec<(f64, f64)> {
    let binned = frequencies(standing).map(|(turns, games)| (turns / bin_width, games));
    let counts = binned.into_grouping_map().sum();
    let mut points = Vec::new();
    for bin in bins {
        let games = counts.get(&bin).copied().unwrap_or(0) as f64;
        for edge in [bin, bin + 1] {
            points.push(((edge * bin_width) as f64, games));
        }
    }
    points
}
