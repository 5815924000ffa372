//! A set of straight placements, as a word of first cells for each length and line.

use super::knowledge::{Knowledge, run_mask};
use super::span::Span;
use crate::board::{Cell, ones};

/// Lists are in order of length, then of line, and then of position.
pub(crate) struct Placements {
    starts: Vec<u64>,
    lines: usize,
}

impl Placements {
    /// An empty set, with room for ships up to `longest`.
    pub fn new(known: &Knowledge, longest: usize) -> Self {
        let lines = known.lines.len();
        Self {
            starts: vec![0; longest * lines],
            lines,
        }
    }

    pub fn insert(&mut self, length: usize, line: usize, start: usize) {
        self.starts[(length - 1) * self.lines + line] |= 1 << start;
    }

    pub fn count(&self, length: usize) -> usize {
        let by_line = self.by_line(length).iter();
        by_line.map(|starts| starts.count_ones() as usize).sum()
    }

    pub fn of_length(&self, known: &Knowledge, length: usize) -> Vec<Span> {
        let mut placements = Vec::new();
        for (line, &starts) in self.by_line(length).iter().enumerate() {
            placements.extend(ones(starts).map(|start| known.span(line, start, length)));
        }
        placements
    }

    pub fn through(&self, known: &Knowledge, cell: Cell) -> Vec<Span> {
        let mut placements = Vec::new();
        for (by_line, length) in self.starts.chunks(self.lines).zip(1..) {
            for (line, position) in known.lines_through(cell) {
                let earliest = (position + 1).saturating_sub(length);
                let starts = by_line[line] & run_mask(earliest, position + 1 - earliest);
                placements.extend(ones(starts).map(|start| known.span(line, start, length)));
            }
        }
        placements
    }

    /// Each length, with the positions where it starts in `line`.
    pub fn along(&self, line: usize) -> impl Iterator<Item = (usize, u64)> {
        (1..).zip(self.starts.iter().copied().skip(line).step_by(self.lines))
    }

    fn by_line(&self, length: usize) -> &[u64] {
        let mut by_length = self.starts.chunks(self.lines);
        by_length.nth(length - 1).unwrap_or(&[])
    }
}
