//! A network as an exact cover problem with multiplicities, which is the form that counting,
//! drawing and the relaxation work on.
//!
//! A solution is a choice of *options*:
//!
//! - Each option is in one *group*, and so many of each group are chosen.
//! - Each option uses some *items*, and at least one. No item is used twice, and each *primary*
//!   item is used. Two options *clash* if they have an item in common.
//! - Each option adds its *shares* to some *counts*, and each count comes to its total.
//!
//! | File | What it does |
//! |---|---|
//! | `restate` | Makes a cover of any network that isn't too large |
//! | `dictionary` | Turns options back into the network's values |
//! | `reduce` | Takes out what propagation can decide |

mod dictionary;
mod reduce;
mod restate;

use std::ops::Range;

use itertools::Itertools;

pub(crate) use dictionary::Dictionary;

use super::lists::Lists;

pub(crate) type Item = u32;
/// An option's number from before any were taken out.
pub(crate) type OptionId = u32;

/// What an option adds to a count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Share {
    pub count: u32,
    pub amount: i32,
}

#[derive(Clone)]
pub(crate) struct Cover {
    /// By option, like the next three. They are in order, and so by group.
    pub ids: Vec<OptionId>,
    groups: Vec<u32>,
    pub items: Lists<Item>,
    pub shares: Lists<Share>,
    /// For each group, how many options are wanted.
    pub wanted: Vec<usize>,
    /// For each count.
    pub totals: Vec<i32>,
    pub primary: Vec<Item>,
    pub item_count: usize,
    /// The options that every solution has. No other field includes them.
    pub pinned: Vec<OptionId>,
    /// Orders in which a sweep may meet the items, as the rank of each.
    pub orders: Vec<Vec<u32>>,
    pub dictionary: Dictionary,
}

impl Cover {
    pub fn options(&self) -> Range<usize> {
        0..self.ids.len()
    }

    pub fn group(&self, option: usize) -> usize {
        self.groups[option] as usize
    }

    /// The options of one group.
    pub fn of_group(&self, group: usize) -> Range<usize> {
        let first_of = |group| self.groups.partition_point(|&it| (it as usize) < group);
        first_of(group)..first_of(group + 1)
    }

    /// The groups of which some option is still to be chosen.
    pub fn wanted_groups(&self) -> impl Iterator<Item = usize> {
        self.wanted.iter().positions(|&wanted| wanted > 0)
    }

    /// What `option` adds to one count.
    pub fn share(&self, option: usize, count: usize) -> usize {
        let share = self
            .shares
            .get(option)
            .iter()
            .find(|it| it.count as usize == count);
        share.map_or(0, |it| it.amount as usize)
    }

    /// Whether `option` adds to no count more than these `totals` allow.
    pub fn fits(&self, option: usize, totals: &[i32]) -> bool {
        let mut shares = self.shares.get(option).iter();
        shares.all(|share| share.amount <= totals[share.count as usize])
    }

    /// For each item, the options that use it, in order.
    pub fn users(&self) -> Lists<u32> {
        self.items.transposed(self.item_count)
    }

    /// From a value for each option to one for each id. Those that were ruled out get 0.
    pub fn by_id<T: Copy + Default>(&self, by_option: &[T], if_pinned: T) -> Vec<T> {
        let mut by_id = vec![T::default(); self.dictionary.option_count()];
        let pinned = self.pinned.iter().zip(std::iter::repeat(&if_pinned));
        for (&id, &value) in self.ids.iter().zip(by_option).chain(pinned) {
            by_id[id as usize] = value;
        }
        by_id
    }

    /// The ids of a whole solution, from its options that aren't pinned.
    pub fn solution(&self, options: impl IntoIterator<Item = usize>) -> Vec<OptionId> {
        let open = options.into_iter().map(|option| self.ids[option]);
        open.chain(self.pinned.iter().copied()).collect()
    }

    /// The number of ways to choose each group's options, with every other rule ignored: a product
    /// of binomial coefficients.
    pub fn max_solutions(&self) -> f64 {
        let mut ways = 1.0;
        for (group, &wanted) in self.wanted.iter().enumerate() {
            let options = self.of_group(group).len();
            for nth in 0..wanted.min(options + 1) {
                ways *= (options - nth) as f64 / (nth + 1) as f64;
            }
        }
        ways
    }
}
