//! Every way for a plan's segments to cover the hits and meet the counts if ships could clash, as a
//! [`PathGraph`] for the toolkit to count and draw from. Its hypotheses are the kinds of opponent.
//!
//! A node is what is left: a demand, and the segments still to be placed. While hits remain, the
//! next segment is the one on the earliest of them. That also places a ship's damaged segments in
//! order of time, so each knows the damage that it comes with. After that the segments go in turn.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::{Bin, Bins, Clues};
use super::model::{Departure, MoveModel};
use super::pending::{Pending, Segment};
use super::tables::{EpochSet, Tables};
use crate::csp::counting::paths::{self, Edge, OptionWeights, PathGraph, Stretch, Weights};
use crate::csp::counting::{Demand, PrimarySet};
use crate::solver::inference::estimate::DamagedParts;
use crate::{Budget, Limit};

/// For looking up the node that an edge leads to.
const TICKS_PER_EDGE: u64 = 60;
/// For sorting a placement into a group, or weighing it as a destination.
const TICKS_PER_PLACEMENT: u64 = 15;

pub(super) struct Graph<'a, const N: usize> {
    pub tables: &'a Tables<'a>,
    pub model: &'a dyn MoveModel<N>,
    /// A bin is tallied if its ship stays to the end, and has weights of its own if it came by a
    /// move.
    pub paths: PathGraph<N>,
    /// By bin, all of the ship's damage by the end of its stretch.
    pub damages: Vec<DamagedParts>,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(tables: &'a Tables, model: &'a dyn MoveModel<N>) -> Self {
        Self {
            tables,
            model,
            paths: PathGraph::default(),
            damages: Vec::new(),
        }
    }
}

/// The most that some segments could account for.
struct Reach {
    hits: PrimarySet,
    cells: usize,
}

/// Adds the nodes for some types' plans, depth first and each once.
pub(super) struct Builder<'g, 'a, const N: usize> {
    graph: &'g mut Graph<'a, N>,
    clues: Clues<'a>,
    pendings: Vec<Rc<Pending>>,
    /// For each of those.
    reaches: Vec<Reach>,
    known_pendings: FxHashMap<Rc<Pending>, u32>,
    /// By pending, the index of a segment, and its damage.
    known_steps: FxHashMap<(u32, usize, DamagedParts), Option<u32>>,
    known_nodes: FxHashMap<(Demand, u32), Option<u32>>,
    known_groups: FxHashMap<(u16, Stretch), Rc<Bins>>,
    /// By type, stretch, damage carried and bin.
    known_bins: FxHashMap<(u16, Stretch, DamagedParts, usize), u32>,
    /// By type, epoch and damage.
    known_arrivals: FxHashMap<(u16, u8, DamagedParts), Arc<OptionWeights<N>>>,
}

impl<'g, 'a, const N: usize> Builder<'g, 'a, N> {
    pub fn new(graph: &'g mut Graph<'a, N>, clues: Clues<'a>) -> Self {
        Self {
            graph,
            clues,
            pendings: Vec::new(),
            reaches: Vec::new(),
            known_pendings: FxHashMap::default(),
            known_steps: FxHashMap::default(),
            known_nodes: FxHashMap::default(),
            known_groups: FxHashMap::default(),
            known_bins: FxHashMap::default(),
            known_arrivals: FxHashMap::default(),
        }
    }

    /// The node where the paths of a plan start. `None` if it has none.
    pub fn root(&mut self, plan: Pending, budget: &mut Budget) -> Result<Option<u32>, Limit> {
        let pending = self.number(plan);
        self.node(self.clues.demand, pending, budget)
    }

