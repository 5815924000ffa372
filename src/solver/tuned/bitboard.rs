//! A square board as a row of lanes, one for each line, with each operation applied to every lane.
//!
//! A lane holds one of three things: a bit for each cell of its line, with offset 0 lowest; a small
//! signed number; or a verdict on the line, as all ones or all zeros, which masks the other two.
//!
//! ```text
//! cells    forward   backward   neighbours   counts   counts.exceeds(splat(1))
//! ....      ....       ....        .##.        0        ....
//! .##.      ..##       ##..        ....        2        ####
//! ....      ....       ....        .##.        0        ....
//! ```

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use super::axis::LineCell;
use crate::board::ones;

pub(super) trait Bitboard:
    Copy
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// The number of lanes, and of bits in each.
    const SIDE: usize;

    /// Each lane from its line's index. Bits beyond a lane's width are dropped.
    fn from_lanes(lane: impl FnMut(usize) -> u64) -> Self;
    /// The same in every lane.
    fn splat(lane: u64) -> Self;
    fn lane(&self, line: usize) -> u64;
    fn is_empty(self) -> bool;
    /// Each bit moved to the next offset of its line.
    fn forward(self) -> Self;
    /// Each bit moved to the offset before.
    fn backward(self) -> Self;
    /// For each line, the union of the two lines beside it.
    fn neighbours(self) -> Self;
    /// The same cells along the other axis.
    fn transposed(self) -> Self;
    /// The number of bits in each lane.
    fn counts(self) -> Self;
    /// The number of bits in all lanes.
    fn len(self) -> u32;
    /// Subtracts lane by lane, as signed numbers.
    fn minus(self, other: Self) -> Self;
    /// Full lanes where this signed number is the greater, and empty ones elsewhere.
    fn exceeds(self, other: Self) -> Self;

    /// Runs `work` with the instructions that this type needs, which it must be inlined to get.
    #[inline(always)]
    fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn empty() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn full() -> Self {
        Self::splat(u64::MAX)
    }

    /// Full lanes for `count` lines from `first`.
    #[inline(always)]
    fn lines(first: usize, count: usize) -> Self {
        let indices = Self::from_lanes(|line| line as u64);
        let before_end = Self::splat((first + count) as u64).exceeds(indices);
        let before_first = Self::splat(first as u64).exceeds(indices);
        before_end & !before_first
    }

    /// The first `count` cells of every line, for a `count` of at least 1.
    #[inline(always)]
    fn first_cells(count: usize) -> Self {
        Self::splat(low_bits(count))
    }

    /// `length` cells of one line, for a `length` of at least 1.
    #[inline(always)]
    fn segment(start: LineCell, length: usize) -> Self {
        Self::lines(start.line, 1) & Self::splat(low_bits(length) << start.offset)
    }

    #[inline(always)]
    fn cell(cell: LineCell) -> Self {
        Self::segment(cell, 1)
    }

    /// A bit for each lane that isn't empty.
    #[inline(always)]
    fn lines_in_use(self) -> u64 {
        let mut lines = 0;
        for line in 0..Self::SIDE {
            lines |= u64::from(self.lane(line) != 0) << line;
        }
        lines
    }

    /// The first cell of the first line that has one.
    #[inline(always)]
    fn first(self) -> Option<LineCell> {
        let line = ones(self.lines_in_use()).next()?;
        let offset = self.lane(line).trailing_zeros() as usize;
        Some(LineCell { line, offset })
    }
}

#[inline(always)]
fn low_bits(count: usize) -> u64 {
    u64::MAX >> (u64::BITS as usize - count)
}

/// Derives `&=` and `|=` from `&` and `|`.
macro_rules! assign_operators {
    ($name:ident) => {
        impl std::ops::BitAndAssign for $name {
            #[inline(always)]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
    };
}
pub(super) use assign_operators;
