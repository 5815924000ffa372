//! Walks a stream to where its next puzzle starts.

use std::io::Read;
use std::sync::Arc;

use super::between;
use super::format::{Codec, FOREIGN, Format};
use super::listed_hints::{Likeness, hints_outside_a_grid};
use super::native::{self, Expected, Parse, read_plain};
use super::reader::Reader;
use super::row::Row;
use super::source::Lookahead;
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::text::{ParseError, ReadError};

/// How many puzzles' worth of text is searched after an error. Bounded, so that endless nonsense
/// ends.
const MAX_SKIPPED_PUZZLES: u64 = 8;
/// How many lines of numbers may stand above a puzzle, as a date and a size do.
const MAX_TITLES: usize = 2;
/// More rows than a broken puzzle leaves are a table, in which any match with a puzzle is chance.
const MAX_REMAINS: usize = 2 * Size::MAX + 16;

/// What the reader met last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Previous {
    Nothing,
    Puzzle(Size),
    /// A game ID or a link. Even a malformed one leaves no remains.
    OneLiner,
    /// A puzzle whose remains may follow.
    Malformed,
    UnknownText,
}

impl Previous {
    /// Whether the rows ahead follow an error, which stands for them too.
    fn is_lost(self) -> bool {
        matches!(self, Self::Malformed | Self::UnknownText)
    }
}

/// A puzzle that starts at the next row.
pub(super) struct Start {
    pub row: Arc<Row>,
    pub name: Option<String>,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// A native puzzle in its plainest form, and how many rows it takes.
    Plain(Box<Puzzle>, usize),
    Native(Box<Parse>),
    Foreign(&'static Codec),
}

impl<R: Read> Reader<R> {
    /// Drops the rows up to the next puzzle, as long as nothing is lost with them. Below an `open`
    /// puzzle it also stops at a name, and its errors are that puzzle's.
    pub(super) fn find_start(&mut self, open: Option<&Parse>) -> Result<Option<Start>, ReadError> {
        let was_lost = self.previous.is_lost();
        let puzzles = if was_lost { MAX_SKIPPED_PUZZLES } else { 1 };
        self.source.allow(puzzles);
        let mut dropped = Dropped::default();
        let error = match self.drop_rows(open, &mut dropped) {
            Ok(start) => return Ok(start),
            Err(Stop::Text(error)) => error.with_subject(dropped.name),
            Err(Stop::Source(ReadError::Parse(too_long))) if !was_lost => {
                self.not_a_puzzle(&dropped).unwrap_or(too_long)
            }
            Err(Stop::Source(error)) => {
                self.source.close();
                // Text in no format has had its one error, however long it goes on.
                let is_told =
                    self.previous == Previous::UnknownText && matches!(error, ReadError::Parse(_));
                return if is_told { Ok(None) } else { Err(error) };
            }
        };
        self.previous = match error.found_instead() {
            Some(_) => Previous::UnknownText,
            None => Previous::Malformed,
        };
        Err(error.into())
    }

    fn drop_rows(
        &mut self,
        open: Option<&Parse>,
        dropped: &mut Dropped,
    ) -> Result<Option<Start>, Stop> {
        let mut solution_rows = 0;
        while let Some(row) = self.source.row(0).cloned() {
            if open.is_some() && row.gap.name.is_some() && row.is_list {
                return Ok(None);
            }
            if let (0, Previous::Puzzle(size), false) =
                (solution_rows, self.previous, row.is_numbers)
            {
                solution_rows = between::solution_length(&mut self.source, size);
            }
            let kind = self.start_here(&row, open.is_some(), dropped);
            let is_read =
                |kind: &Kind| !matches!(kind, Kind::Native(it) if !it.is_read() || !it.agrees());
            if let Some(kind) = kind.filter(|kind| solution_rows == 0 || is_read(kind)) {
                let is_native = !matches!(kind, Kind::Foreign(_));
                if let (Kind::Native(parse), Some(hint)) = (&kind, &dropped.hint)
                    && (!parse.has_grid() || dropped.likeness == Likeness::Stated)
                {
                    self.source.skip(parse.end())?;
                    return Err(Stop::Text(hints_outside_a_grid(hint)));
                }
                let above_title = dropped.name.take().filter(|_| is_native);
                let name = row.gap.name.clone().or(above_title);
                return Ok(Some(Start { row, name, kind }));
            }
            let is_excused = solution_rows > 0 || row.line.content().starts_with('%');
            solution_rows = solution_rows.saturating_sub(1);
            dropped.add(&row, self.previous.is_lost());
            let fault = (!is_excused).then(|| self.fault_in(&row, open, dropped));
            self.source.skip(1)?;
            if let Some(error) = fault.flatten() {
                return Err(Stop::Text(error));
            }
        }
        self.source.check()?;
        if let (Previous::Puzzle(_), Likeness::Stated, Some(hint)) =
            (self.previous, dropped.likeness, &dropped.hint)
        {
            return Err(Stop::Text(hints_outside_a_grid(hint)));
        }
        self.not_a_puzzle(dropped)
            .map_or(Ok(None), |error| Err(Stop::Text(error)))
    }

