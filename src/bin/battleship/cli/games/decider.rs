//! A computer player through the games of a match.

use super::outside::Outside;
use battleship::ai::{Memory, Player, Strategy};

pub(crate) enum Decider {
    Strategy(Box<dyn Strategy + Send>),
    Program(Outside),
}

impl Decider {
    pub fn player(&mut self) -> &mut dyn Player {
        match self {
            Self::Strategy(strategy) => strategy,
            Self::Program(program) => program,
        }
    }

    /// What it has learned of its opponent, as a record keeps it.
    pub fn memory_line(&self) -> Option<String> {
        match self {
            Self::Strategy(strategy) => strategy.memory().and_then(Memory::line),
            Self::Program(_) => None,
        }
    }
}
