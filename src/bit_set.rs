//! The one set of small numbers, a bit each, and the one loop over a word's set bits.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Range, Sub, SubAssign};

const WORD_BITS: usize = u64::BITS as usize;

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> Ones {
    Ones(word)
}

/// The iterator that [`ones`] returns.
#[derive(Clone)]
pub(crate) struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// A set of numbers from 0. Member `i` is bit `i % 64` of word `i / 64`.
///
/// The words are a `Vec` where the capacity is known only at run time, an array in an inner loop,
/// or a slice of a larger set. `&` is intersection, `|` union and `-` difference. The result has
/// the capacity of the left side. Sets are ordered by their words, which serves only for sorting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BitSet<Words = Vec<u64>>(Words);

impl BitSet {
    pub const WORD_BITS: usize = WORD_BITS;

    /// The empty set, with room for the numbers below `capacity`.
    pub fn with_capacity(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(WORD_BITS)])
    }

    /// The set of `members`, which must all be below `capacity`.
    pub fn from_members(capacity: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::with_capacity(capacity);
        set.extend(members);
        set
    }

    /// The words in which any set keeps the numbers in `range`.
    pub fn words_holding(range: Range<usize>) -> Range<usize> {
        range.start / WORD_BITS..range.end.div_ceil(WORD_BITS)
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    #[inline]
    pub fn assign(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Becomes the intersection of `a` and `b`, in the memory that it already has.
    #[inline]
    pub fn assign_intersection<W: AsRef<[u64]>>(&mut self, a: &BitSet<W>, b: &BitSet<W>) {
        self.0.clear();
        let pairs = a.words().iter().zip(b.words());
        self.0.extend(pairs.map(|(a, b)| a & b));
    }

    /// Makes room for the numbers below `capacity`.
    pub fn grow(&mut self, capacity: usize) {
        let words = capacity.div_ceil(WORD_BITS);
        if self.0.len() < words {
            self.0.resize(words, 0);
        }
    }

    /// Drops the empty words at the end, so that equal sets compare equal.
    pub fn trim(&mut self) {
        while self.0.pop_if(|word| *word == 0).is_some() {}
    }
}

impl<const WORDS: usize> BitSet<[u64; WORDS]> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const CAPACITY: usize = WORDS * WORD_BITS;

    pub fn from_words(words: [u64; WORDS]) -> Self {
        Self(words)
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }
}

/// The members must be below the capacity.
impl<const WORDS: usize> FromIterator<usize> for BitSet<[u64; WORDS]> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(members);
        set
    }
}

impl<Words: AsRef<[u64]>> BitSet<Words> {
    #[inline]
    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        let word = self.words().get(member / WORD_BITS);
        word.is_some_and(|word| word >> (member % WORD_BITS) & 1 == 1)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words()
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// Whether the two sets share a member. It has no branch, so that arrays are vectorised.
    #[inline]
    pub fn intersects(&self, other: &BitSet<impl AsRef<[u64]>>) -> bool {
        let pairs = self.words().iter().zip(other.words());
        pairs.fold(0, |common, (ours, theirs)| common | (ours & theirs)) != 0
    }

    /// The number of members that the two sets share.
    #[inline]
    pub fn count_common(&self, other: &BitSet<impl AsRef<[u64]>>) -> u32 {
        // The lengths that are usual for one type's placements are spelled out, to be vectorised.
        match (self.words(), other.words()) {
            (&[a0, a1, a2], &[b0, b1, b2]) => {
                let common = [a0 & b0, a1 & b1, a2 & b2];
                common.map(u64::count_ones).iter().sum()
            }
            (&[a0, a1, a2, a3], &[b0, b1, b2, b3]) => {
                let common = [a0 & b0, a1 & b1, a2 & b2, a3 & b3];
                common.map(u64::count_ones).iter().sum()
            }
            (a, b) => a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum(),
        }
    }

    /// The members, lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        members(self.words().iter().copied())
    }

    /// The members that the two sets share, lowest first.
    #[inline]
    pub fn intersection(&self, other: &Self) -> impl Iterator<Item = usize> {
        members(self.words().iter().zip(other.words()).map(|(a, b)| a & b))
    }

    /// Only some `words`, as a set whose numbers start again from 0.
    #[inline]
    pub fn window(&self, words: &Range<usize>) -> BitSet<&[u64]> {
        BitSet(&self.words()[words.clone()])
    }
}

