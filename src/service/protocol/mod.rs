//! The bodies of the API's requests and answers. Those that a client needs to play are public.
//!
//! `docs/api.md` describes them. The page's types, in `protocol.d.ts`, are generated from them by the
//! test in `typescript.rs`.

#![allow(missing_docs, reason = "docs/api.md has each key")]

mod advice;
mod error;
mod game;
mod lobby;
mod logged_action;
mod planning;
mod puzzles;
mod solvers;
#[cfg(test)]
mod stand_ins;
#[cfg(test)]
mod typescript;

pub(crate) use advice::*;
pub use error::*;
pub use game::*;
pub use lobby::*;
pub use logged_action::*;
pub(crate) use planning::*;
pub(crate) use puzzles::*;
pub(crate) use solvers::*;
