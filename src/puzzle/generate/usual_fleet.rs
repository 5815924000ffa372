//! The fleet that suits a board.

use crate::board::Size;

/// How much of the board it may cover.
const MAX_FLEET_PERCENT: usize = 32;

/// One ship of the longest length, two of the next, and so on down to length 1. The longest grows
/// by one for every four cells of a square board's side, as long as the fleet leaves enough room.
pub(super) fn usual_fleet(size: Size) -> Vec<u32> {
    let leaves_room = |&longest: &usize| {
        // 1 * longest + 2 * (longest - 1) + ... + longest * 1
        let ship_cells = longest * (longest + 1) * (longest + 2) / 6;
        ship_cells * 100 <= size.area() * MAX_FLEET_PERCENT
            && longest < size.height().min(size.width())
    };
    let lengths = 1..=2 + size.area().isqrt() / 4;
    let longest = lengths.take_while(leaves_room).last().unwrap_or(1);
    (1..=longest as u32).rev().collect()
}