#[inline]
fn members(words: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = usize> + Clone {
    let words = words.enumerate();
    words.flat_map(|(index, word)| ones(word).map(move |bit| index * WORD_BITS + bit))
}

impl<Words: AsMut<[u64]>> BitSet<Words> {
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_mut()
    }

    pub fn clear(&mut self) {
        self.words_mut().fill(0);
    }

    /// Keeps only the members that `keep` accepts.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        for (index, word) in self.words_mut().iter_mut().enumerate() {
            for bit in ones(*word) {
                *word &= !(u64::from(!keep(index * WORD_BITS + bit)) << bit);
            }
        }
    }

    /// `member` must be below the capacity.
    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0.as_mut()[member / WORD_BITS] |= 1 << (member % WORD_BITS);
    }

    /// `member` must be below the capacity.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0.as_mut()[member / WORD_BITS] &= !(1 << (member % WORD_BITS));
    }
}

impl<Words: AsMut<[u64]>> Extend<usize> for BitSet<Words> {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, members: I) {
        for member in members {
            self.insert(member);
        }
    }
}

/// Defines `a op= &b` for any two sets, and `a op b` and `a op= b` for arrays.
macro_rules! operator {
    ($Op:ident::$op:ident, $OpAssign:ident::$op_assign:ident, $combine:expr) => {
        impl<A: AsMut<[u64]>, B: AsRef<[u64]>> $OpAssign<&BitSet<B>> for BitSet<A> {
            #[inline]
            fn $op_assign(&mut self, other: &BitSet<B>) {
                let combine: fn(u64, u64) -> u64 = $combine;
                let ours = self.0.as_mut();
                let (shared, beyond) = ours.split_at_mut(ours.len().min(other.words().len()));
                for (word, &theirs) in shared.iter_mut().zip(other.words()) {
                    *word = combine(*word, theirs);
                }
                for word in beyond {
                    *word = combine(*word, 0);
                }
            }
        }

        impl<const WORDS: usize> $OpAssign for BitSet<[u64; WORDS]> {
            #[inline]
            fn $op_assign(&mut self, other: Self) {
                self.$op_assign(&other);
            }
        }

        impl<const WORDS: usize> $Op for BitSet<[u64; WORDS]> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: Self) -> Self {
                self.$op_assign(&other);
                self
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::seeded;

    fn bit_set(members: &BTreeSet<usize>, capacity: usize) -> BitSet {
        BitSet::from_members(capacity, members.iter().copied())
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn agrees_with_a_tree_set(
            long in prop::collection::btree_set(0..200usize, 0..60),
            short in prop::collection::btree_set(0..70usize, 0..20),
        ) {
            let other = bit_set(&short, 70);
            let [mut both, mut either, mut rest] = [(); 3].map(|()| bit_set(&long, 200));
            prop_assert_eq!(both.intersects(&other), !long.is_disjoint(&short));
            both &= &other;
            either |= &other;
            rest -= &other;
            prop_assert!(both.iter().eq(&long & &short));
            prop_assert!(either.iter().eq(&long | &short));
            prop_assert!(rest.iter().eq(&long - &short));
            prop_assert_eq!(rest.len(), long.difference(&short).count());
        }

        #[test]
        fn every_way_to_intersect_agrees(
            a in prop::collection::btree_set(0..320usize, 0..100),
            b in prop::collection::btree_set(0..320usize, 0..100),
            end in 64..=320usize,
        ) {
            let common = &a & &b;
            let [set_a, set_b] = [&a, &b].map(|members| bit_set(members, 320));
            prop_assert!(set_a.intersection(&set_b).eq(common.iter().copied()));

            let words = BitSet::words_holding(70..end);
            let expected = common.range(64..words.end * 64).map(|member| member - 64);
            let [window_a, window_b] = [&set_a, &set_b].map(|set| set.window(&words));
            prop_assert_eq!(window_a.count_common(&window_b) as usize, expected.clone().count());
            let mut reused = set_a.clone();
            reused.assign_intersection(&window_a, &window_b);
            prop_assert!(reused.iter().eq(expected));

            let array = |set: &BTreeSet<usize>| BitSet::<[u64; 5]>::from_iter(set.clone());
            prop_assert!(array(&common).is_subset(&array(&a)));
            prop_assert_eq!(array(&a).is_subset(&array(&b)), a.is_subset(&b));
        }
    }
}
