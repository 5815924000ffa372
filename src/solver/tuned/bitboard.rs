//! A square board as an array of lanes, one per line, with the same operation applied to every
//! lane. The compiler turns these loops into vector instructions.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// A lane for each line. A lane holds a bit for each cell of its line, or else a small number.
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

    fn from_lanes(lane: impl FnMut(usize) -> u64) -> Self;
    fn splat(lane: u64) -> Self;
    fn lane(&self, line: usize) -> u64;
    fn is_empty(self) -> bool;
    /// Each bit moved one place along its line.
    fn forward(self) -> Self;
    fn backward(self) -> Self;
    /// The union of the two lines on either side of each line.
    fn neighbours(self) -> Self;
    fn transposed(self) -> Self;
    /// The number of bits in each lane.
    fn counts(self) -> Self;
    /// The number of bits in all lanes.
    fn len(self) -> u32;
    /// Lane by lane, as signed numbers.
    fn minus(self, other: Self) -> Self;
    /// Full lanes where this number is the greater, and empty ones elsewhere.
    fn exceeds(self, other: Self) -> Self;

    /// Runs `work` with the instructions that this type needs, which it must be inlined to get.
    #[inline(always)]
    fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Full lanes for `count` lines from `first`.
    #[inline(always)]
    fn lines(first: usize, count: usize) -> Self {
        let numbers = Self::from_lanes(|line| line as u64);
        Self::splat((first + count) as u64).exceeds(numbers)
            & !Self::splat(first as u64).exceeds(numbers)
    }

    /// A bit for each lane that isn't empty.
    #[inline(always)]
    fn lines_in_use(self) -> u64 {
        (0..Self::SIDE).fold(0, |lines, line| {
            lines | u64::from(self.lane(line) != 0) << line
        })
    }

    /// The first set bit, as its line and its place in the line.
    #[inline(always)]
    fn first(self) -> Option<(usize, usize)> {
        let line = bits(self.lines_in_use()).next()?;
        Some((line, self.lane(line).trailing_zeros() as usize))
    }

    /// `length` cells of one line, from `place`.
    #[inline(always)]
    fn run(line: usize, place: usize, length: usize) -> Self {
        Self::lines(line, 1) & Self::splat(u64::MAX >> (64 - length) << place)
    }
}

/// The places of a lane's bits, from the lowest.
#[inline(always)]
pub(super) fn bits(mut lane: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lane != 0).then(|| lane.trailing_zeros() as usize)?;
        lane &= lane - 1;
        Some(lowest)
    })
}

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
#[cfg(target_arch = "x86_64")]
pub(super) use assign_operators;

