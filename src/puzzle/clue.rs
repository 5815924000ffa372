//! A puzzle's counts and hints, taken one at a time.

use std::fmt;

use super::givens::Givens;
use super::line::BoardLine;
use super::mark::Mark;
use crate::board::Cell;

/// A count or a hint of a puzzle. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue(ClueKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ClueKind {
    Count(BoardLine, u32),
    Hint(Cell, Mark),
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ClueKind::Count(line, count) => write!(f, "the count of {count} for {line}"),
            ClueKind::Hint(cell, mark) => f.write_str(&mark.at(cell)),
        }
    }
}

/// The counts, and then the hints.
pub(super) fn all_clues(givens: &Givens) -> Vec<Clue> {
    let counts = givens
        .counted_lines()
        .map(|(line, count)| ClueKind::Count(line, count));
    let hints = givens
        .hinted_cells()
        .map(|(cell, mark)| ClueKind::Hint(cell, mark));
    counts.chain(hints).map(Clue).collect()
}

/// The fleet and board of `givens`, with only these of its clues.
pub(super) fn with_only(givens: &Givens, clues: &[Clue]) -> Givens {
    let mut relaxed = Givens::blank(givens.size(), givens.fleet.clone());
    for clue in clues {
        match clue.0 {
            ClueKind::Count(line, count) => relaxed.set_count(line, count),
            ClueKind::Hint(cell, mark) => relaxed.hints[cell] = mark,
        }
    }
    relaxed
}
