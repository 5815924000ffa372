//! Plays the arena's games across threads, in rounds: a round has one game of each fixture.
//! A thread plays one fixture through a whole match.

use std::iter::zip;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::available_parallelism;

use indicatif::ProgressBar;
use itertools::{Itertools, iproduct};
use rand::Rng;

use super::Args;
use super::entry::{Contender, Entry};
use super::timed::{Performance, Timed};
use crate::cli::games::decider::Decider;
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
pub(super) struct Finished {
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
        mut take: impl FnMut(&[Finished]) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<bool> {
        let rounds = self.args.games();
        let threads = self.args.threads.or_else(|| available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get);
        let seats = if self.args.has_duels() { 2 } else { 1 };
        // Who meets in each game of a round, by position.
        let fixtures = (0..self.entries.len()).combinations(seats).collect_vec();
        let progress = progress_bar(u64::from(rounds) * fixtures.len() as u64);
        let play = |(rounds, fixture): (Range<u32>, &Vec<usize>)| {
            let length = rounds.len();
            (length, self.play_match(rounds, fixture, &progress))
        };
        let mut take_rounds = |batches: Batches<(usize, Outcome<Vec<Finished>>)>| {
            let mut matches = Vec::new();
            for (length, games) in batches.flatten() {
                matches.push(games?.into_iter());
                if matches.len() < fixtures.len() {
                    continue;
                }
                for _ in 0..length {
                    let Some(round) = matches
                        .iter_mut()
                        .map(Iterator::next)
                        .collect::<Option<Vec<_>>>()
                    else {
                        return Ok(false);
                    };
                    if take(&round)?.is_break() {
                        return Ok(true);
                    }
                }
                matches.clear();
            }
            Ok(true)
        };
        let length = self.args.match_length();
        let firsts = (0..rounds).step_by(length as usize);
        let matches = firsts.map(|first| first..rounds.min(first.saturating_add(length)));
        let games = iproduct!(matches, &fixtures);
        let outcome = map_in_order(games, threads, play, |batches| {
            let outcome = take_rounds(batches);
            self.is_cancelled.store(true, Ordering::SeqCst);
            outcome
        });
        progress.finish_and_clear();
        outcome
    }

    /// The games that were finished before any cancelling.
    fn play_match(
        &self,
        rounds: Range<u32>,
        fixture: &[usize],
        progress: &ProgressBar,
    ) -> Outcome<Vec<Finished>> {
        let is_cancelled = || self.is_cancelled.load(Ordering::SeqCst);
        let mut games = Vec::<Finished>::new();
        if is_cancelled() {
            return Ok(games);
        }
        let mut players: Vec<_> = fixture
            .iter()
            .map(|&entry| self.enter(entry))
            .try_collect()?;
        // In a duel, the two take turns to start.
        players.rotate_left(rounds.start as usize % fixture.len());
        for round in rounds {
            if let Some(last) = games.last() {
                for (player, performance) in zip(&mut players, &last.performances) {
                    if let Decider::Program(program) = &mut player.decider {
                        program.start_next_game(performance.forfeit.is_some())?;
                    }
                }
                players.rotate_left(1);
            }
            let game = self.play_game(round, &mut players);
            // Being called off looks like a forfeit, as does a bot that Ctrl-C has reached.
            if is_cancelled() {
                break;
            }
            games.push(game?);
            progress.inc(1);
        }
        Ok(games)
    }

    fn play_game(&self, round: u32, players: &mut [Timed]) -> Outcome<Finished> {
        // It depends on the round alone, and so not on the threads.
        let seed = seeded_rng(self.args.seed, round.into()).next_u64();
        let memories = [0, 1].map(|seat| players.get(seat)?.decider.memory_line());
        let mut played = self.referee(players, seed)?;
        played.record.memories = memories;
        let performances = zip(Seat::BOTH, players)
            .map(|(seat, player)| player.take_performance(&played, seat, self.args.has_duels()));
        Ok(Finished {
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

    /// A player for one match, of the entry at this position.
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
