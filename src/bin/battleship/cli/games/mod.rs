//! The commands for the two-player game, and what they share.

pub(super) mod advise;
pub(super) mod analyze;
pub(super) mod arena;
pub(super) mod bot;
mod decider;
pub(super) mod heat_map;
pub(super) mod ocean;
pub(super) mod outside;
pub(super) mod play;
pub(super) mod replay;
pub(super) mod review;
pub(super) mod rules;
pub(super) mod talk;
