//! Looks ahead once few layouts are left, by *rollout*.
//!
//! Each candidate shot is played out against every layout, with the likeliest cell fired at from
//! then on. The hits to come are the same whatever is done, so the shot with the fewest misses in
//! all is taken. That is one step of policy iteration, and is never worse than greedy play.
//!
//! A shot splits a set of layouts `S` by what the shooter would be told, so
//!
//! ```text
//! misses(S, shot) = the layouts of S that it misses + Σ misses(part, that part's likeliest cell)
//! ```
//!
//! Each layout counts as many times as the opponent's habits favour it.
//!
//! # Example
//!
//! A ship of two cells lies in a row `A B C D E`. `B`, `C` and `D` each hit two of the four layouts,
//! so greedy play can't choose. `B` misses `CD` and `DE`, and either result leaves a guess between
//! two layouts: 2 + 1 + 1 misses. `C` misses `AB` and `DE`, and does no better. `A` misses three,
//! and the likeliest cell then misses one of them and leaves a guess: 3 + 1 + 1.

use std::hash::BuildHasher;

use itertools::Itertools;
use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ai::belief::{Belief, PossibleShip, shot_cells};
use crate::board::{BitSet, Cell};
use crate::game::{HitReport, Rules, SinkingReport, View};
use crate::model::Ship;
use crate::seed::stream_rng;
use crate::solver::Solver;

/// With more ships than this in doubt there are too many layouts anyway.
const MAX_SHIPS: usize = 6;
/// The weight of the likeliest layout. Whole numbers can be added and taken off without rounding.
const MAX_WEIGHT: f32 = 1024.0;

/// Some of [`Endgame::cells`], by their positions there.
type Targets = BitSet<[u64; 2]>;
/// For each of those cells, the weight of the layouts that cover it.
type Coverage = [u32; Targets::CAPACITY];

/// What a hit tells the shooter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Report {
    Hit,
    HitOfType(u16),
    SunkOfType(u16),
    SunkAt(u16),
}

/// A placement that some layouts have, and not all.
struct Hull {
    unshot: Targets,
    if_hit: Report,
    if_sunk: Report,
    /// How much likelier habits make it.
    favour: f32,
}

/// One layout, by its ships that are in doubt.
#[derive(Clone, Copy)]
struct Fleet {
    unshot: Targets,
    /// Positions in [`Endgame::hulls`]. Any spare ones repeat the first.
    hulls: [u16; MAX_SHIPS],
    /// What the shot being played would tell, if it hits.
    report: Report,
    /// A set of layouts is known by the sum of these.
    hash: u64,
    weight: u32,
}

pub(super) struct Endgame {
    /// The unshot cells of the placements that are in doubt.
    cells: Vec<Cell>,
    hulls: Vec<Hull>,
    /// The misses of greedy play, by the hash of a set of layouts and the shots that hit them.
    known: FxHashMap<u64, u64>,
}

/// The first of `shots` with the fewest misses to expect, given that nothing has moved or will.
/// `ships` are the belief's, with the chances to go by. `None` if there are too many layouts for its
/// effort.
pub(super) fn fewest_misses(
    view: &View,
    belief: &Belief,
    ships: &[PossibleShip],
    shots: &[Cell],
) -> Option<Cell> {
    let misses = total_misses(view, belief, ships, shots)?;
    misses.iter().position_min().map(|best| shots[best])
}

/// For each of `shots`, the misses from there to the end, over all layouts.
fn total_misses(
    view: &View,
    belief: &Belief,
    ships: &[PossibleShip],
    shots: &[Cell],
) -> Option<Vec<u64>> {
    let count = belief.unmoved_count()?;
    if !(2..=belief.effort.layouts_to_play_out()).contains(&count.layouts) {
        return None;
    }
    let placements = count.placements.iter();
    let in_doubt = placements.filter_map(|(&ship, &it)| (it < count.layouts).then_some(ship));
    let in_doubt = in_doubt.collect_vec();
    let mut endgame = Endgame::new(view, &in_doubt)?;
    for (before, after) in belief.ships.iter().zip(ships).filter(|it| !it.0.has_moved) {
        if let Ok(hull) = in_doubt.binary_search(&before.ship) {
            endgame.hulls[hull].favour = (after.chance / before.chance) as f32;
        }
    }
    let mut fleets = endgame.fleets(view, &in_doubt)?;
    let misses = |shot: &Cell| match endgame.cells.binary_search(shot) {
        Ok(target) => endgame.misses_from(&mut fleets, target),
        // Only a ship that moved could be there.
        Err(_) => u64::MAX,
    };
    Some(shots.iter().map(misses).collect())
}

