//! Plays the arena's games across threads, in rounds: a round has one game of each fixture.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::Rng;

use super::entry::Entry;
use super::timed::{Decider, Performance, Timed};
use crate::cli::games::contender::Contender;
use crate::cli::games::outside::Outside;
use crate::cli::parallel::{Batches, map_in_order};
use crate::cli::printing::exit::{Failure, Outcome};
use crate::cli::printing::progress::progress_bar;
use crate::words::printable;
use battleship::ai::arena::{Entrant, duel, siege, solo};
use battleship::ai::{Defender, Effort, Played, PlayerKind};
use battleship::game::{Habit, Rules, Seat};
use battleship::seeded_rng;

/// Whom the entries play.
#[derive(Clone, Copy)]
pub(super) enum Format {
    /// A fleet that stays put.
    Solo(Habit),
    Siege(Defender),
    /// Each other entry.
    Duels,
}

/// A game that was played to its end.
pub(super) struct Match {
    /// From 0.
    pub round: u32,
    pub seed: u64,
    /// By seat.
    pub appearances: Vec<Appearance>,
    /// The text of its record, if records are kept.
    pub record: Option<String>,
}

/// One entry's part in one game.
pub(super) struct Appearance {
    /// Positions among the entries.
    pub entry: usize,
    pub opponent: Option<usize>,
    pub seat: Seat,
    pub performance: Performance,
}

pub(super) struct Tournament<'a> {
    pub rules: &'a Rules,
    /// The preset's name or the file's path, by which an outside bot finds the rules.
    pub rules_argument: &'a Path,
    pub entries: &'a [Entry],
    pub format: Format,
    pub seed: u64,
    pub effort: Effort,
    pub move_time: Duration,
    pub keeps_records: bool,
    pub is_cancelled: &'a Arc<AtomicBool>,
}

impl Tournament<'_> {
    /// Hands `take` each whole round in order, until it breaks. So however early the games end,
    /// every entry has met the same fleets, and short games aren't favoured.
    ///
    /// Returns whether the games ran their course, and weren't cancelled.
    pub fn play(
        &self,
        rounds: u32,
        threads: usize,
        mut take: impl FnMut(&[Match]) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<bool> {
        let fixtures = self.fixtures();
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

    /// Who meets in each game of a round, by position.
    fn fixtures(&self) -> Vec<Vec<usize>> {
        let seats = match self.format {
            Format::Duels => 2,
            _ => 1,
        };
        (0..self.entries.len()).combinations(seats).collect()
    }

    fn play_game(&self, round: u32, fixture: &[usize]) -> Outcome<Match> {
        // In a duel, the two take turns to start.
        let mut seated = fixture.to_vec();
        seated.rotate_left(round as usize % fixture.len());
        let entries = seated.iter().map(|&position| &self.entries[position]);
        let names = entries
            .clone()
            .map(|it| self.name_in_record(it))
            .collect_vec();
        let mut players: Vec<_> = entries.map(|it| self.enter(it)).try_collect()?;
        // It depends on the round alone, and so not on the threads.
        let seed = seeded_rng(self.seed, round.into()).next_u64();
        let played = self.referee(&names, &mut players, seed)?;
        let appearance = |(seat, player): (Seat, Timed)| {
            let opponent = seated.get(seat.other() as usize).copied();
            Appearance {
                entry: seated[seat as usize],
                opponent,
                seat,
                performance: player.into_performance(&played, seat, opponent.is_some()),
            }
        };
        Ok(Match {
            round,
            seed,
            appearances: Seat::BOTH
                .into_iter()
                .zip(players)
                .map(appearance)
                .collect(),
            record: self.keeps_records.then(|| record_text(&played)),
        })
    }

    fn referee(&self, names: &[String], players: &mut [Timed], seed: u64) -> Outcome<Played> {
        let seated = names.iter().zip(players);
        let mut entrants = seated.map(|(name, player)| Entrant { name, player });
        match (self.format, entrants.next(), entrants.next()) {
            (Format::Duels, Some(a), Some(b)) => Ok(duel(self.rules, [a, b], seed)),
            (Format::Siege(defender), Some(a), None) => Ok(siege(self.rules, defender, a, seed)),
            (Format::Solo(habit), Some(a), None) => {
                solo(self.rules, habit, a, seed).map_err(|_| {
                    Failure::bad_input(
                        "this fleet has no room to be placed that way; choose other --fleets",
                    )
                })
            }
            _ => Err(Failure::fault("a game has the wrong number of players")),
        }
    }

    /// A player for one game.
    fn enter(&self, entry: &Entry) -> Outcome<Timed> {
        let decider = match &entry.contender {
            Contender::Builtin(builtin) => Decider::Strategy(builtin.player(self.effort)),
            Contender::Outside(words) => {
                let program = Outside::start(words, self.rules_argument, self.move_time)?;
                Decider::Program(program.cancelled_by(Arc::clone(self.is_cancelled)))
            }
        };
        Ok(Timed::new(decider, Arc::clone(self.is_cancelled)))
    }

    /// As `play` writes it and reads it back: with a strategy's effort, or a bot's `cmd:`.
    fn name_in_record(&self, entry: &Entry) -> String {
        match (&entry.contender, &entry.name) {
            (&Contender::Builtin(builtin), _) => {
                PlayerKind::Computer(builtin, self.effort).to_string()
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
