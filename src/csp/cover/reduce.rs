//! Takes out of a cover the options that no solution has, and those that all have, as far as the
//! primary items show.

use itertools::Itertools;

use super::{Cover, Item};
use crate::bit_set::BitSet;
use crate::csp::lists::Lists;

impl Cover {
    /// Keeps only the options that are `alive`, and propagates to a fixed point. `None` if that
    /// leaves a primary item that nothing uses.
    pub fn reduced(mut self, mut alive: BitSet) -> Option<Self> {
        let users = self.users();
        self.drop_misfits(&mut alive);
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for primary in self.primary.clone() {
                // An option that was pinned in this round may have used it.
                if !self.primary.contains(&primary) {
                    continue;
                }
                let choices = users.get(primary as usize).iter().map(|&it| it as usize);
                let choices = choices
                    .filter(|&option| alive.contains(option))
                    .collect_vec();
                if choices.is_empty() {
                    return None;
                }
                has_changed |= self.drop_blockers(primary, &choices, &users, &mut alive);
                if let [only] = choices[..] {
                    self.pin(only, &users, &mut alive);
                    has_changed = true;
                }
            }
        }
        if alive.len() < self.ids.len() {
            self.ids = alive.iter().map(|option| self.ids[option]).collect();
            self.groups = alive.iter().map(|option| self.groups[option]).collect();
            self.items = self.items.only(alive.iter());
            self.shares = self.shares.only(alive.iter());
        }
        Some(self)
    }

    /// An item that all the `choices` for a `primary` item use is closed to every other option.
    /// Says whether that dropped any.
    fn drop_blockers(
        &self,
        primary: Item,
        choices: &[usize],
        users: &Lists<u32>,
        alive: &mut BitSet,
    ) -> bool {
        let uses = |option: usize, item: Item| self.items.get(option).contains(&item);
        let mut has_dropped = false;
        for &item in self.items.get(choices[0]) {
            if item == primary || !choices.iter().all(|&option| uses(option, item)) {
                continue;
            }
            for rival in users.get(item as usize).iter().map(|&it| it as usize) {
                if alive.contains(rival) && !uses(rival, primary) {
                    alive.remove(rival);
                    has_dropped = true;
                }
            }
        }
        has_dropped
    }

    /// Takes out an option that every solution has, and those that no longer fit beside it.
    fn pin(&mut self, option: usize, users: &Lists<u32>, alive: &mut BitSet) {
        let group = self.group(option);
        self.pinned.push(self.ids[option]);
        self.wanted[group] -= 1;
        for share in self.shares.get(option) {
            self.totals[share.count as usize] -= share.amount;
        }
        let items = self.items.get(option);
        self.primary.retain(|primary| !items.contains(primary));
        for &rival in items.iter().flat_map(|&item| users.get(item as usize)) {
            alive.remove(rival as usize);
        }
        self.drop_misfits(alive);
    }

    fn drop_misfits(&self, alive: &mut BitSet) {
        alive.retain(|option| {
            self.wanted[self.group(option)] > 0 && self.fits(option, &self.totals)
        });
    }
}
