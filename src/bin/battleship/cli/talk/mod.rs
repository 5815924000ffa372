//! Talking with a person: plain lines through a pipe, and a screen with a line editor on a terminal.

mod dialogue;
mod keyboard;
mod scene;

pub(super) use dialogue::{Dialogue, Stop, Talk};
pub(super) use scene::Scene;
