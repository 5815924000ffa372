//! The action in an entry of a game's log, and its one-line text.

use std::fmt;

use battleship::game::Action;
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) enum LoggedAction {
    /// A whole `fleet` line, which takes the rules to read.
    Fleet(String),
    /// A turn, or resigning.
    Plain(Action),
    /// `fleet` alone: the opponent has placed theirs.
    HiddenFleet,
    /// `special`: the opponent has moved a ship, or scanned.
    Special,
    /// What a later version of the server may send.
    Unknown(String),
}

/// Whether `text` is meant as a `fleet` line of the bot protocol.
pub(crate) fn is_fleet_line(text: &str) -> bool {
    let verb = text.split_whitespace().next();
    verb.is_some_and(|verb| verb.eq_ignore_ascii_case("fleet"))
}

impl From<String> for LoggedAction {
    fn from(text: String) -> Self {
        match text.as_str() {
            "fleet" => Self::HiddenFleet,
            "special" => Self::Special,
            line if is_fleet_line(line) => Self::Fleet(text),
            line => line.parse().map_or(Self::Unknown(text), Self::Plain),
        }
    }
}

impl fmt::Display for LoggedAction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fleet(text) | Self::Unknown(text) => f.write_str(text),
            Self::Plain(action) => action.fmt(f),
            Self::HiddenFleet => f.write_str("fleet"),
            Self::Special => f.write_str("special"),
        }
    }
}

impl Serialize for LoggedAction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
