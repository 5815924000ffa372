//! A partly solved grid, and where its ships can still lie.

mod fleet_status;
mod kind;
mod knowledge;
mod outcome;
mod place;
mod placements;
mod straight;
mod turns;

pub(super) use fleet_status::FleetStatus;
pub(super) use kind::Kind;
pub(in crate::puzzle) use knowledge::Knowledge;
pub(super) use knowledge::{Axis, Balance, Decision, KnownLine, run_mask};
pub(super) use outcome::{Contradiction, NOTHING, Outcome, decide, is_progress};
pub(super) use place::Place;
pub(super) use placements::Placements;
#[cfg(test)]
pub(super) use turns::Turn;
