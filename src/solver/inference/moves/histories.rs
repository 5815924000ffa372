//! Draws histories: a plan from each plan set, ships from its graph, and then an importance weight.
//!
//! The symbols `q`, `w`, `n`, `s`, `S`, `D_all` and `D_free` are those of the model in `mod.rs`.

use std::ops::Range;

use itertools::Itertools;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::epochs::EpochTables;
use super::plans::{MovePlan, PlanSet};
use super::weights::{EpochSet, MoveWeights, total_destination_weight};
use crate::solver::inference::estimate::{DamagedParts, Estimate, WeightSums};
use crate::solver::inference::exact_cover::{ItemSet, spacing_items};
use crate::solver::inference::sampling_graph::any_of;

/// For drawing one segment.
const WORK_PER_SEGMENT: u64 = 25;
/// What a try costs beside its segments, in segments.
const SEGMENTS_PER_TRY: u64 = 2;
/// A try without a clash must be weighed and recorded too, and costs this many times as much.
const SUCCESS_COST_FACTOR: u64 = 3;

/// One ship in a draw, for as long as it lies still.
struct DrawnSegment {
    placement: usize,
    epochs: Range<usize>,
    /// The same for all segments of one moved ship, and `None` for a ship that never moves.
    mover: Option<MoverId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct MoverId {
    plan_set: usize,
    mover: usize,
}

/// A number for every set of epochs.
struct ByTiming(Vec<f64>);

impl ByTiming {
    /// `weight` for each timing that a history can have, and 0 for the other sets.
    fn new(epochs: usize, max_moves: usize, weight: impl Fn(EpochSet) -> f64) -> Self {
        let weights = (0..1 << epochs).map(|word| {
            let timing = EpochSet::from_words([word]);
            let is_possible = !timing.contains(0) && timing.len() <= max_moves;
            if is_possible { weight(timing) } else { 0.0 }
        });
        Self(weights.collect())
    }

    fn get(&self, timing: EpochSet) -> f64 {
        self.0[timing.words()[0] as usize]
    }

    /// Taking `self` as the weight of all ways to go on after `plan`: that of `plan` with them,
    /// where other ships have moved at the times `before`. Two can't move at once.
    fn through(&self, plan: &MovePlan, before: EpochSet) -> f64 {
        if plan.timing.intersects(&before) {
            0.0
        } else {
            plan.weight * self.get(plan.timing | before)
        }
    }
}

pub(super) struct HistorySampler<'a> {
    tables: &'a EpochTables<'a>,
    weights: &'a dyn MoveWeights,
    plan_sets: &'a [PlanSet],
    /// For each plan set, by the timing of the sets before it, the weight of all ways to go on.
    /// After those comes the weight of each whole timing.
    onward: Vec<ByTiming>,
}

impl<'a> HistorySampler<'a> {
    pub fn new(
        tables: &'a EpochTables,
        weights: &'a dyn MoveWeights,
        plan_sets: &'a [PlanSet],
    ) -> Self {
        let epochs = tables.epochs.len();
        let whole_timings = ByTiming::new(epochs, weights.max_moves(), |timing| {
            let has_a_move = !timing.is_empty();
            if has_a_move {
                weights.timing(timing)
            } else {
                0.0
            }
        });
        let mut onward = vec![whole_timings];
        for set in plan_sets.iter().rev() {
            let after = &onward[0];
            let from_here = ByTiming::new(epochs, weights.max_moves(), |before| {
                set.plans.iter().map(|it| after.through(it, before)).sum()
            });
            onward.insert(0, from_here);
        }
        Self {
            tables,
            weights,
            plan_sets,
            onward,
        }
    }

    /// The total of `q` over all that can be drawn, clashes included.
    pub fn outcomes(&self) -> f64 {
        self.onward[0].get(EpochSet::EMPTY)
    }

