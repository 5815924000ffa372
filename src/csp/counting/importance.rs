//! Independent draws from the solutions of a cover, by rejection or by importance sampling.
//!
//! A [`SamplingGraph`] draws uniformly among the `N` *outcomes*: the choices of an option for each
//! pick that use each primary item once and meet the counts, whether or not they clash. Two picks
//! from a group may even choose the same one, so two from `m` options count as `m²/2`.
//!
//! It names a *bin* of alike options for each pick, and leaves the choice within the bin to us. The
//! solutions are the outcomes with no clash, and a *try* at one goes in either of two ways:
//!
//! - **Rejection sampling** takes any member of each bin, and gives up at a clash. Every solution has
//!   the chance `1/N`, and the weight `w = 1`.
//! - **Sequential importance sampling**, for where nearly all such tries fail, takes a member that
//!   is clear of the picks so far. That makes a solution `1/w` times likelier, so it gets the weight
//!   `w = Π (clear members / all members)` over its picks.
//!
//! Either way a failed try has `w = 0`, `N × mean(w)` estimates the number of solutions, and an
//! option's chance is its draws' part of `Σw`.
//!
//! # Example
//!
//! Of the items `A B C D`, a long option takes two in a row and a short one takes one. `B` is primary.
//!
//! ```text
//! long        short        outcomes   solutions w, if placed clear
//! AB or BC    A, C or D    6          4         2/3
//! CD          B            1          1         1
//! ```
//!
//! `N` is 7. By rejection 5 tries in 7 succeed. By importance sampling all do, and the mean weight
//! is `6/7 × 2/3 + 1/7 × 1 = 5/7`. Both make it 5 solutions.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::demand::Demand;
use super::sampling_graph::{Bins, Member, SamplingGraph, Supply, any_of};
use crate::Budget;
use crate::bit_set::BitSet;
use crate::csp::cover::Cover;

/// For placing one pick, and again for starting a try.
const TICKS_PER_PICK: u64 = 9;
/// For asking whether one member of a bin is clear.
const TICKS_PER_MEMBER: u64 = 2;
/// Below this rate of successful tries, importance sampling gives more for the work.
const MIN_ACCEPTANCE: f64 = 0.004;
/// The pilot run that measures that rate gets this fraction of the work, up to a cap.
const PILOT_DIVISOR: u64 = 20;
const MAX_PILOT_WORK: u64 = 500_000;

/// Items as the inner loops of draws hold them.
pub(crate) type ItemSet<const WORDS: usize> = BitSet<[u64; WORDS]>;
/// With more items than an [`ItemSet`] this long holds, there is no estimate.
pub(crate) const MAX_ITEM_WORDS: usize = 12;

/// What weighted draws say of a cover.
pub(crate) struct Estimate {
    /// `N × mean(w)`
    pub solutions: f64,
    /// `(Σw)² / Σw²`: how many equally weighted draws would be as good.
    pub draws: f64,
    /// By option id.
    pub chances: Vec<f64>,
}

/// The outcomes of a cover, to draw from.
pub(super) struct Proposal {
    /// An outcome of the whole cover combines one outcome from each of these.
    factors: Vec<Factor>,
}

/// Some groups that share no primary item and no count with the rest, and so can be drawn on their own.
struct Factor {
    /// One for each group. Their members are options.
    bins: Vec<Bins>,
    graph: SamplingGraph,
}

/// For each primary item and each count of a cover, the groups that can contribute to it.
struct Contributors {
    to_primary: Vec<Vec<usize>>,
    to_counts: Vec<Vec<usize>>,
}

impl Contributors {
    fn new(cover: &Cover) -> Self {
        let users = cover.users();
        let to_primary = cover.primary.iter().map(|&item| {
            let options = users.get(item as usize).iter();
            options
                .map(|&option| cover.group(option as usize))
                .dedup()
                .collect()
        });
        let to_counts = (0..cover.totals.len()).map(|count| {
            let options = cover.options().filter(|&it| cover.share(it, count) > 0);
            options.map(|option| cover.group(option)).dedup().collect()
        });
        Self {
            to_primary: to_primary.collect(),
            to_counts: to_counts.collect(),
        }
    }

    /// Whether each primary item and each unmet count is a matter for just one group.
    fn are_separate(&self, cover: &Cover) -> bool {
        let mut counts = self.to_counts.iter().zip(&cover.totals);
        self.to_primary.iter().all(|groups| groups.len() == 1)
            && counts.all(|(groups, &count)| groups.len() == 1 || count == 0)
    }
}