    fn node(&mut self, demand: Demand, id: u32, budget: &mut Budget) -> Result<Option<u32>, Limit> {
        budget.spend(TICKS_PER_EDGE)?;
        if !self.may_cover(demand, id) {
            return Ok(None);
        }
        if let Some(&known) = self.known_nodes.get(&(demand, id)) {
            return Ok(known);
        }
        let pending = Rc::clone(&self.pendings[id as usize]);
        let first_hit = demand.primary.iter().next();
        let (candidates, orders) = match (first_hit, pending.segments.first()) {
            (None, Some(first)) => (1, first.ships.into()),
            _ => (pending.segments.len(), 1),
        };
        let mut edges = Vec::new();
        for (index, &segment) in pending.segments[..candidates].iter().enumerate() {
            let is_there = |hit| self.clues.hits_in(segment.stretch.epochs()).contains(hit);
            if !first_hit.is_none_or(is_there) {
                continue;
            }
            let group = self.group(segment, budget)?;
            let duties = self.duties(demand, &pending, segment);
            for number in group.starting_at(first_hit) {
                let bin = &group.bins[number];
                let does = |&(hits, least): &(PrimarySet, usize)| {
                    (bin.meets.primary & hits).len() >= least
                };
                if duties.iter().all(does)
                    && let Some(next) = self.follow(demand, id, index, bin, budget)?
                {
                    let bin = self.weighed_bin(segment, number, bin, budget)?;
                    edges.push(Edge { bin, next });
                }
            }
        }
        let paths = &mut self.graph.paths;
        let node = if pending.is_done() && demand == Demand::default() {
            Some(paths.add_end())
        } else {
            paths.add_node(&edges, orders, first_hit.is_some())
        };
        self.known_nodes.insert((demand, id), node);
        Ok(node)
    }

    /// Whether the segments of a pending are enough for the hits, and there at the right times.
    fn may_cover(&self, demand: Demand, id: u32) -> bool {
        let reach = &self.reaches[id as usize];
        demand.primary.is_subset(&reach.hits)
            && (demand.primary & self.clues.first_hits).len() <= reach.cells
    }

    /// For each epoch whose hits are more than the others of `pending` have cells for: those hits,
    /// and how many of them a ship of `segment` must take.
    fn duties(
        &self,
        demand: Demand,
        pending: &Pending,
        segment: Segment,
    ) -> Vec<(PrimarySet, usize)> {
        let tables = self.graph.tables;
        let area = tables.fleet()[usize::from(segment.kind)].shape.area();
        let duty = |epoch: usize| {
            let only = EpochSet::from_iter([epoch]);
            let hits =
                Some(demand.primary & self.clues.hits_in(only)).filter(|it| !it.is_empty())?;
            let own = if segment.stretch.epochs().contains(epoch) {
                area
            } else {
                0
            };
            let beyond = hits.len().saturating_sub(pending.cells(tables, only) - own);
            (beyond > 0).then_some((hits, beyond))
        };
        (0..tables.epoch_count()).filter_map(duty).collect()
    }

