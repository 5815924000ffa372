//! Every way for a plan's segments to cover the hits and meet the counts, if ships could clash.
//!
//! A node is what is left: a demand, and the segments still to be placed. An edge is a *choice*,
//! which gives one segment any member of one bin. For each kind of opponent,
//!
//! ```text
//! W(end) = 1        W(node) = Σ over its edges of W(next) × the choice's weight / orders
//! ```
//!
//! While hits remain, the next segment is the one on the earliest of them, so `orders` is 1. That
//! also places a ship's damaged segments in order of time, so each knows the damage that it comes
//! with. After that the segments go in turn, and `orders` is the number of equal ships left.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::{Bin, Bins, Clues};
use super::model::{Departure, MoveModel};
use super::pending::{Pending, Segment};
use super::tables::{EpochSet, Stretch, Tables};
use super::weights::Weights;
use crate::csp::counting::{Demand, PrimarySet};
use crate::solver::inference::estimate::DamagedParts;
use crate::{Budget, Limit};

/// For looking up the node that an edge leads to.
const TICKS_PER_EDGE: u64 = 60;
/// For sorting a placement into a group, or weighing it as a destination.
const TICKS_PER_PLACEMENT: u64 = 15;

/// A segment's place: any member of one bin.
pub(super) struct Choice<const N: usize> {
    pub stretch: Stretch,
    pub members: Rc<[u32]>,
    /// All the ship's damage by the end of the stretch.
    pub damage: DamagedParts,
    /// Where the members start in a tally, if the stretch lasts to the end.
    pub slot: Option<usize>,
    /// The weight of moving on, or 1.
    pub departure: Weights<N>,
    /// If the ship came by a move.
    arrivals: Option<Rc<Arrivals<N>>>,
    /// The running sums of the members' arrival weights, made for the first draw.
    running_sums: OnceCell<Vec<Weights<N>>>,
    /// Over all members.
    weight: Weights<N>,
}

/// The weights of one type's placements as destinations.
struct Arrivals<const N: usize> {
    first_placement: usize,
    weights: Vec<Weights<N>>,
}

impl<const N: usize> Choice<N> {
    pub fn is_arrival(&self) -> bool {
        self.arrivals.is_some()
    }

    #[inline]
    pub fn arrival(&self, member: u32) -> Weights<N> {
        match &self.arrivals {
            Some(it) => it.weights[member as usize - it.first_placement],
            None => Weights::ONE,
        }
    }

    pub fn running_sums(&self) -> &[Weights<N>] {
        self.running_sums.get_or_init(|| {
            let add = |sum: &mut Weights<N>, &member| {
                *sum += self.arrival(member);
                Some(*sum)
            };
            self.members.iter().scan(Weights::ZERO, add).collect()
        })
    }
}

pub(super) struct Edge<const N: usize> {
    pub choice: u32,
    pub next: u32,
    /// This edge's term of the node's weight, plus those of the node's earlier edges.
    pub weight_so_far: Weights<N>,
}

/// One without edges is the end of a path. Dead ends have no node.
pub(super) struct Node<const N: usize> {
    pub edges: Range<usize>,
    pub weight: Weights<N>,
    /// The number of ways to follow it to the end, member by member.
    pub paths: f64,
    pub orders: f64,
    pub has_hits_left: bool,
}

pub(super) struct Graph<'a, const N: usize> {
    pub tables: &'a Tables<'a>,
    pub model: &'a dyn MoveModel<N>,
    pub nodes: Vec<Node<N>>,
    pub edges: Vec<Edge<N>>,
    pub choices: Vec<Choice<N>>,
    /// The members of all the choices that last to the end.
    pub slots: usize,
}

impl<'a, const N: usize> Graph<'a, N> {
    pub fn new(tables: &'a Tables, model: &'a dyn MoveModel<N>) -> Self {
        Self {
            tables,
            model,
            nodes: Vec::new(),
            edges: Vec::new(),
            choices: Vec::new(),
            slots: 0,
        }
    }