macro_rules! bitboard {
    ($name:ident, $lane:ty, $signed:ty, $side:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(align(32))]
        pub(super) struct $name(pub [$lane; $side]);

        impl $name {
            #[inline(always)]
            fn zip(mut self, other: Self, combine: impl Fn($lane, $lane) -> $lane) -> Self {
                for line in 0..$side {
                    self.0[line] = combine(self.0[line], other.0[line]);
                }
                self
            }

            #[inline(always)]
            fn map(self, change: impl Fn($lane) -> $lane) -> Self {
                self.zip(self, |lane, _| change(lane))
            }

            /// Swaps the off-diagonal quarters of every square block of side `2 * HALF`.
            #[inline(always)]
            fn swap_quarters<const HALF: usize>(&mut self) {
                if HALF >= $side {
                    return;
                }
                let low = <$lane>::MAX / ((1 << (HALF % $side)) + 1);
                for block in self.0.chunks_exact_mut(2 * HALF) {
                    let (upper, lower) = block.split_at_mut(HALF);
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        let differing = ((*upper >> (HALF % $side)) ^ *lower) & low;
                        *upper ^= differing << (HALF % $side);
                        *lower ^= differing;
                    }
                }
            }
        }

        impl Bitboard for $name {
            const SIDE: usize = $side;

            #[inline(always)]
            fn from_lanes(mut lane: impl FnMut(usize) -> u64) -> Self {
                Self(array::from_fn(|line| lane(line) as $lane))
            }

            #[inline(always)]
            fn splat(lane: u64) -> Self {
                Self([lane as $lane; $side])
            }

            #[inline(always)]
            fn lane(&self, line: usize) -> u64 {
                self.0[line].into()
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |any, lane| any | lane) == 0
            }

            #[inline(always)]
            fn forward(self) -> Self {
                self.map(|lane| lane << 1)
            }

            #[inline(always)]
            fn backward(self) -> Self {
                self.map(|lane| lane >> 1)
            }

            #[inline(always)]
            fn neighbours(self) -> Self {
                let (mut above, mut below) = (Self::splat(0), Self::splat(0));
                above.0[1..].copy_from_slice(&self.0[..$side - 1]);
                below.0[..$side - 1].copy_from_slice(&self.0[1..]);
                above | below
            }

            #[inline(always)]
            fn transposed(mut self) -> Self {
                self.swap_quarters::<32>();
                self.swap_quarters::<16>();
                self.swap_quarters::<8>();
                self.swap_quarters::<4>();
                self.swap_quarters::<2>();
                self.swap_quarters::<1>();
                self
            }

            #[inline(always)]
            fn counts(self) -> Self {
                self.map(|lane| lane.count_ones() as $lane)
            }

            #[inline(always)]
            fn len(self) -> u32 {
                self.counts().0.iter().sum::<$lane>() as u32
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.zip(other, <$lane>::wrapping_sub)
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> Self {
                self.zip(other, |a, b| {
                    if a as $signed > b as $signed {
                        <$lane>::MAX
                    } else {
                        0
                    }
                })
            }
        }

        impl BitAnd for $name {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                self.zip(other, |a, b| a & b)
            }
        }

        impl BitOr for $name {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                self.zip(other, |a, b| a | b)
            }
        }

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self.map(|lane| !lane)
            }
        }

        assign_operators!($name);
    };
}

bitboard!(Board16, u16, i16, 16);
bitboard!(Board32, u32, i32, 32);
bitboard!(Board64, u64, i64, 64);

#[cfg(test)]
pub(super) mod tests {
    use itertools::{Itertools, iproduct};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::testing::TestRng;

    /// Every operation, against its meaning worked out cell by cell.
    pub fn assert_matches_plain_loops<B: Bitboard>() {
        let rng = &mut TestRng::seed_from_u64(1);
        let side = B::SIDE as isize;
        let bit = |board: B, line: isize, place: isize| {
            (0..side).contains(&line)
                && (0..side).contains(&place)
                && board.lane(line as usize) >> place & 1 == 1
        };
        for _ in 0..20 {
            let [a, b] =
                [0; 2].map(|_| B::from_lanes(|_| if rng.random() { rng.random() } else { 0 }));
            let (transposed, neighbours) = (a.transposed(), a.neighbours());
            for (line, place) in iproduct!(0..side, 0..side) {
                assert_eq!(bit(a.forward(), line, place), bit(a, line, place - 1));
                assert_eq!(bit(a.backward(), line, place), bit(a, line, place + 1));
                assert_eq!(
                    bit(neighbours, line, place),
                    bit(a, line - 1, place) || bit(a, line + 1, place)
                );
                assert_eq!(bit(transposed, line, place), bit(a, place, line));
                assert_eq!(
                    bit(a & !b | b & !a, line, place),
                    bit(a, line, place) != bit(b, line, place)
                );
            }
            let set = iproduct!(0..side, 0..side)
                .filter(|&(line, place)| bit(a, line, place))
                .collect_vec();
            assert_eq!(
                a.first(),
                set.first()
                    .map(|&(line, place)| (line as usize, place as usize))
            );
            assert!(bits(a.lines_in_use()).eq(set.iter().map(|&(line, _)| line as usize).dedup()));
            assert_eq!(
                (a.len() as usize, a.is_empty()),
                (set.len(), set.is_empty())
            );
            let more = a.counts().minus(b.counts()).exceeds(B::splat(0));
            assert!((0..B::SIDE).all(|line| (more.lane(line) != 0)
                == (a.lane(line).count_ones() > b.lane(line).count_ones())));
        }
    }

    #[test]
    fn each_width_does_what_a_bitboard_should() {
        assert_matches_plain_loops::<Board16>();
        assert_matches_plain_loops::<Board32>();
        assert_matches_plain_loops::<Board64>();
    }
}
