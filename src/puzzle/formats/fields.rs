//! What the foreign formats have in common: numbers, letters for marks, and checks before writing.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::vocabulary;
use crate::board::{Cell, Shape, Size};
use crate::puzzle::Mark;
use crate::puzzle::bent::{Bent, Corner, MAX_BENT_CELLS};
use crate::puzzle::givens::Givens;
use crate::text::{Line, ParseError, quote};

/// A format's character for each of [`Mark::ALL`], with a space where it has none.
#[derive(Clone, Copy)]
pub(super) struct Letters(pub &'static [u8; 9]);

impl Letters {
    /// `None` unless `word` is one of the letters, in either case.
    pub fn mark(self, word: &str) -> Option<Mark> {
        let character = word.chars().exactly_one().ok()?;
        let is_meant =
            |&letter: &u8| letter != b' ' && char::from(letter).eq_ignore_ascii_case(&character);
        self.0
            .iter()
            .position(is_meant)
            .map(|index| Mark::ALL[index])
    }

    /// The mark that `word`, a slice of `line`, writes.
    pub fn read(self, line: &Line, word: &str) -> Result<Mark, ParseError> {
        self.mark(word).ok_or_else(|| {
            let letters = self.0.iter().filter(|&&letter| letter != b' ');
            let letters = letters.map(|&letter| char::from(letter)).join(" ");
            line.error(
                word,
                format!("expected one of {letters}, found {}", quote(word)),
            )
        })
    }

    pub fn write(self, mark: Mark) -> Result<char, &'static str> {
        match self.0[mark.index()] {
            b' ' => Err("it has no mark for an unspecified ship part"),
            letter => Ok(letter.into()),
        }
    }

    /// For a format that has a letter for every hint: that letter, or `None` for a cell without
    /// one.
    pub fn write_hint(self, mark: Mark) -> Option<String> {
        match mark {
            Mark::Unknown => None,
            _ => self.write(mark).ok().map(String::from),
        }
    }

    pub fn write_row(self, row: &[Mark], separator: &str) -> Result<String, &'static str> {
        let letters: Vec<char> = row.iter().map(|&mark| self.write(mark)).try_collect()?;
        Ok(letters.iter().join(separator))
    }
}

pub(super) fn words(line: &Line) -> impl Iterator<Item = &str> {
    vocabulary::words(line.content())
}

pub(super) fn number(line: &Line, word: &str) -> Result<u32, ParseError> {
    word.parse()
        .map_err(|_| line.error(word, format!("expected a number, found {}", quote(word))))
}

/// A count, where `-` is one that isn't given.
pub(super) fn optional_number(line: &Line, word: &str) -> Result<Option<u32>, ParseError> {
    match word {
        "-" => Ok(None),
        _ => number(line, word).map(Some),
    }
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
    if found != expected {
        return Err(line.error(text, format!("expected {expected} {what}, found {found}")));
    }
    Ok(())
}

/// Fills in the counts from a list with the columns' first.
pub(super) fn set_counts_by_column(givens: &mut Givens, mut counts: Vec<Option<u32>>) {
    givens.rows = counts.split_off(givens.columns.len());
    givens.columns = counts;
}

/// Gives the cell in `row` and `col`, from 0, which `text` in `line` names.
pub(super) fn add_hint(
    givens: &mut Givens,
    line: &Line,
    text: &str,
    [row, col]: [u32; 2],
    mark: Mark,
) -> Result<(), ParseError> {
    let size = givens.size();
    if row as usize >= size.height() || col as usize >= size.width() {
        return Err(line.error(text, "this hint is off the board"));
    }
    let hint = &mut givens.hints[Cell::new(row as u8, col as u8)];
    if *hint != Mark::Unknown && *hint != mark {
        return Err(line.error(text, "this cell already has another hint"));
    }
    *hint = mark;
    Ok(())
}

/// The same for a corner. They must come in reading order.
pub(super) fn add_corner(
    givens: &mut Givens,
    line: &Line,
    text: &str,
    [row, col]: [u32; 2],
    corner: Corner,
) -> Result<(), ParseError> {
    add_hint(givens, line, text, [row, col], Mark::Ship)?;
    givens
        .bent
        .corners
        .push((Cell::new(row as u8, col as u8), corner));
    Ok(())
}

/// Adds the ship that has `cells`, which `text` in `line` draws.
pub(super) fn add_ship(
    givens: &mut Givens,
    line: &Line,
    text: &str,
    cells: Vec<Cell>,
) -> Result<(), ParseError> {
    add_piece(&mut givens.fleet, &mut givens.bent, line, text, cells)
}

/// The same for a fleet that has no board yet.
pub(super) fn add_piece(
    straight: &mut Vec<u32>,
    bent: &mut Bent,
    line: &Line,
    text: &str,
    cells: Vec<Cell>,
) -> Result<(), ParseError> {
    let too_much = || {
        line.error(
            text,
            format!("the different bent ships have more than {MAX_BENT_CELLS} cells in all"),
        )
    };
    if cells.len() > MAX_BENT_CELLS {
        return Err(too_much());
    }
    let shape = Shape::new(cells).map_err(|error| line.error(text, error.to_string()))?;
    if !shape.is_straight() {
        return bent.add_ship(shape).map_err(|()| too_much());
    }
    straight.resize(straight.len().max(shape.area()), 0);
    straight[shape.area() - 1] = straight[shape.area() - 1].saturating_add(1);
    Ok(())
}

/// `text` of `line` with its `%` escapes undone.
pub(super) fn percent_decoded(line: &Line, text: &str) -> Line {
    Line {
        number: line.number,
        text: percent_decode_str(text).decode_utf8_lossy().into_owned(),
    }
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

pub(super) fn count_or(count: &Option<u32>, missing: &str) -> String {
    count.map_or(missing.to_owned(), |count| count.to_string())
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