impl Endgame {
    /// `None` if the placements have too many cells.
    fn new(view: &View, in_doubt: &[Ship]) -> Option<Self> {
        let rules = view.rules();
        let shot = shot_cells(view.observations());
        let unshot = |ship: &Ship| {
            let cells = rules.ships()[ship.kind].shape.cells(ship.placement);
            cells.filter(|&cell| !shot.contains(cell))
        };
        let cells = in_doubt.iter().flat_map(unshot);
        let cells = cells.sorted_unstable().dedup().collect_vec();
        if cells.len() > Targets::CAPACITY {
            return None;
        }
        let target = |cell| cells.partition_point(|&it| it < cell);
        let hull = |(index, ship): (u16, &Ship)| {
            Hull::new(rules, ship, index, unshot(ship).map(target).collect())
        };
        Some(Self {
            hulls: (0..=u16::MAX).zip(in_doubt).map(hull).collect(),
            cells,
            known: FxHashMap::default(),
        })
    }

    /// Every layout. `None` if they have too many ships in doubt.
    fn fleets(&self, view: &View, in_doubt: &[Ship]) -> Option<Vec<Fleet>> {
        let problem = Belief::problem(view.rules(), view.observations()).ok()?;
        let positions: FxHashMap<_, _> = in_doubt.iter().zip(0..=u16::MAX).collect();
        let mut fleets = Vec::new();
        let mut favours: Vec<f32> = Vec::new();
        let mut hulls = Vec::new();
        let mut hashes = stream_rng(0, 0);
        let mut add = |ships: &[Ship]| {
            hulls.clear();
            hulls.extend(ships.iter().filter_map(|ship| positions.get(ship)));
            fleets.push(self.fleet(&hulls, hashes.next_u64()));
            favours.push(
                hulls
                    .iter()
                    .map(|&it| self.hulls[usize::from(it)].favour)
                    .product(),
            );
        };
        Solver::default().list(&problem, &mut add).ok()?;
        let highest = favours.iter().copied().fold(0.0, f32::max);
        let weighed = |(fleet, favour): (Option<Fleet>, f32)| {
            let weight = (MAX_WEIGHT * favour / highest).ceil() as u32;
            Some(Fleet {
                weight: weight.max(1),
                ..fleet?
            })
        };
        fleets.into_iter().zip(favours).map(weighed).collect()
    }

    fn fleet(&self, hulls: &[u16], hash: u64) -> Option<Fleet> {
        let mut fleet = Fleet {
            unshot: Targets::EMPTY,
            hulls: [*hulls.first()?; MAX_SHIPS],
            report: Report::Hit,
            hash,
            weight: 0,
        };
        fleet.hulls.get_mut(..hulls.len())?.copy_from_slice(hulls);
        for &hull in hulls {
            fleet.unshot |= self.hulls[usize::from(hull)].unshot;
        }
        Some(fleet)
    }

    /// The misses against all of `fleets` if `target` is next, and greedy play follows.
    fn misses_from(&mut self, fleets: &mut [Fleet], target: usize) -> u64 {
        let shot = Targets::from_iter([target]);
        let (hit, missed) = split(fleets, target);
        self.misses_after_hit(hit, shot, target) + weight(missed) + self.misses(missed, shot)
    }

