//! The weights that a caller puts on moves. The solver has no opinion of its own about them.

use crate::board::Cell;

/// How `N` kinds of opponent move their ships. Every weight is given for each kind, and none may be
/// negative.
///
/// For one kind, a history weighs its `timing`, times the `departure` and the arrival of each move.
/// The posterior is over kinds and histories together, so the evidence reweighs the kinds.
pub trait MoveModel<const N: usize> {
    /// Histories with more moves have no weight.
    fn max_moves(&self) -> usize;

    /// The weight of the kind itself, and of there being a move just before each of `epochs` and
    /// before no others. They are in order, and from 1.
    fn timing(&self, epochs: &[usize]) -> [f64; N];

    /// The weight of this ship as the one that moves.
    fn departure(&self, ship: &Departure) -> [f64; N];

    /// The weight of each destination for a ship of type `kind` that moves just before `epoch`, in
    /// the order of [`Shape::placements`](crate::board::Shape::placements). `damage` says which
    /// parts of its hull have been hit.
    fn arrivals(&self, kind: usize, epoch: usize, damage: &[bool]) -> Vec<[f64; N]>;
}

/// A ship that is about to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Departure<'a> {
    /// Its type.
    pub kind: usize,
    /// The epoch that starts with its move.
    pub epoch: usize,
    /// How many of its parts are undamaged. There is at least one.
    pub whole_parts: usize,
    /// The cells where it has been hit since it came to its present place.
    pub hits: &'a [Cell],
}
