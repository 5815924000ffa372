//! Counting where few options are chosen, by a backtracking search that stops short of the last.
//!
//! The search covers the primary items first, and then makes the other *picks* group by group. It
//! keeps the set of *open* options: those that clash with nothing chosen. Where there are no counts
//! to meet, it doesn't try the last picks one by one. The pairs that the last two can form are a
//! population count for each option, and where four are left, `triples` counts the last three.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::CoverCount;
use super::triples::{LANES, Triples};
use crate::Budget;
use crate::bit_set::{BitSet, ones};
use crate::csp::cover::{Cover, Item};
use crate::csp::error::CountError;
use crate::order::InOrder;

/// Beyond this, the sweep is tried whatever its cost: it at least stops at a limit on memory.
pub(super) const MAX_WORK: u64 = 60_000_000_000;
/// The table of compatible options takes the square of this in bits, which is 32 MiB.
const MAX_OPTIONS: usize = 16_384;

/// For one word of a set of options.
const TICKS_PER_WORD: u64 = 2;
/// What a node of the search costs beside its sets, in words.
const WORDS_PER_NODE: u64 = 10;
/// What an option costs beside its partners' set when pairs are counted, in words.
const WORDS_PER_PAIRING: f64 = 2.0;
/// For an option of each of three picks in a lane of `triples`, with room for unequal groups.
const TICKS_PER_TRIPLE_LANE: f64 = 20.0;
/// For a solution that is reached pick by pick.
const TICKS_PER_SOLUTION: f64 = 20.0;
/// How many entries of the table of compatible options one unit of work fills.
const ENTRIES_PER_WORK: usize = 16;

/// A guess at the work, from an upper bound on the solutions. `None` if there are too many options.
pub(super) fn expected_work(cover: &Cover, max_solutions: f64) -> Option<u64> {
    let options = cover.ids.len();
    if options > MAX_OPTIONS {
        return None;
    }
    let sizes = cover
        .wanted_groups()
        .map(|group| cover.of_group(group).len());
    let widest = sizes.max().unwrap_or(0).max(1);
    let has_four_free_picks = cover.wanted.iter().sum::<usize>() >= cover.primary.len() + 4;
    let per_solution = if has_counts(&cover.totals) {
        TICKS_PER_SOLUTION
    } else if has_four_free_picks && Triples::can_hold(widest) {
        // One option's sums stand for every pair of the other two picks.
        TICKS_PER_TRIPLE_LANE / (widest * widest) as f64
    } else {
        // One pass over the last pick's words stands for every option of that pick.
        let words = widest as f64 / BitSet::WORD_BITS as f64 + WORDS_PER_PAIRING;
        TICKS_PER_WORD as f64 * words / widest as f64
    };
    let table = (options * options / ENTRIES_PER_WORK) as f64;
    Some((max_solutions * per_solution + table) as u64)
}

pub(super) fn count(cover: &Cover, budget: &mut Budget) -> Result<CoverCount, CountError> {
    let options = cover.ids.len();
    let all = set_of(cover, 0..options);
    budget.check_memory(options * size_of_val(all.words()))?;
    let sets = OptionSets::new(cover, &all);
    let mut search = Enumeration {
        cover,
        sets: &sets,
        order: (0..cover.wanted.len())
            .in_order_by_key(|&group| cover.of_group(group).len())
            .collect(),
        chosen: Vec::new(),
        wanted: cover.wanted.clone(),
        counts_left: cover.totals.clone(),
        has_counts: has_counts(&cover.totals),
        marginals: vec![0; options],
        spare_sets: Vec::new(),
        triples: HashMap::new(),
        budget,
    };
    Ok(CoverCount {
        solutions: search.completions(&all, 0)?,
        marginals: search.marginals,
    })
}

/// A count that is met can stay so: the cover has no option that adds to it.
fn has_counts(totals: &[i32]) -> bool {
    totals.iter().any(|&total| total > 0)
}

/// A set of options. All such sets have the same number of words, which is at least one.
fn set_of(cover: &Cover, options: impl IntoIterator<Item = usize>) -> BitSet {
    BitSet::from_members(cover.ids.len().max(1), options)
}

