//! Bitboards as plain arrays, for any processor. The compiler turns their loops into whatever
//! vector instructions the target has.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::{Bitboard, assign_operators};

/// A bitboard of `$side` lanes of type `$lane`, which compare as `$signed`. On the widest the
/// long operations aren't `$inlined`: a call costs little beside them, and each copy slows the build.
macro_rules! bitboard {
    ($name:ident, $lane:ty, $signed:ty, $side:expr, $inlined:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        // So that no vector load of up to 256 bits straddles a cache line.
        #[repr(align(32))]
        pub(super) struct $name([$lane; $side]);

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
                // `HALF` itself, in a form that also compiles where it is too large a shift.
                let shift = HALF % $side;
                // The low half of each group of `2 * HALF` bits: 0x5555, 0x3333, 0x0F0F and so on.
                let low = <$lane>::MAX / ((1 << shift) + 1);
                for block in self.0.chunks_exact_mut(2 * HALF) {
                    let (upper, lower) = block.split_at_mut(HALF);
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        let differing = ((*upper >> shift) ^ *lower) & low;
                        *upper ^= differing << shift;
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
                let mut above = Self::empty();
                let mut below = Self::empty();
                above.0[1..].copy_from_slice(&self.0[..$side - 1]);
                below.0[..$side - 1].copy_from_slice(&self.0[1..]);
                above | below
            }

            /// Transposes a matrix of blocks, and then each block in the same way.
            #[inline($inlined)]
            fn transposed(mut self) -> Self {
                self.swap_quarters::<32>();
                self.swap_quarters::<16>();
                self.swap_quarters::<8>();
                self.swap_quarters::<4>();
                self.swap_quarters::<2>();
                self.swap_quarters::<1>();
                self
            }

            #[inline($inlined)]
            fn counts(self) -> Self {
                self.map(|lane| lane.count_ones() as $lane)
            }

            #[inline($inlined)]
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

#[cfg(not(target_feature = "simd128"))]
bitboard!(Board16, u16, i16, 16, always);
bitboard!(Board32, u32, i32, 32, always);
bitboard!(Board64, u64, i64, 64, never);
