//! Every way to cover the primary items and meet the counts if options could clash, as a graph to
//! draw from.
//!
//! Those options of a group that use the same primary items and add the same to each count are
//! alike here, and share a *bin*. A node is what is left: a demand, and so many *picks* from each
//! group. An edge makes a pick from a bin, and a path ends where nothing is left.
//!
//! An *outcome* is a set of options that uses each primary item once and meets each count. A node's
//! weight is the number of outcomes for what it leaves:
//!
//! ```text
//! W(end) = 1        W(node) = Σ over its edges of W(next) × bin's size / orders
//! ```
//!
//! While primary items remain, the next pick is the one on the first of them, so picks come in one
//! order and `orders` is 1. After that the groups go in turn, any of a group's `k` picks could be
//! next, and `orders` is `k`. Following each edge in proportion to its term, and taking any member of
//! its bin, makes each outcome as likely as the next. The caller then rejects clashes; `importance`
//! has an example.

use std::ops::Range;

use itertools::Itertools;
use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::demand::{Demand, PrimarySet};
use crate::Budget;

/// For looking up the node that an edge leads to.
const TICKS_PER_EDGE: u64 = 40;

/// An option, as it is handed to a [`Bins`].
pub(super) struct Member {
    /// The caller's number for it.
    pub index: u32,
    pub meets: Demand,
}

struct Bin {
    meets: Demand,
    members: Vec<u32>,
}

/// The options of one group.
pub(super) struct Bins {
    all: Vec<Bin>,
    /// The primary items that any of them covers.
    reach: PrimarySet,
}

impl Bins {
    pub fn new(members: impl IntoIterator<Item = Member>) -> Self {
        let mut bins = Vec::new();
        let mut bin_of = FxHashMap::default();
        let mut reach = PrimarySet::EMPTY;
        for member in members {
            let meets = member.meets;
            let bin = *bin_of.entry(meets).or_insert(bins.len());
            if bin == bins.len() {
                bins.push(Bin {
                    meets,
                    members: Vec::new(),
                });
            }
            bins[bin].members.push(member.index);
            reach |= meets.primary;
        }
        Self { all: bins, reach }
    }

    /// The options in a bin, by the caller's numbers. There is at least one.
    #[inline]
    pub fn members(&self, bin: usize) -> &[u32] {
        &self.all[bin].members
    }
}

/// One of `members`, each as likely as the next. There must be some.
#[inline]
pub(super) fn any_of(members: &[u32], rng: &mut impl Rng) -> usize {
    members[rng.random_range(0..members.len() as u32) as usize] as usize
}

/// So many picks from a group.
pub(super) struct Supply<'a> {
    pub bins: &'a Bins,
    pub picks: usize,
}

/// Where one pick comes from.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// A position in the list that the graph was made from.
    pub supply: usize,
    pub bin: usize,
}

struct Edge {
    pick: Pick,
    next: usize,
    /// This edge's term of the node's weight, plus those of the node's earlier edges.
    weight_so_far: f64,
}

/// A node without edges is the end of a path if it has weight, and a dead end if not.
struct Node {
    edges: Range<usize>,
    weight: f64,
}

#[derive(Default)]
pub(super) struct SamplingGraph {
    /// Each comes after all that it leads to, so the root is the last.
    nodes: Vec<Node>,
    /// Only those from which an end can be reached.
    edges: Vec<Edge>,
}

impl SamplingGraph {
    /// The ways for all the picks of `supplies` to meet `demand`. `None` if the budget runs out.
    pub fn new(supplies: &[Supply], demand: Demand, budget: &mut Budget) -> Option<Self> {
        let mut place_values = Vec::with_capacity(supplies.len());
        let mut combinations = 1u128;
        for supply in supplies {
            place_values.push(combinations);
            combinations = combinations.checked_mul(supply.picks as u128 + 1)?;
        }
        let mut builder = GraphBuilder {
            graph: Self::default(),
            supplies,
            left: supplies.iter().map(|supply| supply.picks).collect(),
            place_values,
            known: FxHashMap::default(),
            budget,
        };
        builder.node(Remainder {
            demand,
            picks: combinations - 1,
        })?;
        Some(builder.graph)
    }

    /// The number of outcomes.
    pub fn weight(&self) -> f64 {
        self.nodes.last().map_or(0.0, |root| root.weight)
    }