    fn start_here(&mut self, row: &Row, is_below_open: bool, dropped: &Dropped) -> Option<Kind> {
        let is_allowed = |format| self.format.is_none_or(|named| named == format);
        if is_allowed(Format::Native)
            && dropped.hint.is_none()
            && let Some((puzzle, rows)) = read_plain(&mut self.source, self.columns_first)
        {
            return Some(Kind::Plain(puzzle.into(), rows));
        }
        let mut allowed = FOREIGN.iter().filter(|codec| is_allowed(codec.format));
        if let Some(codec) = allowed.find(|codec| (codec.starts)(&mut self.source)) {
            return Some(Kind::Foreign(codec));
        }
        if let Some(codec) = FOREIGN
            .iter()
            .find(|codec| Some(codec.format) == self.format)
        {
            // The format was named, so its own reader is the one to say what is wrong with these.
            let has_numbers = row.is_list && row.text().trim().len() > 4 && !row.is_prose;
            return (has_numbers && !self.previous.is_lost()).then_some(Kind::Foreign(codec));
        }
        if self.is_in_table(row, dropped) {
            return None;
        }
        let parse = self.parse_from(0)?;
        let has_evidence = parse.agrees() || parse.is_whole() || parse.has_stray();
        let is_puzzle = self.trusts(&parse, row, is_below_open, dropped)
            && !self.is_title(&parse, row)
            && (has_evidence || self.stands_alone(&parse));
        is_puzzle.then(|| Kind::Native(parse.into()))
    }

    /// Whether `row` only goes on with a long run of others that were no puzzle.
    fn is_in_table(&self, row: &Row, dropped: &Dropped) -> bool {
        if row.gap.name.is_some() || row.label.is_some() {
            return false;
        }
        let follows_unknown_text = self.previous == Previous::UnknownText && row.gap.is_empty();
        dropped.run > MAX_REMAINS || follows_unknown_text && dropped.run > MAX_TITLES
    }

    /// After text that is no puzzle, or a broken one, it takes more to show that one starts.
    fn trusts(&self, parse: &Parse, row: &Row, is_below_open: bool, dropped: &Dropped) -> bool {
        let is_grid_row = row.is_grid_row();
        if row.gap.name.is_some() {
            true
        } else if dropped.is_in_brackets || self.previous == Previous::UnknownText {
            parse.is_sure() && !parse.is_one_line()
        } else if self.previous == Previous::Malformed {
            let is_set_apart = !row.gap.is_empty() && !is_grid_row;
            parse.is_sure() || parse.agrees() && !row.is_sheet() || is_set_apart
        } else if is_below_open {
            let has_count = row.has_count() || parse.is_whole() && parse.has_count();
            parse.agrees() || row.is_numbers && has_count && !is_grid_row || row.label.is_some()
        } else {
            true
        }
    }

    /// A title such as `2024` or `6 6` looks like counts, but the puzzle below it adds up better.
    fn is_title(&mut self, parse: &Parse, row: &Row) -> bool {
        // Without its first row, a mistyped frame may add up.
        let is_frame_row = (parse.starts_with_frame_row() || row.is_like_counts()) && !row.is_prose;
        // A labelled list, or a frame with a stray, gives way only to a puzzle that does without it.
        let replaces = |below: Parse| {
            below.outranks(parse)
                && (row.label.is_none() || below.adds_up())
                && (!parse.has_stray() || below.agrees())
        };
        !parse.is_sure() && !is_frame_row && self.parses_below().any(replaces)
    }

    /// What seems to be a native puzzle from the row after the next `skipped`.
    fn parse_from(&mut self, skipped: usize) -> Option<Parse> {
        let expected = Expected::puzzle(self.columns_first);
        native::parse(&mut self.source, skipped, expected).filter(Parse::is_meant)
    }

