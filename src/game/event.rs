//! What came of an action, as the referee sees it.

use serde::{Deserialize, Serialize};

use super::observation::Observation;
use crate::board::Cell;

/// What came of an action. It holds more than either player may know, and so does what serde
/// writes of it; [`narrate`](super::narrate) gives each side its share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A ship was drafted or placed, or barrels landed.
    SetUp,
    /// A shot struck these cells: its target, and then those of any blasts. A volley struck
    /// its targets.
    Shot(Vec<Strike>),
    /// A ship moved.
    Moved,
    /// A scan found this many cells of each type.
    Scanned(Vec<usize>),
    /// The player gave up.
    Resigned,
}

/// What a shot did to one cell, as the ocean's owner sees it. A number is the type of the ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Effect {
    Nothing,
    Explosion,
    /// It hit a part that was damaged already.
    OldDamage(usize),
    Damage(usize),
    Sinking(usize),
}

/// One cell that a shot or its blast reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    pub(super) cell: Cell,
    pub(super) effect: Effect,
    pub(super) report: Observation,
}

impl Strike {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether it damaged a part that was whole.
    pub fn did_damage(&self) -> bool {
        matches!(self.effect, Effect::Damage(_) | Effect::Sinking(_))
    }

    /// Whether it sank a ship, announced or not.
    pub fn did_sink(&self) -> bool {
        matches!(self.effect, Effect::Sinking(_))
    }

    /// What the shooter is told.
    pub fn report(&self) -> &Observation {
        &self.report
    }
}
