//! Puzzle files: a module for each format.
//!
//! To add one, write `starts`, `read` and `write` as the others do, and give it a line in `FOREIGN`.

mod bimaru;
mod boats;
mod csplib;
mod fields;
mod janko;
mod minizinc;
pub(super) mod native;
mod puzzlink;
mod source;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::Read;
use std::str::FromStr;

use source::{Lookahead, Source};

use super::Puzzle;
use crate::text::{Line, ReadError};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// This program's own.
    Native,
    /// The Lisbon AI course's.
    Bimaru,
    /// CSPLib problem 014.
    Csplib,
    /// Data for the MiniZinc `solbat` model.
    Minizinc,
    /// As on janko.at.
    Janko,
    /// A game ID of the Boats puzzle.
    Boats,
    /// A puzz.link URL.
    Puzzlink,
}

/// A puzzle has something that a format can't say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} format can't express this puzzle: {reason}", format.name())]
pub struct WriteError {
    format: Format,
    reason: &'static str,
}

/// What each format other than the native one provides.
struct Codec {
    format: Format,
    /// Whether a puzzle seems to start after this many entries.
    starts: fn(&mut dyn Lookahead, usize) -> Result<bool, ReadError>,
    /// Reads the puzzle that starts with this line.
    read: fn(Line, &mut dyn Lookahead) -> Result<Puzzle, ReadError>,
    write: fn(&Puzzle) -> Result<String, &'static str>,
}

macro_rules! codecs {
    ($($format:ident $module:ident),*) => {
        [$(Codec { format: Format::$format, starts: $module::starts, read: $module::read, write: $module::write }),*]
    };
}

const FOREIGN: [Codec; 6] = codecs![Bimaru bimaru, Csplib csplib, Minizinc minizinc, Janko janko, Boats boats, Puzzlink puzzlink];

crate::text::named_enum!(Format);

impl Format {
    /// `puzzle` in this format, ending in a newline. What the format can't express is refused, never altered.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        self.codec()
            .map_or(native::write as fn(&_) -> _, |codec| codec.write)(puzzle)
        .map_err(|reason| WriteError {
            format: self,
            reason,
        })
    }

    /// Whether `text` is a whole puzzle of the kind that fits on one line, such as a URL.
    pub fn is_one_liner(text: &str) -> bool {
        boats::is_id(text) || puzzlink::is_url(text)
    }

    fn codec(self) -> Option<&'static Codec> {
        FOREIGN.iter().find(|codec| codec.format == self)
    }
}

/// The puzzles in a stream, one at a time, each in whichever format its text shows. After a
/// malformed puzzle it goes on with the next.
pub struct Reader<R> {
    source: Source<R>,
    format: Option<Format>,
    columns_first: bool,
    is_lost: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            format: None,
            columns_first: false,
            is_lost: false,
        }
    }

    /// Takes every puzzle to be in this format.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self {
            format: format.into(),
            ..self
        }
    }

    /// Whether a native file has its column counts above its row counts.
    pub fn columns_first(self, columns_first: bool) -> Self {
        Self {
            columns_first,
            ..self
        }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, ReadError> {
        if self.is_lost {
            self.skip_to_next_puzzle()
                .inspect_err(|_| self.source.close())?;
        }
        let puzzle = self.read_next();
        self.is_lost = puzzle.is_err();
        puzzle
    }

    fn read_next(&mut self) -> Result<Option<Puzzle>, ReadError> {
        self.source.allow(1);
        while self
            .source
            .peek(0)?
            .is_some_and(|entry| entry.line.content().starts_with('%'))
        {
            self.source.take()?;
        }
        let Some(codec) = self
            .find_foreign_start()?
            .or(self.format.and_then(Format::codec))
        else {
            return native::read(&mut self.source, self.columns_first);
        };
        let Some(first) = self.source.take()? else {
            return Ok(None);
        };
        let puzzle = (codec.read)(first.line, &mut self.source)?;
        Ok(Some(Puzzle {
            name: first.comment.or(puzzle.name),
            ..puzzle
        }))
    }

    /// Drops any title lines above a puzzle in a foreign format, and returns that format.
    fn find_foreign_start(&mut self) -> Result<Option<&'static Codec>, ReadError> {
        const MOST_TITLES: usize = 8;
        for titles in 0..=MOST_TITLES {
            if let Some(codec) = self.foreign_start(titles)? {
                (0..titles).try_for_each(|_| self.source.take().map(drop))?;
                return Ok(Some(codec));
            }
            if self
                .source
                .peek(titles)?
                .is_none_or(|entry| native::is_numbers(&entry.line))
            {
                break;
            }
        }
        Ok(None)
    }

    fn foreign_start(&mut self, skipped: usize) -> Result<Option<&'static Codec>, ReadError> {
        for codec in FOREIGN
            .iter()
            .filter(|codec| self.format.is_none_or(|format| format == codec.format))
        {
            if (codec.starts)(&mut self.source, skipped)? {
                return Ok(Some(codec));
            }
        }
        Ok(None)
    }

    /// After an error, drops lines up to where a puzzle seems to start.
    fn skip_to_next_puzzle(&mut self) -> Result<(), ReadError> {
        // Bounded, so that an endless stream of nonsense ends.
        const PUZZLES_OF_TEXT: u64 = 8;
        self.source.allow(PUZZLES_OF_TEXT);
        while !native::starts_puzzle(&mut self.source, 0)?
            && self.foreign_start(0)?.is_none()
            && self.source.take()?.is_some()
        {}
        Ok(())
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
        let puzzle = reader
            .read()?
            .ok_or_else(|| Line::START.error("", "there is no puzzle here"))?;
        match reader.read()? {
            None => Ok(puzzle),
            Some(_) => Err(Line::START
                .error("", "expected one puzzle, but there are several")
                .into()),
        }
    }
}
