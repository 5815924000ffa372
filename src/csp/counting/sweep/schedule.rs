//! The order in which the sweep meets the options.
//!
//! The number of states grows with the number of items that are *live* at once: used by an option
//! of an earlier step, and by one still to come. So parts of the cover that no option joins go one
//! after another, in whichever of its orders keeps the fewest items live.

use itertools::Itertools;

use crate::csp::cover::{Cover, Item};

/// A guess at how many times more states there are for each live item.
const GROWTH_PER_ITEM: f64 = 1.35;

pub(super) struct Schedule {
    /// The options of each step: all those that start at one item.
    pub steps: Vec<Vec<usize>>,
    /// For each item, if any option uses it.
    pub lifetimes: Vec<Option<Lifetime>>,
}

/// The first and the last step with an option that uses an item.
#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    pub first: usize,
    pub last: usize,
}

impl Schedule {
    pub fn cheapest(cover: &Cover) -> Self {
        let components = components(cover);
        let schedules = cover.orders.iter().map(|ranks| {
            let schedule = Self::new(cover, &components, ranks);
            (schedule.cost(), schedule)
        });
        let (_, cheapest) = schedules
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .expect("a cover has an order");
        cheapest
    }

    fn new(cover: &Cover, components: &[usize], ranks: &[u32]) -> Self {
        let rank = |&item: &Item| (components[item as usize], ranks[item as usize]);
        let starts = cover.items.iter().map(|items| items.iter().map(rank).min());
        let starts = starts.collect_vec();
        let mut order = (0..starts.len()).collect_vec();
        order.sort_by_key(|&option| starts[option]);
        let steps = order.chunk_by(|&a, &b| starts[a] == starts[b]);
        let steps = steps.map(<[usize]>::to_vec).collect_vec();

        let mut lifetimes = vec![None; cover.item_count];
        for (step, options) in steps.iter().enumerate() {
            for &item in options.iter().flat_map(|&it| cover.items.get(it)) {
                let lifetime = lifetimes[item as usize].get_or_insert(Lifetime {
                    first: step,
                    last: step,
                });
                lifetime.last = step;
            }
        }
        Self { steps, lifetimes }
    }

    /// A guess at the number of states over all steps.
    fn cost(&self) -> f64 {
        let mut states = vec![1.0; self.steps.len()];
        for lifetime in self.lifetimes.iter().flatten() {
            for after_step in &mut states[lifetime.first..lifetime.last] {
                *after_step *= GROWTH_PER_ITEM;
            }
        }
        states.iter().sum()
    }
}

/// For each item, a number that it shares with all that options connect it to, by union-find.
fn components(cover: &Cover) -> Vec<usize> {
    fn root(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents = (0..cover.item_count).collect_vec();
    for pair in cover.items.iter().flat_map(|items| items.windows(2)) {
        let a = root(&mut parents, pair[0] as usize);
        let b = root(&mut parents, pair[1] as usize);
        parents[a] = b;
    }
    (0..parents.len())
        .map(|item| root(&mut parents, item))
        .collect()
}
