//! What each step speaks of and rests on, and its sentence.

pub(super) mod fitting;
pub(super) mod grounds;
pub(super) mod phrases;
pub(super) mod pointers;
pub(super) mod reasons;
pub(super) mod subject;
pub(super) mod wording;
