//! A random walk from solution to solution, for where none can be drawn uniformly.
//!
//! A step exchanges one option for another of its group that uses the same primary items and adds
//! the same to each count, if that is clear of the others. Such steps need not connect all
//! solutions, so the walk is not uniform however long it goes on.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::csp::cover::{Cover, OptionId};

pub(crate) struct Walk {
    cover: Cover,
    /// Sets of options that may be exchanged.
    classes: Vec<Vec<usize>>,
    /// For each option.
    class_of: Vec<usize>,
}

impl Walk {
    pub fn new(cover: Cover) -> Self {
        let mut known = FxHashMap::default();
        let mut classes = Vec::new();
        let mut class_of = Vec::new();
        for option in cover.options() {
            let primary = cover
                .items
                .get(option)
                .iter()
                .filter(|item| cover.primary.contains(item));
            let key = (
                cover.group(option),
                primary.collect_vec(),
                cover.shares.get(option),
            );
            let class = *known.entry(key).or_insert(classes.len());
            classes.resize_with(known.len(), Vec::new);
            classes[class].push(option);
            class_of.push(class);
        }
        Self {
            cover,
            classes,
            class_of,
        }
    }

    /// Where `rounds` tries for each option lead from the solution `start`.
    pub fn wander(&self, start: &[OptionId], rounds: usize, rng: &mut dyn Rng) -> Vec<OptionId> {
        let mut chosen = start
            .iter()
            .filter_map(|id| self.cover.ids.binary_search(id).ok())
            .collect_vec();
        let items = |option: usize| self.cover.items.get(option).iter().map(|&it| it as usize);
        let mut is_used = vec![false; self.cover.item_count];
        chosen
            .iter()
            .flat_map(|&it| items(it))
            .for_each(|item| is_used[item] = true);
        for _ in 0..rounds {
            for option in &mut chosen {
                let other = *self.classes[self.class_of[*option]]
                    .choose(rng)
                    .unwrap_or(option);
                items(*option).for_each(|item| is_used[item] = false);
                if !items(other).any(|item| is_used[item]) {
                    *option = other;
                }
                items(*option).for_each(|item| is_used[item] = true);
            }
        }
        self.cover.solution(chosen)
    }
}
