//! Tests of the strategies, and of the ways to seat a player.

mod flights;
mod players;
mod strategies;
mod volleys;

use super::{Builtin, Driver, Effort, Strategy};
use crate::game::{Game, Record};

fn drive(game: Game, seed: u64) -> Driver {
    Driver::new(Record::new(game, seed, ["a", "b"].map(String::from)))
}

fn builtin(name: &str) -> Box<dyn Strategy + Send> {
    Builtin::named(name).unwrap().player(Effort::Fast)
}
