//! Uniform draws from a diagram whose paths are the layouts.
//!
//! The paths from a node are numbered, first those that take its option and then those that don't.
//! So a random number below the count names one layout, and following it down takes a subtraction
//! at each node.

use rand::{Rng, RngExt};

use super::diagram::{Diagram, END};
use crate::model::{Layout, Ship};
use crate::solver::inference::exact_cover::ExactCover;

pub(in crate::solver) struct PathSampler {
    diagram: Diagram,
    /// For each node.
    paths: Vec<u128>,
    /// For each option.
    ships: Vec<Ship>,
    pinned: Vec<Ship>,
}

impl PathSampler {
    /// `None` if there is no layout.
    pub(super) fn new(cover: &ExactCover, diagram: Diagram) -> Option<Self> {
        let mut paths = vec![0, 1];
        for (_, node) in diagram.decisions() {
            paths.push(paths[node.with as usize] + paths[node.without as usize]);
        }
        let sampler = Self {
            diagram,
            paths,
            ships: (0..cover.options.len()).map(|it| cover.ship(it)).collect(),
            pinned: cover.pinned_ships().collect(),
        };
        (sampler.layouts() > 0).then_some(sampler)
    }

    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> Layout {
        self.nth(rng.random_range(0..self.layouts()))
    }

    fn layouts(&self) -> u128 {
        self.paths[self.diagram.root as usize]
    }

    fn nth(&self, mut number: u128) -> Layout {
        let mut ships = self.pinned.clone();
        let mut at = self.diagram.root;
        while at != END {
            let node = self.diagram.nodes[at as usize];
            let paths_with = self.paths[node.with as usize];
            if number < paths_with {
                ships.push(self.ships[node.option as usize]);
                at = node.with;
            } else {
                number -= paths_with;
                at = node.without;
            }
        }
        ships.into()
    }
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
            let layouts = sampler.iter().flat_map(|it| (0..it.layouts()).map(|number| it.nth(number)));
            prop_assert_eq!(layouts.sorted().collect_vec(), Vec::from_iter(brute_force(&problem)));
        }
    }
}
