//! The lines of a puzzle file that say something, with lookahead and a limit on size.
//!
//! Looking ahead never fails. A failure waits behind the lines that came before it, so it can't
//! spoil an earlier puzzle.

use std::collections::VecDeque;
use std::io::Read;

use super::look::{Kind, Look, is_border, is_separator, whole_number, words};
use crate::text::{Line, Lines, ReadError};

/// The most text that one puzzle may take.
const MAX_PUZZLE_BYTES: u64 = 1 << 20;
/// Room for a whole puzzle and for the start of the next, however they are padded.
const MAX_LOOKAHEAD_BYTES: u64 = 4 * MAX_PUZZLE_BYTES;

/// A line that is not blank, a comment, an empty spreadsheet row or a table's border.
#[derive(Clone)]
pub(super) struct Entry {
    pub line: Line,
    pub look: Look,
    /// The last comment between it and the entry before.
    pub comment: Option<String>,
    /// Whether a blank line, an empty row or a comment lies between them.
    pub is_set_apart: bool,
    /// What lies between it and the entry before, or the start of the stream.
    pub above: Gap,
    /// What lies between it and the next entry. This is known once that one has been looked at.
    pub below: Gap,
    /// How many bytes of the stream end with this line.
    end: u64,
}

impl Entry {
    /// The line without its comment. Tabs at either end are kept, as they may be empty fields.
    pub fn text(&self) -> &str {
        self.line.text.split('#').next().unwrap_or_default()
    }

    /// Whether it is a list of numbers, though some may be words such as `NaN`.
    pub fn is_mostly_numbers(&self) -> bool {
        let numbers = words(self.text())
            .filter(|word| whole_number(word).is_some())
            .count();
        2 * numbers > words(self.text()).count()
    }

    pub fn is_code_fence(&self) -> bool {
        self.line.content().starts_with("```")
    }

    /// Whether it announces a solution, as `Answer:` does.
    pub fn is_solution_heading(&self) -> bool {
        let is_heading = |word: &str| {
            let word = word.to_lowercase();
            ["solution", "answer", "solved"]
                .iter()
                .any(|it| word.starts_with(it))
        };
        words(self.text().trim_start_matches(['*', '_'])).any(is_heading)
    }

    /// Whether it could be a page number or a year.
    pub fn is_short_number(&self) -> bool {
        self.look.kind == Kind::Counts && self.look.written <= 4 && words(self.text()).count() == 1
    }
}

/// Lines with nothing written on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub blank_lines: usize,
    /// Lines of tabs, which are empty rows only in a sheet that tabs delimit.
    pub tab_rows: usize,
    /// Lines such as `,,,`.
    pub empty_rows: usize,
}

impl Gap {
    fn add(&mut self, text: &str) {
        if text.contains([',', ';', '|', '│', '┃', '║']) {
            self.empty_rows += 1;
        } else if text.contains('\t') {
            self.tab_rows += 1;
        } else {
            self.blank_lines += 1;
        }
    }
}

pub(super) struct Source<R> {
    /// `None` once the stream has ended or failed.
    lines: Option<Lines<R>>,
    ahead: VecDeque<Entry>,
    /// What comes after `ahead`.
    failure: Option<ReadError>,
    /// Where the last line that was taken ends.
    taken_until: u64,
    allowed_until: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            lines: Some(Lines::new(input)),
            ahead: VecDeque::new(),
            failure: None,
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

    /// The next `length` entries, or as many as there are.
    pub fn window(&mut self, length: usize) -> &[Entry] {
        while self.ahead.len() < length && self.failure.is_none() {
            if self
                .ahead
                .back()
                .is_some_and(|last| last.end > self.taken_until + MAX_LOOKAHEAD_BYTES)
            {
                break;
            }
            match self.read_entry() {
                Ok(Some(entry)) => self.ahead.push_back(entry),
                Ok(None) => break,
                Err(failure) => self.failure = Some(failure),
            }
        }
        let entries = self.ahead.make_contiguous();
        &entries[..length.min(entries.len())]
    }

