//! The commands that run a server, keep its games, or play on one.

pub(super) mod backup;
pub(super) mod data_folder;
pub(super) mod join;
pub(super) mod restore;
pub(super) mod serve;
