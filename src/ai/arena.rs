//! Games for measuring players: one firing at a fleet that stays put or is defended, or two in a
//! duel.
//!
//! A seed gives every player the same fleet and the same chance, whoever else plays.

use rand::Rng;

use super::defender::Defender;
pub use super::driver::max_turns;
use super::driver::{Driver, Played};
use super::player::Player;
use super::strategy::Strategy;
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

impl Strategy for Target {
    fn act(&mut self, _: &View, _: &mut dyn Rng) -> Action {
        Action::Resign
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
    let names = [entrant.name, "target"];
    Ok(play(game, names, [entrant.player, &mut Target], seed))
}

/// `entrant` fires first, at a fleet that `defender` places and moves.
pub fn siege(rules: &Rules, mut defender: Defender, entrant: Entrant, seed: u64) -> Played {
    let names = [entrant.name, defender.name()];
    let players: [&mut dyn Player; 2] = [entrant.player, &mut defender];
    play(Game::new(rules.clone()), names, players, seed)
}

/// A full game, in which the first of `entrants` starts.
pub fn duel(rules: &Rules, entrants: [Entrant; 2], seed: u64) -> Played {
    let names = entrants.each_ref().map(|entrant| entrant.name);
    let players = entrants.map(|entrant| entrant.player);
    play(Game::new(rules.clone()), names, players, seed)
}

fn play(game: Game, names: [&str; 2], players: [&mut dyn Player; 2], seed: u64) -> Played {
    let record = Record::new(game, seed, names.map(str::to_owned));
    Driver::with_chance_by_seat(record).play(players)
}
