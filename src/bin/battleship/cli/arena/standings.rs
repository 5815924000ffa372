//! The arena's results as a table, data and a histogram.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::statistics::{Summary, wilson_interval};
use super::timed::Performance;
use crate::cli::exit::Outcome;
use crate::cli::plot::{Plot, Series};
use crate::cli::report;
use battleship::game::Rules;
use battleship::text::{counted, printable};

pub(super) struct Standing {
    name: String,
    games: Vec<Performance>,
    /// Of the games won.
    turns: Summary,
    seconds_per_move: Summary,
}

impl Standing {
    pub fn new(name: String, games: Vec<Performance>) -> Self {
        let turns = Summary::new(
            games
                .iter()
                .filter(|game| game.has_won)
                .map(|game| game.times.len() as f64),
        );
        let seconds_per_move = Summary::new(
            games
                .iter()
                .flat_map(|game| &game.times)
                .map(Duration::as_secs_f64),
        );
        Self {
            name,
            games,
            turns,
            seconds_per_move,
        }
    }

    /// A message, if the player forfeited any game.
    pub fn forfeits(&self) -> Option<String> {
        let reasons = self
            .games
            .iter()
            .filter_map(|game| game.forfeit.as_deref())
            .collect_vec();
        Some(format!(
            "{} forfeited {}; in the first, {}",
            self.name,
            counted(reasons.len(), "game"),
            printable(reasons.first()?)
        ))
    }

    fn wins(&self) -> usize {
        self.games.iter().filter(|game| game.has_won).count()
    }

    /// `None` for an outside bot, which doesn't say.
    fn exact_share(&self) -> Option<f64> {
        let total =
            |part: fn(&Performance) -> usize| self.games.iter().map(part).sum::<usize>() as f64;
        (!self.name.starts_with("cmd:"))
            .then(|| total(|game| game.exact_turns) / total(|game| game.times.len()).max(1.0))
    }

    pub fn row(&self, is_duel: bool) -> Map<String, Value> {
        let whole = |percent| {
            self.turns
                .percentile(percent)
                .map(|turns| turns as u64)
                .into()
        };
        let mut row: Vec<(&str, Value)> = vec![
            ("player", self.name.as_str().into()),
            ("games", self.games.len().into()),
            (
                "forfeits",
                self.games
                    .iter()
                    .filter(|game| game.forfeit.is_some())
                    .count()
                    .into(),
            ),
            ("mean", self.turns.mean().into()),
            ("standard_error", self.turns.standard_error().into()),
            ("median", whole(50)),
            ("p90", whole(90)),
            ("worst", whole(100)),
            (
                "median_move_seconds",
                self.seconds_per_move.percentile(50).into(),
            ),
            (
                "worst_move_seconds",
                self.seconds_per_move.percentile(100).into(),
            ),
            ("exact_share", self.exact_share().into()),
        ];
        if is_duel {
            let [low, high] = wilson_interval(self.wins(), self.games.len());
            let rate = self.wins() as f64 / self.games.len() as f64;
            row.extend([
                ("wins", self.wins().into()),
                ("win_rate", rate.into()),
                ("win_rate_low", low.into()),
                ("win_rate_high", high.into()),
            ]);
        }
        row.into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

pub(super) fn table(standings: &[Standing], is_duel: bool) -> String {
    let figure = |value: Option<f64>, decimals: usize| {
        value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
    };
    let row = |standing: &Standing| {
        let (turns, games) = (&standing.turns, standing.games.len());
        let mut row = vec![standing.name.clone()];
        if is_duel {
            let [low, high] = wilson_interval(standing.wins(), games).map(|bound| bound * 100.0);
            row.extend([
                standing.wins().to_string(),
                format!("{:.1}%", standing.wins() as f64 * 100.0 / games as f64),
                format!("{low:.1} to {high:.1}"),
            ]);
        } else {
            row.extend([figure(turns.mean(), 2), figure(turns.standard_error(), 2)]);
            row.extend([50, 90, 100].map(|percent| figure(turns.percentile(percent), 0)));
        }
        let time = |percent| {
            standing
                .seconds_per_move
                .percentile(percent)
                .map_or("-".to_owned(), |it| {
                    report::duration(Duration::from_secs_f64(it))
                })
        };
        row.extend([
            time(50),
            time(100),
            standing
                .exact_share()
                .map_or("-".to_owned(), |share| format!("{:.0}%", share * 100.0)),
        ]);
        row
    };
    let results: &[&str] = if is_duel {
        &["wins", "rate", "95% interval"]
    } else {
        &["turns", "s.e.", "median", "90th", "worst"]
    };
    report::table(
        &[&["player"], results, &["move", "slowest", "exact"]].concat(),
        1,
        standings.iter().map(row),
    )
}

/// An outline for each player, over bins that they share.
pub(super) fn histogram(standings: &[Standing], rules: &Rules) -> Outcome<String> {
    const BINS: usize = 30;
    let won = |standing: &Standing| {
        standing
            .games
            .iter()
            .filter(|game| game.has_won)
            .map(|game| game.times.len())
            .collect_vec()
    };
    let (fewest, most) = standings
        .iter()
        .flat_map(won)
        .minmax()
        .into_option()
        .unwrap_or((0, 1));
    let width = (most - fewest + 1).div_ceil(BINS);
    let bins = fewest / width..=most / width;
    let series = standings.iter().map(|standing| {
        let counts = won(standing).into_iter().counts_by(|turns| turns / width);
        let height = |bin| counts.get(&bin).copied().unwrap_or(0) as f64;
        let points = bins
            .clone()
            .flat_map(|bin| [bin, bin + 1].map(|edge| ((edge * width) as f64, height(bin))));
        Series {
            label: standing.name.clone(),
            points: points.collect(),
        }
    });
    let series = series.collect_vec();
    let tallest = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.1)
        .fold(1.0, f64::max);
    let title = format!("Turns to win under {}", rules.name());
    let plot = Plot {
        title: &title,
        x_title: "turns",
        y_title: "games",
        x_label: &|turns| format!("{turns}"),
        y_range: 0.0..tallest * 1.05,
        series,
    };
    plot.svg((bins.start() * width) as f64..((bins.end() + 1) * width) as f64)
}
