//! The puzzlekit data set's form of janko.at's puzzles, which is not the site's own notation:
//! the size and the fleet, the column counts, the row counts, and the grid.

use itertools::Itertools;

use super::fields::{Letters, count_or, expect_length, number, optional_number, size, words};
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::text::{Line, ReadError};

const LETTERS: Letters = Letters(b"-xowensm ");

/// Its first three lines could be a native puzzle's, so this also looks for a mark that native grids lack.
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
        if words(line).any(|word| {
            word.chars()
                .exactly_one()
                .ok()
                .and_then(|it| LETTERS.mark(it))
                .is_none()
        }) {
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
    let (mut previous, mut counts) = (first.clone(), Vec::new());
    for (what, length) in [
        ("column counts", size.width()),
        ("row counts", size.height()),
    ] {
        previous = source.require(&previous, &format!("its {what}"))?;
        expect_length(
            &previous,
            previous.content(),
            what,
            words(&previous).count(),
            length,
        )?;
        words(&previous).try_for_each(|word| {
            optional_number(&previous, word).map(|count| counts.push(count))
        })?;
    }
    let mut puzzle = Puzzle::blank(size, fleet.to_vec()).with_counts_by_column(counts);
    for row in 0..height {
        previous = source.require(&previous, "the last row of its grid")?;
        expect_length(
            &previous,
            previous.content(),
            "cells",
            words(&previous).count(),
            size.width(),
        )?;
        words(&previous).zip(0..).try_for_each(|(word, col)| {
            puzzle.add_hint(&previous, word, [row, col], LETTERS.read(&previous, word)?)
        })?;
    }
    Ok(puzzle)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let header = [puzzle.rows.len() as u32, puzzle.columns.len() as u32]
        .iter()
        .chain(puzzle.fleet())
        .join(" ");
    let [columns, rows] = [&puzzle.columns, &puzzle.rows]
        .map(|counts| counts.iter().map(|count| count_or(count, "-")).join(" "));
    let grid = puzzle.hints.rows().map(|row| {
        row.iter()
            .map(|&mark| LETTERS.write(mark))
            .process_results(|mut letters| letters.join(" ") + "\n")
    });
    Ok(format!(
        "{header}\n{columns}\n{rows}\n{}",
        grid.collect::<Result<String, _>>()?
    ))
}
