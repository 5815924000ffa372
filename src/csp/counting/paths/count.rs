//! Counts the solutions of one start, by following every path of the graph with every member that
//! is clear.

use super::clashes::Clashes;
use super::graph::{PathGraph, Start};
use super::tally::{Sums, Tally};
use super::weights::Weights;

/// Some solutions, or some ends or beginnings of them: their weight and their number.
#[derive(Clone, Copy)]
struct Mass<const N: usize> {
    weight: Weights<N>,
    solutions: f64,
}

impl<const N: usize> Mass<N> {
    const NONE: Self = Self {
        weight: Weights::ZERO,
        solutions: 0.0,
    };
    const ONE: Self = Self {
        weight: Weights::ONE,
        solutions: 1.0,
    };

    #[inline]
    fn times(self, other: Self) -> Self {
        Self {
            weight: self.weight * other.weight,
            solutions: self.solutions * other.solutions,
        }
    }

    #[inline]
    fn add_to(self, sums: &mut Sums) {
        sums.counted += self.weight.total();
        sums.solutions += self.solutions;
    }
}

pub(crate) fn count_paths<const N: usize, const WORDS: usize>(
    graph: &PathGraph<N>,
    start: &Start<N>,
    clashes: &mut Clashes<WORDS>,
    tally: &mut Tally<N>,
) {
    let factor = Mass {
        weight: start.factor,
        solutions: 1.0,
    };
    let mut counter = Counter {
        graph,
        nodes: start.roots.clone(),
        clashes,
        by_slot: &mut tally.by_slot,
    };
    let all = factor.times(counter.completions(factor));
    all.add_to(&mut tally.all);
    tally.counted_by_hypothesis += all.weight;
    if start.is_marked {
        all.add_to(&mut tally.marked);
    }
}

struct Counter<'a, const N: usize, const WORDS: usize> {
    graph: &'a PathGraph<N>,
    /// How far the path from each root has got.
    nodes: Vec<u32>,
    clashes: &'a mut Clashes<WORDS>,
    by_slot: &'a mut [Sums],
}

impl<const N: usize, const WORDS: usize> Counter<'_, N, WORDS> {
    /// The ways to finish after `so_far`. Each is added to the slots that it takes from here on.
    fn completions(&mut self, so_far: Mass<N>) -> Mass<N> {
        let Some(path) = self.next_path() else {
            return Mass::ONE;
        };
        let graph = self.graph;
        let node = self.nodes[path];
        let share = graph.nodes[node as usize].orders.recip();
        let mut total = Mass::NONE;
        for (edge, _) in graph.edges_of(node) {
            let bin = &graph.bins[edge.bin as usize];
            let taken = self.clashes.taken(bin.stretch);
            self.nodes[path] = edge.next;
            let is_last = self.next_path().is_none();
            for (index, &member) in bin.members.iter().enumerate() {
                if !self.clashes.is_clear(member, &taken) {
                    continue;
                }
                let mut onward = Mass {
                    weight: bin.own_weight(member) * bin.factor * share,
                    solutions: share,
                };
                if !is_last {
                    self.clashes.pick(bin.stretch, member);
                    onward = onward.times(self.completions(so_far.times(onward)));
                    self.clashes.take_back(bin.stretch, member);
                }
                if let Some(slot) = bin.slot {
                    so_far.times(onward).add_to(&mut self.by_slot[slot + index]);
                }
                total.weight += onward.weight;
                total.solutions += onward.solutions;
            }
        }
        self.nodes[path] = node;
        total
    }

    /// The path with the fewest ways to go on, but the bound ones first.
    fn next_path(&self) -> Option<usize> {
        let nodes = self.nodes.iter().map(|&it| &self.graph.nodes[it as usize]);
        let open = nodes.enumerate().filter(|(_, node)| !node.edges.is_empty());
        let best = open.min_by_key(|(_, node)| (!node.is_bound, node.paths as u64));
        best.map(|(path, _)| path)
    }
}
