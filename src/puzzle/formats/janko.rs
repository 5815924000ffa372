//! The puzzlekit data set's form of janko.at's puzzles, which is not the site's own notation:
//! the size and the fleet, the column counts, the row counts, and the grid.

use itertools::Itertools;

use super::fields::{
    Letters, add_hint, count_or, expect_length, number, optional_number, set_counts_by_column,
    size, words,
};
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::givens::Givens;
use crate::text::{Line, ReadError};

const LETTERS: Letters = Letters(b"-xowensm ");

/// Its first three lines could be a native puzzle's, so this also looks for a mark that native
/// grids lack.
pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    let sides = source.line(0).and_then(|line| {
        words(line)
            .take(2)
            .map(|word| word.parse::<usize>().ok())
            .collect_tuple()
    });
    let Some((Some(height @ 1..), Some(width @ 1..))) = sides else {
        return false;
    };
    let is_foreign =
        |word: &str| matches!(word, "-" | "x" | "o" | "e" | "n" | "X" | "O" | "E" | "N");
    let mut has_foreign_row = false;
    for row in 0..height.min(Size::MAX) {
        let Some(line) = source.line(3 + row) else {
            break;
        };
        if words(line).any(|word| LETTERS.mark(word).is_none()) {
            break;
        }
        has_foreign_row = words(line).any(is_foreign);
        if has_foreign_row {
            break;
        }
    }
    has_foreign_row
        && (source
            .line(1)
            .is_some_and(|line| words(line).count() == width)
            || source
                .line(2)
                .is_some_and(|line| words(line).count() == height))
}

pub(super) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let numbers: Vec<u32> = words(&first)
        .map(|word| number(&first, word))
        .try_collect()?;
    let [height, width, ref fleet @ ..] = numbers[..] else {
        return Err(first
            .error_at_end("expected the height, the width and the fleet")
            .into());
    };
    let size = size(&first, first.content(), height as usize, width as usize)?;
    let mut line = first;
    let mut counts = Vec::new();
    for (what, length) in [
        ("column counts", size.width()),
        ("row counts", size.height()),
    ] {
        line = source.require(&line, &format!("its {what}"))?;
        expect_length(&line, line.content(), what, words(&line).count(), length)?;
        for word in words(&line) {
            counts.push(optional_number(&line, word)?);
        }
    }
    let mut givens = Givens::blank(size, fleet.to_vec());
    set_counts_by_column(&mut givens, counts);
    for row in 0..height {
        line = source.require(&line, "the last row of its grid")?;
        let cells = words(&line).count();
        expect_length(&line, line.content(), "cells", cells, size.width())?;
        for (word, col) in words(&line).zip(0..) {
            let mark = LETTERS.read(&line, word)?;
            add_hint(&mut givens, &line, word, [row, col], mark)?;
        }
    }
    Ok(Puzzle::unnamed(givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let header = [puzzle.rows().len() as u32, puzzle.columns().len() as u32]
        .iter()
        .chain(puzzle.fleet())
        .join(" ");
    let [columns, rows] = [puzzle.columns(), puzzle.rows()]
        .map(|counts| counts.iter().map(|count| count_or(count, "-")).join(" "));
    let mut text = format!("{header}\n{columns}\n{rows}\n");
    for row in puzzle.hints().rows() {
        text += &LETTERS.write_row(row, " ")?;
        text.push('\n');
    }
    Ok(text)
}