    /// The picks that some path makes.
    pub fn picks(&self) -> impl Iterator<Item = Pick> {
        self.edges.iter().map(|edge| edge.pick)
    }

    /// Draws a path and hands `place` each pick on it. Returns `false` as soon as `place` does.
    #[inline]
    pub fn draw<R: Rng>(&self, rng: &mut R, mut place: impl FnMut(Pick, &mut R) -> bool) -> bool {
        let mut node = &self.nodes[self.nodes.len() - 1];
        loop {
            let edge = match &self.edges[node.edges.clone()] {
                [] => return node.weight > 0.0,
                [only] => only,
                edges => {
                    let point = rng.random::<f64>() * node.weight;
                    let passed = edges.partition_point(|edge| edge.weight_so_far <= point);
                    &edges[passed.min(edges.len() - 1)]
                }
            };
            if !place(edge.pick, rng) {
                return false;
            }
            node = &self.nodes[edge.next];
        }
    }
}

/// What a node leaves to be done.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Remainder {
    demand: Demand,
    /// The picks left of each supply, as the digits of a mixed-radix number.
    picks: u128,
}

/// Makes the nodes depth first, each once.
struct GraphBuilder<'a> {
    graph: SamplingGraph,
    supplies: &'a [Supply<'a>],
    /// The digits of [`Remainder::picks`] for the node being made.
    left: Vec<usize>,
    /// What one pick of each supply adds to that number.
    place_values: Vec<u128>,
    known: FxHashMap<Remainder, usize>,
    budget: &'a mut Budget,
}

impl GraphBuilder<'_> {
    /// The index of the node for `remainder`. `None` if the budget runs out.
    fn node(&mut self, remainder: Remainder) -> Option<usize> {
        if let Some(&known) = self.known.get(&remainder) {
            return Some(known);
        }
        let mut edges = Vec::new();
        for supply in self.next_supplies(remainder.demand) {
            self.add_edges(remainder, supply, &mut edges)?;
        }
        let is_end = remainder.picks == 0 && remainder.demand == Demand::default();
        let weight = match edges.last() {
            Some(last) => last.weight_so_far,
            None if is_end => 1.0,
            None => 0.0,
        };
        let first_edge = self.graph.edges.len();
        self.graph.edges.extend(edges);
        let index = self.graph.nodes.len();
        self.graph.nodes.push(Node {
            edges: first_edge..self.graph.edges.len(),
            weight,
        });
        self.known.insert(remainder, index);
        Some(index)
    }

    /// The supplies that the next pick may come from: any while primary items remain, and then the first.
    fn next_supplies(&self, demand: Demand) -> Vec<usize> {
        let mut open = self.left.iter().positions(|&left| left > 0).collect_vec();
        let mut reach = PrimarySet::EMPTY;
        for &supply in &open {
            reach |= self.supplies[supply].bins.reach;
        }
        if demand.primary.is_empty() {
            open.truncate(1);
        } else if !demand.primary.is_subset(&reach) {
            open.clear();
        }
        open
    }

    /// Adds to a node's `edges` those that take the next pick from `supply`.
    fn add_edges(&mut self, from: Remainder, supply: usize, edges: &mut Vec<Edge>) -> Option<()> {
        let bins = &self.supplies[supply].bins.all;
        self.budget.spend(TICKS_PER_EDGE + bins.len() as u64).ok()?;
        // Empty once every primary item is covered.
        let first_item: PrimarySet = from.demand.primary.iter().take(1).collect();
        let orders = if first_item.is_empty() {
            self.left[supply] as f64
        } else {
            1.0
        };
        let picks = from.picks - self.place_values[supply];
        self.left[supply] -= 1;
        for (index, bin) in bins.iter().enumerate() {
            if !first_item.is_subset(&bin.meets.primary) {
                continue;
            }
            let Some(demand) = from.demand.without(bin.meets) else {
                continue;
            };
            self.budget.spend(TICKS_PER_EDGE).ok()?;
            let next = self.node(Remainder { demand, picks })?;
            let onward = self.graph.nodes[next].weight;
            if onward > 0.0 {
                let term = onward * bin.members.len() as f64 / orders;
                edges.push(Edge {
                    pick: Pick { supply, bin: index },
                    next,
                    weight_so_far: edges.last().map_or(0.0, |edge| edge.weight_so_far) + term,
                });
            }
        }
        self.left[supply] += 1;
        Some(())
    }
}
