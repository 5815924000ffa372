//! Every way to use a cover's primary items once and meet its counts if options could clash, as a
//! [`PathGraph`] to draw from.
//!
//! Those options of a group that use the same primary items and add the same to each count share a
//! bin. A node is what is left: a demand, and so many picks from each group. While primary items
//! remain, the next pick is the one on the first of them. After that the groups go in turn.

use std::sync::Arc;

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::demand::{Demand, PrimarySet};
use super::paths::{
    Bin, Clashes, Drawer, Edge, MAX_ITEM_WORDS, PathGraph, Start, Stretch, Tally, Weights,
};
use crate::Budget;
use crate::bit_set::BitSet;
use crate::csp::cover::Cover;
use crate::order::InOrder;

/// For looking up the node that an edge leads to.
const TICKS_PER_EDGE: u64 = 40;

/// What weighted draws say of a cover.
pub(crate) struct Estimate {
    /// `N × mean(w)`
    pub solutions: f64,
    /// `(Σw)² / Σw²`: how many equally weighted draws would be as good.
    pub draws: f64,
    /// By option id.
    pub chances: Vec<f64>,
}

pub(super) struct Outcomes {
    graph: PathGraph<1>,
    /// `None` if there is no outcome.
    start: Option<Start<1>>,
}

impl Outcomes {
    /// `None` if there are too many primary items, counts or ways to meet them.
    pub fn new(cover: &Cover, ticks: u64) -> Option<Self> {
        let budget = &mut Budget::default().ticks(ticks);
        let mut graph = PathGraph::default();
        let mut start = Some(Start::EMPTY);
        for factor in factors(cover) {
            let root = Builder::root(&mut graph, cover, &factor, budget)?;
            start = start.zip(root).map(|(start, root)| start.and(root, &graph));
        }
        Some(Self { graph, start })
    }

    /// `N`, which bounds the number of solutions.
    pub fn number(&self) -> f64 {
        self.start.as_ref().map_or(0.0, |it| it.weight().total())
    }

    /// The options that some outcome may have.
    pub fn used_options(&self, cover: &Cover) -> BitSet {
        let members = self.graph.bins.iter().flat_map(|bin| bin.members.iter());
        BitSet::from_members(cover.ids.len(), members.map(|&it| it as usize))
    }

    /// Draws until `ticks` are spent. `None` if no try succeeds.
    pub fn estimate(&self, cover: &Cover, ticks: u64, rng: &mut dyn Rng) -> Option<Estimate> {
        let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
        let tally = match cover.item_count.div_ceil(BitSet::WORD_BITS) {
            ..=2 => self.tally::<2>(cover, ticks, rng)?,
            3..=4 => self.tally::<4>(cover, ticks, rng)?,
            5..=MAX_ITEM_WORDS => self.tally::<MAX_ITEM_WORDS>(cover, ticks, rng)?,
            _ => return None,
        };
        let all = tally.all;
        (all.drawn_squares > 0.0).then(|| Estimate {
            solutions: tally.weight(&all),
            draws: all.drawn * all.drawn / all.drawn_squares,
            chances: self.chances(cover, &tally),
        })
    }

