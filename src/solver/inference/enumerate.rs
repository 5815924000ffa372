//! Counting for a few ships: cover the hits, try each placement of all but the last two ships, and
//! count the pairs that those two can form with a population count. Where four ships are free of
//! hits and counts, the last three go to `triples` instead.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::CountError;
use super::cover::Cover;
use super::triples::{LANES, Triples};
use crate::Budget;

/// Beyond this, the sweep is tried whatever its cost: it at least stops at a limit on memory.
pub(super) const MOST_WORK: u64 = 60_000_000_000;
/// The table of clashes takes the square of this, in bits.
const MOST_PIECES: usize = 16_384;
const WORK_PER_WORD: u64 = 2;
/// For each of three pieces in a lane of `triples`, with room for the types being unequal.
const WORK_PER_TRIPLE_LANE: f64 = 20.0;

/// A guess at the work, from an upper bound on the number of layouts.
pub(super) fn expected_work(cover: &Cover, most_layouts: f64) -> Option<u64> {
    let pieces = cover.pieces.len();
    let sizes = (0..cover.fleet.len())
        .filter(|&kind| cover.fleet[kind] > 0)
        .map(|kind| cover.of_kind(kind).len());
    let widest = sizes.max().unwrap_or(0).max(1) as f64;
    // Each placement of the last but one ship costs two passes over the last ship's words.
    let by_pairs = WORK_PER_WORD as f64 * (widest / 64.0 + 2.0) / widest;
    let has_triples = cover.fleet.iter().sum::<usize>() >= cover.required.len() + 4
        && Triples::can_hold(widest as usize);
    let per_layout = match (cover.counts.is_empty(), has_triples) {
        (true, true) => WORK_PER_TRIPLE_LANE / (widest * widest),
        (true, false) => by_pairs,
        (false, _) => 20.0,
    };
    let table = (pieces * pieces / 16) as f64;
    (pieces <= MOST_PIECES).then_some((most_layouts * per_layout + table) as u64)
}

/// The number of layouts, and the number that have each piece.
pub(super) fn count(cover: &Cover, budget: &mut Budget) -> Result<(u128, Vec<u128>), CountError> {
    let words = cover.pieces.len().div_ceil(64).max(1);
    budget.check_memory(cover.pieces.len() * words * size_of::<u64>())?;
    let set_of = |pieces: &mut dyn Iterator<Item = usize>| {
        let mut set = vec![0; words];
        pieces.for_each(|piece| set[piece / 64] |= 1u64 << (piece % 64));
        set
    };
    let users = cover
        .users()
        .into_iter()
        .map(|users| set_of(&mut users.into_iter()))
        .collect_vec();
    let mut compatible = vec![u64::MAX; cover.pieces.len() * words];
    for (piece, row) in cover.pieces.iter().zip(compatible.chunks_mut(words)) {
        for &token in &piece.tokens {
            row.iter_mut()
                .zip(&users[usize::from(token)])
                .for_each(|(word, users)| *word &= !users);
        }
    }
    let of_kind = (0..cover.fleet.len())
        .map(|kind| set_of(&mut cover.of_kind(kind)))
        .collect();
    let mut walk = Walk {
        cover,
        users,
        compatible,
        of_kind,
        words_of: (0..cover.fleet.len())
            .map(|kind| cover.of_kind(kind))
            .map(|it| it.start / 64..it.end.div_ceil(64))
            .collect(),
        order: (0..cover.fleet.len())
            .sorted_by_key(|&kind| cover.of_kind(kind).len())
            .collect(),
        left: cover.fleet.clone(),
        counts: cover.counts.clone(),
        chosen: Vec::new(),
        shares: vec![0; cover.pieces.len()],
        spare: Vec::new(),
        triples: HashMap::new(),
        budget,
    };
    let layouts = walk.extend(&set_of(&mut (0..cover.pieces.len())), 0)?;
    Ok((layouts, walk.shares))
}

struct Walk<'a> {
    cover: &'a Cover,
    /// Sets of pieces: for each token, for each piece one after another, and for each type.
    users: Vec<Vec<u64>>,
    compatible: Vec<u64>,
    of_kind: Vec<Vec<u64>>,
    /// The words that hold each type's pieces.
    words_of: Vec<Range<usize>>,
    /// The types with the most placements come last, where they are counted and not tried.
    order: Vec<usize>,
    left: Vec<usize>,
    counts: Vec<usize>,
    chosen: Vec<usize>,
    shares: Vec<u128>,
    spare: Vec<Vec<u64>>,
    /// By the types of the three ships.
    triples: HashMap<[usize; 3], Option<Triples>>,
    budget: &'a mut Budget,
}

fn members<'a>(set: &'a [u64], among: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    set.iter()
        .zip(among)
        .enumerate()
        .flat_map(|(index, (set, among))| {
            let mut rest = set & among;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(index * 64 + bit)
            })
        })
}

/// The bits that `a` shares with the start of `b`. The usual lengths are spelled out, which lets them be vectorised.
#[inline]
fn count_common(a: &[u64], b: &[u64]) -> u32 {
    match (a, b) {
        (&[a0, a1, a2], &[b0, b1, b2, ..]) => [a0 & b0, a1 & b1, a2 & b2]
            .map(u64::count_ones)
            .iter()
            .sum(),
        (&[a0, a1, a2, a3], &[b0, b1, b2, b3, ..]) => [a0 & b0, a1 & b1, a2 & b2, a3 & b3]
            .map(u64::count_ones)
            .iter()
            .sum(),
        _ => a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum(),
    }
}

