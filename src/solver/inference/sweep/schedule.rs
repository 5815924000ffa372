//! The order in which the sweep meets the options.
//!
//! The number of states grows with the number of items that are *live* at once: used by an option
//! of an earlier step, and by one still to come. So parts of the board that no option joins go one
//! after another, in whichever of eight directions keeps the fewest items live.

use itertools::Itertools;

use crate::solver::inference::exact_cover::{ExactCover, Item};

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

/// Line by line, from one corner of the board.
#[derive(Clone, Copy)]
struct SweepDirection {
    is_by_columns: bool,
    /// 1 to take the lines in rising order, or -1.
    line_sign: i16,
    /// The same for the places along a line.
    place_sign: i16,
}

/// Sorts items in the order that the sweep meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SweepRank {
    component: usize,
    line: i16,
    place: i16,
    item: Item,
}

impl Schedule {
    pub fn cheapest(cover: &ExactCover) -> Self {
        let components = components(cover);
        let directions = itertools::iproduct!([false, true], [1, -1], [1, -1]);
        let schedules = directions.map(|(is_by_columns, line_sign, place_sign)| {
            let direction = SweepDirection {
                is_by_columns,
                line_sign,
                place_sign,
            };
            let schedule = Self::new(cover, &components, direction);
            (schedule.cost(), schedule)
        });
        let (_, cheapest) = schedules
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .expect("there are eight directions");
        cheapest
    }

    fn new(cover: &ExactCover, components: &[usize], direction: SweepDirection) -> Self {
        let rank = |&item: &Item| {
            let at = cover.positions[usize::from(item)];
            let [line, place] = if direction.is_by_columns {
                [at.col, at.row]
            } else {
                [at.row, at.col]
            };
            SweepRank {
                component: components[usize::from(item)],
                line: direction.line_sign * i16::from(line),
                place: direction.place_sign * i16::from(place),
                item,
            }
        };
        let options = cover.options.iter();
        let starts = options
            .map(|it| it.items.iter().map(rank).min())
            .collect_vec();
        let mut order = (0..starts.len()).collect_vec();
        order.sort_by_key(|&option| starts[option]);
        let steps = order.chunk_by(|&a, &b| starts[a] == starts[b]);
        let steps = steps.map(<[usize]>::to_vec).collect_vec();

        let mut lifetimes = vec![None; cover.positions.len()];
        for (step, options) in steps.iter().enumerate() {
            for &item in options.iter().flat_map(|&it| &cover.options[it].items) {
                let lifetime = lifetimes[usize::from(item)].get_or_insert(Lifetime {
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
fn components(cover: &ExactCover) -> Vec<usize> {
    fn root(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents = (0..cover.positions.len()).collect_vec();
    for pair in cover.options.iter().flat_map(|it| it.items.windows(2)) {
        let a = root(&mut parents, pair[0].into());
        let b = root(&mut parents, pair[1].into());
        parents[a] = b;
    }
    (0..parents.len())
        .map(|item| root(&mut parents, item))
        .collect()
}
