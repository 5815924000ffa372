//! A random walk from layout to layout, for where none can be drawn uniformly.
//!
//! A step moves one ship to a placement that covers the same known ship cells and adds the same to
//! each count, if that is clear of the other ships. Such steps need not connect all layouts, so the
//! walk is not uniform however long it goes on.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use crate::model::{Layout, PlacementTable, Problem, Ship};

pub(super) struct Walk {
    table: PlacementTable,
    index_of: FxHashMap<Ship, usize>,
    /// Sets of placements that the clues can't tell apart.
    classes: Vec<Vec<usize>>,
    /// For each placement.
    class_of: Vec<usize>,
}

impl Walk {
    pub fn new(problem: &Problem) -> Self {
        let table = PlacementTable::new(problem);
        let mut known = FxHashMap::default();
        let mut classes = Vec::new();
        let mut class_of = Vec::new();
        for (index, placed) in table.all.iter().enumerate() {
            let cells = placed.cells.iter().copied();
            let hits = cells.filter(|&cell| table.required.contains(cell));
            let shares = problem.counts().iter().map(|rule| placed.share(rule));
            let clues = (placed.ship.kind, hits.collect_vec(), shares.collect_vec());
            let class = *known.entry(clues).or_insert(classes.len());
            if class == classes.len() {
                classes.push(Vec::new());
            }
            classes[class].push(index);
            class_of.push(class);
        }
        Self {
            index_of: table.all.iter().map(|it| it.ship).zip(0..).collect(),
            table,
            classes,
            class_of,
        }
    }

    /// Where `rounds` tries for each ship lead from `start`, which is a layout of the problem.
    pub fn wander(&self, start: &Layout, rounds: usize, rng: &mut (impl Rng + ?Sized)) -> Layout {
        let ships = start.ships().iter();
        let mut fleet = ships.map(|ship| self.index_of[ship]).collect_vec();
        for mover in (0..fleet.len()).cycle().take(rounds * fleet.len()) {
            let class = &self.classes[self.class_of[fleet[mover]]];
            let to = *class.choose(rng).unwrap_or(&fleet[mover]);
            let blocks = |&other: &usize| {
                other != fleet[mover] && self.table[other].clashes_with(&self.table[to])
            };
            if !fleet.iter().any(blocks) {
                fleet[mover] = to;
            }
        }
        fleet.into_iter().map(|it| self.table[it].ship).collect()
    }
}
