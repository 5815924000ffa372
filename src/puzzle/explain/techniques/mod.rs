//! The techniques short of supposing, and the order that they are tried in.

pub(super) mod agreement;
pub(super) mod area;
pub(super) mod capacity;
pub(super) mod easiest;
pub(super) mod line_fill;
pub(super) mod rules;
pub(super) mod together;
