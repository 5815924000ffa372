//! A set of placements. In a fleet of straight ships it is a word of first cells for each length
//! and line, and otherwise a list.

use super::kind::Kind;
use super::knowledge::{Knowledge, run_mask};
use super::place::Place;
use crate::board::{Cell, ones};

/// Lists of straight placements are in order of length, then of line, and then of position.
pub(crate) struct Placements {
    starts: Vec<u64>,
    lines: usize,
    /// Largest type first.
    listed: Vec<(Kind, Place)>,
}

impl Placements {
    /// An empty set, with words for ships up to `longest`.
    pub fn new(known: &Knowledge, longest: usize) -> Self {
        let lines = known.lines.len();
        Self {
            starts: vec![0; longest * lines],
            lines,
            listed: Vec::new(),
        }
    }

    pub fn insert(&mut self, length: usize, line: usize, start: usize) {
        self.starts[(length - 1) * self.lines + line] |= 1 << start;
    }

    /// No smaller type may have been pushed.
    pub fn push(&mut self, kind: Kind, place: Place) {
        self.listed.push((kind, place));
    }

    pub fn count(&self, kind: Kind) -> usize {
        let by_line = self.by_line(kind.length).iter();
        by_line
            .map(|starts| starts.count_ones() as usize)
            .sum::<usize>()
            + self.listed(kind).len()
    }

    pub fn of(&self, known: &Knowledge, kind: Kind) -> Vec<Place> {
        let mut placements = Vec::from_iter(self.listed(kind).iter().map(|it| it.1));
        for (line, &starts) in self.by_line(kind.length).iter().enumerate() {
            placements.extend(ones(starts).map(|start| known.span(line, start, kind.length)));
        }
        placements
    }

    pub fn through(&self, known: &Knowledge, cell: Cell) -> Vec<Place> {
        let listed = self.listed.iter().map(|it| it.1);
        let mut placements = Vec::from_iter(listed.filter(|it| it.contains(cell)));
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

    fn listed(&self, kind: Kind) -> &[(Kind, Place)] {
        let start = self.listed.partition_point(|it| it.0 > kind);
        &self.listed[start..self.listed.partition_point(|it| it.0 >= kind)]
    }
}
