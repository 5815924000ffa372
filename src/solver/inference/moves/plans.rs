//! Which type moved when: the plans that the evidence allows, each with its weight.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Seas, epoch_bits, is_sunk};
use crate::Budget;
use crate::board::{Cell, Grid};
use crate::model::{Fact, RegionCount};
use crate::solver::inference::urn::{Lot, Tally, Urn};

const WORK_PER_PLACEMENT: u64 = 15;
const WORK_PER_PLAN: u64 = 500;

/// One of a plan's lots: where a type can lie for a stretch of epochs.
pub(super) struct Stay {
    pub lot: usize,
    pub epochs: Range<usize>,
    /// Which of the plan's moved ships it belongs to.
    pub mover: Option<usize>,
}

pub(super) struct Plan {
    /// The epochs that start with one of its moves.
    pub timing: u32,
    pub stays: Vec<Stay>,
    pub urn: Urn,
    /// The urn's weight, times a first guess at the chance of the moves.
    weight: f64,
}

/// Some types, and every plan for them that the evidence allows.
#[derive(Default)]
pub(super) struct Group {
    pub lots: Vec<Lot>,
    pub plans: Vec<Plan>,
    /// Whether the work ran out before all plans were weighed. Those with fewer moves come first.
    pub is_cut_short: bool,
}

/// The evidence that a group's ships must account for, each piece with its epoch.
struct Evidence<'a> {
    hits: Grid<Vec<(usize, usize)>>,
    counts: Vec<(usize, &'a RegionCount)>,
    wanted: Tally,
}

impl<'a> Evidence<'a> {
    fn new(seas: &Seas<'a>, kinds: &[usize]) -> Option<Self> {
        let is_everything = kinds.len() == seas.epochs[0].fleet().len();
        let (mut hits, mut total, mut counts) = (
            Grid::filled(seas.epochs[0].size(), Vec::new()),
            0,
            Vec::new(),
        );
        for (index, epoch) in seas.epochs.iter().enumerate() {
            let is_ours = |fact: &Fact| {
                if is_everything {
                    *fact != Fact::Water
                } else {
                    *fact == Fact::Kind(kinds[0])
                }
            };
            for cell in epoch
                .facts()
                .iter()
                .filter(|(_, fact)| is_ours(fact))
                .map(|&(cell, _)| cell)
                .unique()
            {
                hits[cell].push((index, total));
                total += 1;
            }
            let ours = epoch
                .counts()
                .iter()
                .filter(|rule| rule.count > 0 && (is_everything || rule.kind == Some(kinds[0])));
            counts.extend(ours.map(|rule| (index, rule)));
        }
        Some(Self {
            wanted: Tally::new(0..total, counts.iter().map(|(_, rule)| rule.count))?,
            hits,
            counts,
        })
    }

    fn lot(&self, seas: &Seas, kind: usize, epochs: &Range<usize>) -> Lot {
        Lot::new(
            seas.berths.of_kind[kind]
                .clone()
                .filter(|&index| !seas.allowed[index] & epoch_bits(epochs) == 0)
                .filter_map(|index| {
                    let berth = &seas.berths.all[index];
                    if epochs.end < seas.epochs.len() && is_sunk(berth, seas.damage(berth, epochs))
                    {
                        return None;
                    }
                    let hits = berth
                        .cells
                        .iter()
                        .flat_map(|&cell: &Cell| &self.hits[cell])
                        .filter(|(epoch, _)| epochs.contains(epoch));
                    let shares = self.counts.iter().map(|(epoch, rule)| {
                        if epochs.contains(epoch) {
                            berth.share(rule)
                        } else {
                            0
                        }
                    });
                    let weight = if epochs.start > 0 {
                        seas.appeal(berth, epochs.start)
                    } else {
                        1
                    };
                    Some((
                        index as u32,
                        Tally::new(hits.map(|&(_, hit)| hit), shares)?,
                        weight,
                    ))
                }),
        )
    }
}

