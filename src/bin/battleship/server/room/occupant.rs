//! Who sits in a seat.

use battleship::ai::{Builtin, Effort, PlayerKind};

/// The SHA-256 of a seat's token, in hex. Only this is stored, so a copy of the database holds no
/// seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Occupant {
    pub name: String,
    /// A computer keeps its effort for the whole game, even if the server's changes.
    pub kind: PlayerKind,
    /// A computer has none, unless a watcher looks on from its seat.
    pub token: Option<TokenHash>,
    pub wish: Wish,
    /// What a computer knew of its opponent when the game began, as a record keeps it.
    pub memory: Option<String>,
}

/// What a player has said about a rematch. It deserializes from a request's `wish`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum Wish {
    #[serde(rename = "withdraw")]
    Nothing,
    #[serde(skip)]
    Wants,
    #[serde(rename = "decline")]
    Declines,
}

impl Occupant {
    pub fn person(name: String) -> Self {
        Self {
            name,
            kind: PlayerKind::Human,
            token: None,
            wish: Wish::Nothing,
            memory: None,
        }
    }

    pub fn computer(name: String, strategy: Builtin, effort: Effort) -> Self {
        Self {
            kind: PlayerKind::Computer(strategy, effort),
            ..Self::person(name)
        }
    }

    pub fn is_computer(&self) -> bool {
        self.kind != PlayerKind::Human
    }
}
