//! Uniform draws from a finished sweep.
//!
//! A layout is a path through the states. The paths from a state are numbered, first those of
//! each option and then those that skip the step, so a random number below the count names one
//! layout, and following it down takes a subtraction at each step.
//!
//! Only the states on some path are kept, and only where they have a choice. On a crowded board,
//! which is where this is needed, that is a small part of the sweep.

use rand::{Rng, RngExt};

use super::forward::ForwardPass;
use super::layer::Layer;
use super::plan::SweepPlan;
use crate::model::{Layout, Ship};
use crate::solver::inference::exact_cover::ExactCover;

/// In place of a node's index: the end of every path.
const END: u32 = u32::MAX;

/// The paths from a state, and the node where they start.
#[derive(Clone, Copy, Default)]
struct Paths {
    count: u128,
    start: u32,
}

/// A choice between taking `ship` and going on without it, as in a decision diagram.
struct Node {
    ship: Ship,
    /// How many of this node's paths take the ship.
    paths_with: u128,
    with: u32,
    without: u32,
    /// If not, `without` is [`END`] though no path goes that way.
    has_paths_without: bool,
}

pub(in crate::solver) struct PathSampler {
    nodes: Vec<Node>,
    root: u32,
    layouts: u128,
    pinned: Vec<Ship>,
}

impl PathSampler {
    /// `None` if there is no layout.
    pub(super) fn new(cover: &ExactCover, plan: &SweepPlan, forward: ForwardPass) -> Option<Self> {
        let mut nodes = Vec::new();
        let end = Paths {
            count: 1,
            start: END,
        };
        let mut after = vec![end; forward.final_states];
        for (step, layer) in plan.steps.iter().zip(forward.layers.iter()).rev() {
            let ships = step.options.iter().map(|option| cover.ship(option.index));
            after = add_layer(&mut nodes, &layer, ships, &after);
        }
        (after[0].count > 0).then(|| Self {
            nodes,
            root: after[0].start,
            layouts: after[0].count,
            pinned: cover.pinned_ships().collect(),
        })
    }

    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Layout {
        self.nth(rng.random_range(0..self.layouts))
    }

    /// Hands `visit` the ships of each layout.
    pub fn for_each(&self, visit: &mut dyn FnMut(&[Ship])) {
        self.for_each_from(self.root, &mut self.pinned.clone(), visit);
    }

    fn for_each_from(&self, mut at: u32, ships: &mut Vec<Ship>, visit: &mut dyn FnMut(&[Ship])) {
        let mut paths_left = true;
        while let Some(node) = self.nodes.get(at as usize) {
            ships.push(node.ship);
            self.for_each_from(node.with, ships, visit);
            ships.pop();
            at = node.without;
            paths_left = node.has_paths_without;
        }
        if paths_left {
            visit(ships);
        }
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

/// Adds a node for each transition that is on some path. Returns the paths of the states before the
/// step, given those of the states `after` it.
fn add_layer(
    nodes: &mut Vec<Node>,
    layer: &Layer,
    ships: impl Iterator<Item = Ship>,
    after: &[Paths],
) -> Vec<Paths> {
    let mut before = Vec::new();
    layer.follow_skips(after, Paths::default(), &mut before);
    for (position, ship) in ships.enumerate() {
        for transition in layer.transitions::<u128>(position) {
            let with = after[transition.to];
            let paths = &mut before[transition.from];
            if with.count > 0 {
                nodes.push(Node {
                    ship,
                    paths_with: with.count,
                    with: with.start,
                    without: if paths.count > 0 { paths.start } else { END },
                    has_paths_without: paths.count > 0,
                });
                paths.count += with.count;
                paths.start = nodes.len() as u32 - 1;
            }
        }
    }
    before
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use crate::Budget;
    use crate::model::Layout;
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
            let expected = Vec::from_iter(brute_force(&problem));
            prop_assert_eq!(&layouts.sorted().collect_vec(), &expected);

            let mut listed: Vec<Layout> = Vec::new();
            if let Some(sampler) = &sampler {
                sampler.for_each(&mut |ships| listed.push(ships.to_vec().into()));
            }
            listed.sort();
            prop_assert_eq!(listed, expected);
        }
    }
}