impl Factor {
    /// For the picks of `groups`, which must meet the `primary items` and `counts` at those positions in the
    /// cover's lists.
    fn new(
        cover: &Cover,
        groups: &[usize],
        primary: impl Iterator<Item = usize>,
        counts: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let primary = primary.map(|item| cover.primary[item]).collect_vec();
        let counts = counts.filter(|&it| cover.totals[it] > 0).collect_vec();
        let demand = Demand::new(
            0..primary.len(),
            counts.iter().map(|&it| cover.totals[it] as usize),
        )?;
        let mut position_of = vec![None; cover.item_count];
        for (position, &item) in primary.iter().enumerate() {
            position_of[item as usize] = Some(position);
        }
        let member = |index: usize| {
            let items = cover.items.get(index).iter();
            let primary = items.filter_map(|&item| position_of[item as usize]);
            Some(Member {
                index: index as u32,
                meets: Demand::new(
                    primary,
                    counts.iter().map(|&count| cover.share(index, count)),
                )?,
            })
        };
        let bins = |&group: &usize| Bins::new(cover.of_group(group).filter_map(member));
        let bins = groups.iter().map(bins).collect_vec();
        let supplies = bins.iter().zip(groups).map(|(bins, &group)| Supply {
            bins,
            picks: cover.wanted[group],
        });
        let graph = SamplingGraph::new(&supplies.collect_vec(), demand, budget)?;
        Some(Self { bins, graph })
    }
}

impl Proposal {
    /// `None` if there are too many primary items, counts or ways to meet them.
    pub fn new(cover: &Cover, work: u64) -> Option<Self> {
        let budget = &mut Budget::default().ticks(work);
        // Options with many items go first, so that a clash shows early.
        let size = |&group: &usize| {
            cover
                .of_group(group)
                .next()
                .map(|it| cover.items.get(it).len())
        };
        let groups = cover
            .wanted_groups()
            .sorted_by_key(size)
            .rev()
            .collect_vec();
        let contributors = Contributors::new(cover);
        let mut factors = Vec::new();
        if contributors.are_separate(cover) {
            for group in groups {
                let is_ours = |groups: &Vec<usize>| groups.contains(&group);
                let primary = contributors.to_primary.iter().positions(is_ours);
                let counts = contributors.to_counts.iter().positions(is_ours);
                factors.push(Factor::new(cover, &[group], primary, counts, budget)?);
            }
        } else {
            let primary = 0..cover.primary.len();
            let counts = 0..cover.totals.len();
            factors.push(Factor::new(cover, &groups, primary, counts, budget)?);
        }
        Some(Self { factors })
    }

    /// The number of outcomes, `N`, which bounds the number of solutions.
    pub fn outcomes(&self) -> f64 {
        self.factors.iter().map(|it| it.graph.weight()).product()
    }

    /// The options that some outcome has.
    pub fn used_options(&self, cover: &Cover) -> BitSet {
        let mut used = BitSet::with_capacity(cover.ids.len());
        for factor in &self.factors {
            for pick in factor.graph.picks() {
                let members = factor.bins[pick.supply].members(pick.bin);
                // Many edges pick from one bin, which need only be added once.
                if !used.contains(members[0] as usize) {
                    used.extend(members.iter().map(|&option| option as usize));
                }
            }
        }
        used
    }

    /// Draws until `work` is spent. `None` if no try succeeds.
    pub fn estimate(&self, cover: &Cover, work: u64, rng: &mut dyn Rng) -> Option<Estimate> {
        let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
        let draws = match cover.item_count.div_ceil(BitSet::WORD_BITS) {
            ..=2 => self.draw_the_better_way::<2>(cover, work, rng),
            3..=4 => self.draw_the_better_way::<4>(cover, work, rng),
            5..=MAX_ITEM_WORDS => self.draw_the_better_way::<MAX_ITEM_WORDS>(cover, work, rng),
            _ => return None,
        };
        let chances = draws
            .by_option
            .iter()
            .map(|it| it / draws.weight)
            .collect_vec();
        (draws.squared_weight > 0.0).then(|| Estimate {
            solutions: self.outcomes() * draws.weight / draws.tries,
            draws: draws.weight * draws.weight / draws.squared_weight,
            chances: cover.by_id(&chances, 1.0),
        })
    }

