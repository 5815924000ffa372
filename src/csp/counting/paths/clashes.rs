//! The options picked so far, which others must keep clear of.

use std::ops::Range;

use crate::bit_set::BitSet;

type ItemSet<const WORDS: usize> = BitSet<[u64; WORDS]>;
/// With more items than this many words hold, paths are neither counted nor weighed by draws.
pub(crate) const MAX_ITEM_WORDS: usize = 12;

/// A stretch of time, in *epochs*: from `start`, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stretch {
    pub start: u8,
    pub end: u8,
}

impl Stretch {
    pub const ALWAYS: Self = Self { start: 0, end: 63 };

    pub fn new(epochs: Range<usize>) -> Self {
        Self {
            start: epochs.start as u8,
            end: epochs.end as u8,
        }
    }

    pub fn epochs(self) -> BitSet<[u64; 1]> {
        BitSet::from_words([(1 << self.end) - (1 << self.start)])
    }

    fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

pub(crate) struct Clashes<const WORDS: usize> {
    /// By option.
    items: Vec<ItemSet<WORDS>>,
    /// The items that are taken for always, and the options that are there for less.
    lasting: ItemSet<WORDS>,
    passing: Vec<(Stretch, u32)>,
}

impl<const WORDS: usize> Clashes<WORDS> {
    /// From the items of each option.
    pub fn new(items: impl Iterator<Item = impl Iterator<Item = usize>>) -> Self {
        Self {
            items: items.map(Iterator::collect).collect(),
            lasting: ItemSet::EMPTY,
            passing: Vec::new(),
        }
    }

    /// The items that are taken at some time in `stretch`.
    #[inline]
    pub(super) fn taken(&self, stretch: Stretch) -> ItemSet<WORDS> {
        let mut taken = self.lasting;
        for &(other, option) in &self.passing {
            if other.overlaps(stretch) {
                taken |= self.items[option as usize];
            }
        }
        taken
    }

    #[inline]
    pub(super) fn is_clear(&self, option: u32, taken: &ItemSet<WORDS>) -> bool {
        !self.items[option as usize].intersects(taken)
    }

    /// It must be clear.
    #[inline]
    pub(super) fn pick(&mut self, stretch: Stretch, option: u32) {
        match stretch {
            Stretch::ALWAYS => self.lasting |= self.items[option as usize],
            _ => self.passing.push((stretch, option)),
        }
    }

    /// Undoes the latest pick.
    #[inline]
    pub(super) fn take_back(&mut self, stretch: Stretch, option: u32) {
        match stretch {
            Stretch::ALWAYS => self.lasting -= self.items[option as usize],
            _ => _ = self.passing.pop(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.lasting = ItemSet::EMPTY;
        self.passing.clear();
    }
}
