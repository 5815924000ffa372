//! A finished sweep as a decision diagram, for weights, draws and listing.
//!
//! A solution is a path through the states. At each node a path takes an option or goes on without
//! it, with chances in proportion to the weight of all paths each way. Only the states on some path
//! are kept, and only where they have a choice.

use rand::{Rng, RngExt};

use super::sweep::Layer;
use crate::Budget;
use crate::csp::cover::OptionId;
use crate::csp::error::CountError;

/// In place of a node's index: the end of every path, and no path at all.
const END: u32 = u32::MAX;
const NOWHERE: u32 = END - 1;

/// The paths from a state: the logarithm of their weight, and the node where they start.
#[derive(Clone, Copy)]
struct Paths {
    log_weight: f64,
    start: u32,
}

const NO_PATHS: Paths = Paths {
    log_weight: f64::NEG_INFINITY,
    start: NOWHERE,
};

struct Node {
    option: OptionId,
    with: u32,
    without: u32,
    chance_with: f64,
}

pub(crate) struct Diagram {
    /// Each comes after all that it leads to.
    nodes: Vec<Node>,
    root: u32,
    pinned: Vec<OptionId>,
}

impl Diagram {
    /// From each step's options and layer, and a weight for each option id. `None` if there is no
    /// solution.
    pub(super) fn new<'a>(
        steps: impl DoubleEndedIterator<Item = (Vec<OptionId>, Layer<'a>)>,
        final_states: usize,
        pinned: &[OptionId],
        weights: &[f64],
        budget: &Budget,
    ) -> Result<Option<Self>, CountError> {
        let mut nodes = Vec::new();
        let mut after = vec![
            Paths {
                log_weight: 0.0,
                start: END
            };
            final_states
        ];
        let mut before = Vec::new();
        for (options, layer) in steps.rev() {
            budget.check()?;
            budget.check_memory(size_of_val(&nodes[..]))?;
            layer.follow_skips(&after, NO_PATHS, &mut before);
            for (position, &option) in options.iter().enumerate() {
                let own = weights[option as usize].ln();
                for transition in layer.transitions::<u128>(position) {
                    let with = after[transition.to];
                    if with.start != NOWHERE {
                        let with = Paths {
                            log_weight: with.log_weight + own,
                            ..with
                        };
                        before[transition.from] =
                            join(&mut nodes, option, with, before[transition.from]);
                    }
                }
            }
            std::mem::swap(&mut after, &mut before);
        }
        let root = after[0].start;
        Ok((root != NOWHERE).then(|| Self {
            nodes,
            root,
            pinned: pinned.to_vec(),
        }))
    }

    pub fn draw(&self, rng: &mut dyn Rng) -> Vec<OptionId> {
        let mut solution = self.pinned.clone();
        let mut at = self.root;
        while let Some(node) = self.nodes.get(at as usize) {
            at = node.without;
            if rng.random::<f64>() < node.chance_with {
                solution.push(node.option);
                at = node.with;
            }
        }
        solution
    }

    /// For each of so many option ids, the chance that a draw has it.
    pub fn chances(&self, options: usize) -> Vec<f64> {
        let mut chances = vec![0.0; options];
        self.pinned
            .iter()
            .for_each(|&id| chances[id as usize] = 1.0);
        let mut reached = vec![0.0; self.nodes.len()];
        let add = |reached: &mut [f64], node: u32, chance| {
            if let Some(reached) = reached.get_mut(node as usize) {
                *reached += chance;
            }
        };
        add(&mut reached, self.root, 1.0);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let with = reached[index] * node.chance_with;
            let without = reached[index] - with;
            chances[node.option as usize] += with;
            add(&mut reached, node.with, with);
            add(&mut reached, node.without, without);
        }
        chances
    }

    /// Hands `visit` each solution.
    pub fn for_each(&self, visit: &mut dyn FnMut(&[OptionId])) {
        self.for_each_from(self.root, &mut self.pinned.clone(), visit);
    }

    fn for_each_from(
        &self,
        mut at: u32,
        chosen: &mut Vec<OptionId>,
        visit: &mut dyn FnMut(&[OptionId]),
    ) {
        while let Some(node) = self.nodes.get(at as usize) {
            chosen.push(node.option);
            self.for_each_from(node.with, chosen, visit);
            chosen.pop();
            at = node.without;
        }
        if at == END {
            visit(chosen);
        }
    }
}

/// Adds the node that chooses between the paths `with` an option and those `without`.
fn join(nodes: &mut Vec<Node>, option: OptionId, with: Paths, without: Paths) -> Paths {
    let heavier = with.log_weight.max(without.log_weight);
    let [share_with, share_without] = [with, without].map(|it| (it.log_weight - heavier).exp());
    nodes.push(Node {
        option,
        with: with.start,
        without: without.start,
        chance_with: share_with / (share_with + share_without),
    });
    Paths {
        log_weight: heavier + (share_with + share_without).ln(),
        start: nodes.len() as u32 - 1,
    }
}
