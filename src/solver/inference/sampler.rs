//! Independent draws from the layouts of a problem, by rejection or by importance sampling.
//!
//! A [`SamplingGraph`] draws uniformly among the `N` *outcomes*: the choices of an option (a
//! placement; see `exact_cover`) for each ship that cover each hit once and meet the counts,
//! whether or not they clash. Two equal ships may even choose the same one, so two from `m` options
//! count as `m²/2`.
//!
//! It picks a *bin* of alike options for each ship, and leaves the choice within the bin to us. The
//! layouts are the outcomes with no clash, and a *try* at one goes in either of two ways:
//!
//! - **Rejection sampling** takes any member of each bin, and gives up at a clash. Every layout has
//!   the chance `1/N`, and the weight `w = 1`.
//! - **Sequential importance sampling**, for where nearly all such tries fail, takes a member that
//!   is clear of the ships so far. That makes a layout `1/w` times likelier, so it gets the weight
//!   `w = Π (clear members / all members)` over its ships.
//!
//! Either way a failed try has `w = 0`, `N × mean(w)` estimates the number of layouts, and an
//! option's chance is its draws' part of `Σw`.
//!
//! # Example
//!
//! A row `A B C D` holds a ship of two cells and one of one, which may touch, and `B` is a hit.
//!
//! ```text
//! long ship   short ship   outcomes   layouts   w, if placed clear
//! AB or BC    A, C or D    6          4         2/3
//! CD          B            1          1         1
//! ```
//!
//! `N` is 7. By rejection 5 tries in 7 succeed. By importance sampling all do, and the mean weight
//! is `6/7 × 2/3 + 1/7 × 1 = 5/7`. Both make it 5 layouts.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::demand::Demand;
use super::estimate::{Estimate, WeightSums};
use super::exact_cover::{ExactCover, ItemSet, MAX_ITEM_WORDS};
use super::sampling_graph::{Group, Member, SamplingGraph, Supply, any_of};
use crate::Budget;
use crate::board::BitSet;

/// For placing one ship, and again for starting a try.
const WORK_PER_SHIP: u64 = 9;
/// For asking whether one member of a bin is clear.
const WORK_PER_MEMBER: u64 = 2;
/// Below this rate of successful tries, importance sampling gives more for the work.
const MIN_ACCEPTANCE: f64 = 0.004;
/// The pilot run that measures that rate gets this fraction of the work, up to a cap.
const PILOT_DIVISOR: u64 = 20;
const MAX_PILOT_WORK: u64 = 500_000;

pub(super) struct Sampler {
    /// An outcome of the whole fleet combines one outcome from each of these.
    factors: Vec<Factor>,
}

/// Some types that share no hit and no count with the rest, and so can be drawn on their own.
struct Factor {
    /// One for each type. Their members are options.
    groups: Vec<Group>,
    graph: SamplingGraph,
}

/// For each hit and each count of a cover, the types that can contribute to it.
struct Contributors {
    to_hits: Vec<Vec<usize>>,
    to_counts: Vec<Vec<usize>>,
}

impl Contributors {
    fn new(cover: &ExactCover) -> Self {
        let users = cover.users();
        let to_hits = cover.hits.iter().map(|&hit| {
            let options = users[usize::from(hit)].iter();
            options.map(|&option| cover.kind(option)).dedup().collect()
        });
        let to_counts = (0..cover.counts.len()).map(|count| {
            let options = cover.options.iter().positions(|it| it.shares[count] > 0);
            options.map(|option| cover.kind(option)).dedup().collect()
        });
        Self {
            to_hits: to_hits.collect(),
            to_counts: to_counts.collect(),
        }
    }

    /// Whether each hit and each unmet count is a matter for just one type.
    fn are_separate(&self, cover: &ExactCover) -> bool {
        let mut counts = self.to_counts.iter().zip(&cover.counts);
        self.to_hits.iter().all(|kinds| kinds.len() == 1)
            && counts.all(|(kinds, &count)| kinds.len() == 1 || count == 0)
    }
}

impl Factor {
    /// For the ships of `kinds`, which must meet the `hits` and `counts` at those positions in the
    /// cover's lists.
    fn new(
        cover: &ExactCover,
        kinds: &[usize],
        hits: impl Iterator<Item = usize>,
        counts: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let hits = hits.map(|hit| cover.hits[hit]).collect_vec();
        let counts = counts.filter(|&it| cover.counts[it] > 0).collect_vec();
        let demand = Demand::new(0..hits.len(), counts.iter().map(|&it| cover.counts[it]))?;
        let mut hit_at = vec![None; cover.positions.len()];
        for (hit, &item) in hits.iter().enumerate() {
            hit_at[usize::from(item)] = Some(hit);
        }
        let member = |index: usize| {
            let option = &cover.options[index];
            let items = option.items.iter();
            let hits = items.filter_map(|&item| hit_at[usize::from(item)]);
            Some(Member {
                index: index as u32,
                meets: Demand::new(hits, counts.iter().map(|&count| option.shares[count]))?,
            })
        };
        let group = |&kind: &usize| Group::new(cover.of_kind(kind).filter_map(member));
        let groups = kinds.iter().map(group).collect_vec();
        let supplies = groups.iter().zip(kinds).map(|(group, &kind)| Supply {
            group,
            ships: cover.fleet[kind],
        });
        let graph = SamplingGraph::new(&supplies.collect_vec(), demand, budget)?;
        Some(Self { groups, graph })
    }
}

