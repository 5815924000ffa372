//! The steps to the solution, with a supposition wherever the techniques stall.

pub(super) mod chain;
pub(super) mod nested;
pub(super) mod prove;
pub(super) mod rating;
pub(super) mod redundant;
pub(super) mod shorten;
pub(super) mod suppose;
