//! Counts one plan, by following every path of the graph with every member that is clear.

use super::graph::Graph;
use super::plans::Plan;
use super::tally::{Clashes, Sums, Tally};
use super::weights::Weights;

/// Some histories, or some ends or beginnings of them: their weight and their number.
#[derive(Clone, Copy)]
struct Mass<const N: usize> {
    weight: Weights<N>,
    histories: f64,
}

impl<const N: usize> Mass<N> {
    const NONE: Self = Self {
        weight: Weights::ZERO,
        histories: 0.0,
    };
    const ONE: Self = Self {
        weight: Weights::ONE,
        histories: 1.0,
    };

    #[inline]
    fn times(self, other: Self) -> Self {
        Self {
            weight: self.weight * other.weight,
            histories: self.histories * other.histories,
        }
    }

    #[inline]
    fn add_to(self, sums: &mut Sums) {
        sums.counted += self.weight.total();
        sums.histories += self.histories;
    }
}

pub(super) fn count_plan<const N: usize, const WORDS: usize>(
    graph: &Graph<N>,
    plan: &Plan<N>,
    clashes: &mut Clashes<WORDS>,
    tally: &mut Tally<N>,
) {
    let timing = Mass {
        weight: plan.timing,
        histories: 1.0,
    };
    let mut counter = Counter {
        graph,
        nodes: plan.roots.clone(),
        clashes,
        by_slot: &mut tally.by_slot,
    };
    let all = timing.times(counter.completions(timing));
    all.add_to(&mut tally.all);
    tally.counted_by_kind += all.weight;
    if plan.is_still() {
        all.add_to(&mut tally.still);
    }
}

struct Counter<'a, const N: usize, const WORDS: usize> {
    graph: &'a Graph<'a, N>,
    /// How far each factor has got.
    nodes: Vec<u32>,
    clashes: &'a mut Clashes<WORDS>,
    by_slot: &'a mut [Sums],
}

impl<const N: usize, const WORDS: usize> Counter<'_, N, WORDS> {
    /// The ways to finish after `so_far`. Each is added to the slots that it takes from here on.
    fn completions(&mut self, so_far: Mass<N>) -> Mass<N> {
        let Some(factor) = self.next_factor() else {
            return Mass::ONE;
        };
        let graph = self.graph;
        let node = self.nodes[factor];
        let share = graph.nodes[node as usize].orders.recip();
        let mut total = Mass::NONE;
        for edge in graph.edges_of(node) {
            let choice = &graph.choices[edge.choice as usize];
            let taken = self.clashes.taken(choice.stretch);
            self.nodes[factor] = edge.next;
            let is_last = self.next_factor().is_none();
            for (index, &member) in choice.members.iter().enumerate() {
                if !self.clashes.is_clear(member, &taken) {
                    continue;
                }
                let mut onward = Mass {
                    weight: choice.arrival(member) * choice.departure * share,
                    histories: share,
                };
                if !is_last {
                    self.clashes.place(choice.stretch, member);
                    onward = onward.times(self.completions(so_far.times(onward)));
                    self.clashes.take_back();
                }
                if let Some(slot) = choice.slot {
                    so_far.times(onward).add_to(&mut self.by_slot[slot + index]);
                }
                total.weight += onward.weight;
                total.histories += onward.histories;
            }
        }
        self.nodes[factor] = node;
        total
    }

    /// The factor with the fewest paths left, but those with hits first: they have the least
    /// choice.
    fn next_factor(&self) -> Option<usize> {
        let nodes = self.nodes.iter().map(|&it| &self.graph.nodes[it as usize]);
        let open = nodes.enumerate().filter(|(_, node)| !node.edges.is_empty());
        let best = open.min_by_key(|(_, node)| (!node.has_hits_left, node.paths as u64));
        best.map(|(factor, _)| factor)
    }
}
