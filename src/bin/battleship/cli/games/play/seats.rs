//! Who sits in a seat of a local game.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::cli::games::decider::Decider;
use crate::cli::games::outside::{BotCommand, Outside};
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{Effort, PlayerKind};
use battleship::game::Rules;

/// It displays as a record names it.
pub(super) enum Occupant {
    Known(PlayerKind),
    Outside(BotCommand),
}

impl Occupant {
    pub fn read(name: &str, rules: &Rules) -> Outcome<Self> {
        Ok(match BotCommand::read(name) {
            Some(command) => Self::Outside(command.map_err(Failure::bad_input)?),
            None => Self::Known(PlayerKind::read(name, rules).map_err(Failure::bad_input)?),
        })
    }

    pub fn with_effort(self, effort: Option<Effort>) -> Self {
        match (self, effort) {
            (Self::Known(kind), Some(effort)) => Self::Known(kind.with_effort(effort)),
            (occupant, _) => occupant,
        }
    }

    /// What decides for it, unless it is a person. `rules` is the preset's name or the file's path.
    pub fn start(&self, rules: &Path, move_time: Duration) -> Outcome<Option<Decider>> {
        Ok(match self {
            Self::Known(kind) => kind.strategy().map(Decider::Strategy),
            Self::Outside(command) => {
                Some(Decider::Program(Outside::start(command, rules, move_time)?))
            }
        })
    }
}

impl fmt::Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Known(kind) => kind.fmt(f),
            Self::Outside(command) => command.fmt(f),
        }
    }
}
