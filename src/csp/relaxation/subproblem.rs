//! What is left of a [`System`] once some options are taken, and others ruled out.

use super::system::System;
use crate::csp::cover::Share;

#[derive(Clone)]
pub(super) struct Subproblem {
    pub taken: Vec<u32>,
    /// The options that may still be taken. A *column* is an index into this.
    pub open: Vec<u32>,
    /// What each sum still needs.
    pub totals: Vec<i32>,
    /// By column. Fitting keeps each the product of the factors of its items and its sums, the last
    /// to the power of its shares.
    pub weights: Vec<f64>,
    pub sum_factors: Vec<f64>,
    /// At most 1, and below it only where an item is in full use.
    pub item_factors: Vec<f64>,
}

impl Subproblem {
    pub fn whole(system: &System) -> Self {
        let options = system.shares.len();
        let mut whole = Self {
            taken: Vec::new(),
            open: (0..options as u32).collect(),
            totals: system.totals.clone(),
            weights: vec![1.0; options],
            sum_factors: vec![1.0; system.totals.len()],
            item_factors: vec![1.0; system.item_count],
        };
        whole.take(system, &[]);
        whole
    }

    /// Takes some open options, and rules out those that then don't fit. Says whether they all
    /// fit together.
    pub fn take(&mut self, system: &System, options: &[u32]) -> bool {
        let mut is_used = vec![false; system.item_count];
        for &option in options {
            if !fits(system, option, &self.totals, &is_used) {
                return false;
            }
            for share in system.shares.get(option as usize) {
                self.totals[share.count as usize] -= share.amount;
            }
            for &item in system.items.get(option as usize) {
                is_used[item as usize] = true;
            }
            self.taken.push(option);
        }
        let totals = std::mem::take(&mut self.totals);
        self.retain(|_, option| fits(system, option, &totals, &is_used));
        self.totals = totals;
        true
    }

    /// Takes the options without which some sum would fall short, until there are none. `None` if
    /// they clash, or a sum falls short even so.
    pub fn take_forced(&mut self, system: &System) -> Option<()> {
        let shares = |option: &u32| system.shares.get(*option as usize);
        loop {
            let mut spare = Vec::from_iter(self.totals.iter().map(|&it| -i64::from(it.max(0))));
            for share in self.open.iter().flat_map(shares) {
                spare[share.count as usize] += i64::from(share.amount);
            }
            if self.totals.iter().any(|&it| it < 0) || spare.iter().any(|&it| it < 0) {
                return None;
            }
            // An open option's share is never above the total.
            let is_tight = |(&spare, &total): (&i64, &i32)| spare < total.into();
            if !spare.iter().zip(&self.totals).any(is_tight) {
                return Some(());
            }
            let is_needed = |it: &Share| i64::from(it.amount) > spare[it.count as usize];
            let forced = self
                .open
                .iter()
                .filter(|it| shares(it).iter().any(is_needed));
            let forced = Vec::from_iter(forced.copied());
            if forced.is_empty() {
                return Some(());
            }
            self.take(system, &forced).then_some(())?;
        }
    }

    /// `is_kept` is given a column and its option.
    pub fn retain(&mut self, is_kept: impl Fn(usize, u32) -> bool) {
        let mut kept = 0;
        for column in 0..self.open.len() {
            let option = self.open[column];
            self.open[kept] = option;
            self.weights[kept] = self.weights[column];
            kept += usize::from(is_kept(column, option));
        }
        self.open.truncate(kept);
        self.weights.truncate(kept);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.taken[..])
            + size_of_val(&self.open[..])
            + size_of_val(&self.totals[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.sum_factors[..])
            + size_of_val(&self.item_factors[..])
    }
}

/// It doesn't stop at the first fault, as the branch would cost more than it saves.
fn fits(system: &System, option: u32, totals: &[i32], is_used: &[bool]) -> bool {
    let mut fits = true;
    for share in system.shares.get(option as usize) {
        fits &= share.amount <= totals[share.count as usize];
    }
    for &item in system.items.get(option as usize) {
        fits &= !is_used[item as usize];
    }
    fits
}
