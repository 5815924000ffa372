//! What outlasts a restart, as plain data, and how the service reads it back.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::protocol::{ApiError, Ending, Mode};
use super::saved_game::{SavedWish, saved_kind};
use super::secret::SecretHash;
use crate::ai::PlayerKind;
use crate::game::{Action, Seat};

/// All of a game but its actions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// It is also the game's invitation.
    pub id: String,
    /// Who plays.
    pub mode: Mode,
    /// The rule set's name.
    pub rules_name: String,
    /// The whole rule file, so that a game outlives any change to its preset.
    pub rules: Arc<str>,
    /// For the barrels and the computers.
    pub seed: u64,
    /// The seconds that each turn may take.
    pub clock: Option<u16>,
    /// A's and B's. B's is empty until a guest joins.
    pub occupants: [Option<Occupant>; 2],
    /// What has become of it.
    pub standing: Standing,
    /// While a game between people is under way.
    pub waits: Option<Waits>,
}

/// What has become of a game, beyond its actions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// As the actions have it.
    pub winner: Option<Seat>,
    /// How it ended, if not by its rules or by resigning.
    pub ending: Option<Ending>,
    /// Whether its two people have been in it at the same time, with their ships placed.
    pub have_met: bool,
    /// The ID of the game that followed this one.
    pub rematch: Option<String>,
    /// The ID of the quick match that this one's host was moved to.
    pub merged_into: Option<String>,
    /// Makes the version rise with the changes that nothing else in it counts.
    pub revisions: u32,
    /// When it last changed, in seconds since 1970. Until it is over, that is only to the minute.
    pub updated: i64,
}

/// What the deadlines of a game run from, as the service's [uptime](Archive::uptime).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waits {
    /// With a turn clock, whoever is due has lost at this time plus the clock's.
    pub turn_began: Duration,
    /// By seat, for a player who is gone.
    pub gone_since: [Option<Duration>; 2],
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    /// As the opponent sees it.
    pub name: String,
    /// A computer keeps its effort for the whole game, even if the service's changes.
    #[serde(with = "saved_kind")]
    pub kind: PlayerKind,
    /// Of the seat's own token. A computer has none, unless a watcher looks on from its seat.
    pub token: Option<SecretHash>,
    /// Of the key of the player whom the seat belongs to.
    pub player: Option<SecretHash>,
    /// About a rematch.
    #[serde(with = "SavedWish")]
    pub wish: Wish,
    /// What a computer knew of its opponent when the game began, as a record keeps it.
    pub memory: Option<Arc<str>>,
}

/// What a player has said about a rematch. It deserializes from a request's `wish`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Wish {
    /// Or they have withdrawn an offer.
    #[serde(rename = "withdraw")]
    Nothing,
    /// They offer one.
    #[serde(skip)]
    Wants,
    /// They don't want one.
    #[serde(rename = "decline")]
    Declines,
}

/// Something to store.
#[derive(Clone, Debug)]
pub enum Change {
    /// A game is new, or has changed.
    Game {
        /// As it was stored, if it was.
        before: Option<Arc<Header>>,
        /// As it is to be.
        after: Arc<Header>,
        /// The actions that follow the stored ones, each with its number from 0.
        actions: Vec<(usize, Seat, Action)>,
    },
    /// Nothing is to be left of the game with this ID.
    Forget(String),
    /// A player's key has been replaced.
    Retire(SecretHash),
    /// See [`Archive::uptime`].
    Uptime(Duration),
}

/// Reads what the host has stored of the service's [`Change`]s.
pub trait Archive {
    /// The game with this ID.
    fn header(&self, game: &str) -> Result<Option<Header>, ApiError>;

    /// Its actions, in order.
    fn actions(&self, game: &str) -> Result<Vec<(Seat, Action)>, ApiError>;

    /// The games in which this is a seat's token or player.
    fn games_of(&self, secret: &SecretHash) -> Result<Vec<Header>, ApiError>;

    /// The IDs of the games that have both a clock and [`Waits`].
    fn timed_games(&self) -> Result<Vec<String>, ApiError>;

    /// Whether this key has been replaced.
    fn is_retired(&self, key: &SecretHash) -> Result<bool, ApiError>;

    /// For how long the service has run, over all its starts. It is zero at first.
    fn uptime(&self) -> Result<Duration, ApiError>;
}

impl Change {
    /// The ID of the game that it is about, if any.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Game { after, .. } => Some(&after.id),
            Self::Forget(game) => Some(game),
            Self::Retire(_) | Self::Uptime(_) => None,
        }
    }
}

impl Header {
    /// Whoever sits in `seat`.
    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.occupants[seat as usize].as_ref()
    }

    /// The seats of which `secret` is the token or the player.
    pub fn seats_of(&self, secret: &SecretHash) -> impl Iterator<Item = Seat> {
        let holds = move |it: &Occupant| {
            [&it.token, &it.player]
                .into_iter()
                .flatten()
                .any(|it| it == secret)
        };
        Seat::BOTH
            .into_iter()
            .filter(move |&seat| self.occupant(seat).is_some_and(holds))
    }

    /// Whether each seat is a person with a client of their own.
    pub(super) fn is_between_people(&self) -> bool {
        matches!(self.mode, Mode::Invite | Mode::Quick)
    }

    pub(super) fn is_over(&self) -> bool {
        let Standing {
            winner,
            ending,
            merged_into,
            ..
        } = &self.standing;
        winner.is_some() || ending.is_some() || merged_into.is_some()
    }
}

impl Occupant {
    pub(super) fn new(name: String, kind: PlayerKind) -> Self {
        Self {
            name,
            kind,
            token: None,
            player: None,
            wish: Wish::Nothing,
            memory: None,
        }
    }

    pub(super) fn nameless(seat: Seat) -> Self {
        Self::new(format!("Player {seat}"), PlayerKind::Human)
    }

    pub(super) fn is_computer(&self) -> bool {
        self.kind != PlayerKind::Human
    }
}