impl Sampler {
    /// `None` if there are too many hits, counts or ways to meet them.
    pub fn new(cover: &ExactCover, work: u64) -> Option<Self> {
        let budget = &mut Budget::default().work(work);
        // Long ships go first, so that a clash shows early.
        let size = |&kind: &usize| {
            let first = cover.options.get(cover.of_kind(kind).start);
            first.map(|option| option.items.len())
        };
        let kinds = cover.wanted_kinds().sorted_by_key(size).rev().collect_vec();
        let contributors = Contributors::new(cover);
        let mut factors = Vec::new();
        if contributors.are_separate(cover) {
            for kind in kinds {
                let is_ours = |kinds: &Vec<usize>| kinds.contains(&kind);
                let hits = contributors.to_hits.iter().positions(is_ours);
                let counts = contributors.to_counts.iter().positions(is_ours);
                factors.push(Factor::new(cover, &[kind], hits, counts, budget)?);
            }
        } else {
            let hits = 0..cover.hits.len();
            let counts = 0..cover.counts.len();
            factors.push(Factor::new(cover, &kinds, hits, counts, budget)?);
        }
        Some(Self { factors })
    }

    /// The number of outcomes, `N`, which bounds the number of layouts.
    pub fn outcomes(&self) -> f64 {
        self.factors.iter().map(|it| it.graph.weight()).product()
    }

    /// The options that some outcome has.
    pub fn used_options(&self, cover: &ExactCover) -> BitSet {
        let mut used = BitSet::with_capacity(cover.options.len());
        for factor in &self.factors {
            for pick in factor.graph.picks() {
                let members = factor.groups[pick.supply].members(pick.bin);
                // Many edges pick from one bin, which need only be added once.
                if !used.contains(members[0] as usize) {
                    used.extend(members.iter().map(|&option| option as usize));
                }
            }
        }
        used
    }

    /// Draws until `work` is spent.
    pub fn estimate(&self, cover: &ExactCover, work: u64, rng: &mut dyn Rng) -> Estimate {
        let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
        let draws = match cover.spacing_item_count.div_ceil(BitSet::WORD_BITS) {
            ..=2 => self.draw_the_better_way::<2>(cover, work, rng),
            3..=4 => self.draw_the_better_way::<4>(cover, work, rng),
            5..=MAX_ITEM_WORDS => self.draw_the_better_way::<MAX_ITEM_WORDS>(cover, work, rng),
            _ => return Estimate::not_found(),
        };
        let Draws { sums, by_option } = draws;
        let marginals = cover
            .by_ship(by_option, sums.weight)
            .filter_map(|(ship, weight)| sums.marginal(ship, weight));
        sums.estimate(self.outcomes(), marginals)
    }

    fn draw_the_better_way<const WORDS: usize>(
        &self,
        cover: &ExactCover,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Draws {
        let items = item_sets::<WORDS>(cover);
        // The pilot's draws are thrown away, so that the decision can't bias the result.
        let pilot_work = (work / PILOT_DIVISOR).min(MAX_PILOT_WORK);
        let pilot = self.draw(&items, Try::place_blindly, pilot_work, rng).sums;
        if pilot.weight > MIN_ACCEPTANCE * pilot.tries {
            self.draw(&items, Try::place_blindly, work, rng)
        } else {
            self.draw(&items, Try::place_clear, work, rng)
        }
    }

    /// Makes tries until `work` is spent, in which `place` chooses among the members of each bin.
    fn draw<'a, const WORDS: usize>(
        &self,
        items: &'a [ItemSet<WORDS>],
        place: impl Fn(&mut Try<'a, WORDS>, &[u32], &mut Xoshiro256PlusPlus) -> bool,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Draws {
        let mut sums = WeightSums::default();
        let mut by_option = vec![0.0; items.len()];
        let mut current = Try::new(items);
        while current.spent <= work {
            current.restart();
            let is_layout = self.factors.iter().all(|factor| {
                factor.graph.draw(rng, |pick, rng| {
                    let members = factor.groups[pick.supply].members(pick.bin);
                    place(&mut current, members, rng)
                })
            });
            current.spent += WORK_PER_SHIP * (current.chosen.len() as u64 + 1);
            sums.tries += 1.0;
            if is_layout {
                sums.add(current.weight);
                for &option in &current.chosen {
                    by_option[option] += current.weight;
                }
            }
        }
        Draws { sums, by_option }
    }
}

/// For each option, the items that keep other ships off it: its cells, or their corners. The hits'
/// own items can be left out, as two options on one hit share a corner anyway.
fn item_sets<const WORDS: usize>(cover: &ExactCover) -> Vec<ItemSet<WORDS>> {
    let sets = cover.options.iter().map(|option| {
        let items = option.items.iter().map(|&item| usize::from(item));
        items.filter(|&it| it < cover.spacing_item_count).collect()
    });
    sets.collect()
}

/// What a run of tries adds up to.
struct Draws {
    sums: WeightSums,
    /// For each option, the weight of the draws that have it.
    by_option: Vec<f64>,
}

/// The try under way.
struct Try<'a, const WORDS: usize> {
    /// For each option.
    items: &'a [ItemSet<WORDS>],
    chosen: Vec<usize>,
    /// The items of the chosen options.
    taken: ItemSet<WORDS>,
    weight: f64,
    /// The work of this try and all before it.
    spent: u64,
    /// Kept only for its allocation.
    clear: Vec<u32>,
}