/// The sets of options that stay the same throughout the search.
struct OptionSets {
    /// For each item, those that use it.
    users: Vec<BitSet>,
    /// For each option, those that don't clash with it.
    compatible: Vec<BitSet>,
    /// For each group, its own.
    of_group: Vec<BitSet>,
    /// For each group, the words of any such set that hold its options.
    words_of_group: Vec<Range<usize>>,
}

impl OptionSets {
    fn new(cover: &Cover, all: &BitSet) -> Self {
        let set = |users: &[u32]| set_of(cover, users.iter().map(|&it| it as usize));
        let users = cover.users().iter().map(set).collect_vec();
        let compatible = cover.items.iter().map(|items| {
            let mut compatible = all.clone();
            for &item in items {
                compatible -= &users[item as usize];
            }
            compatible
        });
        let ranges = (0..cover.wanted.len()).map(|group| cover.of_group(group));
        Self {
            compatible: compatible.collect(),
            users,
            of_group: ranges.clone().map(|it| set_of(cover, it)).collect(),
            words_of_group: ranges.map(BitSet::words_holding).collect(),
        }
    }
}

struct Enumeration<'a> {
    cover: &'a Cover,
    sets: &'a OptionSets,
    /// The groups. Those with the most options come last, where they are counted and not tried.
    order: Vec<usize>,
    chosen: Vec<usize>,
    /// For each group.
    wanted: Vec<usize>,
    /// For each count.
    counts_left: Vec<i32>,
    has_counts: bool,
    /// For each option, the solutions so far that have it.
    marginals: Vec<u128>,
    /// Kept only for their allocations.
    spare_sets: Vec<BitSet>,
    /// By the groups of the three picks. `None` where they have too many options.
    triples: HashMap<[usize; 3], Option<Triples>>,
    budget: &'a mut Budget,
}