    /// One solution by rejection sampling, for any number of items, unless `tries` run out first.
    pub fn draw_one(
        &self,
        cover: &Cover,
        tries: &mut u64,
        mut rng: &mut dyn Rng,
    ) -> Option<Vec<usize>> {
        // For each item, the last try that used it. This saves clearing them.
        let mut used_in = vec![u64::MAX; cover.item_count];
        let mut chosen = Vec::new();
        loop {
            *tries = tries.checked_sub(1)?;
            chosen.clear();
            let is_solution = self.factors.iter().all(|factor| {
                factor.graph.draw(&mut rng, |pick, rng| {
                    let option = any_of(factor.bins[pick.supply].members(pick.bin), rng);
                    chosen.push(option);
                    let mut items = cover.items.get(option).iter();
                    items.all(|&item| {
                        std::mem::replace(&mut used_in[item as usize], *tries) != *tries
                    })
                })
            });
            if is_solution {
                return Some(chosen);
            }
        }
    }

    fn draw_the_better_way<const WORDS: usize>(
        &self,
        cover: &Cover,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Draws {
        let items = item_sets::<WORDS>(cover);
        // The pilot's draws are thrown away, so that the decision can't bias the result.
        let pilot_work = (work / PILOT_DIVISOR).min(MAX_PILOT_WORK);
        let pilot = self.draw(&items, Try::place_blindly, pilot_work, rng);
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
        let mut draws = Draws {
            by_option: vec![0.0; items.len()],
            ..Draws::default()
        };
        let mut current = Try::new(items);
        while current.spent <= work {
            current.restart();
            let is_solution = self.factors.iter().all(|factor| {
                factor.graph.draw(rng, |pick, rng| {
                    let members = factor.bins[pick.supply].members(pick.bin);
                    place(&mut current, members, rng)
                })
            });
            current.spent += TICKS_PER_PICK * (current.chosen.len() as u64 + 1);
            draws.tries += 1.0;
            if is_solution {
                draws.weight += current.weight;
                draws.squared_weight += current.weight * current.weight;
                for &option in &current.chosen {
                    draws.by_option[option] += current.weight;
                }
            }
        }
        draws
    }
}

fn item_sets<const WORDS: usize>(cover: &Cover) -> Vec<ItemSet<WORDS>> {
    let set = |items: &[u32]| items.iter().map(|&item| item as usize).collect();
    cover.items.iter().map(set).collect()
}

/// What a run of tries adds up to.
#[derive(Default)]
struct Draws {
    tries: f64,
    /// `Σw` and `Σw²`
    weight: f64,
    squared_weight: f64,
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
        self.spent += TICKS_PER_MEMBER * members.len() as u64;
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
    use crate::model::{Fact, PlacementTable};
    use crate::solver::testing::{
        TestRng, assert_draws_reach, cover_of, exact_marginals, one_row, random_problem, seeded,
    };

    #[test]
    fn the_worked_example_is_right() {
        let mut problem = one_row(4, &[(2, 1), (1, 1)]);
        problem.add_fact(Cell::new(0, 1), Fact::Ship).unwrap();
        let cover = cover_of(&problem).unwrap();
        let proposal = Proposal::new(&cover, u64::MAX).unwrap();
        assert_eq!(proposal.outcomes(), 7.0);

        let items = item_sets::<1>(&cover);
        let rng = &mut TestRng::seed_from_u64(1);
        let blind = proposal.draw(&items, Try::place_blindly, 1_000_000, rng);
        let clear = proposal.draw(&items, Try::place_clear, 1_000_000, rng);
        // Where every try succeeds, mean(w²) is 6/7 × 4/9 + 1/7 = 11/21.
        for (draws, mean_square) in [(blind, 5.0 / 7.0), (clear, 11.0 / 21.0)] {
            assert!((7.0 * draws.weight / draws.tries - 5.0).abs() < 0.05);
            assert!((draws.squared_weight / draws.tries - mean_square).abs() < 0.01);
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        /// Problems this small seldom make the pilot choose importance sampling, so it is forced.
        #[test]
        fn importance_sampling_misses_no_possible_option(seed: u64) {
            let problem = random_problem(seed);
            let possible: BTreeSet<_> = exact_marginals(&problem).into_keys().collect();
            prop_assume!(!possible.is_empty());
            let table = PlacementTable::new(&problem);
            let cover = cover_of(&problem).unwrap();
            let proposal = Proposal::new(&cover, u64::MAX).unwrap();
            let items = item_sets::<1>(&cover);
            let rng = &mut TestRng::seed_from_u64(seed);
            assert_draws_reach(&possible, |work| {
                let draws = proposal.draw(&items, Try::place_clear, work, rng);
                let weights = cover.by_id(&draws.by_option, 1.0);
                weights.iter().positions(|&it| it > 0.0).map(|id| table[id].ship).collect()
            });
        }
    }
}
