//! Counting for a few ships, by a backtracking search that stops short of the last ones.
//!
//! The search covers the hits first, and then places the other ships type by type. It keeps the set
//! of *open* options: those that clash with nothing chosen. Where there are no region counts to
//! meet, it doesn't try the last ships one by one. The pairs that the last two can form are a
//! population count for each option, and where four ships are left, `triples` counts the last
//! three.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::count::{CountError, CoverCount};
use super::exact_cover::{ExactCover, Item};
use super::triples::{LANES, Triples};
use crate::Budget;
use crate::board::{BitSet, ones};

/// Beyond this, the sweep is tried whatever its cost: it at least stops at a limit on memory.
pub(super) const MAX_WORK: u64 = 60_000_000_000;
/// The table of compatible options takes the square of this in bits, which is 32 MiB.
const MAX_OPTIONS: usize = 16_384;

/// For one word of a set of options.
const WORK_PER_WORD: u64 = 2;
/// What a node of the search costs beside its sets, in words.
const WORDS_PER_NODE: u64 = 10;
/// What an option costs beside its partners' set when pairs are counted, in words.
const WORDS_PER_PAIRING: f64 = 2.0;
/// For an option of each of three ships in a lane of `triples`, with room for unequal types.
const WORK_PER_TRIPLE_LANE: f64 = 20.0;
/// For a layout that is reached ship by ship.
const WORK_PER_LAYOUT: f64 = 20.0;
/// How many entries of the table of compatible options one unit of work fills.
const ENTRIES_PER_WORK: usize = 16;

/// A guess at the work, from an upper bound on the layouts. `None` if there are too many options.
pub(super) fn expected_work(cover: &ExactCover, max_layouts: f64) -> Option<u64> {
    let options = cover.options.len();
    if options > MAX_OPTIONS {
        return None;
    }
    let sizes = cover.wanted_kinds().map(|kind| cover.of_kind(kind).len());
    let widest = sizes.max().unwrap_or(0).max(1);
    let has_four_off_the_hits = cover.fleet.iter().sum::<usize>() >= cover.hits.len() + 4;
    let per_layout = if !cover.counts.is_empty() {
        WORK_PER_LAYOUT
    } else if has_four_off_the_hits && Triples::can_hold(widest) {
        // One option's sums stand for every pair of the other two ships.
        WORK_PER_TRIPLE_LANE / (widest * widest) as f64
    } else {
        // One pass over the last ship's words stands for every option of that ship.
        let words = widest as f64 / BitSet::WORD_BITS as f64 + WORDS_PER_PAIRING;
        WORK_PER_WORD as f64 * words / widest as f64
    };
    let table = (options * options / ENTRIES_PER_WORK) as f64;
    Some((max_layouts * per_layout + table) as u64)
}

pub(super) fn count(cover: &ExactCover, budget: &mut Budget) -> Result<CoverCount, CountError> {
    let options = cover.options.len();
    let all = set_of(cover, 0..options);
    budget.check_memory(options * size_of_val(all.words()))?;
    let sets = OptionSets::new(cover, &all);
    let mut search = Enumeration {
        cover,
        sets: &sets,
        order: (0..cover.fleet.len())
            .sorted_by_key(|&kind| cover.of_kind(kind).len())
            .collect(),
        chosen: Vec::new(),
        ships_left: cover.fleet.clone(),
        counts_left: cover.counts.clone(),
        marginals: vec![0; options],
        spare_sets: Vec::new(),
        triples: HashMap::new(),
        budget,
    };
    Ok(CoverCount {
        layouts: search.completions(&all, 0)?,
        marginals: search.marginals,
    })
}

/// A set of options. All such sets have the same number of words, which is at least one.
fn set_of(cover: &ExactCover, options: impl IntoIterator<Item = usize>) -> BitSet {
    BitSet::from_members(cover.options.len().max(1), options)
}

/// The sets of options that stay the same throughout the search.
struct OptionSets {
    /// For each item, those that use it.
    users: Vec<BitSet>,
    /// For each option, those that don't clash with it.
    compatible: Vec<BitSet>,
    /// For each type, its own.
    of_kind: Vec<BitSet>,
    /// For each type, the words of any such set that hold its options.
    words_of_kind: Vec<Range<usize>>,
}

impl OptionSets {
    fn new(cover: &ExactCover, all: &BitSet) -> Self {
        let users = cover.users().into_iter();
        let users = users.map(|users| set_of(cover, users)).collect_vec();
        let compatible = cover.options.iter().map(|option| {
            let mut compatible = all.clone();
            for &item in &option.items {
                compatible -= &users[usize::from(item)];
            }
            compatible
        });
        let ranges = (0..cover.fleet.len()).map(|kind| cover.of_kind(kind));
        Self {
            compatible: compatible.collect(),
            users,
            of_kind: ranges.clone().map(|it| set_of(cover, it)).collect(),
            words_of_kind: ranges.map(BitSet::words_holding).collect(),
        }
    }
}

struct Enumeration<'a> {
    cover: &'a ExactCover,
    sets: &'a OptionSets,
    /// The types. Those with the most options come last, where they are counted and not tried.
    order: Vec<usize>,
    chosen: Vec<usize>,
    /// For each type.
    ships_left: Vec<usize>,
    /// For each region count.
    counts_left: Vec<usize>,
    /// For each option, the layouts so far that have it.
    marginals: Vec<u128>,
    /// Kept only for their allocations.
    spare_sets: Vec<BitSet>,
    /// By the types of the three ships. `None` where they have too many options.
    triples: HashMap<[usize; 3], Option<Triples>>,
    budget: &'a mut Budget,
}

