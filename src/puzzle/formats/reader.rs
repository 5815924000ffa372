//! The puzzles of a stream, each read by its format.

use std::io::Read;
use std::str::FromStr;

use super::between;
use super::format::Format;
use super::source::{Lookahead, Source};
use super::supplement::Supplement;
use super::walk::{Kind, Previous, Start, Walk};
use crate::puzzle::{Caveat, Puzzle};
use crate::text::{Line, ReadError, serde_as_text};

/// The puzzles in a stream, one at a time, each in whichever format its text shows. After a
/// malformed puzzle it goes on with the next.
pub struct Reader<R> {
    walk: Walk<R>,
    supplement: Supplement,
    /// A start that was found while looking below the last puzzle.
    next: Option<Start>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            walk: Walk {
                source: Source::new(input),
                format: None,
                columns_first: false,
                previous: Previous::Nothing,
            },
            supplement: Supplement::default(),
            next: None,
        }
    }

    /// Takes every puzzle to be in this format.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.walk.format = format.into();
        self
    }

    /// Whether a native file has its column counts above its row counts.
    pub fn columns_first(mut self, columns_first: bool) -> Self {
        self.walk.columns_first = columns_first;
        self
    }

    /// The number of ships of each length, from 1, for a puzzle whose link has no fleet.
    pub fn fleet(mut self, fleet: impl Into<Option<Vec<u32>>>) -> Self {
        let mut fleet = fleet.into();
        while fleet
            .as_mut()
            .and_then(|it| it.pop_if(|ships| *ships == 0))
            .is_some()
        {}
        self.supplement.fleet = fleet;
        self
    }

    /// Whether a link with rules that we don't apply is read, with a [`Caveat`], and not refused.
    pub fn ignore_extra_rules(mut self, ignore: bool) -> Self {
        self.supplement.ignores_extra_rules = ignore;
        self
    }

    /// The one puzzle of a stream that should hold no other.
    pub fn only(mut self) -> Result<Puzzle, ReadError> {
        let puzzle = self
            .read()?
            .ok_or_else(|| Line::START.error("", "there is no puzzle here"))?;
        match self.read()? {
            None => Ok(puzzle),
            Some(_) => Err(Line::START
                .error("", "expected one puzzle, but there are several")
                .into()),
        }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, ReadError> {
        let start = match self.next.take() {
            Some(start) => start,
            None => match self.walk.find_start(None)? {
                Some(start) => start,
                None => return Ok(None),
            },
        };
        self.walk.source.allow(1);
        let is_one_line = matches!(start.kind, Kind::Foreign(codec) if codec.is_one_line);
        let outcome = self.read_from(&start);
        self.walk.previous = match &outcome {
            _ if is_one_line => Previous::OneLiner,
            Ok(puzzle) => Previous::Puzzle(puzzle.size()),
            Err(_) => Previous::Malformed,
        };
        let outcome = outcome.and_then(|puzzle| self.check_below(&start).map(|()| puzzle));
        match outcome {
            Ok(mut puzzle) => {
                puzzle.name = start.name.or(puzzle.name);
                Ok(Some(puzzle))
            }
            Err(ReadError::Parse(error)) => Err(error.with_subject(start.name).into()),
            Err(error) => Err(error),
        }
    }

    fn read_from(&mut self, start: &Start) -> Result<Puzzle, ReadError> {
        let first = &start.row.line;
        let (mut puzzle, format) = match &start.kind {
            Kind::Plain(puzzle, rows) => {
                self.walk.source.skip(*rows)?;
                (Puzzle::clone(puzzle), Format::Native)
            }
            Kind::Native(attempt) => {
                self.walk.source.skip(attempt.end())?;
                // Where the stream fails, the puzzle may only seem to end.
                if !attempt.is_whole() {
                    self.walk.source.check()?;
                }
                (attempt.puzzle()?, Format::Native)
            }
            Kind::Foreign(codec) => {
                self.walk.source.skip(1)?;
                (
                    (codec.read)(first.clone(), &mut self.walk.source)?,
                    codec.format,
                )
            }
        };
        self.supplement.apply(&mut puzzle, format, first)?;
        if self
            .supplement
            .fleet
            .as_ref()
            .is_some_and(|it| it != puzzle.fleet())
        {
            puzzle.caveats.push(Caveat::OwnFleet);
        }
        Ok(puzzle)
    }

    /// A grid that may go on is whole only once it is known that no more of it follows.
    fn check_below(&mut self, start: &Start) -> Result<(), ReadError> {
        if let Kind::Native(attempt) = &start.kind
            && let below = self.walk.source.row(0)
            && (attempt.is_open(below) || below.is_some_and(|row| between::labels_hint(row)))
        {
            self.next = self.walk.find_start(Some(attempt))?;
        }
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
        Reader::new(text.as_bytes()).only()
    }
}

serde_as_text!(Puzzle);
