//! A board of up to 16x16 in two WebAssembly vectors. `Board16` is its portable twin.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::{Bitboard, assign_operators};

const LANES_PER_HALF: usize = 8;

/// Eight lanes of sixteen bits in each half.
#[derive(Clone, Copy)]
pub(super) struct Vectors {
    top: v128,
    bottom: v128,
}

impl Vectors {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(v128, v128) -> v128) -> Self {
        Self {
            top: combine(self.top, other.top),
            bottom: combine(self.bottom, other.bottom),
        }
    }

    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        self.zip(self, |half, _| change(half))
    }

    /// Swaps the bits in `mask` with those `shift` places higher, in each 64-bit word.
    #[inline(always)]
    fn swap_bits(self, shift: u32, mask: u64) -> Self {
        self.map(|half| {
            let differing = v128_and(v128_xor(half, u64x2_shr(half, shift)), u64x2_splat(mask));
            v128_xor(half, v128_xor(differing, u64x2_shl(differing, shift)))
        })
    }
}

impl Bitboard for Vectors {
    const SIDE: usize = 16;

    #[inline(always)]
    fn lines_in_use(self) -> u64 {
        let used = self.map(|half| u16x8_ne(half, u16x8_splat(0)));
        i8x16_bitmask(i8x16_narrow_i16x8(used.top, used.bottom)).into()
    }

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> u64) -> Self {
        let [a, b, c, d, e, f, g, h] = std::array::from_fn(|line| lane(line) as u16);
        let top = u16x8(a, b, c, d, e, f, g, h);
        let [a, b, c, d, e, f, g, h] = std::array::from_fn(|it| lane(LANES_PER_HALF + it) as u16);
        let bottom = u16x8(a, b, c, d, e, f, g, h);
        Self { top, bottom }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        let half = u16x8_splat(lane as u16);
        Self {
            top: half,
            bottom: half,
        }
    }

    #[inline(always)]
    fn lane(&self, line: usize) -> u64 {
        let words = [
            u64x2_extract_lane::<0>(self.top),
            u64x2_extract_lane::<1>(self.top),
            u64x2_extract_lane::<0>(self.bottom),
            u64x2_extract_lane::<1>(self.bottom),
        ];
        words[line / 4] >> (16 * (line % 4)) & 0xFFFF
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        !v128_any_true(v128_or(self.top, self.bottom))
    }

    #[inline(always)]
    fn forward(self) -> Self {
        self.map(|half| u16x8_shl(half, 1))
    }

    #[inline(always)]
    fn backward(self) -> Self {
        self.map(|half| u16x8_shr(half, 1))
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        let zero = u16x8_splat(0);
        let from_above = |above, half| u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(above, half);
        let from_below = |half, below| u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(half, below);
        let Self { top, bottom } = self;
        Self {
            top: v128_or(from_above(zero, top), from_below(top, bottom)),
            bottom: v128_or(from_above(top, bottom), from_below(bottom, zero)),
        }
    }

    /// As in `avx2`: each 8x8 quarter is gathered into a word, and transposed there.
    #[inline(always)]
    fn transposed(self) -> Self {
        let gather =
            |it| u8x16_shuffle::<0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15>(it, it);
        let Self { top, bottom } = self
            .map(gather)
            .swap_bits(7, 0x00AA_00AA_00AA_00AA)
            .swap_bits(14, 0x0000_CCCC_0000_CCCC)
            .swap_bits(28, 0x0000_0000_F0F0_F0F0);
        // The two left quarters become the top half, and the two right ones the bottom.
        let left = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let right = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        Self {
            top: left(top, bottom),
            bottom: right(top, bottom),
        }
    }

    #[inline(always)]
    fn counts(self) -> Self {
        self.map(|half| u16x8_extadd_pairwise_u8x16(u8x16_popcnt(half)))
    }

    #[inline(always)]
    fn len(self) -> u32 {
        let bits = |half| {
            u64x2_extract_lane::<0>(half).count_ones() + u64x2_extract_lane::<1>(half).count_ones()
        };
        bits(self.top) + bits(self.bottom)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_sub(a, b))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_gt(a, b))
    }
}

impl BitAnd for Vectors {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_and(a, b))
    }
}

impl BitOr for Vectors {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_or(a, b))
    }
}

impl Not for Vectors {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(|half| v128_not(half))
    }
}

assign_operators!(Vectors);
