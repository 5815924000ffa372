//! Talking with a person: plain lines through a pipe, and a screen with a line editor on a terminal.

mod dialogue;
mod keyboard;
mod scene;

pub(crate) use dialogue::{Dialogue, Stop, Talk};
pub(crate) use scene::{Scene, beside, widest};
