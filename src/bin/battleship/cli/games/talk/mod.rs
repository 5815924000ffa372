//! Talking with a person: plain lines through a pipe, and a screen with a line editor on a terminal.

mod countdown;
mod dialogue;
mod keyboard;
mod scene;

#[cfg(feature = "web")]
pub(crate) use countdown::Countdown;
pub(crate) use dialogue::{Dialogue, Stop, Talk};
pub(crate) use scene::{Scene, beside, widest};