    fn parses_below(&mut self) -> impl Iterator<Item = Parse> {
        (1..=MAX_TITLES).filter_map(|skipped| self.parse_from(skipped))
    }

    /// Whether `parse` isn't just the top of a longer table of numbers.
    fn stands_alone(&mut self, parse: &Parse) -> bool {
        let end = parse.end();
        let ends_in_words = self.source.row(end - 1).is_some_and(|row| row.is_prose);
        let goes_on = |row: &Arc<Row>| row.is_list && row.gap.is_empty() && !row.is_grid_row();
        ends_in_words
            || !self.source.row(end).is_some_and(goes_on)
            || (end..=end + 1).any(|start| self.parse_from(start).is_some_and(|it| it.agrees()))
    }

    /// The error for the next row, at which no puzzle starts, if it mustn't be dropped.
    fn fault_in(
        &mut self,
        row: &Row,
        open: Option<&Parse>,
        dropped: &Dropped,
    ) -> Option<ParseError> {
        let follows_one_liner = self.previous == Previous::OneLiner;
        if let Some(error) = between::mistyped_one_liner(&mut self.source, follows_one_liner) {
            return Some(error);
        }
        if self.previous == Previous::UnknownText
            || self.previous.is_lost() && row.gap.name.is_none()
        {
            return None;
        }
        if let Some(error) = between::foreign_fragment(&row.line) {
            return Some(error);
        }
        let lacks_grid = open.is_some_and(|it| !it.is_whole()) && !row.is_grid_row();
        let too_like = if lacks_grid {
            Likeness::Listed
        } else {
            Likeness::Named
        };
        if open.is_some() && Likeness::of(row) >= too_like {
            return Some(hints_outside_a_grid(row));
        }
        if !between::could_be_clue(&mut self.source, open.is_some()) {
            return None;
        }
        let is_cell = row.is_grid_row() || !row.is_list && (open.is_some() || row.is_cells());
        let may_be_title = !is_cell
            && !row.is_like_counts()
            && !dropped.is_in_brackets
            && !between::starts_with_counts(&mut self.source);
        let is_short = row.values(false).len() <= 2;
        let does_without = |below: Parse| match row.label {
            Some(_) => below.adds_up(),
            None => is_short || below.agrees(),
        };
        if may_be_title && self.parses_below().any(does_without) {
            return None;
        }
        match open {
            Some(parse) => Some(parse.left_over(row)),
            None => self
                .not_a_puzzle(dropped)
                .or_else(|| between::stray(&mut self.source)),
        }
    }

    /// The error for a stream that has held nothing but the `dropped` rows.
    fn not_a_puzzle(&self, dropped: &Dropped) -> Option<ParseError> {
        let (first, last) = dropped.first.as_ref().zip(dropped.last.as_ref())?;
        (self.previous == Previous::Nothing)
            .then(|| between::not_a_puzzle(&first.line, last, self.format))
    }
}

/// What is kept of the rows between two puzzles.
#[derive(Default)]
struct Dropped {
    first: Option<Arc<Row>>,
    last: Option<Arc<Row>>,
    /// The first comment, which names a puzzle from above its title.
    name: Option<String>,
    /// The one that is most like a hint, and how like.
    hint: Option<Arc<Row>>,
    likeness: Likeness,
    /// How many of the last aren't words.
    run: usize,
    /// Whether the last opened a bracket that is still open, as in JSON or a program.
    is_in_brackets: bool,
}

impl Dropped {
    fn add(&mut self, row: &Arc<Row>, follows_error: bool) {
        self.first.get_or_insert_with(|| row.clone());
        self.last = Some(row.clone());
        let is_words = row.is_prose && !row.is_list;
        self.run = if is_words { 0 } else { self.run + 1 };
        let text = row.text().trim();
        self.is_in_brackets &= !text.starts_with([']', '}', ')']);
        self.is_in_brackets |= text.ends_with(['[', '{', '(']);
        if self.name.is_none() {
            self.name.clone_from(&row.gap.name);
        }
        let likeness = Likeness::of(row);
        if !follows_error && likeness > self.likeness {
            self.hint = Some(row.clone());
            self.likeness = likeness;
        }
    }
}

/// Why the search for a puzzle ended.
#[derive(Debug, thiserror::Error)]
enum Stop {
    /// The text on the way is at fault.
    #[error(transparent)]
    Text(ParseError),
    /// The stream failed, or is too long.
    #[error(transparent)]
    Source(#[from] ReadError),
}
