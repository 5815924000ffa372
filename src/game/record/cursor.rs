//! Walks through the lines of a record, past blank lines and comments.

use std::iter::Peekable;
use std::vec;

use crate::text::{Line, ParseError, first_word};

/// Starts each line of the rule file that a record quotes.
pub(super) const MARGIN: char = '|';

pub(super) struct Cursor {
    rest: Peekable<vec::IntoIter<Line>>,
    last: Line,
}

impl Cursor {
    pub fn new(lines: Vec<Line>) -> Self {
        Self {
            last: lines.last().cloned().unwrap_or(Line::START),
            rest: lines.into_iter().peekable(),
        }
    }

    /// The file's last line, where an error about something missing points.
    pub fn last_line(&self) -> &Line {
        &self.last
    }

    pub fn next_line(&mut self) -> Option<Line> {
        self.rest.find(|line| !line.content().is_empty())
    }

    /// Whether the next line starts with the words of `key`.
    pub fn is_next(&mut self, key: &str) -> bool {
        while self
            .rest
            .next_if(|line| line.content().is_empty())
            .is_some()
        {}
        let mut words = self
            .rest
            .peek()
            .into_iter()
            .flat_map(|it| it.content().split_whitespace());
        key.split(' ').all(|wanted| {
            words
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        })
    }

    /// The next line must be the words of `key`, and then a value that `read` accepts.
    pub fn expect<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, ParseError> {
        let Some(line) = self.next_line() else {
            let message = format!("the record ends before its `{key}` line");
            return Err(self.last.error_at_end(message));
        };
        let mut value = line.content();
        for wanted in key.split(' ') {
            let (word, rest) = first_word(value);
            if !word.eq_ignore_ascii_case(wanted) {
                let message =
                    format!("expected `{key}`: this is not a game record, or it is damaged");
                return Err(line.error(line.content(), message));
            }
            value = rest;
        }
        read(value).map_err(|message| line.error(value, message))
    }

    /// The lines from here on that are behind the margin, without it.
    pub fn quoted(&mut self) -> Vec<Line> {
        let is_in_block =
            |line: &Line| line.content().is_empty() || line.content().starts_with(MARGIN);
        let mut quoted = Vec::new();
        while let Some(line) = self.rest.next_if(is_in_block) {
            if let Some(text) = line.text.trim_start().strip_prefix(MARGIN) {
                quoted.push(Line {
                    number: line.number,
                    text: text.strip_prefix(' ').unwrap_or(text).to_owned(),
                });
            }
        }
        quoted
    }
}
