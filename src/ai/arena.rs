//! Games for measuring players: one firing at a fleet that stays put or is defended, or two in a
//! duel.
//!
//! A seed gives every player the same fleet and the same chance, whoever else plays.

use rand::Rng;

use super::defender::Defender;
pub use super::driver::max_turns;
use super::driver::{Driver, Played};
use super::player::{Player, PlayerError};
use crate::game::{Action, Game, Habit, Illegal, Record, Rules, Seat, View};
use crate::seed::stream_rng;

/// The stream of the seed for a solo game's fleet. The driver uses those after it.
const TARGET_STREAM: u64 = 0;

/// A player, and its name for the record.
pub struct Entrant<'a> {
    /// The name.
    pub name: &'a str,
    /// The player.
    pub player: &'a mut dyn Player,
}

/// The other seat of a solo game. Its fleet is placed beforehand, and it never has a turn.
struct Target;

impl Player for Target {
    fn deploy(&mut self, _: &View, _: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        Ok(Vec::new())
    }

    fn take_turn(&mut self, _: &View, _: &mut dyn Rng) -> Result<Action, PlayerError> {
        Ok(Action::Resign)
    }
}

/// `entrant` fires at the fleet that `seed` and `habit` give, from seat A. It fails if that fleet
/// is too crowded to place.
pub fn solo(rules: &Rules, habit: Habit, entrant: Entrant, seed: u64) -> Result<Played, Illegal> {
    let mut game = Game::solo(rules.clone());
    let rng = &mut stream_rng(seed, TARGET_STREAM);
    for action in game.view(Seat::B).random_set_up(habit, rng)? {
        game.apply(Seat::B, action)?;
    }
    let record = Record::new(game, seed, [entrant.name, "target"].map(str::to_owned));
    Ok(Driver::with_chance_by_seat(record).play([entrant.player, &mut Target]))
}

/// `entrant` fires first, at a fleet that `defender` places and moves.
pub fn siege(rules: &Rules, mut defender: Defender, entrant: Entrant, seed: u64) -> Played {
    let defence = Entrant {
        name: defender.into(),
        player: &mut defender,
    };
    let names = [entrant.name, defence.name].map(str::to_owned);
    let record = Record::new(Game::new(rules.clone()), seed, names);
    Driver::with_chance_by_seat(record).play([entrant.player, defence.player])
}

/// A full game, in which the first of `entrants` starts.
pub fn duel(rules: &Rules, entrants: [Entrant; 2], seed: u64) -> Played {
    let names = entrants.each_ref().map(|entrant| entrant.name.to_owned());
    let record = Record::new(Game::new(rules.clone()), seed, names);
    Driver::with_chance_by_seat(record).play(entrants.map(|entrant| entrant.player))
}