    fn misses_after_hit(&mut self, fleets: &mut [Fleet], shot: Targets, target: usize) -> u64 {
        for fleet in fleets.iter_mut() {
            let mut hulls = fleet.hulls.iter().map(|&it| &self.hulls[usize::from(it)]);
            if let Some(hull) = hulls.find(|hull| hull.unshot.contains(target)) {
                let is_sunk = hull.unshot.is_subset(&shot);
                fleet.report = if is_sunk { hull.if_sunk } else { hull.if_hit };
            }
        }
        fleets.sort_unstable_by_key(|fleet| fleet.report);
        let parts = fleets.chunk_by_mut(|a, b| a.report == b.report);
        parts.map(|part| self.misses(part, shot)).sum()
    }

    /// The misses of greedy play against all of `fleets`.
    fn misses(&mut self, mut fleets: &mut [Fleet], mut shot: Targets) -> u64 {
        match fleets {
            [] | [_] => return 0,
            // One guess settles it, unless a sure hit comes first, whose report may do so for free.
            [a, b] if ((a.unshot & b.unshot) - shot).is_empty() => {
                return u64::from(a.unshot != b.unshot) * u64::from(a.weight.min(b.weight));
            }
            _ => {}
        }
        let mut reach = Targets::EMPTY;
        let mut sum = 0u64;
        for fleet in fleets.iter() {
            reach |= fleet.unshot;
            sum = sum.wrapping_add(fleet.hash);
        }
        let key = sum ^ FxBuildHasher.hash_one((shot & reach).words());
        if let Some(&misses) = self.known.get(&key) {
            return misses;
        }

        let mut coverage = [0; Targets::CAPACITY];
        for fleet in fleets.iter() {
            let targets = fleet.unshot - shot;
            targets.iter().for_each(|it| coverage[it] += fleet.weight);
        }
        // A run of misses is a loop, so that the coverage is updated and not counted again.
        let mut misses = 0;
        while fleets.len() > 1
            && let Some(target) = likeliest(&coverage, reach - shot)
        {
            let (hit, missed) = split(fleets, target);
            if missed.len() > 1 {
                uncover(&mut coverage, hit, shot);
            }
            shot.insert(target);
            misses += self.misses_after_hit(hit, shot, target) + weight(missed);
            fleets = missed;
        }
        self.known.insert(key, misses);
        misses
    }
}

impl Hull {
    fn new(rules: &Rules, ship: &Ship, index: u16, unshot: Targets) -> Self {
        let kind = ship.kind as u16;
        let if_hit = match rules.hit_reports() {
            HitReport::Hit => Report::Hit,
            HitReport::Type => Report::HitOfType(kind),
        };
        let if_sunk = match rules.sinking_reports() {
            SinkingReport::Nothing => if_hit,
            SinkingReport::Type => Report::SunkOfType(kind),
            SinkingReport::Cells => Report::SunkAt(index),
        };
        Self {
            unshot,
            if_hit,
            if_sunk,
            favour: 1.0,
        }
    }
}

/// Those of `fleets` that a shot at `target` hits, and the others.
fn split(fleets: &mut [Fleet], target: usize) -> (&mut [Fleet], &mut [Fleet]) {
    let hit = itertools::partition(fleets.iter_mut(), |fleet| fleet.unshot.contains(target));
    fleets.split_at_mut(hit)
}

fn weight(fleets: &[Fleet]) -> u64 {
    fleets.iter().map(|it| u64::from(it.weight)).sum()
}

fn uncover(coverage: &mut Coverage, fleets: &[Fleet], shot: Targets) {
    for fleet in fleets {
        let targets = fleet.unshot - shot;
        targets.iter().for_each(|it| coverage[it] -= fleet.weight);
    }
}

