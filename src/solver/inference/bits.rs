//! A fixed number of bits, for the inner loops of drawing.

/// Enough words for the largest board of a game.
pub(super) const MOST_WORDS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Members beyond the last word are left out.
    pub fn of(members: &[u16]) -> Self {
        let mut bits = Self::EMPTY;
        for &member in members {
            if let Some(word) = bits.0.get_mut(usize::from(member) / 64) {
                *word |= 1 << (member % 64);
            }
        }
        bits
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .fold(0, |common, (a, b)| common | a & b)
            != 0
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }
}
