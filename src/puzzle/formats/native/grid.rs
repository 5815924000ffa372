//! The grid of a puzzle or of a solution.

use std::io::Read;

use super::starts_puzzle;
use crate::board::{Cell, Grid, Size};
use crate::puzzle::formats::ReadError;
use crate::puzzle::formats::source::{Source, is_separator};
use crate::puzzle::{Alphabet, Mark};
use crate::text::{Line, counted, quote};

/// The grids in a file of solutions, whole or partly filled.
pub struct GridReader<R> {
    source: Source<R>,
}

impl<R: Read> GridReader<R> {
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input) }
    }

    /// The next grid, which must have this size. A title or a copy of the counts above it is skipped.
    pub fn read(&mut self, size: Size) -> Result<Option<Grid<Mark>>, ReadError> {
        self.source.allow(1);
        let is_title = |line: &Line| {
            2 * cells(line).filter(|(_, cell)| Alphabet::read(*cell).is_some()).count() < cell_count(line)
        };
        while !starts_puzzle(&mut self.source, 0)? && self.source.peek(0)?.is_some_and(|entry| is_title(&entry.line)) {
            self.source.take()?;
        }
        for _ in 0..if starts_puzzle(&mut self.source, 0)? { 3 } else { 0 } {
            self.source.take()?;
        }
        let Some(first) = self.source.peek(0)?.map(|entry| entry.line.clone()) else { return Ok(None) };
        Ok(Some(read_rows(&mut self.source, size, &first, true)?.0))
    }

    /// The comment above the next grid, if there is a next grid and it has one.
    pub fn next_name(&mut self) -> Result<Option<&str>, ReadError> {
        self.source.allow(1);
        Ok(self.source.peek(0)?.and_then(|entry| entry.comment.as_deref()))
    }

    /// Fails if anything is left.
    pub fn expect_end(&mut self) -> Result<(), ReadError> {
        self.source.allow(1);
        self.source.take()?.map_or(Ok(()), |entry| {
            let error = entry.line.error(entry.line.content(), "this is past the end of the last puzzle's grid");
            Err(error.with_help("give one grid for each puzzle, with as many rows as the puzzle has").into())
        })
    }
}

/// Each cell of a row, with its position in the line's content.
fn cells(line: &Line) -> impl Iterator<Item = (usize, char)> {
    line.content().char_indices().filter(|&(_, character)| !is_separator(character))
}

pub(super) fn cell_count(line: &Line) -> usize {
    cells(line).count()
}

pub(super) fn is_row(line: &Line, width: usize) -> bool {
    cells(line).all(|(_, character)| Alphabet::read(character).is_some()) && cell_count(line) == width
}

/// Reads the rows that follow the line `above`.
pub(super) fn read_rows(
    source: &mut Source<impl Read>,
    size: Size,
    above: &Line,
    ends_at_a_name: bool,
) -> Result<(Grid<Mark>, Alphabet), ReadError> {
    let mut grid = Grid::filled(size, Mark::Unknown);
    let mut alphabet = Alphabet::Symbols;
    let mut previous = None;
    for row in 0..size.height() as u8 {
        // In a file of solutions, a name starts the next grid.
        let is_named = ends_at_a_name && row > 0 && source.peek(0)?.is_some_and(|entry| entry.comment.is_some());
        let entry = if is_named || starts_puzzle(source, 0)? { None } else { source.take()? };
        let Some(line) = entry.map(|entry| entry.line) else {
            let message = format!("the grid ends after {} of its {}", row, counted(size.height(), "row"));
            let error = previous.as_ref().unwrap_or(above).error_at_end(message);
            return Err(error.with_help("write a row for each row count, with `0` for a cell that isn't given").into());
        };
        let content = line.content();
        let wrong_width =
            || format!("this row has {}, but the board is {} wide", counted(cell_count(&line), "cell"), size.width());
        let help = "write a cell for each column count, with `0` for a cell that isn't given";
        let mut width = 0;
        for (start, character) in cells(&line) {
            let text = &content[start..start + character.len_utf8()];
            let (mark, written_in) = Alphabet::read(character).ok_or_else(|| {
                let help = "cells are `0` not given, `.` water, `S` submarine, `<` `>` `^` `v` ends, `M` middle, `*` any ship part";
                line.error(text, format!("{} is not a cell", quote(text))).with_help(help)
            })?;
            if width == size.width() {
                return Err(line.error(&content[start..], wrong_width()).with_help(help).into());
            }
            grid[Cell::new(row, width as u8)] = mark;
            width += 1;
            if written_in == Alphabet::Letters {
                alphabet = written_in;
            }
        }
        if width < size.width() {
            return Err(line.error_at_end(wrong_width()).with_help(help).into());
        }
        previous = Some(line);
    }
    Ok((grid, alphabet))
}
