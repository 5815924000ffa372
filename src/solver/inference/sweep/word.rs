//! The integers that the sweep works in: 64 bits where they are enough, and otherwise 128.

use std::ops::{Add, BitAnd, BitOr, Not, Shl, Shr};

/// A packed state or a count. Counts may wrap on the way: the results are right modulo the word's
/// size, and the word is chosen so that they are known to be smaller than that.
pub(super) trait Word:
    Copy
    + Default
    + Ord
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Into<u128>
{
    /// Above every state, whose guard bits are clear.
    const MAX: Self;

    fn truncate(value: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const MAX: Self = <$word>::MAX;

            fn truncate(value: u128) -> Self {
                value as Self
            }
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}
word!(u64, u128);
