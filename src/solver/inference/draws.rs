//! Independent draws from the layouts of a problem.
//!
//! A draw takes placements from an [`Urn`], which already agree with the hits and the counts, and
//! starts again from nothing if two clash. Every layout is then equally likely. Where nearly all
//! tries clash, each ship is instead placed clear of the others, and the draw is weighted by the
//! chance that a blind try would have got that far.

use itertools::Itertools;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Estimate;
use super::bits::{Bits, MOST_WORDS};
use super::cover::Cover;
use super::urn::{Lot, Tally, Urn};
use crate::Budget;

const WORK_PER_SHIP: u64 = 9;
/// Below this share of successful tries, weighted draws give more for the work.
const LEAST_SUCCESS: f64 = 0.004;

pub(super) struct Sampler {
    /// Types that share no hit and no count are drawn from separate urns.
    groups: Vec<(Vec<Lot>, Urn)>,
}

/// The sums over weighted draws that an [`Estimate`] needs.
#[derive(Default)]
pub(super) struct Totals {
    pub tries: f64,
    pub weight: f64,
    squared_weight: f64,
}

impl Totals {
    pub fn add(&mut self, weight: f64) {
        self.weight += weight;
        self.squared_weight += weight * weight;
    }

    /// `choices` is the weight of everything that a try could have drawn.
    pub fn estimate(
        &self,
        choices: f64,
        weights: impl Iterator<Item = (crate::model::Ship, u64, f64)>,
    ) -> Estimate {
        if self.squared_weight == 0.0 {
            return Estimate::default();
        }
        let placements = weights
            .filter(|entry| entry.2 > 0.0)
            .map(|(ship, damage, weight)| (ship, damage, weight / self.weight));
        Estimate {
            layouts: choices * self.weight / self.tries,
            draws: self.weight * self.weight / self.squared_weight,
            placements: placements.collect(),
        }
    }
}

impl Sampler {
    /// `None` if there are too many hits, counts or ways to meet them.
    pub fn new(cover: &Cover, work: u64) -> Option<Self> {
        let (users, budget) = (cover.users(), &mut Budget::default().work(work));
        let kind_of = |&piece: &usize| cover.pieces[piece].ship.kind;
        let hit_kinds = cover
            .required
            .iter()
            .map(|&token| {
                users[usize::from(token)]
                    .iter()
                    .map(kind_of)
                    .dedup()
                    .collect_vec()
            })
            .collect_vec();
        let adding_to = |count: usize| {
            cover
                .pieces
                .iter()
                .filter(move |piece| piece.shares[count] > 0)
                .map(|piece| piece.ship.kind)
        };
        let count_kinds = (0..cover.counts.len())
            .map(|count| adding_to(count).dedup().collect_vec())
            .collect_vec();
        let is_met = |count: usize| cover.counts[count] == 0;
        let are_apart = hit_kinds.iter().all(|kinds| kinds.len() == 1)
            && count_kinds
                .iter()
                .enumerate()
                .all(|(count, kinds)| kinds.len() == 1 || is_met(count));
        // Long ships first, so that a clash shows early.
        let size = |kind: &usize| {
            cover
                .pieces
                .get(cover.of_kind(*kind).start)
                .map(|piece| piece.tokens.len())
        };
        let kinds = (0..cover.fleet.len())
            .filter(|&kind| cover.fleet[kind] > 0)
            .sorted_by_key(size)
            .rev()
            .collect_vec();
        let groups = if are_apart {
            kinds.chunks(1).collect()
        } else {
            vec![&kinds[..]]
        };

        let build = |group: &[usize]| {
            let concerns = |kinds: &Vec<usize>| !are_apart || kinds.first() == group.first();
            let mut hit_of = vec![None; cover.positions.len()];
            let hits = hit_kinds
                .iter()
                .positions(concerns)
                .enumerate()
                .map(|(hit, index)| {
                    hit_of[usize::from(cover.required[index])] = Some(hit);
                    hit
                });
            let counts = count_kinds
                .iter()
                .positions(concerns)
                .filter(|&count| !is_met(count))
                .collect_vec();
            let wanted = Tally::new(hits, counts.iter().map(|&count| cover.counts[count]))?;
            let entry = |index: usize| {
                let piece = &cover.pieces[index];
                let hits = piece
                    .tokens
                    .iter()
                    .filter_map(|&token| hit_of[usize::from(token)]);
                Some((
                    index as u32,
                    Tally::new(hits, counts.iter().map(|&count| piece.shares[count]))?,
                    1,
                ))
            };
            let lots = group
                .iter()
                .map(|&kind| Lot::new(cover.of_kind(kind).filter_map(entry)))
                .collect_vec();
            let urn = Urn::new(
                &lots
                    .iter()
                    .zip(group)
                    .map(|(lot, &kind)| (lot, cover.fleet[kind]))
                    .collect_vec(),
                wanted,
                budget,
            )?;
            Some((lots, urn))
        };
        Some(Self {
            groups: groups.into_iter().map(build).collect::<Option<_>>()?,
        })
    }

