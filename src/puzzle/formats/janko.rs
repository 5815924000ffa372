//! The puzzlekit data set's form of janko.at's puzzles, which is not the site's own notation:
//! the size and the fleet, the column counts, the row counts, and the grid.

use itertools::Itertools;

use super::fields::{Letters, Token, counts_or, words};
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::{Givens, Puzzle};
use crate::text::{Line, ReadError};

const LETTERS: Letters = Letters(b"-xowensm ");

/// Its first three lines could be a native puzzle's, so this also looks for a mark that native
/// grids lack.
pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    let side = |word: Token| word.text.parse::<usize>().ok();
    let sides = (source.line(0)).and_then(|line| words(line).map(side).next_tuple());
    let Some((Some(height @ 1..), Some(width @ 1..))) = sides else {
        return false;
    };
    let is_foreign = |word: Token| {
        matches!(
            word.text,
            "-" | "x" | "o" | "e" | "n" | "X" | "O" | "E" | "N"
        )
    };
    let is_row = |line: &&Line| words(line).all(|word| LETTERS.mark(word.text).is_some());
    let has_foreign_row = (0..height.min(Size::MAX))
        .map_while(|row| Some(words(source.line(3 + row).filter(is_row)?).any(is_foreign)))
        .contains(&true);
    let mut length_of = |index| Some(words(source.line(index)?).count());
    has_foreign_row && (length_of(1) == Some(width) || length_of(2) == Some(height))
}

pub(super) fn read(first: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let numbers: Vec<u32> = words(&first).map(Token::number).try_collect()?;
    let [height, width, ref fleet @ ..] = numbers[..] else {
        let message = "expected the height, the width and the fleet";
        return Err(first.error_at_end(message).into());
    };
    let size = Token::content(&first).size(height as usize, width as usize)?;
    let mut counts = |what: &str, length| -> Result<_, ReadError> {
        let line = source.require(&format!("its {what}"))?;
        Token::content(&line).expect_length(what, words(&line).count(), length)?;
        Ok(words(&line).map(Token::count).try_collect()?)
    };
    let mut givens = Givens::blank(size, fleet.to_vec());
    givens.columns = counts("column counts", size.width())?;
    givens.rows = counts("row counts", size.height())?;
    for row in 0..height {
        let line = source.require("the last row of its grid")?;
        Token::content(&line).expect_length("cells", words(&line).count(), size.width())?;
        for (word, col) in words(&line).zip(0..) {
            word.add_hint(&mut givens, [row, col], LETTERS.read(word)?)?;
        }
    }
    Ok(Puzzle::unnamed(givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let sides = [puzzle.rows().len() as u32, puzzle.columns().len() as u32];
    let header = sides.iter().chain(puzzle.fleet()).join(" ");
    let [columns, rows] = [puzzle.columns(), puzzle.rows()].map(|it| counts_or(it, "-", " "));
    let mut text = format!("{header}\n{columns}\n{rows}\n");
    for row in puzzle.hints().rows() {
        text += &LETTERS.write_row(row, " ")?;
        text.push('\n');
    }
    Ok(text)
}
