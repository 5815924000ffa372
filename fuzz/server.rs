//! The modules of the server that read a client's or a server's words, compiled by themselves: a
//! binary can't be depended on.

#![allow(dead_code, unused_imports, reason = "the routes use the rest")]

#[path = "../src/bin/battleship/server/limits.rs"]
mod limits;
#[path = "../src/bin/battleship/server/protocol/mod.rs"]
pub(crate) mod protocol;
#[path = "../src/bin/battleship/server/room/mod.rs"]
pub(crate) mod room;