/// The moved ships of a plan: each one's type, and the epochs that start with its moves.
type Movers = Vec<(usize, u32)>;

impl Group {
    pub fn new(seas: &Seas, kinds: &[usize], work: u64) -> Self {
        let mut group = Self::default();
        group.is_cut_short = group
            .weigh_plans(seas, kinds, &mut Budget::default().work(work))
            .is_none();
        group
    }

    fn weigh_plans(&mut self, seas: &Seas, kinds: &[usize], budget: &mut Budget) -> Option<()> {
        let (evidence, fleet, end) = (
            Evidence::new(seas, kinds)?,
            seas.epochs[0].fleet(),
            seas.epochs.len(),
        );
        let ships: usize = fleet.iter().map(|ships| ships.count).sum();
        let (mut lot_of, mut appeal_of) = (FxHashMap::default(), FxHashMap::default());
        let mut waiting = std::collections::VecDeque::from([Movers::new()]);
        while let Some(movers) = waiting.pop_front() {
            let staying = |kind: usize| {
                fleet[kind].count - movers.iter().filter(|mover| mover.0 == kind).count()
            };
            let mut wanted = kinds
                .iter()
                .map(|&kind| (kind, 0..end, None, staying(kind)))
                .collect_vec();
            let mut chance = 1.0;
            for (mover, &(kind, timing)) in movers.iter().enumerate() {
                for (from, to) in (0..=end)
                    .filter(|&epoch| epoch == 0 || epoch == end || timing >> epoch & 1 == 1)
                    .tuple_windows()
                {
                    wanted.push((kind, from..to, Some(mover), 1));
                    if from > 0 {
                        let appeal = appeal_of.entry((kind, from)).or_insert_with(|| {
                            seas.total_appeal(seas.berths.of_kind[kind].clone(), from)
                        });
                        chance /= *appeal * ships as f64;
                    }
                }
            }
            let mut stays = Vec::new();
            for (kind, epochs, mover, _) in &wanted {
                let lot = *lot_of
                    .entry((*kind, epochs.clone()))
                    .or_insert(self.lots.len());
                if lot == self.lots.len() {
                    budget
                        .spend(WORK_PER_PLACEMENT * seas.berths.of_kind[*kind].len() as u64)
                        .ok()?;
                    self.lots.push(evidence.lot(seas, *kind, epochs));
                }
                stays.push(Stay {
                    lot,
                    epochs: epochs.clone(),
                    mover: *mover,
                });
            }
            let lots = stays
                .iter()
                .zip(&wanted)
                .map(|(stay, wanted)| (&self.lots[stay.lot], wanted.3))
                .collect_vec();
            budget.spend(WORK_PER_PLAN).ok()?;
            let urn = Urn::new(&lots, evidence.wanted, budget)?;
            let timing = movers.iter().fold(0, |all, mover| all | mover.1);
            if urn.weight() > 0.0 {
                self.plans.push(Plan {
                    timing,
                    stays,
                    weight: urn.weight() * chance,
                    urn,
                });
            }
            // One more move, later than the others: of a ship that has moved, or of one that hasn't.
            let later = (32 - timing.leading_zeros() as usize).max(1)..end;
            for epoch in later.filter(|_| (timing.count_ones() as usize) < seas.odds.most_moves) {
                for mover in 0..movers.len() {
                    let mut again = movers.clone();
                    again[mover].1 |= 1 << epoch;
                    waiting.push_back(again);
                }
                waiting.extend(
                    kinds
                        .iter()
                        .filter(|&&kind| staying(kind) > 0)
                        .map(|&kind| [&movers[..], &[(kind, 1 << epoch)]].concat()),
                );
            }
        }
        Some(())
    }
}

impl Plan {
    /// Its weight with all ways to go on, where earlier groups' ships moved at the times in `before`.
    pub fn weight_after(&self, before: u32, onward: &[f64]) -> f64 {
        if self.timing & before == 0 {
            self.weight * onward[(self.timing | before) as usize]
        } else {
            0.0
        }
    }
}
