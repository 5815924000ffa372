//! Plays the arena's games, across the threads of the current pool.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use itertools::Itertools;
use rand::Rng;
use rayon::prelude::*;

use super::records::RecordFolder;
use super::timed::{Decider, Performance, Timed};
use crate::cli::contender::Contender;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::outside::Outside;
use battleship::ai::arena::{Entrant, duel, siege, solo};
use battleship::ai::{Defender, Effort, Played, PlayerKind};
use battleship::game::{Habit, Rules, Seat};
use battleship::seeded_rng;

/// Whom the contenders play.
#[derive(Clone, Copy)]
pub(super) enum Format {
    /// A fleet that stays put.
    Solo(Habit),
    Siege(Defender),
    /// Each other contender.
    Duels,
}

/// One contender's part in one game.
pub(super) struct Appearance {
    /// Positions among the contenders.
    pub contender: usize,
    pub opponent: Option<usize>,
    /// From 0.
    pub game: u32,
    pub seed: u64,
    pub seat: Seat,
    /// The name of its record's file, if one was kept.
    pub record: Option<String>,
    pub performance: Performance,
}

pub(super) struct Tournament<'a> {
    pub rules: &'a Rules,
    /// The preset's name or the file's path, by which an outside bot finds the rules.
    pub rules_argument: &'a Path,
    pub contenders: &'a [Contender],
    pub format: Format,
    pub seed: u64,
    pub effort: Effort,
    pub move_time: Duration,
    pub records: Option<&'a RecordFolder>,
    pub progress: ProgressBar,
}

impl Tournament<'_> {
    /// Who meets in each game of a round, by position.
    pub fn fixtures(&self) -> Vec<Vec<usize>> {
        let seats = if matches!(self.format, Format::Duels) {
            2
        } else {
            1
        };
        (0..self.contenders.len()).combinations(seats).collect()
    }

    /// Plays the games with these numbers, for every fixture.
    pub fn play(&self, games: Range<u32>) -> Outcome<Vec<Appearance>> {
        let mut appearances = Vec::new();
        for fixture in self.fixtures() {
            let names = fixture.iter().map(|&it| &self.contenders[it]);
            self.progress
                .set_message(names.format(" against ").to_string());
            let played: Outcome<Vec<_>> = (games.clone().into_par_iter())
                .with_max_len(1)
                .map(|game| match fixture[..] {
                    [first, second] => self.play_duel([first, second], game),
                    _ => self.play_alone(fixture[0], game),
                })
                .inspect(|_| self.progress.inc(1))
                .collect();
            appearances.extend(played?.into_iter().flatten());
        }
        Ok(appearances)
    }

    fn play_alone(&self, position: usize, game: u32) -> Outcome<Vec<Appearance>> {
        let contender = &self.contenders[position];
        let mut shooter = self.enter(contender)?;
        let entrant = Entrant {
            name: &self.name_in_record(contender),
            player: &mut shooter,
        };
        let seed = self.game_seed(game);
        let played = match self.format {
            Format::Siege(defender) => siege(self.rules, defender, entrant, seed),
            Format::Solo(habit) => solo(self.rules, habit, entrant, seed).map_err(|_| {
                Failure::bad_input(
                    "this fleet has no room to be placed that way; choose other --fleets",
                )
            })?,
            Format::Duels => return Err(Failure::fault("a duel needs two players".to_owned())),
        };
        let prefix = format!("{}-{}", position + 1, file_name(contender));
        Ok(vec![Appearance {
            contender: position,
            opponent: None,
            game,
            seed,
            seat: Seat::A,
            record: self.keep(&prefix, game, &played)?,
            performance: shooter.into_performance(&played, Seat::A),
        }])
    }

    /// The two take turns to start.
    fn play_duel(&self, pair: [usize; 2], game: u32) -> Outcome<Vec<Appearance>> {
        let starter = game as usize % 2;
        let seated = [pair[starter], pair[1 - starter]];
        let [a, b] = seated.map(|position| &self.contenders[position]);
        let mut player_a = self.enter(a)?;
        let mut player_b = self.enter(b)?;
        let entrants = [
            Entrant {
                name: &self.name_in_record(a),
                player: &mut player_a,
            },
            Entrant {
                name: &self.name_in_record(b),
                player: &mut player_b,
            },
        ];
        let seed = self.game_seed(game);
        let played = duel(self.rules, entrants, seed);
        let prefix = match self.contenders.len() {
            2 => "duel".to_owned(),
            _ => format!("duel-{}-{}", pair[0] + 1, pair[1] + 1),
        };
        let record = self.keep(&prefix, game, &played)?;
        let appearance = |(seat, player): (Seat, Timed)| Appearance {
            contender: seated[seat as usize],
            opponent: Some(seated[seat.other() as usize]),
            game,
            seed,
            seat,
            record: record.clone(),
            performance: player.into_performance(&played, seat),
        };
        let seats = Seat::BOTH.into_iter().zip([player_a, player_b]);
        Ok(seats.map(appearance).collect())
    }

    fn keep(&self, prefix: &str, game: u32, played: &Played) -> Outcome<Option<String>> {
        let written = self.records.map(|it| it.write(prefix, game, played));
        written.transpose()
    }

    /// A player for one game.
    fn enter(&self, contender: &Contender) -> Outcome<Timed> {
        Ok(Timed::new(match contender {
            Contender::Builtin(builtin) => Decider::Strategy(builtin.player(self.effort)),
            Contender::Outside(words) => {
                Decider::Program(Outside::start(words, self.rules_argument, self.move_time)?)
            }
        }))
    }

    /// With a strategy's effort, as `play` writes it.
    fn name_in_record(&self, contender: &Contender) -> String {
        match *contender {
            Contender::Builtin(builtin) => PlayerKind::Computer(builtin, self.effort).to_string(),
            Contender::Outside(_) => contender.to_string(),
        }
    }

    /// A game's seed depends on its number alone, and so not on the threads.
    fn game_seed(&self, game: u32) -> u64 {
        seeded_rng(self.seed, game.into()).next_u64()
    }
}

fn file_name(contender: &Contender) -> &'static str {
    match contender {
        Contender::Builtin(builtin) => builtin.name(),
        // A command may hold anything, and a file's name may not.
        Contender::Outside(_) => "cmd",
    }
}
