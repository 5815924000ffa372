//! A player as `--players` lists it: a strategy or an outside bot, with `NAME=` before it to give
//! it a name.

use std::fmt;
use std::str::FromStr;

use crate::cli::games::outside::{BotCommand, COMMAND_PREFIX};
use crate::cli::options;
use crate::words::printable;
use battleship::ai::Builtin;

/// It displays as the results name it.
#[derive(Clone)]
pub(super) struct Entry {
    pub name: Option<String>,
    pub contender: Contender,
}

#[derive(Clone, strum::Display)]
pub(super) enum Contender {
    #[strum(to_string = "{0}")]
    Builtin(Builtin),
    #[strum(to_string = "{0}")]
    Outside(BotCommand),
}

impl FromStr for Entry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A command may hold an `=` of its own.
        let (name, player) = match text.split_once('=') {
            Some((name, player)) if !name.starts_with(COMMAND_PREFIX) => (Some(name), player),
            _ => (None, text),
        };
        let name = name.map(|it| printable(it.trim()));
        if name.as_deref() == Some("") {
            return Err("expected a name before `=`, as in mine=cmd:./bot".to_owned());
        }
        let contender = match BotCommand::read(player) {
            Some(command) => Contender::Outside(command?),
            None => Contender::Builtin(options::strategy(player).map_err(|it| it.to_string())?),
        };
        Ok(Self { name, contender })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => f.write_str(name),
            None => self.contender.fmt(f),
        }
    }
}
