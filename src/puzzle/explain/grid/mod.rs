//! A partly solved grid, and where its ships can still lie.

pub(super) mod fleet_status;
pub(super) mod knowledge;
pub(super) mod outcome;
pub(super) mod placements;
pub(super) mod span;
