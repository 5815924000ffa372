//! Who sits in a seat.

use battleship::ai::Builtin;

/// The SHA-256 of a seat's token, in hex. Only this is stored, so a copy of the database holds no
/// seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Occupant {
    pub name: String,
    /// `None` for a person.
    pub strategy: Option<Builtin>,
    /// A computer has none, unless a watcher looks on from its seat.
    pub token: Option<TokenHash>,
    pub wants_rematch: bool,
}

impl Occupant {
    pub fn person(name: String) -> Self {
        Self {
            name,
            strategy: None,
            token: None,
            wants_rematch: false,
        }
    }

    pub fn computer(name: String, strategy: Builtin) -> Self {
        Self {
            strategy: Some(strategy),
            ..Self::person(name)
        }
    }

    pub fn is_computer(&self) -> bool {
        self.strategy.is_some()
    }
}