    /// The node after the segment at `index` of a pending has taken `bin`, unless that is a dead
    /// end.
    fn follow(
        &mut self,
        demand: Demand,
        id: u32,
        index: usize,
        bin: &Bin,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Limit> {
        let Some(demand) = demand.without(bin.meets) else {
            return Ok(None);
        };
        let tables = self.graph.tables;
        let segment = self.pendings[id as usize].segments[index];
        let placement = bin.members[0] as usize;
        if !tables.sinks_as_reported(placement, segment.stretch.epochs(), segment.carried) {
            return Ok(None);
        }
        let damage = segment.carried | bin.damage;
        let next = match self.known_steps.get(&(id, index, damage)) {
            Some(&known) => known,
            None => {
                let after = self.pendings[id as usize].after(tables, index, damage);
                let next = after.map(|after| self.number(after));
                self.known_steps.insert((id, index, damage), next);
                next
            }
        };
        next.map_or(Ok(None), |next| self.node(demand, next, budget))
    }

    fn number(&mut self, pending: Pending) -> u32 {
        let entry = self.known_pendings.entry(Rc::new(pending));
        *entry.or_insert_with_key(|pending| {
            let stretches = pending.segments.iter().map(|it| it.stretch.epochs());
            let epochs = stretches.fold(EpochSet::EMPTY, |all, it| all | it);
            self.reaches.push(Reach {
                hits: self.clues.hits_in(epochs),
                cells: pending.cells(self.graph.tables, epochs),
            });
            self.pendings.push(Rc::clone(pending));
            self.pendings.len() as u32 - 1
        })
    }

    fn group(&mut self, segment: Segment, budget: &mut Budget) -> Result<Rc<Bins>, Limit> {
        let key = (segment.kind, segment.stretch);
        if let Some(known) = self.known_groups.get(&key) {
            return Ok(Rc::clone(known));
        }
        let kind = usize::from(segment.kind);
        budget.spend(TICKS_PER_PLACEMENT * self.graph.tables.of_kind[kind].len() as u64)?;
        let group = Rc::new(self.clues.group(kind, segment.stretch));
        self.known_groups.insert(key, Rc::clone(&group));
        Ok(group)
    }

    fn weighed_bin(
        &mut self,
        segment: Segment,
        number: usize,
        bin: &Bin,
        budget: &mut Budget,
    ) -> Result<u32, Limit> {
        let key = (segment.kind, segment.stretch, segment.carried, number);
        if let Some(&known) = self.known_bins.get(&key) {
            return Ok(known);
        }
        let damage = segment.carried | bin.damage;
        let is_final = usize::from(segment.stretch.end) == self.graph.tables.epoch_count();
        let has_arrived = segment.stretch.start > 0;
        let arrivals = has_arrived.then(|| self.arrivals(segment, budget));
        let (stretch, departure) = match (has_arrived, is_final) {
            (false, true) => (Stretch::ALWAYS, Weights::ONE),
            (true, true) => (segment.stretch, Weights::ONE),
            (_, false) => (segment.stretch, self.departure(segment, bin, damage)),
        };
        let weighed = paths::Bin::new(
            bin.members.clone(),
            stretch,
            departure,
            arrivals.transpose()?,
        );
        let index = self.graph.paths.add_bin(weighed, is_final);
        self.graph.damages.push(damage);
        self.known_bins.insert(key, index);
        Ok(index)
    }

    fn departure(&self, segment: Segment, bin: &Bin, damage: DamagedParts) -> Weights<N> {
        let tables = self.graph.tables;
        let kind = usize::from(segment.kind);
        let cells = tables.cells(bin.members[0] as usize);
        let hits = cells.filter(|&cell| tables.was_hit(cell, segment.stretch.epochs()));
        Weights::checked(self.graph.model.departure(&Departure {
            kind,
            epoch: segment.stretch.end.into(),
            whole_parts: tables.fleet()[kind].shape.area() - damage.len(),
            hits: &hits.collect_vec(),
        }))
    }

    fn arrivals(
        &mut self,
        segment: Segment,
        budget: &mut Budget,
    ) -> Result<Arc<OptionWeights<N>>, Limit> {
        let key = (segment.kind, segment.stretch.start, segment.carried);
        if let Some(known) = self.known_arrivals.get(&key) {
            return Ok(Arc::clone(known));
        }
        let kind = usize::from(segment.kind);
        let placements = self.graph.tables.of_kind[kind].clone();
        budget.spend(TICKS_PER_PLACEMENT * placements.len() as u64)?;
        let parts = 0..self.graph.tables.fleet()[kind].shape.area();
        let damage = parts
            .map(|part| segment.carried.contains(part))
            .collect_vec();
        let mut weights = (self.graph.model).arrivals(kind, segment.stretch.start.into(), &damage);
        weights.resize(placements.len(), [0.0; N]);
        let arrivals = Arc::new(OptionWeights {
            first: placements.start,
            weights: weights.into_iter().map(Weights::checked).collect(),
        });
        self.known_arrivals.insert(key, Arc::clone(&arrivals));
        Ok(arrivals)
    }
}
