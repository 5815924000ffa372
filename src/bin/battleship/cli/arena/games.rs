//! A row for each player in each game.

use std::time::Duration;

use serde::Serialize;

use super::tournament::Appearance;
use crate::cli::contender::Contender;
use battleship::game::Seat;
use battleship::text::printable;

#[derive(Serialize)]
pub(super) struct GameRow<'a> {
    /// From 1.
    game: u32,
    /// A string, as many readers round a large number.
    seed: String,
    player: String,
    opponent: Option<String>,
    seat: Seat,
    won: bool,
    turns: usize,
    exact_turns: usize,
    seconds: f64,
    forfeit: Option<String>,
    record: Option<&'a str>,
}

impl<'a> GameRow<'a> {
    pub fn new(appearance: &'a Appearance, contenders: &[Contender]) -> Self {
        let performance = &appearance.performance;
        Self {
            game: appearance.game + 1,
            seed: appearance.seed.to_string(),
            player: contenders[appearance.contender].to_string(),
            opponent: appearance.opponent.map(|it| contenders[it].to_string()),
            seat: appearance.seat,
            won: performance.has_won,
            turns: performance.times.len(),
            exact_turns: performance.exact_turns,
            seconds: performance.times.iter().sum::<Duration>().as_secs_f64(),
            forfeit: performance.forfeit.as_deref().map(printable),
            record: appearance.record.as_deref(),
        }
    }
}
