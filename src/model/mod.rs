//! The fleet problem: where can these ships lie, given these facts?
//!
//! A solitaire puzzle and a game in progress are both a [`Problem`]. An answer is a [`Layout`], and
//! [`Problem::check`] judges one without trusting any solver.

mod check;
mod layout;
mod placements;
mod problem;

pub use check::Violation;
pub use layout::{Layout, Ship};
pub(crate) use placements::{PlacedShip, PlacementTable, allows};
pub use problem::{Fact, Problem, ProblemError, Region, RegionCount, ShipType, Spacing};
