//! A row for each player in each game.

use std::iter::zip;
use std::time::Duration;

use serde::Serialize;

use super::entry::Entry;
use super::timed::Performance;
use super::tournament::Finished;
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
pub(super) fn rows(game: &Finished, record: Option<&str>, entries: &[Entry]) -> Vec<GameRow> {
    let name = |performance: &Performance| entries[performance.entry].to_string();
    let row = |(seat, performance): (Seat, &Performance)| GameRow {
        game: game.round + 1,
        seed: game.seed.to_string(),
        player: name(performance),
        opponent: game.performances.get(seat.other() as usize).map(name),
        seat,
        won: performance.has_won,
        turns: performance.turns,
        exact_turns: performance.exact_turns,
        seconds: performance.times.iter().sum::<Duration>().as_secs_f64(),
        forfeit: performance.forfeit.clone(),
        record: record.map(str::to_owned),
        turns_played: performance.times.len(),
        walkover: performance.is_walkover,
    };
    zip(Seat::BOTH, &game.performances).map(row).collect()
}