    /// How many layouts there would be if ships could overlap.
    pub fn tries(&self) -> f64 {
        self.groups.iter().map(|(_, urn)| urn.weight()).product()
    }

    /// For each piece, whether any try could have it.
    pub fn used_pieces(&self, cover: &Cover) -> Vec<bool> {
        let mut used = vec![false; cover.pieces.len()];
        for (lots, urn) in &self.groups {
            for members in urn
                .takes()
                .map(|take| &lots[take.lot].bins[take.bin].members)
            {
                if !used[members[0] as usize] {
                    members
                        .iter()
                        .for_each(|&piece| used[piece as usize] = true);
                }
            }
        }
        used
    }

    pub fn estimate(&self, cover: &Cover, work: u64, rng: &mut dyn Rng) -> Estimate {
        let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
        match cover.spacing_tokens.div_ceil(64) {
            ..=2 => self.estimate_with::<2>(cover, work, rng),
            3..=4 => self.estimate_with::<4>(cover, work, rng),
            5..=MOST_WORDS => self.estimate_with::<MOST_WORDS>(cover, work, rng),
            _ => Estimate::default(),
        }
    }

    fn estimate_with<const WORDS: usize>(
        &self,
        cover: &Cover,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Estimate {
        let masks = cover
            .pieces
            .iter()
            .map(|piece| Bits::<WORDS>::of(&piece.tokens))
            .collect_vec();
        // A trial decides how to draw. It is thrown away, so that the decision can't bias the result.
        let (trial, _) = self.run::<WORDS, false>(&masks, (work / 20).min(500_000), rng);
        let (totals, weights) = if trial.weight > LEAST_SUCCESS * trial.tries {
            self.run::<WORDS, false>(&masks, work, rng)
        } else {
            self.run::<WORDS, true>(&masks, work, rng)
        };
        let pinned = cover.pinned.iter().map(|&ship| (ship, 0, totals.weight));
        totals.estimate(
            self.tries(),
            cover
                .pieces
                .iter()
                .zip(weights)
                .map(|(piece, weight)| (piece.ship, 0, weight))
                .chain(pinned),
        )
    }

    /// The totals, and the weight of the draws that have each piece.
    fn run<const WORDS: usize, const WEIGHTED: bool>(
        &self,
        masks: &[Bits<WORDS>],
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> (Totals, Vec<f64>) {
        let (mut totals, mut weights) = (Totals::default(), vec![0.0; masks.len()]);
        let (mut spent, mut chosen, mut clear) = (0, Vec::new(), Vec::new());
        while spent <= work {
            let (mut taken, mut weight) = (Bits::EMPTY, 1.0);
            chosen.clear();
            let is_whole = self.groups.iter().all(|(lots, urn)| {
                urn.draw(rng, |take, rng| {
                    let mut members = &lots[take.lot].bins[take.bin].members;
                    if WEIGHTED {
                        spent += 2 * members.len() as u64;
                        clear.clear();
                        clear.extend(
                            members
                                .iter()
                                .filter(|&&piece| !masks[piece as usize].meets(&taken)),
                        );
                        weight *= clear.len() as f64 / members.len() as f64;
                        members = &clear;
                        if members.is_empty() {
                            return false;
                        }
                    }
                    let piece =
                        members[rng.random_range(0..members.len() as u32) as usize] as usize;
                    let is_clear = !masks[piece].meets(&taken);
                    taken.add(&masks[piece]);
                    chosen.push(piece);
                    is_clear
                })
            });
            spent += WORK_PER_SHIP * (chosen.len() as u64 + 1);
            totals.tries += 1.0;
            if is_whole {
                totals.add(weight);
                chosen.iter().for_each(|&piece| weights[piece] += weight);
            }
        }
        (totals, weights)
    }
}
