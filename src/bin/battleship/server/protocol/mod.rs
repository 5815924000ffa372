//! The bodies of the API's requests and answers, shared by the server and `join`.
//!
//! `docs/api.md` describes them for other clients. The page's types, in `assets/js/protocol.d.ts`,
//! are generated from them by the test in `typescript.rs`.

mod advice;
mod error;
mod game;
mod lobby;
mod logged_action;
mod planning;
mod puzzles;
mod solvers;
#[cfg(test)]
pub(crate) mod stand_ins;

pub(crate) use advice::*;
pub(crate) use error::*;
pub(crate) use game::*;
pub(crate) use lobby::*;
pub(crate) use logged_action::*;
pub(crate) use planning::*;
pub(crate) use puzzles::*;
pub(crate) use solvers::*;