    fn tally<const WORDS: usize>(
        &self,
        cover: &Cover,
        ticks: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Tally<1>> {
        let mut tally = Tally::new(&self.graph);
        self.drawer::<WORDS>(cover, ticks, rng)?
            .draw(ticks, &mut tally, rng);
        Some(tally)
    }

    fn drawer<const WORDS: usize>(
        &self,
        cover: &Cover,
        ticks: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Drawer<'_, 1, WORDS>> {
        let starts = std::slice::from_ref(self.start.as_ref()?);
        let items = cover.items.iter();
        let clashes = Clashes::new(items.map(|items| items.iter().map(|&it| it as usize)));
        Some(Drawer::new(&self.graph, starts, clashes, ticks, rng))
    }

    /// By option id.
    fn chances(&self, cover: &Cover, tally: &Tally<1>) -> Vec<f64> {
        let mut chances = vec![0.0; cover.ids.len()];
        for (option, sums) in self.graph.bins.iter().flat_map(|bin| tally.of_bin(bin)) {
            chances[option] = sums.drawn / tally.all.drawn;
        }
        cover.by_id(&chances, 1.0)
    }

    /// One solution by rejection sampling, for any number of items, unless `tries` run out first.
    pub fn draw_one(
        &self,
        cover: &Cover,
        tries: &mut u64,
        mut rng: &mut dyn Rng,
    ) -> Option<Vec<usize>> {
        let start = self.start.as_ref()?;
        // For each item, the last try that used it. This saves clearing them.
        let mut used_in = vec![u64::MAX; cover.item_count];
        let mut chosen = Vec::new();
        loop {
            *tries = tries.checked_sub(1)?;
            chosen.clear();
            let solution = self.graph.follow(start, 0, &mut rng, |bin, rng| {
                let option = bin.members[bin.any_member(0, rng)] as usize;
                chosen.push(option);
                let is_free =
                    |&item: &u32| std::mem::replace(&mut used_in[item as usize], *tries) != *tries;
                cover.items.get(option).iter().all(is_free).then_some(())
            });
            if solution.is_some() {
                return Some(chosen);
            }
        }
    }
}

/// Some groups that share no primary item and no count with the rest, and so have paths of their
/// own.
struct Factor {
    groups: Vec<usize>,
    /// Positions in the cover's lists.
    primary: Vec<usize>,
    counts: Vec<usize>,
}

/// One for each group if they are all separate, or else one for all. Options with many items are
/// picked first, so that a clash shows early.
fn factors(cover: &Cover) -> Vec<Factor> {
    let size = |&group: &usize| {
        cover
            .of_group(group)
            .next()
            .map(|it| cover.items.get(it).len())
    };
    let groups = cover.wanted_groups().in_order_by_key(size);
    let counts = cover.totals.iter().positions(|&total| total > 0);
    let users = cover.users();
    let of_primary = cover.primary.iter().map(|&item| {
        let options = users.get(item as usize).iter();
        options
            .map(|&it| cover.group(it as usize))
            .all_equal_value()
            .ok()
    });
    let of_count = |count: usize| {
        let options = cover.options().filter(|&it| cover.share(it, count) > 0);
        options.map(|it| cover.group(it)).all_equal_value().ok()
    };
    let of_primary: Option<Vec<_>> = of_primary.collect();
    let of_counts: Option<Vec<_>> = counts.clone().map(|it| Some((it, of_count(it)?))).collect();
    let Some((of_primary, of_counts)) = of_primary.zip(of_counts) else {
        return vec![Factor {
            groups: groups.rev().collect(),
            primary: (0..cover.primary.len()).collect(),
            counts: counts.collect(),
        }];
    };
    let factor = |group: usize| Factor {
        groups: vec![group],
        primary: of_primary.iter().positions(|&it| it == group).collect(),
        counts: of_counts
            .iter()
            .filter(|it| it.1 == group)
            .map(|it| it.0)
            .collect(),
    };
    groups.map(factor).collect()
}

/// The options of one group.
struct Supply {
    /// What each bin meets, and its members.
    bins: Vec<(Demand, Arc<[u32]>)>,
    /// For each, its number in the graph once an edge has it.
    added: Vec<Option<u32>>,
    /// The primary items that any of them uses.
    reach: PrimarySet,
    /// The picks that the node being made leaves.
    left: usize,
    /// What one pick adds to [`Remainder::picks`].
    place_value: u128,
}

/// What a node leaves to be done.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Remainder {
    demand: Demand,
    /// The picks left of each supply, as the digits of a mixed-radix number.
    picks: u128,
}

/// Makes the nodes depth first, each once.
struct Builder<'a> {
    graph: &'a mut PathGraph<1>,
    supplies: Vec<Supply>,
    known: FxHashMap<Remainder, Option<u32>>,
    budget: &'a mut Budget,
}

impl<'a> Builder<'a> {
    /// Adds the paths of `factor`. Like [`Builder::node`], it fails if they are too many.
    fn root(
        graph: &'a mut PathGraph<1>,
        cover: &Cover,
        factor: &Factor,
        budget: &'a mut Budget,
    ) -> Option<Option<u32>> {
        let totals = factor.counts.iter().map(|&it| cover.totals[it] as usize);
        let demand = Demand::new(0..factor.primary.len(), totals)?;
        let mut position_of = vec![None; cover.item_count];
        for (position, &primary) in factor.primary.iter().enumerate() {
            position_of[cover.primary[primary] as usize] = Some(position);
        }
        let meets = |option: usize| {
            let items = cover.items.get(option).iter();
            let shares = factor.counts.iter().map(|&it| cover.share(option, it));
            Demand::new(items.filter_map(|&it| position_of[it as usize]), shares)
        };
        let mut supplies = Vec::new();
        let mut combinations = 1u128;
        for &group in &factor.groups {
            let mut bins = FxHashMap::<Demand, Vec<u32>>::default();
            for option in cover.of_group(group) {
                if let Some(meets) = meets(option) {
                    bins.entry(meets).or_default().push(option as u32);
                }
            }
            let bins = bins.into_iter().in_order_by_key(|it| it.1[0]);
            let bins = bins
                .map(|(meets, members)| (meets, members.into()))
                .collect_vec();
            supplies.push(Supply {
                added: vec![None; bins.len()],
                reach: bins
                    .iter()
                    .fold(PrimarySet::EMPTY, |all, it| all | it.0.primary),
                bins,
                left: cover.wanted[group],
                place_value: combinations,
            });
            combinations = combinations.checked_mul(cover.wanted[group] as u128 + 1)?;
        }
        let mut builder = Self {
            graph,
            supplies,
            known: FxHashMap::default(),
            budget,
        };
        let picks = combinations - 1;
        builder.node(Remainder { demand, picks })
    }

