//! How a trace names cells, placements and constraints.

use crate::board::{Cell, Placement, Shape};
use crate::model::{Region, RegionCount};

pub(super) const KEEP_CLEAR: &str = "ships keep clear";
pub(super) const IN_ORDER: &str = "equal ships stay in order";
pub(super) const AGREE: &str = "neighbours agree";

pub(super) fn cell_name(cell: Cell) -> String {
    format!("r{}c{}", cell.row + 1, cell.col + 1)
}

pub(super) fn placement_name(shape: &Shape, placement: Placement) -> String {
    let rotation = usize::from(placement.turn % shape.rotations());
    let turn = match (shape.rotations(), shape.is_straight()) {
        (1, _) => "",
        (_, true) => [" across", " down"][rotation],
        (_, false) => [" upright", " turned right", " upside down", " turned left"][rotation],
    };
    let image = if placement.turn < shape.rotations() {
        ""
    } else {
        ", mirrored"
    };
    format!("{}{turn}{image}", cell_name(placement.corner))
}

pub(super) fn count_name(rule: &RegionCount) -> String {
    match rule.region {
        Region::Row(row) => format!("row {} holds {}", u16::from(row) + 1, rule.count),
        Region::Column(col) => format!("column {} holds {}", u16::from(col) + 1, rule.count),
        Region::Cells(_) => format!("a region holds {}", rule.count),
    }
}

pub(super) fn hit_name(cell: Cell) -> String {
    format!("{} holds a ship", cell_name(cell))
}
