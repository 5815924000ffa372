//! Walks a stream from one puzzle to the next, and hands each to its format.

use std::io::Read;
use std::str::FromStr;

use super::between::{Between, Previous};
use super::format::{Codec, FOREIGN, Format, NATIVE_BENT};
use super::look::Kind;
use super::native::{self, Candidate};
use super::source::Source;
use super::supplement::Supplement;
use crate::puzzle::{Caveat, PolyominoPuzzle, Puzzle};
use crate::text::{Line, ParseError, ReadError, serde_as_text};

/// How many puzzles' worth of text is searched after an error. Bounded, so that endless nonsense
/// ends.
const MAX_SKIPPED_PUZZLES: u64 = 8;

/// The puzzles in a stream, one at a time, each in whichever format its text shows. After a
/// malformed puzzle it goes on with the next.
pub struct Reader<R> {
    source: Source<R>,
    format: Option<Format>,
    columns_first: bool,
    supplement: Supplement,
    takes_bent_ships: bool,
    previous: Previous,
}

/// A puzzle that starts on the next line.
enum Start {
    Native(Box<Candidate>),
    Foreign(&'static Codec),
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            format: None,
            columns_first: false,
            supplement: Supplement::default(),
            takes_bent_ships: false,
            previous: Previous::Nothing,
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

    /// Also gives the puzzles with bent ships, each of which is otherwise an error.
    pub fn polyominoes(self) -> impl Iterator<Item = Result<PolyominoPuzzle, ReadError>> {
        let reader = Self {
            takes_bent_ships: true,
            ..self
        };
        reader.map(|puzzle| puzzle.map(PolyominoPuzzle))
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
        let mut between = Between::new(self.previous, self.format);
        let was_lost = between.is_lost();
        self.source
            .allow(if was_lost { MAX_SKIPPED_PUZZLES } else { 1 });
        let start = match self.find_start(&mut between) {
            Ok(Some(start)) => start,
            Ok(None) => return Ok(None),
            // Text in no format has had its one error, however long it goes on.
            Err(Stop::Source(ReadError::Parse(_)))
                if matches!(self.previous, Previous::UnknownText) =>
            {
                self.source.close();
                return Ok(None);
            }
            Err(stop) => return Err(self.lose_track(stop, &between)),
        };
        if was_lost {
            self.source.allow(1);
        }
        let comment = self.source.peek(0).and_then(|first| first.comment.clone());
        let name = if matches!(start, Start::Native(_)) {
            comment.or(between.into_name())
        } else {
            comment
        };
        let is_one_line = matches!(start, Start::Foreign(codec) if codec.is_one_line);
        let outcome = match start {
            Start::Native(candidate) => self.accept(*candidate),
            Start::Foreign(codec) => self.read_foreign(codec),
        };
        self.previous = match &outcome {
            _ if is_one_line => Previous::OneLiner,
            Ok(puzzle) => Previous::Puzzle(puzzle.size()),
            Err(_) => Previous::Malformed,
        };
        match outcome {
            Ok(mut puzzle) => {
                let is_overruled = self
                    .supplement
                    .fleet
                    .as_ref()
                    .is_some_and(|it| it != puzzle.fleet());
                puzzle
                    .caveats
                    .extend(is_overruled.then_some(Caveat::OwnFleet));
                puzzle.name = name.or(puzzle.name);
                Ok(Some(puzzle))
            }
            Err(ReadError::Parse(error)) => Err(error.with_subject(name).into()),
            Err(error) => Err(error),
        }
    }

    /// Drops the lines up to the next puzzle, as long as nothing is lost with them.
    fn find_start(&mut self, between: &mut Between) -> Result<Option<Start>, Stop> {
        while self.source.peek(0).is_some() {
            if let Some(start) = self.start_here(between) {
                return Ok(Some(start));
            }
            let skip = between.judge(self.source.window(native::MAX_LINES), self.columns_first);
            self.source.skip(skip.length).map_err(Stop::Source)?;
            if let Some(error) = skip.error {
                return Err(Stop::Text(error));
            }
        }
        self.source.check().map_err(Stop::Source)?;
        between
            .unknown_text()
            .map_or(Ok(None), |error| Err(Stop::Text(error)))
    }

    fn start_here(&mut self, between: &Between) -> Option<Start> {
        if between.is_inside_table(self.source.peek(0)?) {
            return None;
        }
        let may_be_native = self.format.is_none_or(|format| format == Format::Native);
        if may_be_native && (NATIVE_BENT.starts)(&mut self.source) {
            return Some(Start::Foreign(&NATIVE_BENT));
        }
        if may_be_native
            && let Some(candidate) = native::find_ordinary(&mut self.source, self.columns_first)
            && between.trusts(&candidate, self.source.peek(0)?)
        {
            return Some(Start::Native(Box::new(candidate)));
        }
        if let Some(codec) = self.foreign_start() {
            return Some(Start::Foreign(codec));
        }
        let lines = self.source.window(native::MAX_LINES);
        if let Some(codec) = self.format.and_then(Format::codec) {
            // The format was named, so its own reader is the one to say what is wrong with these
            // numbers.
            let has_numbers = lines[0].look.kind == Kind::Counts && !lines[0].is_short_number();
            return (has_numbers && !between.is_lost()).then_some(Start::Foreign(codec));
        }
        let candidate = native::find(lines, self.columns_first)?;
        if candidate.outcome.is_err() && between.starts_table(lines, self.columns_first) {
            return None;
        }
        between
            .trusts(&candidate, &lines[0])
            .then(|| Start::Native(Box::new(candidate)))
    }

    fn foreign_start(&mut self) -> Option<&'static Codec> {
        let mut allowed = FOREIGN
            .iter()
            .filter(|codec| self.format.is_none_or(|format| format == codec.format));
        allowed.find(|codec| (codec.starts)(&mut self.source))
    }

