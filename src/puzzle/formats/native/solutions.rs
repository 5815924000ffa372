//! Files of solutions: grids alone, whose size the puzzle gives.

use std::io::Read;

use itertools::Itertools;

use super::expected::Expected;
use super::grammar;
use crate::board::{Grid, Size};
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::source::{Lookahead, Source};
use crate::puzzle::{Mark, Puzzle};
use crate::text::ReadError;

/// The grids in a file of solutions, whole or partly filled.
///
/// A grid is a line for each row, in any [`Alphabet`](crate::puzzle::Alphabet), with `0` for a
/// cell that isn't filled and `*` for any ship part. It may be laid out in any way that a puzzle's
/// grid may, with or without its counts. A `#` comment above a grid
/// is its name. A grid doesn't say its size, so each call to
/// [`read`](Self::read) is told the size of its puzzle.
///
/// ```
/// use battleship::board::{Cell, Size};
/// use battleship::puzzle::{GridReader, Mark};
///
/// let mut reader = GridReader::new("# Monday\n<>..\n....\n00*0\n".as_bytes());
/// assert_eq!(reader.next_name()?, Some("Monday"));
/// let grid = reader.read(Size::new(3, 4)?)?.ok_or("no grid")?;
/// assert_eq!(grid[Cell::new(2, 2)], Mark::Ship);
/// reader.expect_end()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GridReader<R> {
    source: Source<R>,
    characters: String,
}

impl<R: Read> GridReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            characters: String::new(),
        }
    }

    /// The next grid, which must have this size. A title or a copy of the counts is skipped.
    ///
    /// `None` means that no grid is left. It fails if the stream does, if the grid has too few
    /// rows, or at a row of another width or with a character that is no cell. Rows beyond the size
    /// are left for the next call.
    pub fn read(&mut self, size: Size) -> Result<Option<Grid<Mark>>, ReadError> {
        self.read_with(size, false)
    }

    /// The same for the grid of `puzzle`. If that has bent ships, `F 7 L J` are some part of one.
    pub fn read_for(&mut self, puzzle: &Puzzle) -> Result<Option<Grid<Mark>>, ReadError> {
        self.read_with(puzzle.size(), !puzzle.is_straight())
    }

    /// The characters that the last grid's filled cells were written with, each once.
    pub fn characters(&self) -> &str {
        &self.characters
    }

    /// The comment above the next grid, if there is a next grid and it has one. It consumes
    /// nothing, so call it before [`read`](Self::read).
    pub fn next_name(&mut self) -> Result<Option<&str>, ReadError> {
        self.source.allow(1);
        self.source.check()?;
        Ok(self.source.row(0).and_then(|row| row.gap.name.as_deref()))
    }

    /// Fails if anything but a footer is left, such as a further grid or a row too many.
    pub fn expect_end(&mut self) -> Result<(), ReadError> {
        self.source.allow(1);
        while let Some(row) = self.source.row(0) {
            if !is_text(row) {
                let error = row.error("this is past the end of the last puzzle's grid");
                let help = "give one grid for each puzzle, with as many rows as the puzzle has";
                return Err(error.with_help(help).into());
            }
            self.source.skip(1)?;
        }
        self.source.check()
    }

    fn read_with(&mut self, size: Size, is_bent: bool) -> Result<Option<Grid<Mark>>, ReadError> {
        let expected = Expected {
            size: Some(size),
            has_corners: is_bent,
            columns_first: false,
        };
        self.source.allow(1);
        while let Some(row) = self.source.row(0).cloned() {
            if let Some(parse) = grammar::parse(&mut self.source, 0, expected) {
                let puzzle = parse.puzzle()?;
                let outline = &parse.outline;
                let cells = outline.body.iter().flat_map(|row| outline.cells(row));
                let is_filled =
                    |&it: &char| expected.read(it).is_some_and(|it| it != Mark::Unknown);
                let cells = cells.filter(|cell| cell.len() == 1).flat_map(str::chars);
                self.characters = cells.filter(is_filled).unique().collect();
                self.source.skip(parse.end())?;
                self.source.skip_empty_rows(outline.below_body.empty_rows);
                return Ok(Some(puzzle.hints().clone()));
            }
            if let Some(error) = expected.fault_in(&row).filter(|_| !is_text(&row)) {
                return Err(error.into());
            }
            self.source.skip(1)?;
        }
        self.source.check().map(|()| None)
    }
}

/// Whether `row` is a title, a footer or a copy of some counts.
fn is_text(row: &Row) -> bool {
    let has_cell = row.text().contains(['.', '<', '^', 'S']);
    let has_count = row.text().contains(|it| matches!(it, '1'..='9'));
    row.is_prose || row.label.is_some() || row.is_list && has_count && !has_cell
}
