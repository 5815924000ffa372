//! How sure it is that a puzzle starts at some line.
//!
//! The row counts, the column counts and the fleet each add up to the number of ship cells. Numbers
//! that are no puzzle rarely do, so their agreement tells a puzzle from a title, a table or a
//! program.

use std::ops::RangeInclusive;

use crate::puzzle::Puzzle;
use crate::text::ParseError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::puzzle::formats) enum Agreement {
    #[default]
    None,
    /// Two of the three totals are equal, as after one typo.
    Partial,
    /// The counts that aren't given could make them equal.
    Possible,
    Exact,
}

impl Agreement {
    pub(super) fn of(rows: &[Option<u32>], columns: &[Option<u32>], fleet: &[u32]) -> Self {
        let fleet = ship_cells(fleet);
        let totals = [total(rows, columns.len()), total(columns, rows.len())];
        let exact = totals.clone().map(|total| {
            total
                .filter(|it| it.start() == it.end())
                .map(|it| *it.start())
                .filter(|&it| it > 0)
        });
        if exact == [Some(fleet); 2] {
            Self::Exact
        } else if fleet > 0
            && totals
                .iter()
                .all(|total| total.as_ref().is_some_and(|it| it.contains(&fleet)))
        {
            Self::Possible
        } else if exact.contains(&Some(fleet)) || exact[0].is_some() && exact[0] == exact[1] {
            Self::Partial
        } else {
            Self::None
        }
    }
}

pub(super) fn ship_cells(fleet: &[u32]) -> u64 {
    fleet
        .iter()
        .zip(1..)
        .map(|(&ships, length)| u64::from(ships) * length)
        .fold(0, u64::saturating_add)
}

/// What `counts` may add up to, if each fits a line of `length` cells.
fn total(counts: &[Option<u32>], length: usize) -> Option<RangeInclusive<u64>> {
    let mut least = 0;
    let mut most = 0;
    for count in counts {
        let count = count.map(u64::from);
        if count > Some(length as u64) {
            return None;
        }
        least += count.unwrap_or(0);
        most += count.unwrap_or(length as u64);
    }
    Some(least..=most)
}

/// Stronger evidence compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::puzzle::formats) struct Evidence {
    /// A header and its grid were read without fault, which needs no other proof.
    pub is_whole: bool,
    pub agreement: Agreement,
}

/// A reading of some lines as a puzzle.
pub(in crate::puzzle::formats) struct Candidate {
    pub outcome: Result<Puzzle, ParseError>,
    /// How many of the lines are known to be this puzzle's.
    pub length: usize,
    pub evidence: Evidence,
    pub has_grid: bool,
    /// Whether it takes for counts a line of zeros, which may be a row of another puzzle's grid.
    pub may_be_rows: bool,
    /// Whether the first line is surely the puzzle's, and no title.
    pub is_settled: bool,
}

impl Candidate {
    /// Whether it was read without fault, and its totals agree as far as they are given.
    pub fn is_sound(&self) -> bool {
        self.outcome.is_ok() && self.evidence.agreement >= Agreement::Possible
    }
}

/// Whether a board is a single row or column, which almost any list of numbers could pass for.
pub(in crate::puzzle::formats) fn is_one_line(puzzle: &Puzzle) -> bool {
    puzzle.rows().len().min(puzzle.columns().len()) == 1
}
