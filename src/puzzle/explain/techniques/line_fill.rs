//! How a line's count can be made up. Its ship cells come in *runs*, with water between: a ship
//! that lies along it, or one cell of a ship that crosses it.
//!
//! ```text
//! 3   0 0 0 . 0     If only ships of two cells can lie along the left part, and none can cross it,
//!                   the odd count needs the last cell.
//! ```
//!
//! It is dynamic programming along the line, with a set of sums in one word. A run is possible if a
//! sum before it, with its length, can go on to the count. *Parity* asks only for a sum that is odd
//! or even like the count, which is easier to see.

use crate::board::ones;
use crate::puzzle::explain::grid::{
    Contradiction, FleetStatus, Knowledge, NOTHING, Outcome, run_mask,
};

const EVEN_SUMS: u128 = u128::MAX / 3;
/// A line that has more runs than this is too open for a person to go through.
const MAX_RUNS: usize = 12;

/// Cells of a line that one ship could cover.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    pub start: usize,
    pub length: usize,
}

pub(crate) fn by_parity(known: &Knowledge, fleet: &FleetStatus, line: usize) -> Outcome {
    deduce(known, fleet, line, |count| EVEN_SUMS << (count % 2))
}

pub(crate) fn exactly(known: &Knowledge, fleet: &FleetStatus, line: usize) -> Outcome {
    deduce(known, fleet, line, |count| 1u128.unbounded_shl(count))
}

/// The runs of finished ships and viable placements, in order. `None` if they are too many.
pub(crate) fn runs(known: &Knowledge, fleet: &FleetStatus, line: usize) -> Option<Vec<Run>> {
    let cells = &known.lines[line];
    let crossed = fleet.crossed(known, line, cells.may_be_ship());
    let mut runs = Vec::with_capacity(MAX_RUNS);
    let longer = fleet.viable.along(line).skip(1);
    let submarines = fleet.viable.along(line).next().map_or(0, |it| it.1);
    for (length, starts) in longer.chain([(1, crossed | submarines)]) {
        if runs.len() + starts.count_ones() as usize > MAX_RUNS {
            return None;
        }
        runs.extend(ones(starts).map(|start| Run { start, length }));
    }
    for start in ones(cells.ship & !(cells.ship << 1)) {
        let length = (cells.ship >> start).trailing_ones() as usize;
        if fleet.finished.contains(&known.span(line, start, length)) {
            runs.push(Run { start, length });
        }
    }
    runs.sort_unstable();
    runs.dedup();
    Some(runs)
}

/// `wanted` gives the set of sums that will do for a count.
fn deduce(known: &Knowledge, fleet: &FleetStatus, line: usize, wanted: fn(u32) -> u128) -> Outcome {
    let Some(wanted_sums) = known.lines[line].count.map(wanted) else {
        return NOTHING;
    };
    let Some(runs) = runs(known, fleet, line) else {
        return NOTHING;
    };
    let length = known.board_line(line).len(known.size());
    let can_be_water = |at: usize| known.lines[line].ship >> at & 1 == 0;
    // A run takes the water after it along, so the next may start here.
    let past = |run: &Run| length.min(run.start + run.length + 1);

    let mut reached = vec![0u128; length + 1];
    reached[0] = 1;
    let mut later = runs.iter().peekable();
    for at in 0..length {
        let sums = reached[at];
        if can_be_water(at) {
            reached[at + 1] |= sums;
        }
        while let Some(run) = later.next_if(|run| run.start == at) {
            reached[past(run)] |= sums << run.length;
        }
    }

    // Those of the sums that are reached which can go on to a wanted one.
    let mut possible = vec![0u128; length + 1];
    possible[length] = reached[length] & wanted_sums;
    let mut may_be_ship = 0;
    let mut may_be_water = 0;
    let mut earlier = runs.iter().rev().peekable();
    for at in (0..length).rev() {
        if can_be_water(at) && reached[at] & possible[at + 1] != 0 {
            possible[at] |= reached[at] & possible[at + 1];
            may_be_water |= 1 << at;
        }
        while let Some(run) = earlier.next_if(|run| run.start == at) {
            let sums = reached[at] & possible[past(run)] >> run.length;
            if sums != 0 {
                possible[at] |= sums;
                may_be_ship |= run_mask(at, run.length);
                may_be_water |= 1u64.unbounded_shl((at + run.length) as u32);
            }
        }
    }
    if possible[0] == 0 {
        return Err(Contradiction);
    }
    let decisions = known.decisions_in(line, !may_be_water, !may_be_ship);
    Ok(decisions.collect())
}