impl Enumeration<'_> {
    /// The ways to finish from the `open` options, given that the first `covered` hits are covered.
    /// Each is added to the marginals of the options that it takes from here on.
    fn completions(&mut self, open: &BitSet, mut covered: usize) -> Result<u128, CountError> {
        let words = WORDS_PER_NODE + open.words().len() as u64;
        self.budget.spend(WORK_PER_WORD * words)?;
        while let Some(&hit) = self.cover.hits.get(covered) {
            if !self.is_covered(hit) {
                let choices = open.intersection(&self.sets.users[usize::from(hit)]);
                return self.try_each(open, &choices.collect_vec(), covered);
            }
            covered += 1;
        }
        let has_counts = !self.counts_left.is_empty();
        let next_ships = self.next_ships();
        let kind = match next_ships {
            [None, ..] => return Ok(self.counts_left.iter().all(|&left| left == 0).into()),
            [Some(a), Some(b), None, ..] if !has_counts => return self.count_pairs(open, a, b),
            [Some(kind), ..] => kind,
        };
        let choices = open.intersection(&self.sets.of_kind[kind]).collect_vec();
        if let [_, Some(a), Some(b), Some(c), None] = next_ships
            && !has_counts
            && let Some(layouts) = self.count_triples(open, &choices, [a, b, c])?
        {
            return Ok(layouts);
        }
        self.try_each(open, &choices, covered)
    }

    fn is_covered(&self, hit: Item) -> bool {
        let users = &self.sets.users[usize::from(hit)];
        self.chosen.iter().any(|&option| users.contains(option))
    }

    /// The types of the next five ships, which is enough to see whether just four are left.
    fn next_ships(&self) -> [Option<usize>; 5] {
        let ships_of = |&kind: &usize| std::iter::repeat_n(kind, self.ships_left[kind]);
        let mut ships = self.order.iter().flat_map(ships_of);
        std::array::from_fn(|_| ships.next())
    }

    /// The ways to finish that have one of `choices`.
    fn try_each(
        &mut self,
        open: &BitSet,
        choices: &[usize],
        covered: usize,
    ) -> Result<u128, CountError> {
        let mut layouts = 0;
        let mut untried = self.spare_sets.pop().unwrap_or_default();
        let mut next = self.spare_sets.pop().unwrap_or_default();
        untried.assign(open);
        for (done, &option) in choices.iter().enumerate() {
            if self.chosen.is_empty() {
                let progress = done as f64 / choices.len() as f64;
                self.budget.report_progress(progress);
            }
            // Later choices go without this option, so that equal ships are counted in one order.
            untried.remove(option);
            let kind = self.cover.kind(option);
            if self.ships_left[kind] == 0 || !self.cover.options[option].fits(&self.counts_left) {
                continue;
            }
            next.assign_intersection(&untried, &self.sets.compatible[option]);
            self.choose(option, kind);
            let with_option = self.completions(&next, covered)?;
            self.take_back(option, kind);
            self.marginals[option] += with_option;
            layouts += with_option;
        }
        self.spare_sets.extend([untried, next]);
        Ok(layouts)
    }

    fn choose(&mut self, option: usize, kind: usize) {
        self.chosen.push(option);
        self.ships_left[kind] -= 1;
        let shares = &self.cover.options[option].shares;
        for (left, share) in self.counts_left.iter_mut().zip(shares) {
            *left -= share;
        }
    }

    fn take_back(&mut self, option: usize, kind: usize) {
        self.chosen.pop();
        self.ships_left[kind] += 1;
        let shares = &self.cover.options[option].shares;
        for (left, share) in self.counts_left.iter_mut().zip(shares) {
            *left += share;
        }
    }

    /// The ways to finish with one of `choices` and a ship of each of `kinds`. `None` if those
    /// types have too many options for `triples`.
    fn count_triples(
        &mut self,
        open: &BitSet,
        choices: &[usize],
        kinds: [usize; 3],
    ) -> Result<Option<u128>, CountError> {
        let compatible = &self.sets.compatible;
        let clash = |a: usize, b: usize| !compatible[a].contains(b);
        let make = || Triples::new(kinds.map(|kind| self.cover.of_kind(kind)), clash);
        let Some(triples) = self.triples.entry(kinds).or_insert_with(make) else {
            return Ok(None);
        };
        let mut layouts = 0;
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
                layouts += u128::from(count);
            }
        }
        Ok(Some(layouts))
    }

    /// The ways to finish with a ship of type `a` and one of type `b`.
    fn count_pairs(&mut self, open: &BitSet, a: usize, b: usize) -> Result<u128, CountError> {
        let pairs = self.credit_partners(open, a, b)?;
        if a == b {
            // Each pair was seen from both of its ends.
            return Ok(pairs / 2);
        }
        self.credit_partners(open, b, a)
    }

    /// Adds to the marginal of each open option of type `kind` the number of open options of type
    /// `other` that it can lie with, and returns the total.
    fn credit_partners(
        &mut self,
        open: &BitSet,
        kind: usize,
        other: usize,
    ) -> Result<u128, CountError> {
        let sets = self.sets;
        // This is the innermost loop, so it looks only at the words that hold the two types.
        let window = &sets.words_of_kind[other];
        let mut partners = self.spare_sets.pop().unwrap_or_default();
        partners.assign_intersection(&open.window(window), &sets.of_kind[other].window(window));
        let mut pairs = 0;
        let mut options = 0;
        for index in sets.words_of_kind[kind].clone() {
            let word = open.words()[index] & sets.of_kind[kind].words()[index];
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
        self.budget.spend(WORK_PER_WORD * words)?;
        Ok(pairs.into())
    }
}
