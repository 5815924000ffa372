//! The real binary, run as a user runs it.

mod check;
mod compare;
mod corpus;
mod harness;
mod play;
mod solve;
