//! A computer player as the command line names it: a strategy, or an outside bot.

use std::fmt;
use std::str::FromStr;

use super::outside::split_command;
use crate::cli::options;
use crate::words::printable;
use battleship::ai::Builtin;

pub(crate) const COMMAND_PREFIX: &str = "cmd:";

#[derive(Clone)]
pub(crate) enum Contender {
    Builtin(Builtin),
    /// A program and its arguments.
    Outside(Vec<String>),
}

impl FromStr for Contender {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix(COMMAND_PREFIX) {
            Some(command) => split_command(command).map(Self::Outside).ok_or_else(|| {
                format!("expected a program after `{COMMAND_PREFIX}`, with any quotes closed")
            }),
            None => options::strategy(text)
                .map(Self::Builtin)
                .map_err(|error| error.to_string()),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => builtin.fmt(f),
            Self::Outside(words) => write!(f, "{COMMAND_PREFIX}{}", printable(&words.join(" "))),
        }
    }
}