    /// The node for `remainder`, unless that is a dead end. `None` if the budget runs out.
    fn node(&mut self, remainder: Remainder) -> Option<Option<u32>> {
        if let Some(&known) = self.known.get(&remainder) {
            return Some(known);
        }
        let primary = remainder.demand.primary;
        let mut open = self
            .supplies
            .iter()
            .positions(|it| it.left > 0)
            .collect_vec();
        let reach = open
            .iter()
            .fold(PrimarySet::EMPTY, |all, &it| all | self.supplies[it].reach);
        let mut orders = 1;
        if !primary.is_subset(&reach) {
            open.clear();
        } else if let Some(&first) = open.first().filter(|_| primary.is_empty()) {
            open.truncate(1);
            orders = self.supplies[first].left;
        }
        let mut edges = Vec::new();
        for supply in open {
            self.add_edges(remainder, supply, &mut edges)?;
        }
        let node = if remainder.picks == 0 && remainder.demand == Demand::default() {
            Some(self.graph.add_end())
        } else {
            self.graph.add_node(&edges, orders, !primary.is_empty())
        };
        self.known.insert(remainder, node);
        Some(node)
    }

    /// Adds to a node's `edges` those that take the next pick from `supply`.
    fn add_edges(&mut self, from: Remainder, supply: usize, edges: &mut Vec<Edge>) -> Option<()> {
        let bins = self.supplies[supply].bins.len();
        self.budget.spend(TICKS_PER_EDGE + bins as u64).ok()?;
        let first_item: PrimarySet = from.demand.primary.iter().take(1).collect();
        let picks = from.picks - self.supplies[supply].place_value;
        self.supplies[supply].left -= 1;
        for index in 0..bins {
            let meets = self.supplies[supply].bins[index].0;
            if !first_item.is_subset(&meets.primary) {
                continue;
            }
            let Some(demand) = from.demand.without(meets) else {
                continue;
            };
            self.budget.spend(TICKS_PER_EDGE).ok()?;
            if let Some(next) = self.node(Remainder { demand, picks })? {
                let Supply { bins, added, .. } = &mut self.supplies[supply];
                let new = || Bin::new(bins[index].1.clone(), Stretch::ALWAYS, Weights::ONE, None);
                let bin = *added[index].get_or_insert_with(|| self.graph.add_bin(new(), true));
                edges.push(Edge { bin, next });
            }
        }
        self.supplies[supply].left += 1;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::Cell;
    use crate::csp::counting::paths::count_paths;
    use crate::model::{Fact, PlacementTable};
    use crate::solver::testing::*;

    /// Problems this small seldom make the pilot choose importance sampling, so it can be forced.
    fn drawn(
        cover: &Cover,
        picks_clear: bool,
        ticks: u64,
        rng: &mut TestRng,
    ) -> (Outcomes, Tally<1>) {
        let outcomes = Outcomes::new(cover, u64::MAX).unwrap();
        let mut tally = Tally::new(&outcomes.graph);
        let mut drawer = outcomes.drawer::<1>(cover, 0, rng).unwrap();
        drawer.picks_clear = picks_clear;
        drawer.draw(ticks, &mut tally, rng);
        (outcomes, tally)
    }

    #[test]
    fn the_worked_example_is_right() {
        let mut problem = one_row(4, &[(2, 1), (1, 1)]);
        problem.add_fact(Cell::new(0, 1), Fact::Ship).unwrap();
        let cover = cover_of(&problem).unwrap();
        let rng = &mut TestRng::seed_from_u64(1);
        // Where every try succeeds, mean(w²) is 6/7 × 4/9 + 1/7 = 11/21.
        for (picks_clear, mean_square) in [(false, 5.0 / 7.0), (true, 11.0 / 21.0)] {
            let (outcomes, tally) = drawn(&cover, picks_clear, 1_000_000, rng);
            assert_eq!(outcomes.number(), 7.0);
            assert!((tally.weight(&tally.all) - 5.0).abs() < 0.05);
            assert!((tally.all.drawn_squares / tally.tries - mean_square).abs() < 0.01);
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn importance_sampling_misses_no_possible_option(seed: u64) {
            let problem = random_problem(seed);
            let possible: BTreeSet<_> = exact_marginals(&problem).into_keys().collect();
            prop_assume!(!possible.is_empty());
            let table = PlacementTable::new(&problem);
            let cover = cover_of(&problem).unwrap();
            let rng = &mut TestRng::seed_from_u64(seed);
            assert_draws_reach(&possible, |ticks| {
                let (outcomes, tally) = drawn(&cover, true, ticks, rng);
                let chances = outcomes.chances(&cover, &tally);
                chances.iter().positions(|&it| it > 0.0).map(|id| table[id].ship).collect()
            });
        }

        #[test]
        fn the_paths_without_a_clash_are_the_solutions(seed: u64) {
            let problem = random_problem(seed);
            let layouts = brute_force(&problem).len();
            prop_assume!(layouts > 0);
            let cover = cover_of(&problem).unwrap();
            let Outcomes { graph, start } = Outcomes::new(&cover, u64::MAX).unwrap();
            let items = cover.items.iter().map(|items| items.iter().map(|&it| it as usize));
            let mut tally = Tally::new(&graph);
            count_paths(&graph, &start.unwrap(), &mut Clashes::<1>::new(items), &mut tally);
            prop_assert_eq!(tally.all.solutions.round(), layouts as f64);
        }
    }
}
