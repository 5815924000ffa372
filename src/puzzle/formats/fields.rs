//! What the foreign formats have in common: numbers, letters for marks, and checks before writing.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::vocabulary;
use crate::board::{Cell, Size};
use crate::puzzle::{Givens, Mark};
use crate::text::{Line, ParseError, quote};

/// A slice of a line, for errors to point at.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub line: &'a Line,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// All of the line but its comment.
    pub fn content(line: &'a Line) -> Self {
        let text = line.content();
        Self { line, text }
    }

    /// Another slice of the same line.
    pub fn at(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    pub fn error(self, message: impl Into<String>) -> ParseError {
        self.line.error(self.text, message)
    }

    pub fn expected(self, what: &str) -> ParseError {
        self.error(format!("expected {what}, found {}", quote(self.text)))
    }

    pub fn number(self) -> Result<u32, ParseError> {
        self.text.parse().map_err(|_| self.expected("a number"))
    }

    /// A count, where `-` is one that isn't given.
    pub fn count(self) -> Result<Option<u32>, ParseError> {
        (self.text != "-").then(|| self.number()).transpose()
    }

    /// The size of a board, which this states.
    pub fn size(self, height: usize, width: usize) -> Result<Size, ParseError> {
        Size::new(height, width).map_err(|error| self.error(error.to_string()))
    }

    /// Fails unless the number of `what` that are `found` here is the one that is `wanted`.
    pub fn expect_length(self, what: &str, found: usize, wanted: usize) -> Result<(), ParseError> {
        if found != wanted {
            return Err(self.error(format!("expected {wanted} {what}, found {found}")));
        }
        Ok(())
    }

    /// Gives `mark` as the hint in the row and the column, from 0, that this names.
    pub fn add_hint(self, givens: &mut Givens, at: [u32; 2], mark: Mark) -> Result<(), ParseError> {
        let [row, col] = at.map(|index| u8::try_from(index).unwrap_or(u8::MAX));
        let cell = Cell::new(row, col);
        match givens.hints.get(cell) {
            None => return Err(self.error("this hint is off the board")),
            Some(&hint) if hint == Mark::Unknown || hint == mark => givens.hints[cell] = mark,
            Some(_) => return Err(self.error("this cell already has another hint")),
        }
        Ok(())
    }
}

/// A format's character for each of [`Mark::ALL`], with a space where it has none.
#[derive(Clone, Copy)]
pub(super) struct Letters(pub &'static [u8; 9]);

impl Letters {
    /// `None` unless `word` is one of the letters, in either case.
    pub fn mark(self, word: &str) -> Option<Mark> {
        let is_meant =
            |&letter: &u8| letter != b' ' && word.as_bytes().eq_ignore_ascii_case(&[letter]);
        Some(Mark::ALL[self.0.iter().position(is_meant)?])
    }

    pub fn read(self, word: Token) -> Result<Mark, ParseError> {
        self.mark(word.text).ok_or_else(|| {
            let letters = self.0.iter().filter(|&&letter| letter != b' ');
            let letters = letters.map(|&letter| char::from(letter)).join(" ");
            word.expected(&format!("one of {letters}"))
        })
    }

    pub fn write(self, mark: Mark) -> Result<char, &'static str> {
        match self.0[mark.index()] {
            b' ' => Err("it has no mark for an unspecified ship part"),
            letter => Ok(letter.into()),
        }
    }

    /// For a format that has a letter for every hint, and none for a cell without one.
    pub fn write_hint(self, mark: Mark) -> Option<String> {
        self.write(mark).ok().map(String::from)
    }

    pub fn write_row(self, row: &[Mark], separator: &str) -> Result<String, &'static str> {
        let letters: Vec<char> = row.iter().map(|&mark| self.write(mark)).try_collect()?;
        Ok(letters.iter().join(separator))
    }
}

pub(super) fn words(line: &Line) -> impl Iterator<Item = Token<'_>> {
    vocabulary::words(line.content()).map(move |text| Token { line, text })
}

/// Fills in the counts from a list with the columns' first.
pub(super) fn set_counts_by_column(givens: &mut Givens, mut counts: Vec<Option<u32>>) {
    givens.rows = counts.split_off(givens.columns.len());
    givens.columns = counts;
}

/// `text` of `line` with its `%` escapes undone.
pub(super) fn percent_decoded(line: &Line, text: &str) -> Line {
    line.with_text(percent_decode_str(text).decode_utf8_lossy())
}

/// The row and the column of the cell at `index` in reading order, which may be off the board.
pub(super) fn row_and_column(size: Size, index: u32) -> [u32; 2] {
    let width = size.width() as u32;
    [index / width, index % width]
}

/// The counts joined by `separator`, for a format that needs every one.
pub(super) fn all_counts(counts: &[Option<u32>], separator: &str) -> Result<String, &'static str> {
    if counts.contains(&None) {
        return Err("it needs every count");
    }
    Ok(counts.iter().flatten().join(separator))
}

/// The counts joined by `separator`, with `missing` for each that isn't given.
pub(super) fn counts_or(counts: &[Option<u32>], missing: &str, separator: &str) -> String {
    let written = |count: &Option<u32>| count.map_or(missing.to_owned(), |it| it.to_string());
    counts.iter().map(written).join(separator)
}

/// Each given value, with runs of missing ones as the letters from `first`, which skips one, to
/// `z`.
pub(super) fn run_length(values: impl IntoIterator<Item = Option<String>>, first: u8) -> String {
    let longest = usize::from(b'z' - first) + 1;
    let mut text = String::new();
    for (length, value) in values.into_iter().dedup_with_count() {
        if let Some(value) = value {
            text += &value.repeat(length);
            continue;
        }
        for done in (0..length).step_by(longest) {
            let skipped = (length - done).min(longest);
            text.push(char::from(first + skipped as u8 - 1));
        }
    }
    text
}
