//! The graph. A node stands for what is left to pick, and weighs as much as the ways to pick it:
//!
//! ```text
//! W(end) = 1        W(node) = Σ over its edges of W(next) × the bin's weight / orders
//! ```
//!
//! `orders` is the number of equal picks that could be the next, since any order of those makes the
//! same outcome. So two picks from `m` options count as `m²/2`.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::clashes::Stretch;
use super::weights::Weights;

/// For following one path in a count, and for starting one.
const TICKS_PER_PATH: f64 = 5.0;
const TICKS_PER_START: u64 = 300;

/// The weights of a run of options.
pub(crate) struct OptionWeights<const N: usize> {
    pub first: usize,
    pub weights: Vec<Weights<N>>,
}

/// Some options, of which a pick takes any one.
pub(crate) struct Bin<const N: usize> {
    pub members: Arc<[u32]>,
    pub stretch: Stretch,
    /// Where its members start in a tally, if they are tallied.
    pub slot: Option<usize>,
    /// A member weighs this, times any weight of its `own`.
    pub factor: Weights<N>,
    pub own: Option<Arc<OptionWeights<N>>>,
    /// The running sums of the members' own weights, made for the first draw.
    running_sums: OnceLock<Vec<Weights<N>>>,
    /// Of all members.
    weight: Weights<N>,
}

impl<const N: usize> Bin<N> {
    pub fn new(
        members: Arc<[u32]>,
        stretch: Stretch,
        factor: Weights<N>,
        own: Option<Arc<OptionWeights<N>>>,
    ) -> Self {
        let mut bin = Self {
            weight: Weights::ONE * members.len() as f64,
            members,
            stretch,
            slot: None,
            factor,
            own,
            running_sums: OnceLock::new(),
        };
        if bin.own.is_some() {
            bin.weight = bin.sums_so_far().last().unwrap_or(Weights::ZERO);
        }
        bin.weight = bin.weight * factor;
        bin
    }

    #[inline]
    pub(super) fn own_weight(&self, member: u32) -> Weights<N> {
        match &self.own {
            Some(own) => own.weights[member as usize - own.first],
            None => Weights::ONE,
        }
    }

    pub(super) fn running_sums(&self) -> &[Weights<N>] {
        self.running_sums
            .get_or_init(|| self.sums_so_far().collect())
    }

    fn sums_so_far(&self) -> impl Iterator<Item = Weights<N>> {
        self.members.iter().scan(Weights::ZERO, |sum, &member| {
            *sum += self.own_weight(member);
            Some(*sum)
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub bin: u32,
    pub next: u32,
}

/// One without edges is the end of a path. Dead ends have no node.
pub(super) struct Node<const N: usize> {
    pub edges: Range<usize>,
    weight: Weights<N>,
    /// The number of ways to follow it to the end, member by member.
    pub paths: f64,
    pub orders: f64,
    /// Whether its picks cover a primary item, and so have little choice.
    pub is_bound: bool,
}

/// Where some outcomes start. Each has a path from every root.
#[derive(Clone)]
pub(crate) struct Start<const N: usize> {
    pub(super) roots: Vec<u32>,
    /// What each outcome's weight is multiplied by.
    pub factor: Weights<N>,
    /// Whether a tally keeps its solutions apart from those of other starts.
    pub is_marked: bool,
    /// Those of all its outcomes, before the factor.
    weight: Weights<N>,
    paths: f64,
}

impl<const N: usize> Start<N> {
    /// It has one outcome, of no picks.
    pub const EMPTY: Self = Self {
        roots: Vec::new(),
        factor: Weights::ONE,
        is_marked: false,
        weight: Weights::ONE,
        paths: 1.0,
    };

    /// With one more root.
    pub fn and(&self, root: u32, graph: &PathGraph<N>) -> Self {
        let node = &graph.nodes[root as usize];
        Self {
            roots: [&self.roots[..], &[root]].concat(),
            weight: self.weight * node.weight,
            paths: self.paths * node.paths,
            ..*self
        }
    }

    /// That of all its outcomes.
    pub fn weight(&self) -> Weights<N> {
        self.weight * self.factor
    }

    /// The most that counting it can take.
    pub fn ticks_to_count(&self) -> u64 {
        ((TICKS_PER_PATH * self.paths) as u64).saturating_add(TICKS_PER_START)
    }
}

#[derive(Default)]
pub(crate) struct PathGraph<const N: usize> {
    pub bins: Vec<Bin<N>>,
    pub(super) nodes: Vec<Node<N>>,
    /// Each with its term of its node's weight, plus those of the node's earlier edges.
    edges: Vec<(Edge, Weights<N>)>,
    /// The members of all bins that are tallied.
    pub(super) slots: usize,
}

impl<const N: usize> PathGraph<N> {
    pub fn add_bin(&mut self, mut bin: Bin<N>, is_tallied: bool) -> u32 {
        if is_tallied {
            bin.slot = Some(self.slots);
            self.slots += bin.members.len();
        }
        self.bins.push(bin);
        self.bins.len() as u32 - 1
    }

    pub fn add_end(&mut self) -> u32 {
        self.push(Node {
            edges: 0..0,
            weight: Weights::ONE,
            paths: 1.0,
            orders: 1.0,
            is_bound: false,
        })
    }

    /// `None` if no edge has any weight.
    pub fn add_node(&mut self, edges: &[Edge], orders: usize, is_bound: bool) -> Option<u32> {
        let first = self.edges.len();
        let orders = orders as f64;
        let mut weight = Weights::ZERO;
        let mut paths = 0.0;
        for &edge in edges {
            let bin = &self.bins[edge.bin as usize];
            let next = &self.nodes[edge.next as usize];
            let term = next.weight * bin.weight;
            if term.total() > 0.0 {
                weight += term * orders.recip();
                paths += next.paths * bin.members.len() as f64;
                self.edges.push((edge, weight));
            }
        }
        let edges = first..self.edges.len();
        (paths > 0.0).then(|| {
            self.push(Node {
                edges,
                weight,
                paths,
                orders,
                is_bound,
            })
        })
    }

    fn push(&mut self, node: Node<N>) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub(super) fn edges_of(&self, node: u32) -> &[(Edge, Weights<N>)] {
        &self.edges[self.nodes[node as usize].edges.clone()]
    }
}
