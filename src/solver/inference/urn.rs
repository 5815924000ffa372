//! Every way to cover the hits and meet the counts if ships could overlap, as a graph to draw from.
//!
//! Placements that cover the same hits and add the same to each count are alike here, and go in one
//! bin. A node is what is still wanted, an edge takes a ship from a bin, and a path is drawn with
//! the chance that makes every choice of placements equally likely. The caller then rejects overlaps.

use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use crate::Budget;

const WORK_PER_EDGE: u64 = 40;

/// Hits to cover, a bit each, and counts to meet, in fields of six bits whose top bit stays clear.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Tally {
    hits: u128,
    counts: u128,
}

impl Tally {
    const FIELD: usize = 6;
    const TOP_BITS: u128 = (u128::MAX >> 2) / 63 * 32;

    /// `None` if that is more than a tally holds: 128 hits, and 21 counts of up to 31.
    pub fn new(
        hits: impl IntoIterator<Item = usize>,
        counts: impl IntoIterator<Item = usize>,
    ) -> Option<Self> {
        let mut tally = Self::default();
        for hit in hits {
            tally.hits |= 1u128.checked_shl(hit as u32)?;
        }
        for (field, count) in counts.into_iter().enumerate() {
            (field < 128 / Self::FIELD && count < 32)
                .then(|| tally.counts |= (count as u128) << (field * Self::FIELD))?;
        }
        Some(tally)
    }

    fn without(self, other: Self) -> Option<Self> {
        let counts = (self.counts | Self::TOP_BITS) - other.counts;
        let fits = other.hits & !self.hits == 0 && counts & Self::TOP_BITS == Self::TOP_BITS;
        fits.then_some(Self {
            hits: self.hits & !other.hits,
            counts: counts & !Self::TOP_BITS,
        })
    }
}

pub(super) struct Bin {
    tally: Tally,
    /// How much each member counts for.
    weight: u32,
    pub members: Vec<u32>,
}

/// The placements open to some interchangeable ships.
pub(super) struct Lot {
    pub bins: Vec<Bin>,
    /// The hits that any of them covers.
    reach: u128,
}

impl Lot {
    /// From each placement's number, tally and weight.
    pub fn new(placements: impl IntoIterator<Item = (u32, Tally, u32)>) -> Self {
        let (mut bins, mut index_of, mut reach) = (Vec::<Bin>::new(), FxHashMap::default(), 0);
        for (member, tally, weight) in placements {
            let index = *index_of.entry((tally, weight)).or_insert(bins.len());
            if index == bins.len() {
                bins.push(Bin {
                    tally,
                    weight,
                    members: Vec::new(),
                });
            }
            bins[index].members.push(member);
            reach |= tally.hits;
        }
        Self { bins, reach }
    }
}

/// One ship, as its lot's position in the list that the urn was made from, and its bin.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub lot: usize,
    pub bin: usize,
}

struct Edge {
    take: Take,
    next: usize,
    /// The weight of this edge's paths and those of the node's earlier edges.
    weight_so_far: f64,
}

/// A node without edges is the end of a path if it has weight, and a dead end if not.
struct Node {
    edges: std::ops::Range<usize>,
    weight: f64,
}

pub(super) struct Urn {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Urn {
    /// For a number of ships from each lot, which together must add up to `wanted`. `None` if the
    /// budget runs out.
    pub fn new(lots: &[(&Lot, usize)], wanted: Tally, budget: &mut Budget) -> Option<Self> {
        let mut place_values = vec![1u128];
        for &(_, count) in lots {
            place_values.push(place_values.last()?.checked_mul(count as u128 + 1)?);
        }
        let all = place_values.pop()? - 1;
        let left = lots.iter().map(|&(_, count)| count).collect();
        let urn = Self {
            nodes: Vec::new(),
            edges: Vec::new(),
        };
        let mut builder = Builder {
            urn,
            lots,
            place_values,
            left,
            known: FxHashMap::default(),
            budget,
        };
        builder.node(wanted, all)?;
        Some(builder.urn)
    }

