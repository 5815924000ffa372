//! The puzzles of a stream, each read by its format.

use std::io::Read;
use std::str::FromStr;

use super::format::Format;
use super::listed_hints::Likeness;
use super::penpa::settle_fleet;
use super::source::{Lookahead, Source};
use super::walk::{Kind, Previous, Start};
use crate::puzzle::givens::trimmed;
use crate::puzzle::{Caveat, Puzzle};
use crate::text::{Line, ParseError, ReadError, serde_as_text};

/// The puzzles in a stream, one at a time, each in whichever format its text shows. After a
/// malformed puzzle it goes on with the next.
pub struct Reader<R> {
    pub(super) source: Source<R>,
    pub(super) format: Option<Format>,
    pub(super) columns_first: bool,
    pub(super) previous: Previous,
    fleet: Option<Vec<u32>>,
    ignores_extra_rules: bool,
    /// A start that was found while looking below the last puzzle.
    next: Option<Start>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            format: None,
            columns_first: false,
            previous: Previous::Nothing,
            fleet: None,
            ignores_extra_rules: false,
            next: None,
        }
    }

    /// Takes every puzzle to be in this format.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// Whether a native file has its column counts above its row counts.
    pub fn columns_first(mut self, columns_first: bool) -> Self {
        self.columns_first = columns_first;
        self
    }

    /// The number of ships of each length, from 1, for a puzzle whose link has no fleet.
    pub fn fleet(mut self, fleet: impl Into<Option<Vec<u32>>>) -> Self {
        self.fleet = fleet.into().map(trimmed);
        self
    }

    /// Whether a link with rules that we don't apply is read, with a [`Caveat`], and not refused.
    pub fn ignore_extra_rules(mut self, ignore: bool) -> Self {
        self.ignores_extra_rules = ignore;
        self
    }

    /// The one puzzle of a stream that should hold no other.
    pub fn only(mut self) -> Result<Puzzle, ReadError> {
        let refusal = |message| Line::START.error("", message).into();
        let Some(puzzle) = self.read()? else {
            return Err(refusal("there is no puzzle here"));
        };
        match self.read()? {
            None => Ok(puzzle),
            Some(_) => Err(refusal("expected one puzzle, but there are several")),
        }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, ReadError> {
        if self.next.is_none() {
            self.next = self.find_start(None)?;
        }
        let Some(start) = self.next.take() else {
            return Ok(None);
        };
        self.source.allow(1);
        let is_one_line = matches!(start.kind, Kind::Foreign(codec) if codec.is_one_line);
        let outcome = self.read_from(&start);
        self.previous = match &outcome {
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
        let mut puzzle = match &start.kind {
            Kind::Plain(puzzle, rows) => {
                self.source.skip(*rows)?;
                Puzzle::clone(puzzle)
            }
            Kind::Native(parse) => {
                self.source.skip(parse.end())?;
                // Where the stream fails, the puzzle may only seem to end.
                if !parse.is_whole() {
                    self.source.check()?;
                }
                parse.puzzle()?
            }
            Kind::Foreign(codec) => {
                self.source.skip(1)?;
                let mut puzzle = (codec.read)(first.clone(), &mut self.source)?;
                self.check_rules(&puzzle, first)?;
                if codec.format == Format::Penpa {
                    settle_fleet(&mut puzzle, self.fleet.clone(), first)?;
                }
                puzzle
            }
        };
        if self.fleet.as_ref().is_some_and(|it| it != puzzle.fleet()) {
            puzzle.caveats.push(Caveat::OwnFleet);
        }
        Ok(puzzle)
    }

    /// Refuses a puzzle whose `link` has extra rules, unless those are to be ignored.
    fn check_rules(&self, puzzle: &Puzzle, link: &Line) -> Result<(), ParseError> {
        for caveat in &puzzle.caveats {
            if let Caveat::ExtraRules(found) = caveat
                && !self.ignores_extra_rules
            {
                let message = format!("this puzzle has extra rules that we don't apply: {found}");
                let help =
                    "on the command line, --ignore-extra-rules reads it by the usual rules alone";
                return Err(link.error(link.content(), message).with_help(help));
            }
        }
        Ok(())
    }

    /// A grid that may go on is whole only once it is known that no more of it follows.
    fn check_below(&mut self, start: &Start) -> Result<(), ReadError> {
        if let Kind::Native(parse) = &start.kind
            && let below = self.source.row(0)
            && (parse.is_open(below)
                || below.is_some_and(|row| Likeness::of(row) >= Likeness::Named))
        {
            self.next = self.find_start(Some(parse))?;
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