impl Walk<'_> {
    /// The ways to finish from the pieces that are still `open`, with the first `covered` hits covered.
    fn extend(&mut self, open: &[u64], covered: usize) -> Result<u128, CountError> {
        self.budget
            .spend(WORK_PER_WORD * (10 + open.len() as u64))?;
        let is_covered = |token| {
            self.chosen
                .iter()
                .any(|&piece| self.cover.pieces[piece].tokens.contains(token))
        };
        let covered = covered
            + self.cover.required[covered..]
                .iter()
                .take_while(|token| is_covered(token))
                .count();
        let mut ships = self
            .order
            .iter()
            .flat_map(|&kind| std::iter::repeat_n(kind, self.left[kind]));
        let next_ships: [_; 5] = std::array::from_fn(|_| ships.next());
        let hit = self.cover.required.get(covered);
        let choices = match (hit, next_ships) {
            (Some(&token), _) => &self.users[usize::from(token)],
            (None, [None, ..]) => return Ok(self.counts.iter().all(|&count| count == 0).into()),
            (None, [Some(a), Some(b), None, ..]) if self.counts.is_empty() => {
                return self.count_pairs(open, a, b);
            }
            (None, [Some(kind), ..]) => &self.of_kind[kind],
        };
        let choices = members(open, choices).collect_vec();
        if let (None, [_, Some(a), Some(b), Some(c), None]) = (hit, next_ships)
            && self.counts.is_empty()
            && let Some(layouts) = self.count_triples(open, &choices, [a, b, c])?
        {
            return Ok(layouts);
        }
        let (mut layouts, mut rest, mut next) = (
            0,
            self.spare.pop().unwrap_or_default(),
            self.spare.pop().unwrap_or_default(),
        );
        open.clone_into(&mut rest);
        for (done, &index) in choices.iter().enumerate() {
            if self.chosen.is_empty() {
                self.budget
                    .report_progress(done as f64 / choices.len() as f64);
            }
            // Later choices go without this piece, so that equal ships are counted in one order.
            rest[index / 64] &= !(1 << (index % 64));
            let piece = &self.cover.pieces[index];
            if self.left[piece.ship.kind] == 0
                || piece
                    .shares
                    .iter()
                    .zip(&self.counts)
                    .any(|(share, count)| share > count)
            {
                continue;
            }
            next.clear();
            next.extend(
                rest.iter()
                    .zip(&self.compatible[index * open.len()..])
                    .map(|(open, compatible)| open & compatible),
            );
            self.left[piece.ship.kind] -= 1;
            self.counts
                .iter_mut()
                .zip(&piece.shares)
                .for_each(|(count, share)| *count -= share);
            self.chosen.push(index);
            let with_piece = self.extend(&next, covered)?;
            self.chosen.pop();
            self.counts
                .iter_mut()
                .zip(&piece.shares)
                .for_each(|(count, share)| *count += share);
            self.left[piece.ship.kind] += 1;
            self.shares[index] += with_piece;
            layouts += with_piece;
        }
        self.spare.extend([rest, next]);
        Ok(layouts)
    }

    /// The layouts of one of `choices` with a ship of each of `kinds`, if their tables can be had.
    fn count_triples(
        &mut self,
        open: &[u64],
        choices: &[usize],
        kinds: [usize; 3],
    ) -> Result<Option<u128>, CountError> {
        let row = |piece: usize| &self.compatible[piece * open.len()..][..open.len()];
        let clash = |a: usize, b: usize| row(a)[b / 64] >> (b % 64) & 1 == 0;
        let make = || Triples::new(kinds.map(|kind| self.cover.of_kind(kind)), clash);
        let Some(triples) = self.triples.entry(kinds).or_insert_with(make) else {
            return Ok(None);
        };
        let (mut layouts, mut rest, mut positions) = (0, open.to_vec(), Vec::new());
        for batch in choices.chunks(LANES) {
            self.budget.spend(triples.work)?;
            positions.clear();
            for &piece in batch {
                rest[piece / 64] &= !(1 << (piece % 64));
                positions.extend(
                    rest.iter()
                        .zip(row(piece))
                        .map(|(open, compatible)| open & compatible),
                );
            }
            let counts = triples.count(
                &positions.chunks(open.len()).collect_vec(),
                &mut self.shares,
            );
            for (&piece, count) in batch.iter().zip(counts) {
                self.shares[piece] += u128::from(count);
                layouts += u128::from(count);
            }
        }
        Ok(Some(layouts))
    }

    fn count_pairs(&mut self, open: &[u64], a: usize, b: usize) -> Result<u128, CountError> {
        let pairs = self.add_partners(open, a, b)?;
        if a == b {
            return Ok(pairs / 2);
        }
        self.add_partners(open, b, a)
    }

    /// Credits each open piece of type `kind` with the open pieces of type `other` that it can lie with.
    fn add_partners(
        &mut self,
        open: &[u64],
        kind: usize,
        other: usize,
    ) -> Result<u128, CountError> {
        let words = self.words_of[other].clone();
        let mut partners = self.spare.pop().unwrap_or_default();
        partners.clear();
        partners.extend(
            words
                .clone()
                .map(|word| open[word] & self.of_kind[other][word]),
        );
        let (mut pairs, mut pieces) = (0u64, 0);
        for word in self.words_of[kind].clone() {
            let mut rest = open[word] & self.of_kind[kind][word];
            pieces += u64::from(rest.count_ones());
            while rest != 0 {
                let piece = word * 64 + rest.trailing_zeros() as usize;
                rest &= rest - 1;
                let count = count_common(
                    &partners,
                    &self.compatible[piece * open.len() + words.start..],
                );
                self.shares[piece] += u128::from(count);
                pairs += u64::from(count);
            }
        }
        self.spare.push(partners);
        self.budget
            .spend(WORK_PER_WORD * pieces * words.len() as u64)?;
        Ok(pairs.into())
    }
}
