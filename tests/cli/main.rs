//! The real binary, run as a user runs it.

mod advise;
mod arena;
mod bounds;
mod check;
mod compare;
mod corpus;
mod engine;
mod files;
mod harness;
mod links;
mod matches;
mod minizinc;
mod play;
mod release;
mod setting;
mod sheets;
mod solve;
#[cfg(target_os = "linux")]
mod spinner;
#[cfg(unix)]
mod terminal;
mod toolkit;
mod writing;
