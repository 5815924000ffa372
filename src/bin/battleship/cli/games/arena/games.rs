//! A row for each player in each game.

use std::time::Duration;

use serde::Serialize;

use super::entry::Entry;
use super::tournament::{Appearance, Match};
use crate::words::printable;
use battleship::game::Seat;

#[derive(Serialize)]
pub(super) struct GameRow {
    /// From 1.
    game: u32,
    /// A string, as many readers round a large number.
    seed: String,
    player: String,
    opponent: Option<String>,
    seat: Seat,
    won: bool,
    /// As charged, so that a mean of this column is the table's.
    turns: usize,
    exact_turns: usize,
    seconds: f64,
    forfeit: Option<String>,
    record: Option<String>,
    turns_played: usize,
    walkover: bool,
}

/// The rows of `game`, whose record is in the file named `record`.
pub(super) fn rows(game: &Match, record: Option<&str>, entries: &[Entry]) -> Vec<GameRow> {
    let row = |appearance: &Appearance| {
        let performance = &appearance.performance;
        GameRow {
            game: game.round + 1,
            seed: game.seed.to_string(),
            player: entries[appearance.entry].to_string(),
            opponent: appearance.opponent.map(|it| entries[it].to_string()),
            seat: appearance.seat,
            won: performance.has_won,
            turns: performance.turns,
            exact_turns: performance.exact_turns,
            seconds: performance.times.iter().sum::<Duration>().as_secs_f64(),
            forfeit: performance.forfeit.as_deref().map(printable),
            record: record.map(str::to_owned),
            turns_played: performance.times.len(),
            walkover: performance.is_walkover,
        }
    };
    game.appearances.iter().map(row).collect()
}
