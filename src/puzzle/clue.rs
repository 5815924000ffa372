//! A puzzle's counts and hints, taken one at a time.

use std::fmt;

use super::bent::{Corner, Piece};
use super::givens::Givens;
use super::line::{BoardLine, in_words};
use super::mark::Mark;
use crate::board::Cell;

/// A count or a hint of a puzzle. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue(ClueKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ClueKind {
    Count(BoardLine, u32),
    Hint(Cell, Mark, Option<Corner>),
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ClueKind::Count(line, count) => write!(f, "the count of {count} for {line}"),
            ClueKind::Hint(cell, mark, corner) => {
                let noun = corner.map_or(mark.noun(), |it| Piece::Corner(it).noun());
                write!(f, "the {noun} at {}", in_words(cell))
            }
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
        .map(|(cell, mark)| ClueKind::Hint(cell, mark, givens.bent.corner_at(cell)));
    counts.chain(hints).map(Clue).collect()
}

/// The fleet and board of `givens`, with only these of its clues.
pub(super) fn with_only(givens: &Givens, clues: &[Clue]) -> Givens {
    let mut relaxed = givens.without_clues();
    for clue in clues {
        match clue.0 {
            ClueKind::Count(line, count) => relaxed.set_count(line, count),
            ClueKind::Hint(cell, mark, corner) => relaxed.set_hint(cell, mark, corner),
        }
    }
    relaxed
}
