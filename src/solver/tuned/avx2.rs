//! A board of up to 16x16 in one AVX2 register. `Board16` is its portable twin.
//!
//! The type is private, and [`start`] uses it only once the processor is known to have AVX2. That
//! is what makes each instruction here safe.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::{Bitboard, assign_operators};
use super::portfolio::{self, Started, TunedSettings};
use super::solitaire::Solitaire;
use crate::solver::run::Run;

/// Starts the search, unless the processor lacks the instructions.
pub(super) fn start<'a>(
    puzzle: &'a Solitaire,
    settings: TunedSettings,
    run: &mut Run,
) -> Option<Started<'a>> {
    if !is_supported() {
        return None;
    }
    Some(portfolio::start::<Register>(puzzle, settings, run))
}

fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

/// Sixteen lanes of sixteen bits, in two halves of 128 bits that most shuffles can't cross.
#[derive(Clone, Copy)]
struct Register(__m256i);

macro_rules! avx2 {
    ($($code:tt)*) => {
        // SAFETY: the processor has the instructions, as the module's documentation explains. Any
        // bits are valid both as lanes and as a register.
        unsafe { $($code)* }
    };
}

impl Register {
    /// The same sixteen bytes in each half.
    #[inline(always)]
    fn table(bytes: [u8; 16]) -> __m256i {
        avx2! { transmute([bytes; 2]) }
    }

    /// Swaps the bits in `mask` with those `SHIFT` places higher, in each 64-bit word.
    #[inline(always)]
    fn swap_bits<const SHIFT: i32>(self, mask: i64) -> Self {
        avx2! {
            let differing = _mm256_xor_si256(self.0, _mm256_srli_epi64::<SHIFT>(self.0));
            let differing = _mm256_and_si256(differing, _mm256_set1_epi64x(mask));
            let flips = _mm256_xor_si256(differing, _mm256_slli_epi64::<SHIFT>(differing));
            Self(_mm256_xor_si256(self.0, flips))
        }
    }
}

impl Bitboard for Register {
    const SIDE: usize = 16;

    fn with_instructions<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        avx2! { enabled(work) }
    }

    #[inline(always)]
    fn lines_in_use(self) -> u64 {
        let empty = avx2! {
            let lanes = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let low_half = _mm256_castsi256_si128(lanes);
            let high_half = _mm256_extracti128_si256::<1>(lanes);
            // Each lane is narrowed to a byte, and each byte to a bit.
            _mm_movemask_epi8(_mm_packs_epi16(low_half, high_half))
        };
        u64::from(!empty as u16)
    }

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> u64) -> Self {
        let lanes: [u16; 16] = std::array::from_fn(|line| lane(line) as u16);
        Self(avx2! { transmute::<[u16; 16], __m256i>(lanes) })
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(avx2! { _mm256_set1_epi16(lane as i16) })
    }

    #[inline(always)]
    fn lane(&self, line: usize) -> u64 {
        let lanes = avx2! { transmute::<&__m256i, &[u16; 16]>(&self.0) };
        lanes[line].into()
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        avx2! { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn forward(self) -> Self {
        Self(avx2! { _mm256_slli_epi16::<1>(self.0) })
    }

    #[inline(always)]
    fn backward(self) -> Self {
        Self(avx2! { _mm256_srli_epi16::<1>(self.0) })
    }

    /// Shifts the register by one lane each way. `alignr` shifts each half alone, so it is given
    /// the other half to shift in from.
    #[inline(always)]
    fn neighbours(self) -> Self {
        /// Selects zeros as the low half, and the low half as the high one.
        const LOW_HALF_UP: i32 = 0x08;
        /// Selects the high half as the low one, and zeros as the high half.
        const HIGH_HALF_DOWN: i32 = 0x81;
        const LANE_BYTES: i32 = 2;
        const HALF_BYTES: i32 = 16;
        avx2! {
            let moved_up = _mm256_permute2x128_si256::<LOW_HALF_UP>(self.0, self.0);
            let moved_down = _mm256_permute2x128_si256::<HIGH_HALF_DOWN>(self.0, self.0);
            let above = _mm256_alignr_epi8::<{ HALF_BYTES - LANE_BYTES }>(self.0, moved_up);
            let below = _mm256_alignr_epi8::<LANE_BYTES>(moved_down, self.0);
            Self(above) | Self(below)
        }
    }

    /// Gathers each 8x8 quarter into a word, transposes the words, and exchanges the two that are
    /// off the diagonal.
    #[inline(always)]
    fn transposed(self) -> Self {
        /// The words in the order 0, 2, 1, 3, read from the right.
        const SWAP_MIDDLE_WORDS: i32 = 0b11_01_10_00;
        // The low bytes of eight lanes and then their high bytes, and the way back.
        let gather = Self::table([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
        let scatter = Self::table([0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]);
        // In blocks of side 2, 4 and 8, each mask is the upper right quarter. The lower left one
        // is `n` rows down and `n` columns back, for `n` of 1, 2 and 4: `8n - n` bits higher.
        let quarters = Self(avx2! { _mm256_shuffle_epi8(self.0, gather) })
            .swap_bits::<7>(0x00AA_00AA_00AA_00AA)
            .swap_bits::<14>(0x0000_CCCC_0000_CCCC)
            .swap_bits::<28>(0x0000_0000_F0F0_F0F0);
        avx2! {
            let exchanged = _mm256_permute4x64_epi64::<SWAP_MIDDLE_WORDS>(quarters.0);
            Self(_mm256_shuffle_epi8(exchanged, scatter))
        }
    }

    /// Looks up the count of each nibble, and adds the four of each lane.
    #[inline(always)]
    fn counts(self) -> Self {
        let bits_in_nibble = Self::table([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        let nibble_mask = Self::splat(0x0F0F);
        avx2! {
            let low_nibbles = self & nibble_mask;
            let high_nibbles = Self(_mm256_srli_epi16::<4>(self.0)) & nibble_mask;
            let low = _mm256_shuffle_epi8(bits_in_nibble, low_nibbles.0);
            let high = _mm256_shuffle_epi8(bits_in_nibble, high_nibbles.0);
            let bits_in_byte = _mm256_add_epi8(low, high);
            Self(_mm256_maddubs_epi16(bits_in_byte, _mm256_set1_epi8(1)))
        }
    }

    #[inline(always)]
    fn len(self) -> u32 {
        let bits_in_word = avx2! {
            // The sum of each word's bytes, as their distance from zero.
            let sums = _mm256_sad_epu8(self.counts().0, _mm256_setzero_si256());
            transmute::<__m256i, [u64; 4]>(sums)
        };
        bits_in_word.iter().sum::<u64>() as u32
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(avx2! { _mm256_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(avx2! { _mm256_cmpgt_epi16(self.0, other.0) })
    }
}

impl BitAnd for Register {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2! { _mm256_and_si256(self.0, other.0) })
    }
}

impl BitOr for Register {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(avx2! { _mm256_or_si256(self.0, other.0) })
    }
}

impl Not for Register {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(avx2! { _mm256_xor_si256(self.0, _mm256_set1_epi16(-1)) })
    }
}

assign_operators!(Register);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tuned::tests::bitboards::assert_matches_plain_loops;

    #[test]
    fn the_register_does_what_a_bitboard_should() {
        if is_supported() {
            assert_matches_plain_loops::<Register>();
        }
    }
}
