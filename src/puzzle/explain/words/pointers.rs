//! What a step or a frame points at on the board, as a caller gets it.

use itertools::Itertools;

use crate::board::Cell;
use crate::order::InOrder;
use crate::puzzle::bent::picture;
use crate::puzzle::explain::grid::{Decision, Kind, Knowledge, Place};
use crate::puzzle::{LineCount, Mark, ShipsLeft};

pub(super) fn line_counts(known: &Knowledge, lines: &[usize]) -> Vec<LineCount> {
    let count = |&line: &usize| {
        let count = known.lines[line].count?;
        let line = known.board_line(line);
        Some(LineCount { line, count })
    };
    lines.iter().in_order().dedup().filter_map(count).collect()
}

pub(super) fn ships_left(known: &Knowledge, (kind, left): (Kind, usize)) -> ShipsLeft {
    ShipsLeft {
        length: kind.length,
        shape: kind.bent.map(|_| picture(&kind.shape(known.givens))),
        left,
    }
}

pub(super) fn marks(decisions: impl IntoIterator<Item = Decision>) -> Vec<(Cell, Mark)> {
    let decisions = decisions.into_iter();
    decisions.map(|it| (it.cell, it.mark())).collect()
}

pub(super) fn cells_of(places: &[Place]) -> Vec<Vec<Cell>> {
    places.iter().map(|it| it.cells().collect()).collect()
}
