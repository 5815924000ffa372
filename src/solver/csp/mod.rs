//! The textbook methods, over explicit variables, domains and constraints.
//!
//! The algorithms know nothing of ships: they see a [`Network`](network::Network). `by_ship` and
//! `by_cell` each state a fleet problem as one. Names follow Russell and Norvig, *Artificial
//! Intelligence: A Modern Approach*.

pub(super) mod ac3;
pub(super) mod backtracking;
mod by_cell;
mod by_ship;
pub(super) mod forward_checking;
mod heuristics;
mod look_ahead;
mod min_conflicts;
mod names;
mod network;
mod state;

use std::collections::HashSet;

use network::Value;
use state::State;

use super::method::{Encoding, Heuristics};
use super::run::{Run, Search};
use crate::model::{Layout, PlacementTable, Problem};

/// Runs a systematic `algorithm` on one encoding of `problem`.
pub(super) fn solve(
    problem: &Problem,
    algorithm: fn(&mut State) -> Search,
    encoding: Encoding,
    heuristics: Heuristics,
    run: &mut Run,
) -> Search {
    let placements = PlacementTable::new(problem);
    let network = match encoding {
        Encoding::Ships => by_ship::encode(problem, &placements, heuristics.symmetry),
        Encoding::Cells => by_cell::encode(problem, &placements),
    };
    let finds_repeats = encoding == Encoding::Ships && !heuristics.symmetry;
    if network.is_trivially_unsatisfiable() {
        return Ok(());
    }
    let mut decoder = Decoder {
        placements: &placements,
        seen: finds_repeats.then(HashSet::new),
    };
    let mut report = |values: &[Value], run: &mut Run| decoder.report(values, run);
    algorithm(&mut State::new(&network, heuristics, run, &mut report))
}

/// Runs min-conflicts, with a variable per ship.
pub(super) fn solve_locally(problem: &Problem, seed: u64, run: &mut Run) -> Search {
    let placements = PlacementTable::new(problem);
    let network = by_ship::encode(problem, &placements, false);
    let mut decoder = Decoder {
        placements: &placements,
        seen: Some(HashSet::new()),
    };
    min_conflicts::solve(&network, seed, run, &mut |values, run| {
        decoder.report(values, run)
    })
}

/// Turns complete assignments into layouts. In both encodings a value is a placement's index.
struct Decoder<'a> {
    placements: &'a PlacementTable,
    /// Kept only where several assignments can be one layout.
    seen: Option<HashSet<Layout>>,
}

impl Decoder<'_> {
    fn report(&mut self, values: &[Value], run: &mut Run) -> Search {
        let chosen: HashSet<_> = values
            .iter()
            .filter_map(|&value| self.placements.all.get(value))
            .map(|placement| placement.ship)
            .collect();
        let layout = Layout::from_iter(chosen);
        if let Some(seen) = &mut self.seen
            && !seen.insert(layout.clone())
        {
            return Ok(());
        }
        run.found(layout.ships().iter().copied())
    }
}
