//! The hits and counts that some types must account for, and their placements sorted by those.
//!
//! A *group* is the placements of one type that can lie still for one stretch of epochs. Those that
//! cover the same hits with the same parts, and add the same to each count, share a *bin*.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tables::{EpochSet, Tables};
use super::timeline::Hit;
use crate::board::Grid;
use crate::csp::counting::paths::Stretch;
use crate::csp::counting::{Demand, PrimarySet};
use crate::model::{Fact, RegionCount};
use crate::solver::inference::estimate::DamagedParts;

pub(super) struct Bin {
    pub meets: Demand,
    /// The parts that are hit in the stretch.
    pub damage: DamagedParts,
    /// Placements.
    pub members: Arc<[u32]>,
}

pub(super) struct Bins {
    /// In order of their earliest hits. Those that cover none come last.
    pub bins: Vec<Bin>,
    first_hits: Vec<usize>,
}

impl Bins {
    /// The bins whose earliest hit is this one, or that cover none.
    pub fn starting_at(&self, hit: Option<usize>) -> Range<usize> {
        let wanted = hit.unwrap_or(usize::MAX);
        let start = self.first_hits.partition_point(|&hit| hit < wanted);
        start..self.first_hits.partition_point(|&hit| hit <= wanted)
    }
}

fn first_hit(bin: &Bin) -> usize {
    bin.meets.primary.iter().next().unwrap_or(usize::MAX)
}

/// The clues about one type, or about the whole fleet. Hits are numbered in order of time.
pub(super) struct Clues<'a> {
    tables: &'a Tables<'a>,
    /// By epoch.
    hits: Vec<PrimarySet>,
    counts: Vec<TimedCount<'a>>,
    /// All of them together.
    pub demand: Demand,
    /// The first hit at each cell.
    pub first_hits: PrimarySet,
    /// For each placement, what a ship there would account for if it never moved.
    met_by: FxHashMap<usize, Demand>,
}

struct TimedCount<'a> {
    epoch: usize,
    rule: &'a RegionCount,
}

impl<'a> Clues<'a> {
    /// `None` if they are more than a demand holds.
    pub fn new(tables: &'a Tables, kinds: &[usize]) -> Option<Self> {
        let epochs = &tables.timeline.epochs;
        let is_whole_fleet = kinds.len() == tables.fleet().len();
        let is_ours = |hit: &Hit| {
            let facts = epochs[hit.epoch].facts();
            is_whole_fleet || facts.contains(&(hit.cell, Fact::Kind(kinds[0])))
        };
        let hits = tables.timeline.hits.iter().copied();
        let hits = hits.filter(is_ours).collect_vec();
        let mut counts = Vec::new();
        for (epoch, problem) in epochs.iter().enumerate() {
            for rule in problem.counts() {
                if rule.count > 0 && (is_whole_fleet || rule.kind == Some(kinds[0])) {
                    counts.push(TimedCount { epoch, rule });
                }
            }
        }
        let demand = Demand::new(0..hits.len(), counts.iter().map(|it| it.rule.count))?;

        let mut numbers = Grid::filled(tables.board().size(), Vec::new());
        for (number, hit) in hits.iter().enumerate() {
            numbers[hit.cell].push(number);
        }
        let mut met_by = FxHashMap::default();
        for &kind in kinds {
            for placement in tables.of_kind[kind].clone() {
                let cells = tables.cells(placement);
                let covered = cells.clone().flat_map(|cell| &numbers[cell]).copied();
                // A placement that overfills a count is barred from that epoch anyway.
                let share = |it: &TimedCount| it.rule.share(kind, cells.clone()).min(it.rule.count);
                let meets = Demand::new(covered, counts.iter().map(share))?;
                if meets != Demand::default() {
                    met_by.insert(placement, meets);
                }
            }
        }
        let in_epoch = |epoch| hits.iter().positions(|it| it.epoch == epoch).collect();
        Some(Self {
            tables,
            hits: Vec::from_iter((0..epochs.len()).map(in_epoch)),
            counts,
            demand,
            first_hits: numbers
                .iter()
                .filter_map(|(_, it)| it.first().copied())
                .collect(),
            met_by,
        })
    }

    pub fn hits_in(&self, epochs: EpochSet) -> PrimarySet {
        epochs
            .iter()
            .fold(PrimarySet::EMPTY, |all, it| all | self.hits[it])
    }

    pub fn group(&self, kind: usize, stretch: Stretch) -> Bins {
        let tables = self.tables;
        let epochs = stretch.epochs();
        let counts = self.counts.iter().map(|it| epochs.contains(it.epoch));
        let within_stretch = Demand::mask(self.hits_in(epochs), counts);
        // When a ship sinks depends on the order in which its parts are hit, so only ships without
        // hits are then alike.
        let reports_sinkings = !tables.timeline.sinkings.is_empty();

        let mut idle = Vec::new();
        let mut bins = FxHashMap::<_, Vec<u32>>::default();
        let placements = tables.of_kind[kind].clone();
        for placement in placements.filter(|&it| tables.allows(it, epochs)) {
            let meets = self
                .met_by
                .get(&placement)
                .map(|it| it.within(within_stretch));
            let Some(meets) = meets.filter(|it| *it != Demand::default()) else {
                idle.push(placement as u32);
                continue;
            };
            let damage = tables.damage(placement, epochs);
            let alone = (reports_sinkings && !damage.is_empty()).then_some(placement);
            let members = bins.entry((meets, damage, alone)).or_default();
            members.push(placement as u32);
        }
        if !idle.is_empty() {
            bins.insert((Demand::default(), DamagedParts::EMPTY, None), idle);
        }
        let bins = bins.into_iter().map(|((meets, damage, _), members)| Bin {
            meets,
            damage,
            members: members.into(),
        });
        let bins = bins
            .sorted_by_cached_key(|bin| (first_hit(bin), bin.members[0]))
            .collect_vec();
        Bins {
            first_hits: bins.iter().map(first_hit).collect(),
            bins,
        }
    }
}

/// Whether each hit and each count says which one type it is about.
pub(super) fn names_every_type(tables: &Tables) -> bool {
    let epochs = &tables.timeline.epochs;
    let has_kind = |hit: &Hit| {
        let mut facts = epochs[hit.epoch].facts().iter();
        facts.any(|(cell, fact)| *cell == hit.cell && matches!(fact, Fact::Kind(_)))
    };
    let mut counts = epochs.iter().flat_map(|epoch| epoch.counts());
    tables.timeline.hits.iter().all(has_kind) && counts.all(|rule| rule.kind.is_some())
}
