//! What a search that can be paused has to say after a turn.

use crate::model::Layout;

pub(super) enum Progress {
    Found(Layout),
    /// There is no further layout.
    Exhausted,
    Paused,
}
