//! Hits to cover and counts to meet, packed so that they can be subtracted and hashed at once.

use crate::board::BitSet;

/// Hits, numbered by whoever makes the demand.
pub(super) type HitSet = BitSet<[u64; 2]>;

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

/// What some ships must still account for, or what one placement does account for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Demand {
    pub hits: HitSet,
    counts: u128,
}

impl Demand {
    /// `None` if that is more than a demand holds: 128 hits, and 21 counts of up to 31.
    pub fn new(
        hits: impl IntoIterator<Item = usize>,
        counts: impl IntoIterator<Item = usize>,
    ) -> Option<Self> {
        let mut demand = Self::default();
        for hit in hits {
            if hit >= HitSet::CAPACITY {
                return None;
            }
            demand.hits.insert(hit);
        }
        for (field, count) in counts.into_iter().enumerate() {
            if field >= MAX_COUNTS || count as u128 >= GUARD {
                return None;
            }
            demand.counts |= (count as u128) << (field * FIELD_BITS);
        }
        Some(demand)
    }

    /// For [`Demand::within`]: these hits, and the counts whose entry is true.
    pub fn mask(hits: HitSet, counts: impl Iterator<Item = bool>) -> Self {
        let fields = counts.enumerate().filter(|&(_, is_kept)| is_kept);
        Self {
            hits,
            counts: fields.map(|(it, _)| (GUARD - 1) << (it * FIELD_BITS)).sum(),
        }
    }

    /// Only the hits and counts of `mask`.
    #[inline]
    pub fn within(self, mask: Self) -> Self {
        Self {
            hits: self.hits & mask.hits,
            counts: self.counts & mask.counts,
        }
    }

    /// What is left once `met` is met. `None` if that covers a hit again or overfills a count.
    #[inline]
    pub fn without(self, met: Self) -> Option<Self> {
        // A field that would go below zero borrows its own guard, and leaves the next field alone.
        let counts = (self.counts | GUARDS) - met.counts;
        let fits = met.hits.is_subset(&self.hits) && counts & GUARDS == GUARDS;
        fits.then_some(Self {
            hits: self.hits - met.hits,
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
