//! The two-player game as a pure state machine: an [`Action`] goes in, and an [`Event`] comes out.
//!
//! A [`Game`] is two [`View`]s. Each holds one player's ocean and what that player has been told
//! about the other, so whoever is handed a view has no way to the other fleet.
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
mod fleet;
pub(crate) mod narrate;
mod notation;
mod observation;
mod ocean;
mod position;
mod record;
mod rules;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub use action::{Action, Seat};
pub(crate) use chance::Habit;
pub(crate) use chart::{Chart, Sighting};
pub use error::{Illegal, NotationError};
pub(crate) use fleet::{read_fleet, write_fleet};
pub(crate) use notation::{Coordinate, read_cell};
pub use notation::{Orientation, Pose};
pub use observation::Observation;
#[cfg(feature = "web")]
pub(crate) use observation::SONAR_REACH;
pub(crate) use observation::{blast_area, sonar_area};
pub(crate) use ocean::Effect;
pub use ocean::{Ocean, Strike, Vessel};
pub(crate) use position::{Position, read_observation, write_observation};
pub use record::Record;
pub(crate) use rules::{Difficulty, HitReport, SinkingReport};
pub use rules::{Rules, ShipClass};
pub use state::{Event, Game};
pub use view::{Stage, View};
