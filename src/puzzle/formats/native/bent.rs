//! The native format with bent ships. It has one layout, and only the symbols.
//!
//! ```text
//! 4 3 0 1
//! 2 1 1 2 2
//! 1 **/*. **/**     one submarine, and a picture of each bent ship
//! F0000             `F 7 L J` are corners, each shaped like its bend
//! ```

use std::fmt;

use itertools::Itertools;

use super::counts::{LoneWord, read_counts, read_fleet, values};
use super::row::{CORNERS, too_few_rows, wrong_width};
use crate::board::{Cell, Size};
use crate::puzzle::bent::{Corner, picture};
use crate::puzzle::formats::fields::{Letters, add_corner, add_hint, add_ship, words};
use crate::puzzle::formats::look::{Look, is_separator};
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::givens::Givens;
use crate::puzzle::{Alphabet, Puzzle};
use crate::text::{Line, ParseError, ReadError, quote};

const SYMBOLS: Letters = Letters(b"0.S<>^vM*");

fn is_picture(word: &str) -> bool {
    word.contains('*') && word.contains('/')
}

pub(in crate::puzzle::formats) fn starts(source: &mut dyn Lookahead) -> bool {
    source
        .line(2)
        .is_some_and(|line| line.text.contains('*') && words(line).any(is_picture))
        && (0..2).all(|index| {
            source
                .line(index)
                .is_some_and(|line| Look::of(line.content()).is_numeric())
        })
}

pub(in crate::puzzle::formats) fn read(
    first: Line,
    source: &mut dyn Lookahead,
) -> Result<Puzzle, ReadError> {
    let counts = |line: &Line| read_counts(line, &values(&[line.content()], LoneWord::Digits));
    let second = source.require(&first, "its column counts")?;
    let mut last = source.require(&second, "its fleet")?;
    let (pictures, numbers): (Vec<_>, Vec<_>) = words(&last).partition(|word| word.contains('*'));
    // The zero keeps a lone number from being read as a run of digits.
    let fleet = read_fleet(&last, &[&numbers[..], &["0"]].concat())?;
    let mut puzzle = Puzzle::new(counts(&first)?, counts(&second)?, fleet)
        .map_err(|error| first.error(first.content(), error.to_string()))?;
    for word in pictures {
        add_ship(&mut puzzle.givens, &last, word, read_picture(&last, word)?)?;
    }
    for row in 0..puzzle.size().height() {
        last = source
            .next_line()?
            .ok_or_else(|| too_few_rows(&last, row, puzzle.size()))?;
        read_row(&last, row as u32, &mut puzzle.givens)?;
    }
    Ok(puzzle)
}

fn read_picture(line: &Line, word: &str) -> Result<Vec<Cell>, ParseError> {
    let mut cells = Vec::new();
    for (text, row) in word.split('/').zip(0..) {
        for (character, col) in text.chars().zip(0..) {
            match character {
                _ if row.max(col) >= Size::MAX => {
                    return Err(line.error(word, "this ship is larger than any board"));
                }
                '*' => cells.push(Cell::new(row as u8, col as u8)),
                '.' => {}
                _ => {
                    return Err(line.error(
                        word,
                        format!("expected a ship such as `**/*.`, found {}", quote(word)),
                    ));
                }
            }
        }
    }
    Ok(cells)
}

fn read_row(line: &Line, row: u32, givens: &mut Givens) -> Result<(), ParseError> {
    let characters = line.content().split_inclusive(|_| true);
    let cells = characters
        .filter(|it| !it.starts_with(is_separator))
        .collect_vec();
    if cells.len() != givens.size().width() {
        return Err(wrong_width(
            line,
            line.content(),
            cells.len(),
            givens.size().width(),
        ));
    }
    for (text, col) in cells.into_iter().zip(0..) {
        match CORNERS
            .iter()
            .position(|&it| text.to_uppercase().starts_with(it))
        {
            Some(index) => add_corner(givens, line, text, [row, col], Corner::ALL[index])?,
            None => {
                let mark = SYMBOLS
                    .read(line, text)
                    .map_err(|it| it.with_help("the corners are `F 7 L J`"))?;
                add_hint(givens, line, text, [row, col], mark)?;
            }
        }
    }
    Ok(())
}

/// The fleet's line and the grid.
pub(super) fn write(givens: &Givens, f: &mut fmt::Formatter) -> fmt::Result {
    let numbers = givens.fleet.iter().map(u32::to_string);
    writeln!(
        f,
        "{}",
        numbers.chain(givens.bent.shapes().map(picture)).format(" ")
    )?;
    for (cell, &mark) in givens.hints.iter() {
        match givens.bent.corner_at(cell) {
            Some(corner) => write!(f, "{}", CORNERS[corner as usize])?,
            None => write!(f, "{}", Alphabet::Symbols.character(mark))?,
        }
        if usize::from(cell.col) + 1 == givens.size().width() {
            writeln!(f)?;
        }
    }
    Ok(())
}
