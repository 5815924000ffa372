//! The two-player game as a pure state machine: an [`Action`] goes in, and an [`Event`] comes out.
//!
//! A [`Game`] is two [`View`]s. Each holds one player's ocean and what that player has been told
//! about the other, so whoever is handed a view has no way to the other fleet. The game is the
//! referee: it alone reaches into both.
//!
//! ```
//! use battleship::game::{Event, Game, Observation, Rules, Seat};
//!
//! let mut game = Game::new(Rules::preset("classic").ok_or("no such rules")?);
//! for seat in Seat::BOTH {
//!     for row in ["A", "B", "C", "D", "E"] {
//!         game.apply(seat, format!("place {row}0H").parse()?)?;
//!     }
//! }
//! game.apply(Seat::A, "fire J9".parse()?)?;
//! assert!(matches!(game.view(Seat::A).observations(), [Observation::Miss(_)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod chance;
mod chart;
mod error;
mod event;
mod fleet;
pub mod narrate;
mod notation;
mod numbering;
mod observation;
mod observation_text;
mod ocean;
mod position;
mod record;
mod rules;
mod state;
mod tally;
#[cfg(test)]
pub(crate) mod tests;
mod vessel;
mod view;

pub use action::{Action, Seat};
pub use chance::Habit;
pub(crate) use chart::placements_among_hits;
pub use chart::{Chart, Sighting, chart};
pub use error::{Illegal, NotationError};
pub use event::{Event, Strike};
pub use fleet::{read_fleet, write_fleet};
pub use notation::{Coordinate, Orientation, Pose};
pub use numbering::Numbering;
#[cfg(feature = "service")]
pub(crate) use observation::BLAST_REACH;
pub use observation::{Observation, SONAR_REACH, blast_area, sonar_area};
pub use observation_text::{read_observation, write_observation};
pub use ocean::Ocean;
pub use position::Position;
pub use record::Record;
pub(crate) use rules::Difficulty;
pub use rules::{HitReport, Rules, ShipClass, SinkingReport};
pub use state::Game;
pub use tally::{Harm, tally};
pub use vessel::Vessel;
pub use view::{Stage, View};
