//! The action in an entry of a game's log, and its one-line text.

use crate::game::Action;
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(from = "String")]
pub enum LoggedAction {
    /// A whole `fleet` line, which takes the rules to read.
    #[strum(to_string = "{0}")]
    Fleet(String),
    /// A turn, or resigning.
    #[strum(to_string = "{0}")]
    Plain(Action),
    /// `fleet` alone: the opponent has placed theirs.
    #[strum(to_string = "fleet")]
    HiddenFleet,
    /// `special`: the opponent has moved a ship, or scanned.
    #[strum(to_string = "special")]
    Special,
    /// What a later version of the server may send.
    #[strum(to_string = "{0}")]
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

impl Serialize for LoggedAction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
