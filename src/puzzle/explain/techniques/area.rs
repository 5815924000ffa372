//! The area that ships need. Ships never touch, so each has the *points* at the corners of its cells
//! to itself: 2 × (L + 1) for a length of L. The fleet 5,4,3,2,1 needs all 100 of a 9x9 board.
//!
//! The *slack* is the points that some viable placement reaches, less those that the remaining ships
//! need. At most that many go unused. So if all the placements at more points than that agree on a
//! cell, one of those points is used, and the cell is decided.

use itertools::Itertools;

use super::agreement::agreed;
use crate::puzzle::explain::grid::{
    Axis, Contradiction, FleetStatus, Kind, Knowledge, NOTHING, Outcome, Place, decide,
};

/// With more slack than this, hardly any cell has enough points that depend on it.
const MAX_SLACK: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Points {
    pub needed: usize,
    pub reached: usize,
}

impl Points {
    pub fn of(known: &Knowledge, fleet: &FleetStatus) -> Self {
        let of_kind = |kind: Kind| fleet.to_place(kind) * 2 * (kind.length + 1);
        let mut reached = 0;
        let mut above = 0;
        for row in known.lines_of(Axis::Rows) {
            let cells = u128::from(known.lines[row].may_be_ship() & !fleet.uncovered(known, row));
            let below = cells | cells << 1;
            reached += (above | below).count_ones() as usize;
            above = below;
        }
        reached += above.count_ones() as usize;
        let finished: usize = fleet.finished.iter().map(|it| 2 * (it.len() + 1)).sum();
        Self {
            needed: fleet.kinds_left().map(of_kind).sum(),
            // Finished ships share points only in a grid that is wrong already.
            reached: reached.saturating_sub(finished),
        }
    }
}

pub(crate) fn deduce(known: &Knowledge, fleet: &FleetStatus) -> Outcome {
    let points = Points::of(known, fleet);
    let slack = points.reached.checked_sub(points.needed);
    let slack = slack.ok_or(Contradiction)?;
    if slack > MAX_SLACK {
        return NOTHING;
    }
    let placements = fleet
        .kinds_left()
        .flat_map(|kind| fleet.viable.of(known, kind));
    let mut by_point = placements
        .flat_map(|placement| points_of(placement).map(move |point| (point, placement)))
        .into_group_map();
    // A placement may reach the corner of a finished ship, which isn't a point to be used.
    for point in fleet.finished.iter().copied().flat_map(points_of) {
        by_point.remove(&point);
    }
    let mut claims = Vec::new();
    for placements in by_point.values() {
        claims.extend(agreed(known, placements, 1)?);
    }
    let counted = claims.into_iter().sorted_unstable().dedup_with_count();
    let certain = counted.filter_map(|(points, claim)| (points > slack).then_some(claim));
    decide(known, certain)
}

/// Each is named by the row and the column of the cell below and to the right of it.
fn points_of(placement: Place) -> impl Iterator<Item = (u8, u8)> {
    let Place { first, last, .. } = placement;
    (first.row..=last.row + 1).cartesian_product(first.col..=last.col + 1)
}
