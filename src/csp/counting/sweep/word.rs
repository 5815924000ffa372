//! The integers that the sweep works in: 64 bits where they are enough, and otherwise 128.

use std::ops::{Add, BitAnd, BitOr, Not, Shl, Shr};

/// A packed state or a count. Sums saturate, which spoils only the states that lead to no solution,
/// unless the number of solutions is saturated too.
pub(in crate::csp::counting) trait Word:
    Copy
    + Send
    + Sync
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
                self.saturating_add(other)
            }
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}
word!(u64, u128);
