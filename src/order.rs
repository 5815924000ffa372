//! Sorting where its speed doesn't matter.
//!
//! The standard sort is compiled anew for each type and comparison, at 8 kB or so each. Over this
//! crate that was a tenth of the build and of the site's download. These share one copy, which sorts
//! positions. All are stable.

use std::cmp::Ordering;
use std::vec::IntoIter;

/// As `sort_by` and `sort_by_key`.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let order = sorted_positions(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        for (a, b) in swaps(order) {
            self.swap(a, b);
        }
    }
}

/// As `sorted`, `sorted_by` and `sorted_by_key`.
pub(crate) trait InOrder<T>: Iterator<Item = T> + Sized {
    fn in_order_by(self, compare: impl FnMut(&T, &T) -> Ordering) -> IntoIter<T> {
        let mut items = Vec::from_iter(self);
        items.arrange_by(compare);
        items.into_iter()
    }

    fn in_order_by_key<K: Ord>(self, mut key: impl FnMut(&T) -> K) -> IntoIter<T> {
        self.in_order_by(|a, b| key(a).cmp(&key(b)))
    }

    fn in_order(self) -> IntoIter<T>
    where
        T: Ord,
    {
        self.in_order_by(Ord::cmp)
    }
}

impl<I: Iterator> InOrder<I::Item> for I {}

#[inline(never)]
fn sorted_positions(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..len);
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// The swaps that bring the item at `order[i]` to each position `i`, a cycle at a time.
#[inline(never)]
fn swaps(mut order: Vec<usize>) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    for start in 0..order.len() {
        let mut at = start;
        loop {
            let from = std::mem::replace(&mut order[at], at);
            if from == start || from == at {
                break;
            }
            swaps.push((at, from));
            at = from;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::InOrder;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_sorts_as_the_standard_sort_does(items: Vec<(u8, u8)>) {
            let key = |item: &&(u8, u8)| item.0 / 16;
            prop_assert!(items.iter().in_order_by_key(key).eq(items.iter().sorted_by_key(key)));
        }
    }
}
