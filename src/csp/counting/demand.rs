//! Primary items to cover and counts to meet, packed so that they can be subtracted and hashed at
//! once.

use crate::bit_set::BitSet;

/// Primary items, numbered by whoever makes the demand.
pub(crate) type PrimarySet = BitSet<[u64; 2]>;

/// Each count has a field of this many bits. The top one is a guard, which is clear in a demand.
const FIELD_BITS: usize = 6;
const GUARD: u128 = 1 << (FIELD_BITS - 1);
const MAX_COUNTS: usize = u128::BITS as usize / FIELD_BITS;

/// The guard bit of every field.
const GUARDS: u128 = {
    let mut guards = 0;
    let mut field = 0;
    while field < MAX_COUNTS {
        guards |= GUARD << (field * FIELD_BITS);
        field += 1;
    }
    guards
};

/// What is still to be accounted for, or what one option does account for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    pub primary: PrimarySet,
    counts: u128,
}

impl Demand {
    /// `None` if that is more than a demand holds: 128 primary items, and 21 counts of up to 31.
    pub fn new(
        primary: impl IntoIterator<Item = usize>,
        counts: impl IntoIterator<Item = usize>,
    ) -> Option<Self> {
        let mut demand = Self::default();
        for item in primary {
            if item >= PrimarySet::CAPACITY {
                return None;
            }
            demand.primary.insert(item);
        }
        for (field, count) in counts.into_iter().enumerate() {
            if field >= MAX_COUNTS || count as u128 >= GUARD {
                return None;
            }
            demand.counts |= (count as u128) << (field * FIELD_BITS);
        }
        Some(demand)
    }

    /// For [`Demand::within`]: these primary items, and the counts whose entry is true.
    pub fn mask(primary: PrimarySet, counts: impl Iterator<Item = bool>) -> Self {
        let fields = counts.enumerate().filter(|&(_, is_kept)| is_kept);
        Self {
            primary,
            counts: fields.map(|(it, _)| (GUARD - 1) << (it * FIELD_BITS)).sum(),
        }
    }

    /// Only the primary items and counts of `mask`.
    #[inline]
    pub fn within(self, mask: Self) -> Self {
        Self {
            primary: self.primary & mask.primary,
            counts: self.counts & mask.counts,
        }
    }

    /// What is left once `met` is met. `None` if that covers a primary item again or overfills a
    /// count.
    #[inline]
    pub fn without(self, met: Self) -> Option<Self> {
        // A field that would go below zero borrows its own guard, and leaves the next field alone.
        let counts = (self.counts | GUARDS) - met.counts;
        let fits = met.primary.is_subset(&self.primary) && counts & GUARDS == GUARDS;
        fits.then_some(Self {
            primary: self.primary - met.primary,
            counts: counts & !GUARDS,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_what_it_says_and_no_more() {
        let full = Demand::new(0..128, [31; 21]).unwrap();
        assert!(full.without(full) == Some(Demand::default()));
        assert!(Demand::new([128], []).is_none());
        assert!(Demand::new([], [32]).is_none());
        assert!(Demand::new([], [0; 22]).is_none());
    }
}
