//! The ships and segments of a plan that are still to be placed.
//!
//! With four epochs, and two ships of which one moves just before epoch 2, a plan starts with
//!
//! ```text
//! epoch             0   1   2   3
//! the still ship    [-----------]
//! the mover         [---]   [---]
//! ```
//!
//! Placing a segment passes its damage on to the later segments of the same ship.

use super::tables::{EpochSet, Tables};
use crate::csp::counting::paths::Stretch;
use crate::solver::inference::estimate::DamagedParts;

/// A ship that moves. A list of them is a plan in outline.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub kind: usize,
    /// The epochs that start with its moves.
    pub timing: EpochSet,
}

/// Some ships of one type that lie still for a stretch. There are several only if they never move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Segment {
    pub kind: u16,
    pub ships: u16,
    pub stretch: Stretch,
    /// The damage that the ship comes with.
    pub carried: DamagedParts,
    /// The epoch of its ship's first move, which no other ship shares; or 0.
    first_move: u8,
}

/// What the ships must come to after the last epoch. The game isn't over, so that is split by type
/// into cases of which at least one must be `SomeAfloat`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Any,
    AllSunk,
    SomeAfloat,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Pending {
    /// Each has a ship. Those of movers come first.
    pub segments: Vec<Segment>,
    fate: Fate,
}

impl Pending {
    /// All the ships of `kinds`, of which `movers` move.
    pub fn new(tables: &Tables, kinds: &[usize], movers: &[Mover], fate: Fate) -> Self {
        let end = tables.epoch_count();
        let segment = |kind: usize, ships: usize, stretch, first_move: usize| Segment {
            kind: kind as u16,
            ships: ships as u16,
            stretch,
            carried: DamagedParts::EMPTY,
            first_move: first_move as u8,
        };
        let mut segments = Vec::new();
        for mover in movers {
            let first_move = mover.timing.iter().next().unwrap_or(0);
            let mut start = 0;
            for stop in mover.timing.iter().chain([end]) {
                segments.push(segment(
                    mover.kind,
                    1,
                    Stretch::new(start..stop),
                    first_move,
                ));
                start = stop;
            }
        }
        for &kind in kinds {
            let still = still_ships(tables, kind, movers);
            if still > 0 {
                segments.push(segment(kind, still, Stretch::new(0..end), 0));
            }
        }
        Self { segments, fate }
    }

    /// How many cells the segments cover that lie in any of `epochs`.
    pub fn cells(&self, tables: &Tables, epochs: EpochSet) -> usize {
        let area = |segment: &Segment| tables.fleet()[usize::from(segment.kind)].shape.area();
        self.segments
            .iter()
            .filter(|it| it.stretch.epochs().intersects(&epochs))
            .map(|it| usize::from(it.ships) * area(it))
            .sum()
    }

    pub fn is_done(&self) -> bool {
        self.segments.is_empty() && self.fate != Fate::SomeAfloat
    }

    /// What is left once a ship of the segment at `index` is placed, and has `damage` by the end of
    /// its stretch. `None` if that can't be.
    pub fn after(&self, tables: &Tables, index: usize, damage: DamagedParts) -> Option<Self> {
        let placed = self.segments[index];
        let is_sunk = damage.len() == tables.fleet()[usize::from(placed.kind)].shape.area();
        let is_final = usize::from(placed.stretch.end) == tables.epoch_count();
        let fate = match (is_final, is_sunk, self.fate) {
            (false, true, _) | (true, false, Fate::AllSunk) => return None,
            (true, false, Fate::SomeAfloat) => Fate::Any,
            _ => self.fate,
        };
        let mut segments = self.segments.clone();
        segments[index].ships -= 1;
        segments.retain(|segment| segment.ships > 0);
        for later in &mut segments {
            if later.first_move == placed.first_move && later.stretch.start >= placed.stretch.end {
                later.carried |= damage;
            }
        }
        Some(Self { segments, fate })
    }
}

pub(super) fn still_ships(tables: &Tables, kind: usize, movers: &[Mover]) -> usize {
    let moved = movers.iter().filter(|mover| mover.kind == kind).count();
    tables.fleet()[kind].count - moved
}
