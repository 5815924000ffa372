//! One game with its seats: what a seat may ask of it, and what each seat is told.
//!
//! Nothing here does I/O or knows of HTTP. It uses only `protocol` and `limits` of the server, so
//! that `fuzz/server.rs` can compile the three by themselves.

mod command;
mod log;
pub(crate) mod mirror;
mod occupant;
pub(crate) mod oceans;
pub(crate) mod snapshot;
mod state;

pub(crate) use occupant::{Occupant, TokenHash, Wish};
pub(crate) use state::{Room, RoomSetup, Standing};
