//! A player as `--players` lists it: a contender, with `NAME=` before it to give it a name.

use std::fmt;
use std::str::FromStr;

use crate::cli::games::contender::{COMMAND_PREFIX, Contender};
use crate::words::printable;

/// It displays as the results name it.
#[derive(Clone)]
pub(super) struct Entry {
    pub name: Option<String>,
    pub contender: Contender,
}

impl From<Contender> for Entry {
    fn from(contender: Contender) -> Self {
        Self {
            name: None,
            contender,
        }
    }
}

impl FromStr for Entry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A command may hold an `=` of its own.
        let named = text.split_once('=');
        let Some((name, contender)) = named.filter(|_| !text.starts_with(COMMAND_PREFIX)) else {
            return text.parse::<Contender>().map(Self::from);
        };
        if name.trim().is_empty() {
            return Err("expected a name before `=`, as in mine=cmd:./bot".to_owned());
        }
        Ok(Self {
            name: Some(printable(name.trim())),
            contender: contender.parse()?,
        })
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
