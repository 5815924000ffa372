//! How a trace names cells, placements and counts.

use crate::board::Cell;
use crate::model::{PlacedShip, Problem, Region, RegionCount};

pub(super) fn cell_name(cell: Cell) -> String {
    format!("r{}c{}", cell.row + 1, cell.col + 1)
}

pub(super) fn placement_name(problem: &Problem, placed: &PlacedShip) -> String {
    let placement = placed.ship.placement;
    let shape = &problem.fleet()[placed.ship.kind].shape;
    let turn = match (shape.turns(), shape.is_straight()) {
        (1, _) => "",
        (_, true) => [" across", " down"][usize::from(placement.turn)],
        (_, false) => [" upright", " turned right", " upside down", " turned left"]
            [usize::from(placement.turn)],
    };
    format!("{}{turn}", cell_name(placement.corner))
}

pub(super) fn count_name(rule: &RegionCount) -> String {
    match rule.region {
        Region::Row(row) => format!("row {} holds {}", u16::from(row) + 1, rule.count),
        Region::Column(col) => format!("column {} holds {}", u16::from(col) + 1, rule.count),
        Region::Cells(_) => format!("a region holds {}", rule.count),
    }
}