    /// The weighted number of ways to choose the placements.
    pub fn weight(&self) -> f64 {
        self.nodes.last().map_or(0.0, |root| root.weight)
    }

    /// The bins that some path takes from.
    pub fn takes(&self) -> impl Iterator<Item = Take> {
        // An edge is kept only if it leads to an end, and a node is made only for an edge.
        self.edges.iter().map(|edge| edge.take)
    }

    /// Draws a path and hands `place` each ship of it. Returns `false` as soon as `place` does.
    #[inline]
    pub fn draw<R: Rng>(&self, rng: &mut R, mut place: impl FnMut(Take, &mut R) -> bool) -> bool {
        let mut node = &self.nodes[self.nodes.len() - 1];
        loop {
            let edge = match &self.edges[node.edges.clone()] {
                [] => return node.weight > 0.0,
                [only] => only,
                edges => {
                    let point = rng.random::<f64>() * node.weight;
                    &edges[edges
                        .partition_point(|edge| edge.weight_so_far <= point)
                        .min(edges.len() - 1)]
                }
            };
            if !place(edge.take, rng) {
                return false;
            }
            node = &self.nodes[edge.next];
        }
    }
}

struct Builder<'a> {
    urn: Urn,
    lots: &'a [(&'a Lot, usize)],
    /// The ships left of each lot, as a list and as the digits of one number.
    left: Vec<usize>,
    place_values: Vec<u128>,
    known: FxHashMap<(Tally, u128), usize>,
    budget: &'a mut Budget,
}

impl Builder<'_> {
    fn node(&mut self, wanted: Tally, ships_left: u128) -> Option<usize> {
        if let Some(&known) = self.known.get(&(wanted, ships_left)) {
            return Some(known);
        }
        let lots = self.lots;
        let open = (0..lots.len())
            .filter(|&lot| self.left[lot] > 0)
            .collect::<Vec<_>>();
        let reach = open.iter().fold(0, |reach, &lot| reach | lots[lot].0.reach);
        // While hits remain, the next ship is the one on the first of them. After that the ships go
        // in order of lot, and each layout is reached once for each order of a lot's ships.
        let first_hit = wanted.hits & wanted.hits.wrapping_neg();
        let choices = match first_hit {
            _ if wanted.hits & !reach != 0 => &[],
            0 => &open[..open.len().min(1)],
            _ => &open[..],
        };
        let (mut edges, mut weight) = (Vec::new(), 0.0);
        for &lot in choices {
            let orders = if first_hit == 0 {
                self.left[lot] as f64
            } else {
                1.0
            };
            self.budget
                .spend(WORK_PER_EDGE + lots[lot].0.bins.len() as u64)
                .ok()?;
            self.left[lot] -= 1;
            for (index, bin) in lots[lot]
                .0
                .bins
                .iter()
                .enumerate()
                .filter(|(_, bin)| bin.tally.hits & first_hit == first_hit)
            {
                let Some(rest) = wanted.without(bin.tally) else {
                    continue;
                };
                self.budget.spend(WORK_PER_EDGE).ok()?;
                let next = self.node(rest, ships_left - self.place_values[lot])?;
                if self.urn.nodes[next].weight > 0.0 {
                    weight += self.urn.nodes[next].weight
                        * f64::from(bin.weight)
                        * bin.members.len() as f64
                        / orders;
                    edges.push(Edge {
                        take: Take { lot, bin: index },
                        next,
                        weight_so_far: weight,
                    });
                }
            }
            self.left[lot] += 1;
        }
        if open.is_empty() && wanted == Tally::default() {
            weight = 1.0;
        }
        let first_edge = self.urn.edges.len();
        self.urn.edges.extend(edges);
        self.urn.nodes.push(Node {
            edges: first_edge..self.urn.edges.len(),
            weight,
        });
        self.known
            .insert((wanted, ships_left), self.urn.nodes.len() - 1);
        Some(self.urn.nodes.len() - 1)
    }
}
