//! The textbook methods, over explicit variables, domains and constraints.
//!
//! The algorithms know nothing of ships: they see a [`Network`]. `by_ship` and `by_cell` each state a
//! fleet problem as one. Names follow Russell and Norvig, *Artificial Intelligence: A Modern Approach*.

pub(super) mod ac3;
pub(super) mod backtracking;
mod by_cell;
mod by_ship;
pub(super) mod forward_checking;
mod heuristics;
mod min_conflicts;
mod network;
mod state;

use std::collections::HashSet;

use network::Value;
use state::State;

use super::run::{Run, Search};
use super::{Encoding, Heuristics};
use crate::board::Cell;
use crate::model::{Layout, Problem, Region, RegionCount};
use crate::model::{PlacedShip, PlacementTable};

/// Runs a systematic `algorithm` on one encoding of `problem`.
pub(super) fn solve(
    problem: &Problem,
    algorithm: fn(&mut State) -> Search,
    encoding: Encoding,
    heuristics: Heuristics,
    run: &mut Run,
) -> Search {
    let candidates = PlacementTable::new(problem);
    let (network, finds_repeats) = match encoding {
        Encoding::Ships => (
            by_ship::encode(problem, &candidates, heuristics.symmetry),
            !heuristics.symmetry,
        ),
        Encoding::Cells => (by_cell::encode(problem, &candidates), false),
    };
    if network.is_trivially_unsatisfiable() {
        return Ok(());
    }
    let mut decoder = Decoder {
        candidates: &candidates,
        seen: finds_repeats.then(HashSet::new),
    };
    algorithm(&mut State::new(
        &network,
        heuristics,
        run,
        &mut |values, run| decoder.report(values, run),
    ))
}

/// Runs min-conflicts, with a variable per ship.
pub(super) fn solve_locally(problem: &Problem, seed: u64, run: &mut Run) -> Search {
    let candidates = PlacementTable::new(problem);
    let network = by_ship::encode(problem, &candidates, false);
    let mut decoder = Decoder {
        candidates: &candidates,
        seen: Some(HashSet::new()),
    };
    min_conflicts::solve(&network, seed, run, &mut |values, run| {
        decoder.report(values, run)
    })
}

/// Turns complete assignments into layouts. In both encodings a value is a candidate's index.
struct Decoder<'a> {
    candidates: &'a PlacementTable,
    /// Kept only where several assignments can be one layout.
    seen: Option<HashSet<Layout>>,
}

impl Decoder<'_> {
    fn report(&mut self, values: &[Value], run: &mut Run) -> Search {
        let chosen: HashSet<_> = values
            .iter()
            .filter_map(|&value| self.candidates.all.get(value))
            .map(|it| it.ship)
            .collect();
        let layout = Layout::from_iter(chosen);
        if self
            .seen
            .as_mut()
            .is_some_and(|seen| !seen.insert(layout.clone()))
        {
            return Ok(());
        }
        run.found(layout.ships().iter().copied())
    }
}

fn cell_name(cell: Cell) -> String {
    format!("r{}c{}", cell.row + 1, cell.col + 1)
}

fn placement_name(problem: &Problem, candidate: &PlacedShip) -> String {
    let placement = candidate.ship.placement;
    let shape = &problem.fleet()[candidate.ship.kind].shape;
    let turn = match (shape.turns(), shape.is_straight()) {
        (1, _) => "",
        (_, true) => [" across", " down"][usize::from(placement.turn)],
        (_, false) => [" upright", " turned right", " upside down", " turned left"]
            [usize::from(placement.turn)],
    };
    format!("{}{turn}", cell_name(placement.corner))
}

fn count_name(rule: &RegionCount) -> String {
    match rule.region {
        Region::Row(row) => format!("row {} holds {}", u16::from(row) + 1, rule.count),
        Region::Column(col) => format!("column {} holds {}", u16::from(col) + 1, rule.count),
        Region::Cells(_) => format!("a region holds {}", rule.count),
    }
}