    #[inline]
    pub fn edges_of(&self, node: u32) -> &[Edge<N>] {
        &self.edges[self.nodes[node as usize].edges.clone()]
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
    known_choices: FxHashMap<(u16, Stretch, DamagedParts, usize), u32>,
    /// By type, epoch and damage.
    known_arrivals: FxHashMap<(u16, u8, DamagedParts), Rc<Arrivals<N>>>,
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
            known_choices: FxHashMap::default(),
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
            (None, Some(first)) => (1, f64::from(first.ships)),
            _ => (pending.segments.len(), 1.0),
        };
        let mut edges = Vec::new();
        let mut weight = Weights::ZERO;
        let mut paths = 0.0;
        for (index, &segment) in pending.segments[..candidates].iter().enumerate() {
            let group = self.group(segment, budget)?;
            for number in group.starting_at(first_hit) {
                let bin = &group.0[number];
                let Some(next) = self.follow(demand, id, index, bin, budget)? else {
                    continue;
                };
                let choice = self.choice(segment, number, bin, budget)?;
                let onward = &self.graph.nodes[next as usize];
                let term = onward.weight * self.graph.choices[choice as usize].weight;
                if term.total() > 0.0 {
                    weight += term * orders.recip();
                    paths += onward.paths * bin.members.len() as f64;
                    edges.push(Edge {
                        choice,
                        next,
                        weight_so_far: weight,
                    });
                }
            }
        }
        if pending.is_done() && demand == Demand::default() {
            weight = Weights::ONE;
            paths = 1.0;
        }
        let node = (paths > 0.0).then(|| {
            let first_edge = self.graph.edges.len();
            self.graph.edges.extend(edges);
            self.graph.nodes.push(Node {
                edges: first_edge..self.graph.edges.len(),
                weight,
                paths,
                orders,
                has_hits_left: first_hit.is_some(),
            });
            self.graph.nodes.len() as u32 - 1
        });
        self.known_nodes.insert((demand, id), node);
        Ok(node)
    }

    /// Whether the segments of a pending are enough for the hits, and there at the right times.
    fn may_cover(&self, demand: Demand, id: u32) -> bool {
        let reach = &self.reaches[id as usize];
        demand.primary.is_subset(&reach.hits)
            && (demand.primary & self.clues.first_hits).len() <= reach.cells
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
            self.reaches.push(Reach {
                hits: self
                    .clues
                    .hits_in(stretches.fold(EpochSet::EMPTY, |all, it| all | it)),
                cells: pending.cells(self.graph.tables),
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

    fn choice(
        &mut self,
        segment: Segment,
        number: usize,
        bin: &Bin,
        budget: &mut Budget,
    ) -> Result<u32, Limit> {
        let key = (segment.kind, segment.stretch, segment.carried, number);
        if let Some(&known) = self.known_choices.get(&key) {
            return Ok(known);
        }
        let damage = segment.carried | bin.damage;
        let is_final = usize::from(segment.stretch.end) == self.graph.tables.epoch_count();
        let mut choice = Choice {
            stretch: segment.stretch,
            members: Rc::clone(&bin.members),
            damage,
            slot: is_final.then_some(self.graph.slots),
            departure: Weights::ONE,
            arrivals: None,
            running_sums: OnceCell::new(),
            weight: Weights::ZERO,
        };
        if is_final {
            self.graph.slots += bin.members.len();
        } else {
            choice.departure = self.departure(segment, bin, damage);
        }
        let mut arriving = Weights::ONE * bin.members.len() as f64;
        if segment.stretch.start > 0 {
            choice.arrivals = Some(self.arrivals(segment, budget)?);
            let each = bin.members.iter().map(|&member| choice.arrival(member));
            arriving = each.fold(Weights::ZERO, |sum, weight| sum + weight);
        }
        choice.weight = arriving * choice.departure;
        let index = self.graph.choices.len() as u32;
        self.graph.choices.push(choice);
        self.known_choices.insert(key, index);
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
    ) -> Result<Rc<Arrivals<N>>, Limit> {
        let key = (segment.kind, segment.stretch.start, segment.carried);
        if let Some(known) = self.known_arrivals.get(&key) {
            return Ok(Rc::clone(known));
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
        let arrivals = Rc::new(Arrivals {
            first_placement: placements.start,
            weights: weights.into_iter().map(Weights::checked).collect(),
        });
        self.known_arrivals.insert(key, Rc::clone(&arrivals));
        Ok(arrivals)
    }
}