    /// The entry after the next `skipped`.
    pub fn peek(&mut self, skipped: usize) -> Option<&Entry> {
        self.window(skipped + 1).get(skipped)
    }

    pub fn take(&mut self) -> Result<Option<Entry>, ReadError> {
        self.window(1);
        let Some(entry) = self.ahead.pop_front() else {
            self.taken_until = self
                .lines
                .as_ref()
                .map_or(self.taken_until, Lines::bytes_read);
            return self.failure.take().map_or(Ok(None), Err);
        };
        self.taken_until = entry.end;
        if entry.end > self.allowed_until {
            Err(too_long(&entry.line))
        } else {
            Ok(Some(entry))
        }
    }

    pub fn skip(&mut self, entries: usize) -> Result<(), ReadError> {
        for _ in 0..entries {
            self.take()?;
        }
        Ok(())
    }

    /// Fails if a failure comes next, rather than an entry or the end.
    pub fn check(&mut self) -> Result<(), ReadError> {
        if self.peek(0).is_none() {
            self.skip(1)
        } else {
            Ok(())
        }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut comment = None;
        let mut is_set_apart = false;
        let mut above = Gap::default();
        let start = self.lines.as_ref().map_or(0, Lines::bytes_read);
        while let Some(lines) = &mut self.lines {
            let line = match lines.next() {
                Some(Ok(line)) => line,
                end => {
                    self.lines = None;
                    return end.transpose().map(|_| None).map_err(ReadError::Io);
                }
            };
            let end = lines.bytes_read();
            if end > self.allowed_until.max(start + MAX_PUZZLE_BYTES) {
                return Err(too_long(&line));
            }
            let content = line.content();
            let look = Look::of(content);
            if look.written > 0 {
                if look.cells == 0 && is_border(content) {
                    continue;
                }
                return Ok(Some(Entry {
                    line,
                    look,
                    comment,
                    is_set_apart,
                    above,
                    below: Gap::default(),
                    end,
                }));
            }
            is_set_apart = true;
            if let Some((_, text)) = line.text.split_once('#') {
                let text = text.trim_start_matches('#').trim_matches(is_separator);
                comment = (!text.is_empty()).then(|| text.to_owned()).or(comment);
            } else {
                above.add(&line.text);
                if let Some(previous) = self.ahead.back_mut() {
                    previous.below = above;
                }
            }
        }
        Ok(None)
    }
}

fn too_long(line: &Line) -> ReadError {
    let error = line.error(
        &line.text[..0],
        "this is more than the 1 MB of text that one puzzle may take",
    );
    error.with_help("check that this is a puzzle file").into()
}

/// A [`Source`] of any stream, for the formats that only need its lines.
pub(super) trait Lookahead {
    fn line(&mut self, skipped: usize) -> Option<&Line>;
    fn next_line(&mut self) -> Result<Option<Line>, ReadError>;
    fn put_back(&mut self, line: Line);

    /// Whether the content of the next line passes `test`.
    fn next_is(&mut self, test: fn(&str) -> bool) -> bool {
        self.line(0).is_some_and(|line| test(line.content()))
    }

    /// The next line, which must follow `previous` and hold `what`.
    fn require(&mut self, previous: &Line, what: &str) -> Result<Line, ReadError> {
        self.next_line()?.ok_or_else(|| {
            previous
                .error_at_end(format!("the puzzle ends here, before {what}"))
                .into()
        })
    }
}

impl<R: Read> Lookahead for Source<R> {
    fn line(&mut self, skipped: usize) -> Option<&Line> {
        self.peek(skipped).map(|entry| &entry.line)
    }

    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        Ok(self.take()?.map(|entry| entry.line))
    }

    fn put_back(&mut self, line: Line) {
        let look = Look::of(line.content());
        let end = self.taken_until;
        self.ahead.push_front(Entry {
            line,
            look,
            comment: None,
            is_set_apart: false,
            above: Gap::default(),
            below: Gap::default(),
            end,
        });
    }
}
