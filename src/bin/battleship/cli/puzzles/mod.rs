//! The commands for solitaire puzzles, and what they share.

pub(super) mod batch;
pub(super) mod check;
pub(super) mod compare;
pub(super) mod convert;
pub(super) mod count;
pub(super) mod counters;
pub(super) mod explain;
pub(super) mod generate;
pub(super) mod reasons;
pub(super) mod solve;
