//! A partly solved grid, and where its ships can still lie.

mod fleet_status;
mod knowledge;
mod outcome;
mod placements;
mod span;

pub(super) use fleet_status::FleetStatus;
pub(in crate::puzzle) use knowledge::Knowledge;
pub(super) use knowledge::{Axis, Balance, Decision, KnownLine, run_mask};
pub(super) use outcome::{Contradiction, NOTHING, Outcome, decide, is_progress};
pub(super) use placements::Placements;
pub(super) use span::Span;