    fn accept(&mut self, candidate: Candidate) -> Result<Puzzle, ReadError> {
        self.source.skip(candidate.length)?;
        // Where the stream fails, the puzzle may only seem to end.
        if !candidate.evidence.is_whole {
            self.source.check()?;
        }
        Ok(candidate.outcome?)
    }

    fn read_foreign(&mut self, codec: &Codec) -> Result<Puzzle, ReadError> {
        let first = self.source.take()?.map_or(Line::START, |entry| entry.line);
        let mut puzzle = (codec.read)(first.clone(), &mut self.source)?;
        self.supplement.apply(&mut puzzle, codec.format, &first)?;
        if codec.format == Format::Native && self.columns_first {
            puzzle = puzzle.swapped().unwrap_or(puzzle);
        }
        if !puzzle.givens.bent.is_empty() && !self.takes_bent_ships {
            let error = first.error(
                first.content(),
                "this puzzle has bent pieces, and only straight ships are taken here",
            );
            return Err(error
                .with_help("`battleship solve` takes any shapes")
                .into());
        }
        Ok(puzzle)
    }

    /// The error to give when no puzzle was reached.
    fn lose_track(&mut self, stop: Stop, between: &Between) -> ReadError {
        let error = match stop {
            Stop::Text(error) => error,
            Stop::Source(ReadError::Parse(too_long)) if !between.is_lost() => {
                between.unknown_text().unwrap_or(too_long)
            }
            Stop::Source(error) => {
                self.source.close();
                self.previous = Previous::Malformed;
                return error;
            }
        };
        self.previous = if error.found_instead().is_some() {
            Previous::UnknownText
        } else {
            Previous::Malformed
        };
        error.into()
    }
}

/// Why the search for a puzzle ended.
enum Stop {
    /// The text on the way is at fault.
    Text(ParseError),
    /// The stream failed, or is too long.
    Source(ReadError),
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

/// Reads a text that holds exactly one puzzle.
impl FromStr for PolyominoPuzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let reader = Reader {
            takes_bent_ships: true,
            ..Reader::new(text.as_bytes())
        };
        reader.only().map(Self)
    }
}

serde_as_text!(Puzzle);
