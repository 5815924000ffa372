//! The files that commands read and write.

pub(super) mod destination;
pub(super) mod folder;
pub(super) mod game_files;
pub(super) mod input;
pub(super) mod output;