    /// Draws until `work` is spent.
    pub fn estimate<const WORDS: usize>(
        &self,
        work: u64,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Estimate {
        let end = self.tables.epochs.len();
        let mut history = History::<WORDS>::new(self.tables, self.weights);
        let mut known_crowding = FxHashMap::default();
        let mut sums = WeightSums::default();
        let mut by_ship = FxHashMap::<(usize, DamagedParts), f64>::default();
        let mut spent = 0;
        while spent <= work {
            sums.tries += 1.0;
            let is_clear = self.draw(&mut history, rng);
            let cost = WORK_PER_SEGMENT * (history.segments.len() as u64 + SEGMENTS_PER_TRY);
            spent += cost * if is_clear { SUCCESS_COST_FACTOR } else { 1 };
            if !is_clear || history.is_all_sunk() {
                continue;
            }
            let weight = history.importance_weight(&mut known_crowding);
            sums.add(weight);
            for segment in history.fleet_before(end) {
                let damage = history.damage_before(segment, end);
                *by_ship.entry((segment.placement, damage)).or_default() += weight;
            }
        }
        let in_order = by_ship.into_iter().sorted_by_key(|&(key, _)| key);
        let marginals = in_order.filter_map(|((placement, damage), weight)| {
            sums.marginal(self.tables.placements[placement].ship, damage, weight)
        });
        sums.estimate(self.outcomes(), marginals)
    }

    /// Fills `history` in proportion to `q`. Stops at the first clash, and then returns `false`.
    fn draw<const WORDS: usize>(
        &self,
        history: &mut History<WORDS>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> bool {
        history.segments.clear();
        let mut timing = EpochSet::EMPTY;
        for (plan_set, set) in self.plan_sets.iter().enumerate() {
            let Some(plan) = self.draw_plan(plan_set, timing, rng) else {
                return false;
            };
            timing |= plan.timing;
            let is_clear = plan.graph.draw(rng, |pick, rng| {
                let segment = &plan.segments[pick.supply];
                history.add(DrawnSegment {
                    placement: any_of(set.groups[segment.group].members(pick.bin), rng),
                    epochs: segment.epochs.clone(),
                    mover: segment.mover.map(|mover| MoverId { plan_set, mover }),
                })
            });
            if !is_clear {
                return false;
            }
        }
        true
    }

    /// A plan from one set, where those of the sets before it have moves at the times `before`.
    /// `None` only through rounding.
    #[inline]
    fn draw_plan(
        &self,
        plan_set: usize,
        before: EpochSet,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<&'a MovePlan> {
        let mut point = rng.random::<f64>() * self.onward[plan_set].get(before);
        let after = &self.onward[plan_set + 1];
        for plan in &self.plan_sets[plan_set].plans {
            point -= after.through(plan, before);
            if point < 0.0 {
                return Some(plan);
            }
        }
        None
    }
}

/// The history being drawn.
struct History<'a, const WORDS: usize> {
    tables: &'a EpochTables<'a>,
    weights: &'a dyn MoveWeights,
    /// For each placement, the items that keep other ships off it.
    items: Vec<ItemSet<WORDS>>,
    segments: Vec<DrawnSegment>,
}

impl<'a, const WORDS: usize> History<'a, WORDS> {
    fn new(tables: &'a EpochTables, weights: &'a dyn MoveWeights) -> Self {
        let items = tables.placements.all.iter().map(|placed| {
            let items = spacing_items(&tables.epochs[0], &placed.cells);
            items.into_iter().map(usize::from).collect()
        });
        Self {
            tables,
            weights,
            items: items.collect(),
            segments: Vec::new(),
        }
    }

    /// Adds `segment`, and says whether it is clear of the others that share an epoch with it.
    #[inline]
    fn add(&mut self, segment: DrawnSegment) -> bool {
        let items = &self.items[segment.placement];
        let clashes = |other: &DrawnSegment| {
            other.epochs.start < segment.epochs.end
                && segment.epochs.start < other.epochs.end
                && self.items[other.placement].intersects(items)
        };
        let is_clear = !self.segments.iter().any(clashes);
        self.segments.push(segment);
        is_clear
    }

    /// Each ship as it lay just before `epoch`.
    fn fleet_before(&self, epoch: usize) -> impl Iterator<Item = &DrawnSegment> {
        let segments = self.segments.iter();
        segments.filter(move |segment| segment.epochs.contains(&(epoch - 1)))
    }

    /// All the damage that one of [`History::fleet_before`] had taken by then, wherever it lay.
    fn damage_before(&self, segment: &DrawnSegment, epoch: usize) -> DamagedParts {
        let so_far = segment.epochs.start..epoch;
        let mut damage = self.tables.damage(segment.placement, &so_far);
        if segment.mover.is_some() {
            for earlier in &self.segments {
                if earlier.mover == segment.mover && earlier.epochs.end < epoch {
                    damage |= self.tables.damage(earlier.placement, &earlier.epochs);
                }
            }
        }
        damage
    }

    fn is_all_sunk(&self) -> bool {
        let end = self.tables.epochs.len();
        self.fleet_before(end).all(|segment| {
            let damage = self.damage_before(segment, end);
            self.tables.is_sunk(segment.placement, damage)
        })
    }

    /// `w`. The part of the destinations that other ships block hardly varies from draw to draw, so
    /// `known_crowding` keeps the first measure for each type and epoch.
    fn importance_weight(&self, known_crowding: &mut FxHashMap<(usize, usize), f64>) -> f64 {
        let mut weight = 1.0;
        for arrival in self.segments.iter().filter(|it| it.epochs.start > 0) {
            let kind = self.tables.placements[arrival.placement].ship.kind;
            let crowding = known_crowding.entry((kind, arrival.epochs.start));
            let crowding = *crowding.or_insert_with(|| self.crowding(arrival, kind));
            weight *= self.choice_of_ship(arrival) * crowding;
        }
        weight
    }

    /// `n × s / S` for the move that starts the segment `arrival`.
    fn choice_of_ship(&self, arrival: &DrawnSegment) -> f64 {
        let epoch = arrival.epochs.start;
        let mut ships = 0.0;
        let mut total = 0.0;
        let mut own = 0.0;
        for segment in self.fleet_before(epoch) {
            ships += 1.0;
            let damage = self.damage_before(segment, epoch);
            if self.tables.is_sunk(segment.placement, damage) {
                continue;
            }
            let weight = self.weights.ship(damage);
            total += weight;
            if segment.mover == arrival.mover {
                own = weight;
            }
        }
        if own > 0.0 { ships * own / total } else { 0.0 }
    }

    /// `D_all / D_free` for the move that starts the segment `arrival`, of type `kind`.
    fn crowding(&self, arrival: &DrawnSegment, kind: usize) -> f64 {
        let epoch = arrival.epochs.start;
        let mut taken = ItemSet::<WORDS>::EMPTY;
        for other in &self.segments {
            if other.epochs.contains(&epoch) && other.mover != arrival.mover {
                taken |= self.items[other.placement];
            }
        }
        let table = &self.tables.placements;
        let free = table.of_kind[kind]
            .clone()
            .filter(|&placement| !self.items[placement].intersects(&taken))
            .map(|placement| &table[placement]);
        total_destination_weight(self.weights, table.with_kind(kind).iter(), epoch)
            / total_destination_weight(self.weights, free, epoch)
    }
}
