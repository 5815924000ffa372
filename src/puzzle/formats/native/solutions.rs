//! Files of solutions: grids alone, whose size the puzzle gives.

use std::io::Read;

use super::header::starts_with_counts;
use super::row::{Cells, Further, too_few_rows};
use super::sheet::{delimiter, fields};
use crate::board::{Grid, Size};
use crate::puzzle::formats::look::{Kind, is_separator};
use crate::puzzle::formats::source::{Entry, Source};
use crate::puzzle::{Alphabet, Mark, PolyominoPuzzle};
use crate::text::{Line, ReadError};

/// The row counts, the column counts and the fleet.
const HEADER_LINES: usize = 3;

/// The grids in a file of solutions, whole or partly filled.
///
/// A grid is a line for each row, in any [`Alphabet`], with `0` for a
/// cell that isn't filled and `*` for any ship part. Spaces, commas and the like between cells are
/// ignored, but a spreadsheet's empty field is a cell that isn't filled. A `#` comment above a grid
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
    /// How many of the empty rows above the next line ended the last grid.
    empty_rows_taken: usize,
    characters: String,
    further: Further,
}

impl<R: Read> GridReader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            empty_rows_taken: 0,
            characters: String::new(),
            further: Further::Submarine,
        }
    }

    /// The next grid, which must have this size. A title or a copy of the counts above it is
    /// skipped.
    ///
    /// `None` means that no grid is left. It fails if the stream does, if the grid has too few
    /// rows, or at a row of another width or with a character that is no cell. Rows beyond the size
    /// are left for the next call.
    pub fn read(&mut self, size: Size) -> Result<Option<Grid<Mark>>, ReadError> {
        self.read_with(size, Further::Submarine)
    }

    /// The same for the grid of `puzzle`. If that has bent ships, `F 7 L J` are some part of one.
    pub fn read_for(&mut self, puzzle: &PolyominoPuzzle) -> Result<Option<Grid<Mark>>, ReadError> {
        match puzzle.as_straight() {
            Some(_) => self.read(puzzle.size()),
            None => self.read_with(puzzle.size(), Further::Corners),
        }
    }

    fn read_with(&mut self, size: Size, further: Further) -> Result<Option<Grid<Mark>>, ReadError> {
        self.further = further;
        self.source.allow(1);
        let is_title = |entry: &Entry| {
            let is_cell = |it: char| {
                is_separator(it) || further.read(it).is_some() || Alphabet::read(it).is_some()
            };
            let is_all_cells = entry.text().chars().all(is_cell);
            2 * entry.look.cells < entry.look.written && !is_all_cells
        };
        while !self.is_at_counts() && self.source.peek(0).is_some_and(is_title) {
            self.source.skip(1)?;
        }
        if self.is_at_counts() {
            self.source.skip(HEADER_LINES)?;
        }
        if let Some(delimiter) = self.sparse_delimiter(size) {
            return self.read_sparse(size, delimiter).map(Some);
        }
        self.empty_rows_taken = 0;
        let mut cells = Cells::with(self.further);
        let mut previous: Option<Line> = None;
        for row in 0..size.height() {
            // A name starts the next grid.
            let is_named = row > 0
                && self
                    .source
                    .peek(0)
                    .is_some_and(|entry| entry.comment.is_some());
            let entry = if is_named || self.is_at_counts() {
                None
            } else {
                self.source.take()?
            };
            let Some(Entry { line, .. }) = entry else {
                let last = previous.or_else(|| self.source.peek(0).map(|entry| entry.line.clone()));
                return last.map_or(Ok(None), |last| Err(too_few_rows(&last, row, size).into()));
            };
            cells.push_written(&line, line.content(), size.width())?;
            previous = Some(line);
        }
        Ok(Some(self.finish(cells, size)))
    }

    /// The characters that the last grid's cells were written with, each once.
    pub fn characters(&self) -> &str {
        &self.characters
    }

    /// The comment above the next grid, if there is a next grid and it has one. It consumes
    /// nothing, so call it before [`read`](Self::read).
    pub fn next_name(&mut self) -> Result<Option<&str>, ReadError> {
        self.source.allow(1);
        self.source.check()?;
        Ok(self
            .source
            .peek(0)
            .and_then(|entry| entry.comment.as_deref()))
    }

    /// Fails if anything but a footer is left, such as a further grid or a row too many.
    pub fn expect_end(&mut self) -> Result<(), ReadError> {
        self.source.allow(1);
        while let Some(Entry { line, look, .. }) = self.source.take()? {
            if !matches!(look.kind, Kind::Text | Kind::Rule) {
                let error = line.error(
                    line.content(),
                    "this is past the end of the last puzzle's grid",
                );
                return Err(error
                    .with_help("give one grid for each puzzle, with as many rows as the puzzle has")
                    .into());
            }
        }
        Ok(())
    }

    /// The delimiter of the next grid, if that is a spreadsheet's that leaves cells empty.
    fn sparse_delimiter(&mut self, size: Size) -> Option<char> {
        let lines = self.source.window(size.height());
        let delimiter = delimiter(lines.first()?.text())?;
        let has_empty_cell = |row: &Entry| {
            row.look.written < size.width() && fields(row.text(), delimiter).count() == size.width()
        };
        let has_empty_row = lines.len() < size.height()
            && lines
                .iter()
                .any(|row| row.above.empty_rows + row.below.empty_rows > 0);
        (has_empty_row || lines.iter().any(has_empty_cell)).then_some(delimiter)
    }

    /// Reads a grid whose empty rows count as rows. Those at the end of a file may be left out.
    fn read_sparse(&mut self, size: Size, delimiter: char) -> Result<Grid<Mark>, ReadError> {
        let mut cells = Cells::with(self.further);
        let mut rows = 0;
        while let Some(next) = self.source.peek(0).filter(|_| rows < size.height()) {
            let empty_rows = match delimiter {
                '\t' => next.above.tab_rows,
                _ => next.above.empty_rows,
            };
            let empty_rows = empty_rows.saturating_sub(std::mem::take(&mut self.empty_rows_taken));
            if rows + empty_rows >= size.height() || rows > 0 && next.comment.is_some() {
                self.empty_rows_taken = size.height() - rows;
                break;
            }
            if next.look.kind == Kind::Text {
                break;
            }
            let places: Vec<_> = fields(next.text(), delimiter).collect();
            cells.push_empty_rows(empty_rows, size.width());
            cells.push_places(&next.line, &places, size.width())?;
            rows += empty_rows + 1;
            self.source.skip(1)?;
        }
        Ok(self.finish(cells, size))
    }

    fn finish(&mut self, cells: Cells, size: Size) -> Grid<Mark> {
        let grid = cells.grid(size);
        self.characters = cells.characters;
        grid
    }

    fn is_at_counts(&mut self) -> bool {
        starts_with_counts(self.source.window(HEADER_LINES))
    }
}
