//! Depth-first search with restarts.

use super::Solitaire;
use super::bitboard::Bitboard;
use super::branching::{Brancher, Choice};
use super::sea::{Berth, ROWS, Sea};
use crate::board::{Cell, Placement};
use crate::model::Ship;
use crate::solver::run::{Run, Search};

/// The search has stalled after this many backtracks without a solution.
const PATIENCE: u64 = 500;
/// The backtracks of the shortest run between restarts.
const RESTART_UNIT: u64 = 100;

/// A choice whose "no" is still to be searched, with the number of ships placed before it.
type Open = (Choice, usize);

#[inline(always)]
pub(super) fn solve<B: Bitboard>(puzzle: &Solitaire, seed: u64, run: &mut Run) -> Search {
    let Some(root) = Sea::<B>::new(puzzle) else { return Ok(()) };
    // A sea per depth, allocated when that depth is first reached and reused ever after.
    let mut seas = vec![root];
    let mut open: Vec<Open> = Vec::new();
    let mut placed = Vec::new();
    let mut brancher = Brancher::new(seed);
    let mut stall_at = PATIENCE;
    let mut changed_view = ROWS;
    loop {
        run.tick()?;
        let depth = open.len();
        let sea = &mut seas[depth];
        let outcome = match sea.propagate(changed_view, &mut placed) {
            Ok(()) => brancher.choose(sea),
            Err(conflict) => Err(conflict),
        };
        match outcome {
            Ok(Some(choice)) => {
                run.counters.nodes += 1;
                open.push((choice, placed.len()));
                match &mut seas[depth..] {
                    [parent, child, ..] => child.copy_from(parent),
                    _ => seas.push(seas[depth].clone()),
                }
                changed_view = accept(&mut seas[depth + 1], choice, &mut placed);
                continue;
            }
            Ok(None) => {
                run.found(placed.iter().filter_map(|&berth| ship(puzzle, berth)))?;
                stall_at = run.counters.backtracks + PATIENCE;
            }
            Err(conflict) => brancher.note(conflict),
        }

        let Some((choice, placed_before)) = open.pop() else { return Ok(()) };
        run.counters.backtracks += 1;
        placed.truncate(placed_before);
        changed_view = refuse(&mut seas[depth - 1], choice);

        if run.counters.backtracks >= stall_at {
            brancher.has_stalled = true;
            // A restart after a solution would find that solution again.
            if run.solutions() == 0 && depth > 1 {
                run.counters.restarts += 1;
                stall_at = run.counters.backtracks + RESTART_UNIT * luby(run.counters.restarts);
                placed.truncate(open[0].1);
                open.clear();
            }
        }
    }
}

/// Luby's sequence (1, 1, 2, 1, 1, 2, 4, ...), which is within a logarithm of the best fixed cutoff.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

/// Says yes to `choice`, and returns the view that changed.
#[inline(always)]
fn accept<B: Bitboard>(sea: &mut Sea<B>, choice: Choice, placed: &mut Vec<Berth>) -> usize {
    match choice {
        Choice::Ship(berth) => {
            sea.place(berth, placed);
            berth.view
        }
        Choice::Cell { view, line, place } => {
            sea.views[view].loose |= B::run(line, place, 1);
            view
        }
    }
}

/// Says no to `choice`, and returns the view that changed.
#[inline(always)]
fn refuse<B: Bitboard>(sea: &mut Sea<B>, choice: Choice) -> usize {
    match choice {
        Choice::Ship(Berth { view, line, place, length }) => {
            sea.fleet[length - 1].starts[view] &= !B::run(line, place, 1);
            view
        }
        Choice::Cell { view, line, place } => {
            sea.views[view].free &= !B::run(line, place, 1);
            view
        }
    }
}

fn ship(puzzle: &Solitaire, Berth { view, line, place, length }: Berth) -> Option<Ship> {
    let (row, col) = if view == ROWS { (line, place) } else { (place, line) };
    let placement = Placement { corner: Cell::new(row as u8, col as u8), turn: view as u8 };
    Some(Ship { kind: puzzle.kinds[length - 1]?, placement })
}
