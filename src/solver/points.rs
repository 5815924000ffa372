//! The corners of cells. Two ships stay apart exactly if they share none of these *points*.

use itertools::Itertools;

use crate::board::{Cell, Size};

pub(super) fn point_count(size: Size) -> usize {
    (size.height() + 1) * (size.width() + 1)
}

/// Numbered in reading order.
pub(super) fn points(size: Size, cells: &[Cell]) -> Vec<usize> {
    let stride = size.width() + 1;
    let top_left = cells
        .iter()
        .map(|it| usize::from(it.row) * stride + usize::from(it.col));
    let mut points = top_left
        .flat_map(|it| [it, it + 1, it + stride, it + stride + 1])
        .collect_vec();
    points.sort_unstable();
    points.dedup();
    points
}
