//! Who sits in a seat of a local game.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::cli::games::contender::{COMMAND_PREFIX, Contender};
use crate::cli::games::outside::Outside;
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{Effort, Player, PlayerKind};
use battleship::game::Rules;

/// It displays as a record names it.
pub(super) enum Occupant {
    Known(PlayerKind),
    /// A program and its arguments.
    Outside(Vec<String>),
}

impl Occupant {
    pub fn read(name: &str, rules: &Rules) -> Outcome<Self> {
        if !name.starts_with(COMMAND_PREFIX) {
            return PlayerKind::read(name, rules)
                .map(Self::Known)
                .map_err(Failure::bad_input);
        }
        Ok(
            match name
                .parse()
                .map_err(|reason: String| Failure::bad_input(reason))?
            {
                Contender::Outside(words) => Self::Outside(words),
                Contender::Builtin(builtin) => {
                    Self::Known(PlayerKind::Computer(builtin, Effort::default()))
                }
            },
        )
    }

    pub fn with_effort(self, effort: Option<Effort>) -> Self {
        match (self, effort) {
            (Self::Known(kind), Some(effort)) => Self::Known(kind.with_effort(effort)),
            (occupant, _) => occupant,
        }
    }

    /// What decides for it, unless it is a person. `rules` is the preset's name or the file's path.
    pub fn start(&self, rules: &Path, move_time: Duration) -> Outcome<Option<Box<dyn Player>>> {
        Ok(match self {
            Self::Known(kind) => kind.strategy().map(|it| Box::new(it) as Box<dyn Player>),
            Self::Outside(words) => Some(Box::new(Outside::start(words, rules, move_time)?)),
        })
    }
}

impl fmt::Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Known(kind) => kind.fmt(f),
            Self::Outside(words) => Contender::Outside(words.clone()).fmt(f),
        }
    }
}
