//! A numbered line, and errors that point into it.

use std::ops::Range;

use super::error::ParseError;

/// A line of input without its line end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Everything but the line end.
    pub text: String,
}

impl Line {
    /// Where an error about an empty text points.
    pub(crate) const START: Self = Self {
        number: 1,
        text: String::new(),
    };

    /// The line without its `#` comment and the spaces around it.
    pub fn content(&self) -> &str {
        let comment = self.text.bytes().position(|byte| byte == b'#');
        self.text[..comment.unwrap_or(self.text.len())].trim()
    }

    /// An error that points at `part`, which is a slice of this line.
    pub(crate) fn error(&self, part: &str, message: impl Into<String>) -> ParseError {
        ParseError::new(
            self.number,
            &self.text,
            self.span_of(part).unwrap_or(0..self.text.len()),
            message,
        )
    }

    /// An error that points just past the line's content, where something is missing.
    pub(crate) fn error_at_end(&self, message: impl Into<String>) -> ParseError {
        let content = self.content();
        self.error(&content[content.len()..], message)
    }

    fn span_of(&self, part: &str) -> Option<Range<usize>> {
        let start = part
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())?;
        self.text
            .get(start..start + part.len())
            .map(|_| start..start + part.len())
    }
}
