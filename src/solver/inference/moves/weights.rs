//! The weights that a caller puts on moves. The solver has no opinion of its own about them.

use crate::board::BitSet;
use crate::model::PlacedShip;
use crate::solver::inference::estimate::DamagedParts;

/// Some epochs, numbered from 0.
pub(crate) type EpochSet = BitSet<[u64; 1]>;

/// The factors of a history's weight.
pub(crate) trait MoveWeights {
    /// Histories with more moves have no weight.
    fn max_moves(&self) -> usize;

    /// The weight of there being a move just before each of `epochs`, and before no others.
    fn timing(&self, epochs: EpochSet) -> f64;

    /// The weight of a ship with this damage as the one that moves, against the others afloat.
    fn ship(&self, damage: DamagedParts) -> f64;

    /// The weight, at least 1, of `placed` as the destination of a move just before `epoch`,
    /// against the other placements of its type.
    fn destination(&self, placed: &PlacedShip, epoch: usize) -> u32;
}

/// The total weight of some destinations of a move just before `epoch`.
pub(super) fn total_destination_weight<'a>(
    weights: &dyn MoveWeights,
    destinations: impl Iterator<Item = &'a PlacedShip>,
    epoch: usize,
) -> f64 {
    destinations
        .map(|placed| f64::from(weights.destination(placed, epoch)))
        .sum()
}
