//! One game as JSON, which is how a browser keeps it. The names of [`Header`]'s fields are part of
//! this format.

use serde::{Deserialize, Serialize};

use super::protocol::ApiError;
use super::stored::{Header, Wish};
use crate::game::{Action, Seat};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame {
    version: u32,
    pub header: Header,
    pub actions: Vec<(Seat, Action)>,
}

impl SavedGame {
    pub fn write(header: Header, actions: Vec<(Seat, Action)>) -> Result<String, ApiError> {
        let game = Self {
            version: VERSION,
            header,
            actions,
        };
        serde_json::to_string(&game).map_err(ApiError::failed)
    }

    pub fn read(text: &str) -> Result<Self, ApiError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error| ApiError::failed(format!("a saved game is damaged: {error}"));
        // From bytes, as everywhere: `from_str` would compile a second parser.
        let Versioned { version } = serde_json::from_slice(text.as_bytes()).map_err(damaged)?;
        if version > VERSION {
            return Err(ApiError::failed(
                "a game was saved by a later version, which is needed to open it",
            ));
        }
        serde_json::from_slice(text.as_bytes()).map_err(damaged)
    }
}

/// A request has other names for these.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Wish", rename_all = "lowercase")]
pub(super) enum SavedWish {
    Nothing,
    Wants,
    Declines,
}

/// Null for a person, and else the names of a strategy and an effort.
pub(super) mod saved_kind {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::ai::PlayerKind;

    pub fn serialize<S: Serializer>(kind: &PlayerKind, to: S) -> Result<S::Ok, S::Error> {
        let names = match kind {
            PlayerKind::Human => None,
            PlayerKind::Computer(strategy, effort) => Some((strategy.name(), effort.to_string())),
        };
        names.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PlayerKind, D::Error> {
        let Some((strategy, effort)) = Option::<(String, String)>::deserialize(from)? else {
            return Ok(PlayerKind::Human);
        };
        Ok(PlayerKind::Computer(
            strategy.parse().map_err(Error::custom)?,
            effort.parse().map_err(Error::custom)?,
        ))
    }
}
