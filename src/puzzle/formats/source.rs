//! The lines of a puzzle file that say something, with a little lookahead and a limit on size.

use std::collections::VecDeque;
use std::io::Read;

use super::ReadError;
use crate::text::{Line, Lines};

/// The most text that one puzzle may take.
const MAX_PUZZLE_BYTES: u64 = 1 << 20;

/// A line that is neither blank nor a comment.
pub(super) struct Entry {
    pub line: Line,
    /// The last comment between it and the entry before.
    pub comment: Option<String>,
    /// Whether a blank line or a comment lies between them.
    pub is_set_apart: bool,
}

pub(super) struct Source<R> {
    /// `None` once the stream has ended or failed.
    lines: Option<Lines<R>>,
    ahead: VecDeque<Entry>,
    allowed_until: u64,
    postponed: Option<ReadError>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { lines: Some(Lines::new(input)), ahead: VecDeque::new(), allowed_until: 0, postponed: None }
    }

    /// Allows as much further text as `puzzles` puzzles may take.
    pub fn allow(&mut self, puzzles: u64) {
        self.allowed_until = self.lines.as_ref().map_or(0, Lines::bytes_read) + puzzles * MAX_PUZZLE_BYTES;
    }

    pub fn close(&mut self) {
        self.lines = None;
        self.ahead.clear();
    }

    /// The entry after the next `skipped`.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Entry>, ReadError> {
        while self.ahead.len() <= skipped
            && let Some(entry) = self.read_entry()?
        {
            self.ahead.push_back(entry);
        }
        Ok(self.ahead.get(skipped))
    }

    /// The entry after a whole puzzle. An error there belongs to the next puzzle, and waits for it.
    pub fn peek_past_puzzle(&mut self) -> Option<&Entry> {
        self.allow(1);
        self.postponed = self.peek(0).err();
        self.ahead.front()
    }

    pub fn take(&mut self) -> Result<Option<Entry>, ReadError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        self.postponed.take().map_or(Ok(()), Err)?;
        let (mut comment, mut is_set_apart) = (None, false);
        while let Some(lines) = &mut self.lines {
            let line = match lines.next() {
                Some(Ok(line)) => line,
                end => {
                    self.lines = None;
                    return end.transpose().map(|_| None).map_err(ReadError::Io);
                }
            };
            if lines.bytes_read() > self.allowed_until {
                let error = line.error(&line.text[..0], "this is more than the 1 MB of text that one puzzle may take");
                return Err(error.with_help("check that this is a puzzle file").into());
            }
            if !line.content().chars().all(is_separator) {
                return Ok(Some(Entry { line, comment, is_set_apart }));
            }
            is_set_apart = true;
            let text =
                line.text.split_once('#').map(|(_, text)| text.trim_start_matches('#').trim_matches(is_separator));
            comment = text.filter(|text| !text.is_empty()).map(str::to_owned).or(comment);
        }
        Ok(None)
    }
}

/// What may stand between two counts or two cells. Spreadsheets add the quotes.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"')
}

/// A [`Source`] of any stream, for the formats that only need its lines.
pub(super) trait Lookahead {
    fn line(&mut self, skipped: usize) -> Result<Option<&Line>, ReadError>;
    fn next_line(&mut self) -> Result<Option<Line>, ReadError>;
    fn put_back(&mut self, line: Line);

    /// Whether the content of the line after `skipped` others passes `test`.
    fn line_is(&mut self, skipped: usize, test: fn(&str) -> bool) -> Result<bool, ReadError> {
        Ok(self.line(skipped)?.is_some_and(|line| test(line.content())))
    }

    /// The next line, which must follow `previous` and hold `what`.
    fn require(&mut self, previous: &Line, what: &str) -> Result<Line, ReadError> {
        self.next_line()?.ok_or_else(|| previous.error_at_end(format!("the puzzle ends here, before {what}")).into())
    }
}

impl<R: Read> Lookahead for Source<R> {
    fn line(&mut self, skipped: usize) -> Result<Option<&Line>, ReadError> {
        Ok(self.peek(skipped)?.map(|entry| &entry.line))
    }

    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        Ok(self.take()?.map(|entry| entry.line))
    }

    fn put_back(&mut self, line: Line) {
        self.ahead.push_front(Entry { line, comment: None, is_set_apart: false });
    }
}
