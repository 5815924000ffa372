//! Who sits in a seat, as a record or a command line names them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::belief::Effort;
use super::roster::Builtin;
use super::strategy::Strategy;
use crate::game::Rules;
use crate::text::{ParseValueError, first_word, quote};

/// A person or a built-in strategy. It displays as a record names it, such as `exact fast`,
/// and [`PlayerKind::read`] reads that back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlayerKind {
    /// A person.
    Human,
    /// A strategy, and how hard it thinks.
    Computer(Builtin, Effort),
}

impl PlayerKind {
    /// Reads a name, and any effort after it. `rules` say which strategy `computer` means.
    pub fn read(text: &str, rules: &Rules) -> Result<Self, ParseValueError> {
        let lower_case = text.to_ascii_lowercase();
        let (name, setting) = first_word(&lower_case);
        let effort = if setting.is_empty() {
            Some(Effort::default())
        } else {
            setting.parse().ok()
        };
        let builtin = match name {
            "h" | "human" if setting.is_empty() => return Ok(Self::Human),
            "c" | "computer" => Some(Builtin::computer(rules)),
            name => Builtin::named(name),
        };
        match (builtin, effort) {
            (Some(builtin), Some(effort)) => Ok(Self::Computer(builtin, effort)),
            _ => Err(ParseValueError(format!(
                "{} is not a player: choose human, computer, {}",
                quote(text.trim()),
                Builtin::choices()
            ))),
        }
    }

    /// The same player, at `effort` if it is a computer.
    pub fn with_effort(self, effort: Effort) -> Self {
        match self {
            Self::Human => self,
            Self::Computer(builtin, _) => Self::Computer(builtin, effort),
        }
    }

    /// What decides for a computer.
    pub fn strategy(self) -> Option<Box<dyn Strategy + Send>> {
        match self {
            Self::Human => None,
            Self::Computer(builtin, effort) => Some(builtin.player(effort)),
        }
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(builtin, Effort::Normal) => write!(f, "{builtin}"),
            Self::Computer(builtin, effort) => write!(f, "{builtin} {effort}"),
        }
    }
}
