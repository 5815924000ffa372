//! Plays the arena's games, across the threads of the current pool.

use std::time::Duration;

use indicatif::ProgressBar;
use rand::Rng;
use rayon::prelude::*;

use super::contender::Contender;
use super::outside::Outside;
use super::records::RecordFolder;
use super::timed::{Decider, Performance, Timed};
use crate::cli::exit::{Failure, Outcome};
use battleship::ai::arena::{Entrant, duel, solo};
use battleship::ai::{Effort, PlayerKind};
use battleship::game::{Habit, Rules, Seat};
use battleship::seeded_rng;

pub(super) struct Tournament<'a> {
    pub rules: &'a Rules,
    /// The preset's name or the file's path, by which an outside bot finds the rules.
    pub rules_argument: &'a str,
    /// How many games each contender plays.
    pub games: u32,
    pub seed: u64,
    pub effort: Effort,
    pub move_time: Duration,
    pub records: Option<RecordFolder>,
    pub progress: ProgressBar,
}

impl Tournament<'_> {
    /// Each contender's games against the same fleets, which are placed by `habit`.
    pub fn play_solos(
        &self,
        contenders: &[Contender],
        habit: Habit,
    ) -> Outcome<Vec<Vec<Performance>>> {
        let mut performances = Vec::new();
        for (position, contender) in contenders.iter().enumerate() {
            self.progress.set_message(contender.to_string());
            performances
                .push(self.play_all(|game| self.play_solo(contender, position, habit, game))?);
        }
        Ok(performances)
    }

    /// Each contender's games against the other.
    pub fn play_duels(&self, contenders: [&Contender; 2]) -> Outcome<Vec<Vec<Performance>>> {
        let duels = self.play_all(|game| self.play_duel(contenders, game))?;
        let (first, second) = duels
            .into_iter()
            .map(|[first, second]| (first, second))
            .unzip();
        Ok(vec![first, second])
    }

    fn play_all<T: Send>(&self, play: impl Fn(u32) -> Outcome<T> + Sync) -> Outcome<Vec<T>> {
        (0..self.games)
            .into_par_iter()
            .with_max_len(1)
            .map(&play)
            .inspect(|_| self.progress.inc(1))
            .collect()
    }

    fn play_solo(
        &self,
        contender: &Contender,
        position: usize,
        habit: Habit,
        game: u32,
    ) -> Outcome<Performance> {
        let mut shooter = self.enter(contender)?;
        let entrant = Entrant {
            name: &self.name_in_record(contender),
            player: &mut shooter,
        };
        let played = solo(self.rules, habit, entrant, self.game_seed(game)).map_err(|_| {
            Failure::bad_input("this fleet is too crowded to place that way; choose other --fleets")
        })?;
        if let Some(records) = &self.records {
            records.write_solo(contender, position, game, &played)?;
        }
        Ok(shooter.into_performance(&played, Seat::A))
    }

    /// The performances in the order of `contenders`, who take turns to start.
    fn play_duel(&self, contenders: [&Contender; 2], game: u32) -> Outcome<[Performance; 2]> {
        let starter = game as usize % 2;
        let seated = [contenders[starter], contenders[1 - starter]];
        let mut player_a = self.enter(seated[0])?;
        let mut player_b = self.enter(seated[1])?;
        let entrants = [
            Entrant {
                name: &self.name_in_record(seated[0]),
                player: &mut player_a,
            },
            Entrant {
                name: &self.name_in_record(seated[1]),
                player: &mut player_b,
            },
        ];
        let played = duel(self.rules, entrants, self.game_seed(game));
        if let Some(records) = &self.records {
            records.write_duel(game, &played)?;
        }
        let mut performances = [
            player_a.into_performance(&played, Seat::A),
            player_b.into_performance(&played, Seat::B),
        ];
        performances.swap(0, starter);
        Ok(performances)
    }

    /// A player for one game.
    fn enter(&self, contender: &Contender) -> Outcome<Timed> {
        let decider = match contender {
            Contender::Builtin(builtin) => Decider::Strategy(builtin.player(self.effort)),
            Contender::Outside(words) => Outside::start(words, self.rules_argument, self.move_time)
                .map(Decider::Program)
                .map_err(|error| Failure::cannot("start", &words[0], error))?,
        };
        Ok(Timed::new(decider))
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
