//! What to say of a puzzle with several solutions, or none.

pub(super) mod ambiguity;
pub(super) mod conflict;
pub(super) mod survey;