impl<'a, const WORDS: usize> Try<'a, WORDS> {
    fn new(items: &'a [ItemSet<WORDS>]) -> Self {
        Self {
            items,
            chosen: Vec::new(),
            taken: ItemSet::EMPTY,
            weight: 1.0,
            spent: 0,
            clear: Vec::new(),
        }
    }

    fn restart(&mut self) {
        self.chosen.clear();
        self.taken = ItemSet::EMPTY;
        self.weight = 1.0;
    }

    /// Rejection sampling's step: takes any of `members`, and says whether it is clear.
    #[inline(always)]
    fn place_blindly(&mut self, members: &[u32], rng: &mut Xoshiro256PlusPlus) -> bool {
        self.take(any_of(members, rng))
    }

    /// Importance sampling's step: takes one of `members` that is clear, if there is any.
    #[inline(always)]
    fn place_clear(&mut self, members: &[u32], rng: &mut Xoshiro256PlusPlus) -> bool {
        self.spent += WORK_PER_MEMBER * members.len() as u64;
        let items = self.items;
        let taken = self.taken;
        let is_clear = |&&option: &&u32| !items[option as usize].intersects(&taken);
        self.clear.clear();
        self.clear.extend(members.iter().filter(is_clear));
        self.weight *= self.clear.len() as f64 / members.len() as f64;
        !self.clear.is_empty() && self.take(any_of(&self.clear, rng))
    }

    /// Adds `option`, and says whether it is clear of those before it.
    #[inline(always)]
    fn take(&mut self, option: usize) -> bool {
        let is_clear = !self.items[option].intersects(&self.taken);
        self.taken |= self.items[option];
        self.chosen.push(option);
        is_clear
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::Cell;
    use crate::model::Fact;
    use crate::solver::inference::tests::{assert_draws_reach, exact_marginals, one_row};
    use crate::solver::testing::{TestRng, random_problem, seeded};

    #[test]
    fn the_worked_example_is_right() {
        let mut problem = one_row(4, &[(2, 1), (1, 1)]);
        problem.add_fact(Cell::new(0, 1), Fact::Ship).unwrap();
        let cover = ExactCover::new(&problem).unwrap();
        let sampler = Sampler::new(&cover, u64::MAX).unwrap();
        assert_eq!(sampler.outcomes(), 7.0);

        let items = item_sets::<1>(&cover);
        let rng = &mut TestRng::seed_from_u64(1);
        let blind = sampler.draw(&items, Try::place_blindly, 1_000_000, rng);
        let clear = sampler.draw(&items, Try::place_clear, 1_000_000, rng);
        // Where every try succeeds, mean(w²) is 6/7 × 4/9 + 1/7 = 11/21.
        let clear_efficiency = (5.0f64 / 7.0).powi(2) / (11.0 / 21.0);
        for (draws, efficiency) in [(blind, 5.0 / 7.0), (clear, clear_efficiency)] {
            let estimate = draws.sums.estimate(7.0, std::iter::empty());
            assert!((estimate.layouts - 5.0).abs() < 0.05);
            assert!((estimate.draws() / draws.sums.tries - efficiency).abs() < 0.01);
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        /// Problems this small seldom make the pilot choose importance sampling, so it is forced.
        #[test]
        fn importance_sampling_misses_no_possible_placement(seed: u64) {
            let problem = random_problem(seed);
            let possible: BTreeSet<_> = exact_marginals(&problem).into_keys().collect();
            prop_assume!(!possible.is_empty());
            let cover = ExactCover::new(&problem).unwrap();
            let sampler = Sampler::new(&cover, u64::MAX).unwrap();
            let items = item_sets::<1>(&cover);
            let rng = &mut TestRng::seed_from_u64(seed);
            assert_draws_reach(&possible, |work| {
                let draws = sampler.draw(&items, Try::place_clear, work, rng);
                let weights = cover.by_ship(draws.by_option, draws.sums.weight);
                weights.filter(|&(_, weight)| weight > 0.0).map(|(ship, _)| ship).collect()
            });
        }
    }
}
