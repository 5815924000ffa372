//! The rows of a puzzle file, with lookahead and a limit on size.
//!
//! Looking ahead never fails. A failure waits behind the rows that came before it, so it can't
//! spoil an earlier puzzle.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::row::{Gap, Row, Splitter};
use crate::text::{Line, Lines, ParseError, ReadError};

/// The most text that one puzzle may take.
const MAX_PUZZLE_BYTES: u64 = 1 << 20;
/// Room for a whole puzzle and for the start of the next, however they are padded.
const MAX_LOOKAHEAD_BYTES: u64 = 4 * MAX_PUZZLE_BYTES;

pub(super) struct Source<R> {
    /// `None` once the stream has ended or failed.
    lines: Option<Lines<R>>,
    splitter: Splitter,
    /// Each row, and how many bytes of the stream end with it.
    ahead: VecDeque<(Arc<Row>, u64)>,
    /// What lies below the last row of the stream.
    last_gap: Gap,
    /// What comes after `ahead`.
    failure: Option<ReadError>,
    /// The last row that was taken, and where it ends.
    taken: Option<Arc<Row>>,
    taken_until: u64,
    allowed_until: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Some(Lines::new(input)),
            splitter: Splitter::default(),
            ahead: VecDeque::new(),
            last_gap: Gap::default(),
            failure: None,
            taken: None,
            taken_until: 0,
            allowed_until: 0,
        }
    }

    /// Allows as much further text as `puzzles` puzzles may take.
    pub fn allow(&mut self, puzzles: u64) {
        self.allowed_until = self.taken_until + puzzles * MAX_PUZZLE_BYTES;
    }

    pub fn close(&mut self) {
        self.lines = None;
        self.failure = None;
        self.ahead.clear();
    }

    pub fn skip(&mut self, rows: usize) -> Result<(), ReadError> {
        (0..rows).try_for_each(|_| self.take().map(drop))
    }

    /// Takes up to this many of the empty rows above the next row.
    pub fn skip_empty_rows(&mut self, rows: usize) {
        if let Some((next, _)) = self.ahead.front_mut() {
            let gap = &mut Arc::make_mut(next).gap;
            gap.empty_rows = gap.empty_rows.saturating_sub(rows);
        }
    }

    /// Fails if a failure comes next, rather than a row or the end.
    pub fn check(&mut self) -> Result<(), ReadError> {
        match self.row(0) {
            Some(_) => Ok(()),
            None => self.skip(1),
        }
    }

    fn take(&mut self) -> Result<Option<&Row>, ReadError> {
        self.row(0);
        let Some((row, end)) = self.ahead.pop_front() else {
            self.taken_until = (self.lines.as_ref()).map_or(self.taken_until, Lines::bytes_read);
            return self.failure.take().map_or(Ok(None), Err);
        };
        self.taken_until = end;
        if end > self.allowed_until {
            return Err(too_long(&row.line));
        }
        Ok(Some(self.taken.insert(row)))
    }

    /// Adds a row to `ahead`, unless the stream ends first.
    fn read_row(&mut self) -> Result<(), ReadError> {
        let mut gap = Gap::default();
        let start = self.lines.as_ref().map_or(0, Lines::bytes_read);
        while let Some(lines) = &mut self.lines {
            let line = match lines.next() {
                Some(Ok(line)) => line,
                end => {
                    self.lines = None;
                    self.last_gap = gap;
                    return Ok(end.transpose().map(drop)?);
                }
            };
            let end = lines.bytes_read();
            if end > self.allowed_until.max(start + MAX_PUZZLE_BYTES) {
                return Err(too_long(&line));
            }
            if !gap.absorbs(&line) {
                let row = Row::new(line, gap, &mut self.splitter);
                self.ahead.push_back((Arc::new(row), end));
                break;
            }
        }
        Ok(())
    }
}

/// The error for a puzzle that lacks `what` after its `last` line.
pub(super) fn ends_before(last: &Line, what: &str) -> ParseError {
    last.error_at_end(format!("the puzzle ends here, before {what}"))
}

fn too_long(line: &Line) -> ReadError {
    let message = "this is more than the 1 MB of text that one puzzle may take";
    let error = line.error(&line.text[..0], message);
    error.with_help("check that this is a puzzle file").into()
}

/// A [`Source`] of any stream.
pub(super) trait Lookahead {
    /// The row after the next `skipped`.
    fn row(&mut self, skipped: usize) -> Option<&Arc<Row>>;
    /// What lies above that row, or at the end of the stream.
    fn gap(&mut self, skipped: usize) -> Gap;
    fn next_line(&mut self) -> Result<Option<Line>, ReadError>;
    /// The next line, which must be there and hold `what`.
    fn require(&mut self, what: &str) -> Result<Line, ReadError>;
    fn put_back(&mut self, line: Line);

    fn line(&mut self, skipped: usize) -> Option<&Line> {
        self.row(skipped).map(|row| &row.line)
    }

    /// Whether the content of the next line passes `test`.
    fn next_is(&mut self, test: fn(&str) -> bool) -> bool {
        self.line(0).is_some_and(|line| test(line.content()))
    }
}

impl<R: Read> Lookahead for Source<R> {
    fn row(&mut self, skipped: usize) -> Option<&Arc<Row>> {
        let most = self.taken_until + MAX_LOOKAHEAD_BYTES;
        while self.ahead.len() <= skipped
            && self.lines.is_some()
            && self.failure.is_none()
            && self.ahead.back().is_none_or(|&(_, end)| end <= most)
        {
            self.failure = self.read_row().err();
        }
        self.ahead.get(skipped).map(|(row, _)| row)
    }

    fn gap(&mut self, skipped: usize) -> Gap {
        let above = self.row(skipped).map(|row| row.gap.clone());
        above.unwrap_or_else(|| self.last_gap.clone())
    }

    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        Ok(self.take()?.map(|row| row.line.clone()))
    }

    fn require(&mut self, what: &str) -> Result<Line, ReadError> {
        self.next_line()?.ok_or_else(|| {
            let last = self.taken.as_ref().map(|row| &row.line);
            ends_before(last.unwrap_or(&Line::START), what).into()
        })
    }

    fn put_back(&mut self, line: Line) {
        let row = Row::new(line, Gap::default(), &mut self.splitter);
        self.ahead.push_front((Arc::new(row), self.taken_until));
    }
}
