//! A cover as linear rules on its options.

use crate::csp::cover::{Cover, Share};
use crate::csp::lists::Lists;

pub(super) struct System {
    /// What each sum must come to: those of the primary items, of the counts, and of the groups.
    pub totals: Vec<i32>,
    pub item_count: usize,
    /// By option.
    pub shares: Lists<Share>,
    pub items: Lists<u32>,
}

impl System {
    pub fn new(cover: &Cover) -> Self {
        let users = cover.users();
        let mut sum_of_item = vec![None; cover.item_count];
        let mut is_needed = vec![true; cover.item_count];
        for (&primary, sum) in cover.primary.iter().zip(0..) {
            sum_of_item[primary as usize] = Some(sum);
            // Its sum says all that an item would whose users all have it.
            let has_it = |&option: &u32| cover.items.get(option as usize).contains(&primary);
            for &item in users
                .get(primary as usize)
                .iter()
                .take(1)
                .flat_map(|&it| cover.items.get(it as usize))
            {
                is_needed[item as usize] &= !users.get(item as usize).iter().all(has_it);
            }
        }
        let first_count = cover.primary.len() as u32;
        let first_group = first_count + cover.totals.len() as u32;
        let wanted = cover.wanted.iter().map(|&it| it as i32);
        let mut system = Self {
            totals: vec![1; cover.primary.len()],
            item_count: cover.item_count,
            shares: Lists::new(),
            items: Lists::new(),
        };
        system
            .totals
            .extend(cover.totals.iter().copied().chain(wanted));
        for option in cover.options() {
            let items = cover.items.get(option).iter().copied();
            let unit = |count| Share { count, amount: 1 };
            let primary = items
                .clone()
                .filter_map(|item| sum_of_item[item as usize])
                .map(unit);
            let counts = cover.shares.get(option).iter();
            let counts = counts.map(|share| Share {
                count: first_count + share.count,
                ..*share
            });
            system.shares.push(
                primary
                    .chain(counts)
                    .chain([unit(first_group + cover.group(option) as u32)]),
            );
            system
                .items
                .push(items.filter(|&item| is_needed[item as usize]));
        }
        system
    }
}
