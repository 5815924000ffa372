//! The sweep's states, folded into a zero-suppressed decision diagram.
//!
//! A node asks whether one option is taken. States from which no path ends are dropped, those with
//! no choice get no node, and two nodes that ask the same and lead to the same are one.

use rustc_hash::FxHashMap;

use super::frontier::Layers;
use super::plan::SweepPlan;
use crate::{Budget, Limit};

/// The first two nodes: the one with no path, and the one where every path ends.
pub(super) const NOWHERE: u32 = 0;
pub(super) const END: u32 = 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Its index in the exact cover.
    pub option: u32,
    /// The next node, if the option is taken and if it isn't.
    pub with: u32,
    pub without: u32,
}

pub(super) struct Diagram {
    /// Each comes after those that it leads to.
    pub nodes: Vec<Node>,
    pub root: u32,
}

impl Diagram {
    pub fn new(plan: &SweepPlan, forward: Layers, budget: &Budget) -> Result<Self, Limit> {
        let mut nodes = vec![Node::default(); 2];
        let mut known = FxHashMap::default();
        // For each state after the step in hand, the node where its paths start.
        let mut after = vec![END; forward.final_states];
        for (step, layer) in plan.steps.iter().zip(forward.layers).rev() {
            budget.check()?;
            budget.check_memory(2 * size_of::<Node>() * nodes.len())?;
            let mut before = layer.skips;
            for state in &mut before {
                *state = after.get(*state as usize).copied().unwrap_or(NOWHERE);
            }
            for (option, transitions) in step.options.iter().zip(layer.transitions) {
                known.clear();
                for transition in transitions {
                    let start = &mut before[transition.from as usize];
                    let node = Node {
                        option: option.index as u32,
                        with: after[transition.to as usize],
                        without: *start,
                    };
                    if node.with != NOWHERE {
                        *start = *known.entry((node.with, node.without)).or_insert_with(|| {
                            nodes.push(node);
                            nodes.len() as u32 - 1
                        });
                    }
                }
            }
            after = before;
        }
        Ok(Self {
            nodes,
            root: after[0],
        })
    }

    /// The nodes that ask something, with their indices.
    pub fn decisions(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().skip(END as usize + 1)
    }
}
