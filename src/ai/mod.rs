//! Computer players, what they believe, and the driver that plays games between them.
//!
//! A [`Strategy`] is handed its own player's [`View`](crate::game::View) and nothing else. A
//! [`Belief`] says where the other fleet may be, and [`best_action`] what to do about it. A
//! [`Driver`] runs a game between any two [`Player`]s, and leaves its record.

pub mod adviser;
pub mod arena;
mod belief;
mod bot;
pub mod defence;
mod defender;
mod driver;
mod expert;
mod memory;
mod player;
mod player_kind;
mod remote_seat;
pub mod review;
mod roster;
mod simple;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod ties;
#[cfg(feature = "service")]
pub(crate) mod wrecks;

pub use belief::{Belief, BeliefError, Effort, conflicting};
pub use bot::Bot;
pub use defender::Defender;
pub use driver::{Driver, Played};
pub use expert::{Advice, Reason, best_action};
pub use memory::Memory;
pub use player::{News, Player, PlayerError};
pub use player_kind::PlayerKind;
pub use remote_seat::RemoteSeat;
pub use roster::Builtin;
pub use strategy::Strategy;