fn likeliest(coverage: &Coverage, targets: Targets) -> Option<usize> {
    // One number for both, so that the comparison needs no branch.
    let ranked = |target: usize| u64::from(coverage[target]) << 8 | target as u64;
    let best = targets.iter().map(ranked).fold(0, u64::max);
    (best >> 8 > 0).then_some(best as u8 as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ai::Effort;
    use crate::game::Observation;
    use crate::solver::testing::seeded;

    fn view(rules: &str, misses: &[Cell]) -> View {
        let mut view = View::new(rules.parse().unwrap());
        for &cell in misses {
            view.observe(Observation::Miss(cell));
        }
        view
    }

    fn rolled_out(view: &View, shots: &[Cell]) -> Option<Vec<u32>> {
        let rng = &mut stream_rng(0, 0);
        let belief = Belief::infer(view.rules(), view.observations(), Effort::Normal, rng).ok()?;
        let totals = total_misses(view, &belief, &belief.ships, shots)?;
        let in_layouts = |total| u32::try_from(total / MAX_WEIGHT as u64).unwrap_or(u32::MAX);
        Some(totals.into_iter().map(in_layouts).collect())
    }

    /// Each layout is the type and cells of each of its ships.
    type Plain = Vec<(usize, Vec<Cell>)>;

    /// The plain twin: no hashes, no shortcuts, and the coverage counted afresh at each shot.
    fn misses(rules: &Rules, layouts: &[&Plain], shot: &[Cell], first: Option<Cell>) -> u32 {
        let ship_at = |layout: &Plain, cell| layout.iter().find(|it| it.1.contains(&cell)).cloned();
        let coverage = |&cell: &Cell| layouts.iter().filter_map(|it| ship_at(it, cell)).count();
        let open = rules
            .size()
            .cells()
            .filter(|it| !shot.contains(it) && coverage(it) > 0);
        let Some(target) = first.or(open.max_by_key(coverage)) else {
            return 0;
        };
        let shot = [shot, &[target]].concat();
        let told = |layout: &&Plain| {
            let (kind, cells) = ship_at(layout, target)?;
            let is_sunk = cells.iter().all(|it| shot.contains(it));
            let sinking = if is_sunk {
                rules.sinking_reports()
            } else {
                SinkingReport::Nothing
            };
            let has_type = rules.hit_reports() == HitReport::Type || sinking == SinkingReport::Type;
            let hull = (sinking == SinkingReport::Cells).then_some(cells);
            Some((sinking, has_type.then_some(kind), hull))
        };
        let parts = layouts.iter().copied().into_group_map_by(told);
        let missed = parts.get(&None).map_or(0, Vec::len) as u32;
        missed
            + parts
                .values()
                .map(|part| misses(rules, part, &shot, None))
                .sum::<u32>()
    }

    #[test]
    fn the_worked_example_holds() {
        let rules = "height = 1\nwidth = 5\nship = [{ name = 'tug', letter = 't', length = 2 }]";
        let shots = [0, 1, 2].map(|col| Cell::new(0, col));
        assert_eq!(rolled_out(&view(rules, &[]), &shots), Some(vec![5, 4, 4]));
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn matches_playing_every_layout_out(
            hits in prop::sample::select(&["hit", "type"][..]),
            sinkings in prop::sample::select(&["nothing", "type", "cells"][..]),
            water in prop::collection::btree_set((0..3u8, 0..4u8), 0..4),
        ) {
            let rules = format!(
                "height = 3\nwidth = 4\nhit_reports = '{hits}'\nsinking_reports = '{sinkings}'\n\
                 ship = [{{ name = 'tug', letter = 't', length = 2 }}, \
                         {{ name = 'junk', letter = 'j', length = 3 }}]"
            );
            let water = water.into_iter().map(|(row, col)| Cell::new(row, col)).collect_vec();
            let view = view(&rules, &water);
            let problem = Belief::problem(view.rules(), view.observations()).unwrap();
            let (layouts, _) = Solver::default().all(&problem).unwrap();
            let plain = |ship: &Ship| (ship.kind, problem.cells(*ship).collect());
            let layouts: Vec<Plain> =
                layouts.iter().map(|it| it.ships().iter().map(plain).collect()).collect();
            let covered = layouts.iter().flatten().flat_map(|it| it.1.clone());
            let shots = covered.unique().collect_vec();
            let all = layouts.iter().collect_vec();
            for (&shot, total) in shots.iter().zip(rolled_out(&view, &shots).unwrap_or_default()) {
                if total != u32::MAX {
                    prop_assert_eq!(total, misses(view.rules(), &all, &[], Some(shot)));
                }
            }
        }
    }
}
