//! Capacity over two lines: lines that lie side by side must meet both counts with no two ship
//! cells meeting at a corner.
//!
//! ```text
//! 2   0 0 0 0     If the top row took one of its middle cells, the corners of that would leave
//! 2   0 0 0 0     too little of the other. Each end alone can hold a ship across both rows.
//! ```
//!
//! It is dynamic programming along the pair. Each position takes one of four *slices*: which of its
//! two cells are ship. A *tally* is how many open cells each line has made ship so far, and a set of
//! tallies is one word. A slice is possible if a tally that reaches it can also go on to the end.

use crate::puzzle::explain::grid::{
    Balance, Contradiction, Knowledge, KnownLine, NOTHING, Outcome,
};

/// A line that needs more than this is left alone, so that every tally has a bit.
const MAX_NEED: i64 = 7;
/// The tally `(first, second)` is bit `first * STRIDE + second`.
const STRIDE: usize = MAX_NEED as usize + 1;
/// The tallies in which the second line has its most.
const SECOND_IS_FULL: u64 = 0x8080_8080_8080_8080;

/// Bit 0 is set if the first line's cell is ship, and bit 1 if the second's is.
type Slice = usize;
const SLICES: usize = 4;
type Tallies = [u64; SLICES];

/// Whether no ship cell of one slice is diagonal to one of the next.
fn may_follow(before: Slice, after: Slice) -> bool {
    before == 0 || after == 0 || (before == after && before != 3)
}

/// What `line` and the next have at one position.
#[derive(Clone, Copy)]
struct Position {
    ship: Slice,
    open: Slice,
}

impl Position {
    fn of(pair: &[KnownLine], at: usize) -> Self {
        let slice = |first: u64, second: u64| (first >> at & 1 | (second >> at & 1) << 1) as Slice;
        Self {
            ship: slice(pair[0].ship, pair[1].ship),
            open: slice(pair[0].open, pair[1].open),
        }
    }

    fn slices(self) -> impl Iterator<Item = Slice> {
        (0..SLICES).filter(move |slice| slice & !self.open == self.ship)
    }

    /// `tallies`, with the open cells of `slice` added.
    fn add(self, slice: Slice, tallies: u64) -> u64 {
        let added = slice & self.open;
        let tallies = tallies << (STRIDE * (added & 1));
        match added >> 1 {
            0 => tallies,
            _ => (tallies & !SECOND_IS_FULL) << 1,
        }
    }

    /// The tallies that adding `slice` takes to `tallies`.
    fn take_back(self, slice: Slice, tallies: u64) -> u64 {
        let added = slice & self.open;
        let tallies = tallies >> (STRIDE * (added & 1));
        match added >> 1 {
            0 => tallies,
            _ => (tallies >> 1) & !SECOND_IS_FULL,
        }
    }
}

pub(crate) fn deduce(known: &Knowledge, line: usize) -> Outcome {
    let pair = &known.lines[line..=line + 1];
    let need = |line: &KnownLine| match line.balance()? {
        Balance { need, .. } if (0..=MAX_NEED).contains(&need) => Some(need as usize),
        _ => None,
    };
    let (Some(first_need), Some(second_need)) = (need(&pair[0]), need(&pair[1])) else {
        return NOTHING;
    };
    let length = known.board_line(line).len(known.size());

    // For each position and slice, the tallies up to and with it.
    let mut reached: Vec<Tallies> = Vec::with_capacity(length);
    let mut before = [1, 0, 0, 0];
    for at in 0..length {
        let position = Position::of(pair, at);
        let mut here = [0; SLICES];
        for slice in position.slices() {
            here[slice] = position.add(slice, next_to(slice, &before));
        }
        reached.push(here);
        before = here;
    }

    let mut may_be_ship = [0; 2];
    let mut may_be_water = [0; 2];
    // For each slice of the next position, the tallies before it that can be finished through it.
    let mut after = [1 << (first_need * STRIDE + second_need), 0, 0, 0];
    for at in (0..length).rev() {
        let position = Position::of(pair, at);
        let mut here = [0; SLICES];
        for slice in position.slices() {
            let possible = reached[at][slice] & next_to(slice, &after);
            here[slice] = position.take_back(slice, possible);
            for side in (0..2).filter(|_| possible != 0) {
                may_be_ship[side] |= ((slice >> side & 1) as u64) << at;
                may_be_water[side] |= ((!slice >> side & 1) as u64) << at;
            }
        }
        after = here;
    }
    if after == [0; SLICES] {
        return Err(Contradiction);
    }
    let in_side =
        |side: usize| known.decisions_in(line + side, !may_be_water[side], !may_be_ship[side]);
    Ok(in_side(0).chain(in_side(1)).collect())
}

/// The `tallies` of all slices that may lie next to `slice`.
fn next_to(slice: Slice, tallies: &Tallies) -> u64 {
    let neighbours = (0..SLICES).filter(|&other| may_follow(other, slice));
    neighbours.fold(0, |all, other| all | tallies[other])
}
