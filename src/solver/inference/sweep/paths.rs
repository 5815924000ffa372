//! Uniform draws from a finished sweep.
//!
//! A layout is a path through the states. The paths from a state are numbered, first those of
//! each option and then those that skip the step, so a random number below the count names one
//! layout, and following it down takes a subtraction at each step.
//!
//! Only the states on some path are kept, and only where they have a choice. On a crowded board,
//! which is where this is needed, that is a small part of the sweep.

use rand::{Rng, RngExt};

use super::forward::{Layer, Layers};
use super::plan::SweepPlan;
use crate::model::{Layout, Ship};
use crate::solver::inference::exact_cover::ExactCover;

/// In place of a node's index: the end of every path, and a state that is on none.
const END: u32 = u32::MAX;
const NOWHERE: u32 = u32::MAX - 1;

/// A choice between taking `ship` and going on without it, as in a decision diagram.
struct Node {
    ship: Ship,
    /// How many of this node's paths take the ship.
    paths_with: u128,
    with: u32,
    without: u32,
}

pub(in crate::solver) struct PathSampler {
    nodes: Vec<Node>,
    root: u32,
    layouts: u128,
    pinned: Vec<Ship>,
}

impl PathSampler {
    /// `None` if there is no layout.
    pub(super) fn new(cover: &ExactCover, plan: &SweepPlan, forward: Layers<u128>) -> Option<Self> {
        let mut nodes = Vec::new();
        // For each state after the step in hand, its paths and the node where they start.
        let mut completions = vec![1; forward.final_states];
        let mut starts = vec![END; forward.final_states];
        for (step, layer) in plan.steps.iter().zip(forward.layers).rev() {
            let ships = step.options.iter().map(|option| cover.ship(option.index));
            starts = add_layer(&mut nodes, &layer, ships, &completions, &starts);
            completions = layer.completions_before(&completions);
        }
        (completions[0] > 0).then(|| Self {
            nodes,
            root: starts[0],
            layouts: completions[0],
            pinned: cover.pinned_ships().collect(),
        })
    }

    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Layout {
        self.nth(rng.random_range(0..self.layouts))
    }

    fn nth(&self, mut number: u128) -> Layout {
        let mut ships = self.pinned.clone();
        let mut at = self.root;
        while let Some(node) = self.nodes.get(at as usize) {
            if number < node.paths_with {
                ships.push(node.ship);
                at = node.with;
            } else {
                number -= node.paths_with;
                at = node.without;
            }
        }
        ships.into()
    }
}

/// Adds a node for each transition that is on some path, and returns where the paths of each state
/// before the step start.
fn add_layer(
    nodes: &mut Vec<Node>,
    layer: &Layer<u128>,
    ships: impl Iterator<Item = Ship>,
    completions: &[u128],
    starts_after: &[u32],
) -> Vec<u32> {
    let by_skipping = |&to: &u32| starts_after.get(to as usize).copied().unwrap_or(NOWHERE);
    let mut starts: Vec<u32> = layer.skips.iter().map(by_skipping).collect();
    for (ship, transitions) in ships.zip(&layer.transitions) {
        for transition in transitions {
            let paths_with = completions[transition.to as usize];
            if paths_with > 0 {
                let start = &mut starts[transition.from as usize];
                nodes.push(Node {
                    ship,
                    paths_with,
                    with: starts_after[transition.to as usize],
                    without: *start,
                });
                *start = nodes.len() as u32 - 1;
            }
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use crate::Budget;
    use crate::solver::inference::Inference;
    use crate::solver::testing::{brute_force, random_problem, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn each_number_names_another_layout(seed: u64) {
            let problem = random_problem(seed);
            let inference = Inference::new(&problem, u64::MAX);
            let sampler = inference.into_path_sampler(Budget::default()).unwrap();
            let layouts = sampler.iter().flat_map(|it| (0..it.layouts).map(|number| it.nth(number)));
            prop_assert_eq!(layouts.sorted().collect_vec(), Vec::from_iter(brute_force(&problem)));
        }
    }
}
