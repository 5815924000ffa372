//! What the foreign formats have in common: numbers, letters for marks, and checks before writing.

use itertools::Itertools;

use super::look;
use crate::board::{Cell, Size};
use crate::puzzle::{Mark, Puzzle};
use crate::text::{Line, ParseError, quote};

/// A format's character for each of [`Mark::ALL`], with a space where it has none.
#[derive(Clone, Copy)]
pub(super) struct Letters(pub &'static [u8; 9]);

impl Letters {
    pub fn mark(self, character: char) -> Option<Mark> {
        self.0
            .iter()
            .position(|&letter| {
                letter != b' ' && char::from(letter).eq_ignore_ascii_case(&character)
            })
            .map(|index| Mark::ALL[index])
    }

    pub fn read(self, line: &Line, word: &str) -> Result<Mark, ParseError> {
        word.chars()
            .exactly_one()
            .ok()
            .and_then(|character| self.mark(character))
            .ok_or_else(|| {
                let letters = self
                    .0
                    .iter()
                    .filter(|&&letter| letter != b' ')
                    .map(|&letter| char::from(letter))
                    .join(" ");
                line.error(
                    word,
                    format!("expected one of {letters}, found {}", quote(word)),
                )
            })
    }

    pub fn write(self, mark: Mark) -> Result<char, &'static str> {
        Some(char::from(self.0[mark.index()]))
            .filter(|&letter| letter != ' ')
            .ok_or("it has no mark for an unspecified ship part")
    }
}

pub(super) fn words(line: &Line) -> impl Iterator<Item = &str> {
    look::words(line.content())
}

pub(super) fn number(line: &Line, word: &str) -> Result<u32, ParseError> {
    word.parse()
        .map_err(|_| line.error(word, format!("expected a number, found {}", quote(word))))
}

/// A count, where `-` is one that isn't given.
pub(super) fn optional_number(line: &Line, word: &str) -> Result<Option<u32>, ParseError> {
    (word != "-").then(|| number(line, word)).transpose()
}

/// A board's size, which `text` in `line` states.
pub(super) fn size(
    line: &Line,
    text: &str,
    height: usize,
    width: usize,
) -> Result<Size, ParseError> {
    Size::new(height, width).map_err(|error| line.error(text, error.to_string()))
}

/// Fails unless `found` of `what` is the `expected` number.
pub(super) fn expect_length(
    line: &Line,
    text: &str,
    what: &str,
    found: usize,
    expected: usize,
) -> Result<(), ParseError> {
    (found == expected)
        .then_some(())
        .ok_or_else(|| line.error(text, format!("expected {expected} {what}, found {found}")))
}

impl Puzzle {
    /// Fills in the counts from a list with the columns' first.
    pub(super) fn with_counts_by_column(mut self, mut counts: Vec<Option<u32>>) -> Self {
        self.rows = counts.split_off(self.columns.len());
        Self {
            columns: counts,
            ..self
        }
    }

    /// Gives the cell in `row` and `col`, from 0, which `text` in `line` names.
    pub(super) fn add_hint(
        &mut self,
        line: &Line,
        text: &str,
        [row, col]: [u32; 2],
        mark: Mark,
    ) -> Result<(), ParseError> {
        let cell = u8::try_from(row)
            .ok()
            .zip(u8::try_from(col).ok())
            .map(|(row, col)| Cell::new(row, col));
        let cell = cell
            .filter(|&cell| self.size().contains(cell))
            .ok_or_else(|| line.error(text, "this hint is off the board"))?;
        if ![Mark::Unknown, mark].contains(&self.hints[cell]) {
            return Err(line.error(text, "this cell already has another hint"));
        }
        self.hints[cell] = mark;
        Ok(())
    }

    pub(super) fn given_cells(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.hints
            .iter()
            .filter(|&(_, &mark)| mark != Mark::Unknown)
            .map(|(cell, &mark)| (cell, mark))
    }
}

/// The counts joined by `separator`, for a format that needs every one.
pub(super) fn all_counts(counts: &[Option<u32>], separator: &str) -> Result<String, &'static str> {
    Ok(counts
        .iter()
        .copied()
        .collect::<Option<Vec<_>>>()
        .ok_or("it needs every count")?
        .iter()
        .join(separator))
}

pub(super) fn count_or(count: &Option<u32>, missing: &str) -> String {
    count.map_or(missing.to_owned(), |count| count.to_string())
}

/// Each given value, with runs of missing ones as the letters from `first`, which skips one, to `z`.
pub(super) fn run_length(values: impl IntoIterator<Item = Option<String>>, first: u8) -> String {
    let mut text = String::new();
    for (length, value) in values.into_iter().dedup_with_count() {
        let longest = usize::from(b'z' - first) + 1;
        match value {
            Some(value) => text += &value.repeat(length),
            None => text.extend(
                (0..length)
                    .step_by(longest)
                    .map(|done| char::from(first + (length - done).min(longest) as u8 - 1)),
            ),
        }
    }
    text
}
