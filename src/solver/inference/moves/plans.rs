//! Which type moved when: the plans that the evidence allows, each with its sampling graph.
//!
//! With four epochs, and two ships of which one moves just before epoch 2, a plan's segments are
//!
//! ```text
//! epoch             0   1   2   3
//! the still ship    [-----------]
//! the mover         [---]   [---]
//! ```
//!
//! Each segment is drawn like a ship of its own, which sees only the evidence of its epochs.
//! The symbols `q`, `d`, `n` and `D_all` are those of the model in `mod.rs`.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::epochs::EpochTables;
use super::weights::{EpochSet, MoveWeights, total_destination_weight};
use crate::Budget;
use crate::board::Grid;
use crate::model::{Fact, PlacedShip, RegionCount};
use crate::solver::inference::demand::Demand;
use crate::solver::inference::sampling_graph::{Group, Member, SamplingGraph, Supply};

/// For putting one placement into a group.
const WORK_PER_PLACEMENT: u64 = 15;
/// For a plan, beside its groups and its graph.
const WORK_PER_PLAN: u64 = 500;

/// Some ships of one type that lie still for some epochs.
pub(super) struct Segment {
    /// Where they may lie: an index into [`PlanSet::groups`].
    pub group: usize,
    pub epochs: Range<usize>,
    /// Which of the plan's moved ships this is. `None` for all the ships of a type that never move.
    pub mover: Option<usize>,
    ships: usize,
}

pub(super) struct MovePlan {
    /// The epochs that start with one of its moves.
    pub timing: EpochSet,
    /// The graph's supplies.
    pub segments: Vec<Segment>,
    pub graph: SamplingGraph,
    /// The total of `q / timing` over its outcomes: the graph's weight, which has each move's `d`,
    /// over `n × D_all` for each move.
    pub weight: f64,
}

/// Every plan that the evidence allows for one type, or for the whole fleet.
#[derive(Default)]
pub(super) struct PlanSet {
    /// Their members are placements. Plans with a segment in common share its group.
    pub groups: Vec<Group>,
    /// Those with fewer moves come first.
    pub plans: Vec<MovePlan>,
    /// Whether some plans weren't weighed, for want of work or for too much evidence.
    pub is_cut_short: bool,
}

impl PlanSet {
    /// `kinds` is one type, or all of them.
    pub fn new(
        tables: &EpochTables,
        weights: &dyn MoveWeights,
        kinds: &[usize],
        work: u64,
    ) -> Self {
        let Some(clues) = TimedClues::new(tables, kinds) else {
            return Self {
                is_cut_short: true,
                ..Self::default()
            };
        };
        let mut planner = Planner {
            tables,
            weights,
            kinds,
            clues,
            set: Self::default(),
            known_groups: FxHashMap::default(),
            known_totals: FxHashMap::default(),
            budget: Budget::default().work(work),
        };
        planner.set.is_cut_short = planner.weigh_all().is_none();
        planner.set
    }
}

/// The hits and counts that some types must account for, each with its epoch.
struct TimedClues<'a> {
    hits: Grid<Vec<TimedHit>>,
    counts: Vec<TimedCount<'a>>,
    /// All of them together.
    demand: Demand,
}

#[derive(Clone)]
struct TimedHit {
    epoch: usize,
    /// Its number in a [`Demand`].
    number: usize,
}

struct TimedCount<'a> {
    epoch: usize,
    rule: &'a RegionCount,
}

impl<'a> TimedClues<'a> {
    /// `None` if they are more than a demand holds.
    fn new(tables: &EpochTables<'a>, kinds: &[usize]) -> Option<Self> {
        let is_whole_fleet = kinds.len() == tables.fleet().len();
        let is_our_hit = |fact: &Fact| match fact {
            Fact::Water => false,
            _ => is_whole_fleet || *fact == Fact::Kind(kinds[0]),
        };
        let mut hits = Grid::filled(tables.epochs[0].size(), Vec::new());
        let mut number = 0;
        let mut counts = Vec::new();
        for (epoch, problem) in tables.epochs.iter().enumerate() {
            let facts = problem.facts().iter().filter(|(_, fact)| is_our_hit(fact));
            for cell in facts.map(|&(cell, _)| cell).unique() {
                hits[cell].push(TimedHit { epoch, number });
                number += 1;
            }
            for rule in problem.counts() {
                if rule.count > 0 && (is_whole_fleet || rule.kind == Some(kinds[0])) {
                    counts.push(TimedCount { epoch, rule });
                }
            }
        }
        Some(Self {
            demand: Demand::new(0..number, counts.iter().map(|count| count.rule.count))?,
            hits,
            counts,
        })
    }

    /// What a ship accounts for by lying as `placed` during `epochs`.
    fn met_by(&self, placed: &PlacedShip, epochs: &Range<usize>) -> Option<Demand> {
        let hits = placed.cells.iter().flat_map(|&cell| &self.hits[cell]);
        let hits = hits.filter(|hit| epochs.contains(&hit.epoch));
        let shares = self.counts.iter().map(|count| {
            if epochs.contains(&count.epoch) {
                placed.share(count.rule)
            } else {
                0
            }
        });
        Demand::new(hits.map(|hit| hit.number), shares)
    }
}

/// A ship that moves. A list of them is a plan in outline.
#[derive(Clone, Copy)]
struct Mover {
    kind: usize,
    /// The epochs that start with its moves.
    timing: EpochSet,
}

fn joint_timing(movers: &[Mover]) -> EpochSet {
    let timings = movers.iter().map(|mover| mover.timing);
    timings.fold(EpochSet::EMPTY, |all, timing| all | timing)
}

