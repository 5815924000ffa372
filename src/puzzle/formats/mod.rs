//! Puzzle files.

pub(super) mod native;
mod source;

use std::io::Read;
use std::str::FromStr;

use source::Source;

use super::Puzzle;
use crate::text::{Line, ReadError};

/// The puzzles in a stream, one at a time. After a malformed puzzle it goes on with the next.
pub struct Reader<R> {
    source: Source<R>,
    columns_first: bool,
    is_lost: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), columns_first: false, is_lost: false }
    }

    /// Whether a native file has its column counts above its row counts.
    pub fn columns_first(self, columns_first: bool) -> Self {
        Self { columns_first, ..self }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, ReadError> {
        if self.is_lost {
            native::skip_to_next_puzzle(&mut self.source).inspect_err(|_| self.source.close())?;
        }
        let puzzle = native::read(&mut self.source, self.columns_first);
        self.is_lost = puzzle.is_err();
        puzzle
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Reads a text that holds exactly one puzzle.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let start = Line::START;
        let puzzle = reader.read()?.ok_or_else(|| start.error("", "there is no puzzle here"))?;
        match reader.read()? {
            None => Ok(puzzle),
            Some(_) => Err(start.error("", "expected one puzzle, but there are several").into()),
        }
    }
}
