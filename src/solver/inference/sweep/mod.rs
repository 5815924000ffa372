//! The frontier sweep: counting by dynamic programming, also called the transfer-matrix method.
//!
//! The sweep crosses the board an item (a cell or a corner) at a time. Each step takes one of the
//! options (placements) that start at its item, or none. Partial layouts that leave the same items
//! taken ahead, and the same region counts to come, can be finished in the same ways, so they merge
//! into one *state*.
//!
//! It goes in two stages:
//!
//! 1. `frontier` finds the states, and `diagram` folds them into a decision diagram. Its paths are
//!    the sets of options that fit together, however many ships of each type they have.
//! 2. `evaluate` counts the paths. Each node has a vector, with an entry for each fleet that might
//!    be left, so that one node stands for what would otherwise be a hundred states.
//!
//! The first stage is cheap, and its result gives the exact cost of the second. So a count that
//! can't finish is refused before its arithmetic starts.
//!
//! # Example
//!
//! Two ships of two cells, which may touch, in a row `A B C D E`. A node takes its option or goes
//! on without it, and its vector counts the paths from there with 0, 1 and 2 ships:
//!
//! ```text
//! node   with   without   paths(node) = paths(without) + paths(with), moved up by one ship
//! end                     1 0 0
//! DE     end    end       1 1 0
//! CD     end    DE        1 2 0
//! BC     DE     CD        1 3 1
//! AB     CD     BC        1 4 3
//! ```
//!
//! So there are 3 layouts. From the top, `ways(node)` counts the paths that reach a node, by the
//! ships that they leave. An option's marginal sums `ways(node) × paths(with)` over its nodes. `DE`
//! is reached in 2 ways that leave one ship, and so is in 2 layouts.

mod diagram;
mod evaluate;
mod frontier;
mod paths;
mod plan;
mod quotas;
mod schedule;
mod word;

use diagram::Diagram;
use evaluate::{FleetVector, evaluate};
pub(in crate::solver) use paths::PathSampler;
use plan::SweepPlan;
use quotas::Quotas;
use schedule::Schedule;

use super::count::{CountError, CoverCount, fits};
use super::exact_cover::ExactCover;
use crate::Budget;

/// For scheduling and packing one option.
const WORK_TO_PLAN_AN_OPTION: u64 = 500;
/// The longest vector of fleets. The types that don't fit in it are counted in the states.
const MAX_VECTOR_LENGTH: usize = 256;

/// `max_layouts` is an upper bound on the count, which decides how wide its numbers must be.
pub(super) fn count(
    cover: &ExactCover,
    max_layouts: f64,
    budget: &mut Budget,
) -> Result<CoverCount, CountError> {
    count_with_vectors(cover, max_layouts, MAX_VECTOR_LENGTH, budget)
}

pub(super) fn count_with_vectors(
    cover: &ExactCover,
    max_layouts: f64,
    max_length: usize,
    budget: &mut Budget,
) -> Result<CoverCount, CountError> {
    budget.spend(WORK_TO_PLAN_AN_OPTION * cover.options.len() as u64)?;
    let Some(quotas) = Quotas::new(cover, max_length) else {
        return Ok(CoverCount {
            layouts: 0,
            marginals: vec![0; cover.options.len()],
        });
    };
    let diagram = diagram(cover, &quotas, budget)?;
    let vector = FleetVector::new(&quotas.in_vector, cover.options.len());
    Ok(if fits::<u64>(max_layouts) {
        evaluate::<u64>(&diagram, &vector, budget)?
    } else {
        evaluate::<u128>(&diagram, &vector, budget)?
    })
}

/// `None` if there is no layout. Their number must fit in 128 bits.
pub(super) fn path_sampler(
    cover: &ExactCover,
    budget: &mut Budget,
) -> Result<Option<PathSampler>, CountError> {
    // With every quota in the states, each path is a layout.
    let Some(quotas) = Quotas::new(cover, 1) else {
        return Ok(None);
    };
    Ok(PathSampler::new(cover, diagram(cover, &quotas, budget)?))
}

fn diagram(
    cover: &ExactCover,
    quotas: &Quotas,
    budget: &mut Budget,
) -> Result<Diagram, CountError> {
    let plan = SweepPlan::new(cover, &Schedule::cheapest(cover), quotas);
    let plan = plan.ok_or(CountError::TooWide)?;
    let forward = if plan.is_narrow() {
        frontier::sweep::<u64>(&plan, budget)?
    } else {
        frontier::sweep::<u128>(&plan, budget)?
    };
    Ok(Diagram::new(&plan, forward, budget)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::inference::tests::one_row;

    #[test]
    fn the_worked_example_is_right() {
        let cover = ExactCover::new(&one_row(5, &[(2, 2)])).unwrap();
        let budget = &mut Budget::default();
        let diagram = diagram(&cover, &Quotas::new(&cover, 3).unwrap(), budget).unwrap();
        let nodes = diagram.decisions().map(|(_, it)| [it.with, it.without]);
        assert_eq!(Vec::from_iter(nodes), [[1, 1], [1, 2], [2, 3], [3, 4]]);
        let count = count(&cover, 6.0, budget).unwrap();
        assert_eq!((count.layouts, count.marginals), (3, vec![2, 1, 1, 2]));
    }
}
