//! Files of solutions: grids alone, whose size the puzzle gives.

use std::io::Read;

use super::header::starts_with_counts;
use super::row::{Cells, too_few_rows};
use crate::board::{Grid, Size};
use crate::puzzle::Mark;
use crate::puzzle::formats::look::Kind;
use crate::puzzle::formats::source::{Entry, Source};
use crate::text::{Line, ReadError};

/// The grids in a file of solutions, whole or partly filled.
pub struct GridReader<R> {
    source: Source<R>,
}

impl<R: Read> GridReader<R> {
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
        }
    }

    /// The next grid, which must have this size. A title or a copy of the counts above it is skipped.
    pub fn read(&mut self, size: Size) -> Result<Option<Grid<Mark>>, ReadError> {
        self.source.allow(1);
        let is_title = |entry: &Entry| 2 * entry.look.cells < entry.look.written;
        while !self.is_at_counts() && self.source.peek(0).is_some_and(is_title) {
            self.source.skip(1)?;
        }
        if self.is_at_counts() {
            self.source.skip(3)?;
        }
        let mut cells = Cells::default();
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
        Ok(Some(cells.grid(size)))
    }

    /// The comment above the next grid, if there is a next grid and it has one.
    pub fn next_name(&mut self) -> Result<Option<&str>, ReadError> {
        self.source.allow(1);
        self.source.check()?;
        Ok(self
            .source
            .peek(0)
            .and_then(|entry| entry.comment.as_deref()))
    }

    /// Fails if anything but a footer is left.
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

    fn is_at_counts(&mut self) -> bool {
        starts_with_counts(self.source.window(3))
    }
}