impl Enumeration<'_> {
    /// The ways to finish from the `open` options, given that the first `covered` primary items are
    /// covered. Each is added to the marginals of the options that it takes from here on.
    fn completions(&mut self, open: &BitSet, mut covered: usize) -> Result<u128, CountError> {
        let words = WORDS_PER_NODE + open.words().len() as u64;
        self.budget.spend(TICKS_PER_WORD * words)?;
        while let Some(&item) = self.cover.primary.get(covered) {
            if !self.is_covered(item) {
                let choices = open.intersection(&self.sets.users[item as usize]);
                return self.try_each(open, &choices.collect_vec(), covered);
            }
            covered += 1;
        }
        let has_counts = self.has_counts;
        let next_picks = self.next_picks();
        let group = match next_picks {
            [None, ..] => return Ok(self.counts_left.iter().all(|&left| left == 0).into()),
            [Some(a), Some(b), None, ..] if !has_counts => return self.count_pairs(open, a, b),
            [Some(group), ..] => group,
        };
        let choices = open.intersection(&self.sets.of_group[group]).collect_vec();
        if let [_, Some(a), Some(b), Some(c), None] = next_picks
            && !has_counts
            && let Some(solutions) = self.count_triples(open, &choices, [a, b, c])?
        {
            return Ok(solutions);
        }
        self.try_each(open, &choices, covered)
    }

    fn is_covered(&self, item: Item) -> bool {
        let users = &self.sets.users[item as usize];
        self.chosen.iter().any(|&option| users.contains(option))
    }

    /// The groups of the next five picks, which is enough to see whether just four are left.
    fn next_picks(&self) -> [Option<usize>; 5] {
        let picks_of = |&group: &usize| std::iter::repeat_n(group, self.wanted[group]);
        let mut picks = self.order.iter().flat_map(picks_of);
        std::array::from_fn(|_| picks.next())
    }

    /// The ways to finish that have one of `choices`.
    fn try_each(
        &mut self,
        open: &BitSet,
        choices: &[usize],
        covered: usize,
    ) -> Result<u128, CountError> {
        let mut solutions = 0;
        let mut untried = self.spare_sets.pop().unwrap_or_default();
        let mut next = self.spare_sets.pop().unwrap_or_default();
        untried.assign(open);
        for (done, &option) in choices.iter().enumerate() {
            if self.chosen.is_empty() {
                let progress = done as f64 / choices.len() as f64;
                self.budget.report_progress(progress);
            }
            // Later choices go without this option, so that equal picks are counted in one order.
            untried.remove(option);
            let group = self.cover.group(option);
            if self.wanted[group] == 0 || !self.cover.fits(option, &self.counts_left) {
                continue;
            }
            next.assign_intersection(&untried, &self.sets.compatible[option]);
            self.choose(option, group);
            let with_option = self.completions(&next, covered)?;
            self.take_back(option, group);
            self.marginals[option] += with_option;
            solutions += with_option;
        }
        self.spare_sets.extend([untried, next]);
        Ok(solutions)
    }

    fn choose(&mut self, option: usize, group: usize) {
        self.chosen.push(option);
        self.wanted[group] -= 1;
        for share in self.cover.shares.get(option) {
            self.counts_left[share.count as usize] -= share.amount;
        }
    }

    fn take_back(&mut self, option: usize, group: usize) {
        self.chosen.pop();
        self.wanted[group] += 1;
        for share in self.cover.shares.get(option) {
            self.counts_left[share.count as usize] += share.amount;
        }
    }

    /// The ways to finish with one of `choices` and a pick of each of `groups`. `None` if those
    /// groups have too many options for `triples`.
    fn count_triples(
        &mut self,
        open: &BitSet,
        choices: &[usize],
        groups: [usize; 3],
    ) -> Result<Option<u128>, CountError> {
        let compatible = &self.sets.compatible;
        let clash = |a: usize, b: usize| !compatible[a].contains(b);
        let make = || Triples::new(groups.map(|group| self.cover.of_group(group)), clash);
        let Some(triples) = self.triples.entry(groups).or_insert_with(make) else {
            return Ok(None);
        };
        let mut solutions = 0;
        let mut untried = open.clone();
        let mut open_in_lane: [BitSet; LANES] = Default::default();
        for batch in choices.chunks(LANES) {
            self.budget.spend(triples.work)?;
            for (&option, open) in batch.iter().zip(&mut open_in_lane) {
                untried.remove(option);
                open.assign_intersection(&untried, &compatible[option]);
            }
            let counts = triples.count(&open_in_lane[..batch.len()], &mut self.marginals);
            for (&option, count) in batch.iter().zip(counts) {
                self.marginals[option] += u128::from(count);
                solutions += u128::from(count);
            }
        }
        Ok(Some(solutions))
    }

    /// The ways to finish with a pick of group `a` and one of group `b`.
    fn count_pairs(&mut self, open: &BitSet, a: usize, b: usize) -> Result<u128, CountError> {
        let pairs = self.credit_partners(open, a, b)?;
        if a == b {
            // Each pair was seen from both of its ends.
            return Ok(pairs / 2);
        }
        self.credit_partners(open, b, a)
    }

    /// Adds to the marginal of each open option of group `group` the number of open options of
    /// group `other` that it can lie with, and returns the total.
    fn credit_partners(
        &mut self,
        open: &BitSet,
        group: usize,
        other: usize,
    ) -> Result<u128, CountError> {
        let sets = self.sets;
        // This is the innermost loop, so it looks only at the words that hold the two groups.
        let window = &sets.words_of_group[other];
        let mut partners = self.spare_sets.pop().unwrap_or_default();
        partners.assign_intersection(&open.window(window), &sets.of_group[other].window(window));
        let mut pairs = 0;
        let mut options = 0;
        for index in sets.words_of_group[group].clone() {
            let word = open.words()[index] & sets.of_group[group].words()[index];
            options += u64::from(word.count_ones());
            for bit in ones(word) {
                let option = index * BitSet::WORD_BITS + bit;
                let count = partners.count_common(&sets.compatible[option].window(window));
                self.marginals[option] += u128::from(count);
                pairs += u64::from(count);
            }
        }
        self.spare_sets.push(partners);
        let words = options * window.len() as u64;
        self.budget.spend(TICKS_PER_WORD * words)?;
        Ok(pairs.into())
    }
}