/// Fills a [`PlanSet`]. Its methods return `None` when the budget runs out.
struct Planner<'a> {
    tables: &'a EpochTables<'a>,
    weights: &'a dyn MoveWeights,
    kinds: &'a [usize],
    clues: TimedClues<'a>,
    set: PlanSet,
    /// By type and epochs, the index of their group.
    known_groups: FxHashMap<(usize, Range<usize>), usize>,
    /// By type and epoch, `D_all`.
    known_totals: FxHashMap<(usize, usize), f64>,
    budget: Budget,
}

impl Planner<'_> {
    /// Goes breadth first, so that it is the plans with the most moves that may be left out.
    fn weigh_all(&mut self) -> Option<()> {
        let mut waiting = VecDeque::from([Vec::new()]);
        while let Some(movers) = waiting.pop_front() {
            self.weigh(&movers)?;
            self.queue_one_more_move(&movers, &mut waiting);
        }
        Some(())
    }

    /// Adds each plan that has the moves of `movers`, and one more after them.
    fn queue_one_more_move(&self, movers: &[Mover], waiting: &mut VecDeque<Vec<Mover>>) {
        let timing = joint_timing(movers);
        if timing.len() >= self.weights.max_moves() {
            return;
        }
        let latest = timing.iter().last().unwrap_or(0);
        for epoch in latest + 1..self.tables.epochs.len() {
            for mover in 0..movers.len() {
                let mut moved_again = movers.to_vec();
                moved_again[mover].timing.insert(epoch);
                waiting.push_back(moved_again);
            }
            for &kind in self.kinds {
                if self.still_ships(kind, movers) > 0 {
                    let timing = EpochSet::from_iter([epoch]);
                    waiting.push_back([movers, &[Mover { kind, timing }]].concat());
                }
            }
        }
    }

    fn still_ships(&self, kind: usize, movers: &[Mover]) -> usize {
        let moved = movers.iter().filter(|mover| mover.kind == kind).count();
        self.tables.fleet()[kind].count - moved
    }

    /// Keeps the plan of `movers`, if the evidence allows it.
    fn weigh(&mut self, movers: &[Mover]) -> Option<()> {
        let segments = self.segments(movers)?;
        self.budget.spend(WORK_PER_PLAN).ok()?;
        let supplies = segments.iter().map(|segment| Supply {
            group: &self.set.groups[segment.group],
            ships: segment.ships,
        });
        let supplies = supplies.collect_vec();
        let graph = SamplingGraph::new(&supplies, self.clues.demand, &mut self.budget)?;
        if graph.weight() > 0.0 {
            let weight = graph.weight() * self.normaliser(movers);
            self.set.plans.push(MovePlan {
                timing: joint_timing(movers),
                segments,
                graph,
                weight,
            });
        }
        Some(())
    }

    fn segments(&mut self, movers: &[Mover]) -> Option<Vec<Segment>> {
        let end = self.tables.epochs.len();
        let mut segments = Vec::new();
        for &kind in self.kinds {
            segments.push(Segment {
                group: self.group(kind, 0..end)?,
                epochs: 0..end,
                mover: None,
                ships: self.still_ships(kind, movers),
            });
        }
        for (index, mover) in movers.iter().enumerate() {
            let mut start = 0;
            for stop in mover.timing.iter().chain([end]) {
                segments.push(Segment {
                    group: self.group(mover.kind, start..stop)?,
                    epochs: start..stop,
                    mover: Some(index),
                    ships: 1,
                });
                start = stop;
            }
        }
        Some(segments)
    }

    /// The index of the group for a ship of type `kind` that lies still for just `epochs`.
    fn group(&mut self, kind: usize, epochs: Range<usize>) -> Option<usize> {
        if let Some(&known) = self.known_groups.get(&(kind, epochs.clone())) {
            return Some(known);
        }
        let placements = self.tables.placements.of_kind[kind].clone();
        let work = WORK_PER_PLACEMENT * placements.len() as u64;
        self.budget.spend(work).ok()?;
        let group = Group::new(placements.filter_map(|it| self.member(it, &epochs)));
        let index = self.set.groups.len();
        self.set.groups.push(group);
        self.known_groups.insert((kind, epochs), index);
        Some(index)
    }

    /// `placement` as a member of a group, if a ship can lie there for just `epochs`.
    fn member(&self, placement: usize, epochs: &Range<usize>) -> Option<Member> {
        let tables = self.tables;
        if !tables.allows(placement, epochs) {
            return None;
        }
        let moves_on = epochs.end < tables.epochs.len();
        if moves_on && tables.is_sunk(placement, tables.damage(placement, epochs)) {
            return None;
        }
        let placed = &tables.placements[placement];
        Some(Member {
            index: placement as u32,
            meets: self.clues.met_by(placed, epochs)?,
            weight: match epochs.start {
                0 => 1,
                arrival => self.weights.destination(placed, arrival),
            },
        })
    }

    /// The product of `1 / (n × D_all)` over the moves.
    fn normaliser(&mut self, movers: &[Mover]) -> f64 {
        let ships: usize = self.tables.fleet().iter().map(|ships| ships.count).sum();
        let mut product = 1.0;
        for mover in movers {
            let destinations = self.tables.placements.with_kind(mover.kind);
            for epoch in mover.timing.iter() {
                let total = || total_destination_weight(self.weights, destinations.iter(), epoch);
                let total = *self
                    .known_totals
                    .entry((mover.kind, epoch))
                    .or_insert_with(total);
                product /= total * ships as f64;
            }
        }
        product
    }
}
