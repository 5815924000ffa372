//! Plays the arena's games across threads, in rounds: a round has one game of each fixture.

use std::iter::zip;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::available_parallelism;

use itertools::{Itertools, iproduct};
use rand::Rng;

use super::Args;
use super::entry::{Contender, Entry};
use super::timed::{Decider, Performance, Timed};
use crate::cli::games::outside::Outside;
use crate::cli::parallel::{Batches, map_in_order};
use crate::cli::printing::exit::{Failure, Outcome};
use crate::cli::printing::progress::progress_bar;
use crate::words::printable;
use battleship::ai::arena::{Entrant, duel, siege, solo};
use battleship::ai::{Played, PlayerKind};
use battleship::game::{Rules, Seat};
use battleship::seeded_rng;

/// A game that was played to its end.
pub(super) struct Match {
    /// From 0.
    pub round: u32,
    pub seed: u64,
    /// By seat.
    pub performances: Vec<Performance>,
    /// The text of its record, if records are kept.
    pub record: Option<String>,
}

pub(super) struct Tournament<'a> {
    pub args: &'a Args,
    pub rules: &'a Rules,
    pub entries: &'a [Entry],
    pub is_cancelled: &'a Arc<AtomicBool>,
}

impl Tournament<'_> {
    /// Hands `take` each whole round in order, until it breaks. So however early the games end,
    /// every entry has met the same fleets, and short games aren't favoured.
    ///
    /// Returns whether the games ran their course, and weren't cancelled.
    pub fn play(
        &self,
        mut take: impl FnMut(&[Match]) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<bool> {
        let rounds = self.args.games.get();
        let threads = self.args.threads.or_else(|| available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get);
        let seats = if self.args.has_duels() { 2 } else { 1 };
        // Who meets in each game of a round, by position.
        let fixtures = (0..self.entries.len()).combinations(seats).collect_vec();
        let progress = progress_bar(u64::from(rounds) * fixtures.len() as u64);
        let play = |(round, fixture): (u32, &Vec<usize>)| {
            let game = self.play_game(round, fixture);
            progress.inc(1);
            // Being called off looks like a forfeit, as does a bot that Ctrl-C has reached.
            (!self.is_cancelled.load(Ordering::SeqCst)).then_some(game)
        };
        let mut take_rounds = |batches: Batches<Option<Outcome<Match>>>| {
            let mut round = Vec::new();
            for game in batches.flatten() {
                let Some(game) = game else { return Ok(false) };
                round.push(game?);
                if round.len() == fixtures.len() && take(&std::mem::take(&mut round))?.is_break() {
                    break;
                }
            }
            Ok(true)
        };
        let games = iproduct!(0..rounds, &fixtures);
        let outcome = map_in_order(games, threads, play, |batches| {
            let outcome = take_rounds(batches);
            self.is_cancelled.store(true, Ordering::SeqCst);
            outcome
        });
        progress.finish_and_clear();
        outcome
    }

    fn play_game(&self, round: u32, fixture: &[usize]) -> Outcome<Match> {
        // In a duel, the two take turns to start.
        let mut seated = fixture.to_vec();
        seated.rotate_left(round as usize % fixture.len());
        let mut players: Vec<_> = seated
            .iter()
            .map(|&entry| self.enter(entry))
            .try_collect()?;
        // It depends on the round alone, and so not on the threads.
        let seed = seeded_rng(self.args.seed, round.into()).next_u64();
        let played = self.referee(&mut players, seed)?;
        let performances = zip(Seat::BOTH, players)
            .map(|(seat, player)| player.into_performance(&played, seat, self.args.has_duels()));
        Ok(Match {
            round,
            seed,
            performances: performances.collect(),
            record: self.args.records.is_some().then(|| record_text(&played)),
        })
    }

    fn referee(&self, players: &mut [Timed], seed: u64) -> Outcome<Played> {
        let name = |player: &Timed| self.name_in_record(&self.entries[player.so_far.entry]);
        let names = players.iter().map(name).collect_vec();
        let mut entrants = zip(&names, players).map(|(name, player)| Entrant { name, player });
        match (entrants.next(), entrants.next(), self.args.defender) {
            (Some(a), Some(b), _) => Ok(duel(self.rules, [a, b], seed)),
            (Some(a), None, Some(defender)) => Ok(siege(self.rules, defender, a, seed)),
            (Some(a), None, None) => solo(self.rules, self.args.fleets, a, seed).map_err(|_| {
                Failure::bad_input(
                    "this fleet has no room to be placed that way; choose other --fleets",
                )
            }),
            (None, ..) => Err(Failure::fault("a game has no players")),
        }
    }

    /// A player for one game, of the entry at this position.
    fn enter(&self, entry: usize) -> Outcome<Timed<'_>> {
        let decider = match &self.entries[entry].contender {
            Contender::Builtin(builtin) => Decider::Strategy(builtin.player(self.args.effort())),
            Contender::Outside(command) => {
                let mut program = Outside::start(command, &self.args.rules, self.args.move_time)?;
                program.is_cancelled = Arc::clone(self.is_cancelled);
                Decider::Program(program)
            }
        };
        Ok(Timed {
            decider,
            is_cancelled: self.is_cancelled,
            so_far: Performance {
                entry,
                ..Performance::default()
            },
        })
    }

    /// As `play` writes it and reads it back: with a strategy's effort, or a bot's `cmd:`.
    fn name_in_record(&self, entry: &Entry) -> String {
        match (&entry.contender, &entry.name) {
            (&Contender::Builtin(builtin), _) => {
                PlayerKind::Computer(builtin, self.args.effort()).to_string()
            }
            (bot, Some(name)) => format!("{bot} ({name})"),
            (bot, None) => bot.to_string(),
        }
    }
}

fn record_text(played: &Played) -> String {
    let mut text = played.record.to_string();
    // In the actions, a forfeit is only a resignation.
    if let Some(reason) = &played.forfeit {
        text += &format!("# forfeited: {}\n", printable(&reason.to_string()));
    }
    text
}
