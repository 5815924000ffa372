//! A numbered line, and errors that point into it.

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

    /// Other `text`, which errors place on the same line.
    pub(crate) fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            number: self.number,
            text: text.into(),
        }
    }

    /// An error that points at `part` if that is a slice of this line, or else at all of the line.
    pub(crate) fn error(&self, part: &str, message: impl Into<String>) -> ParseError {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let mut span = start..start.saturating_add(part.len());
        if self.text.get(span.clone()).is_none() {
            span = 0..self.text.len();
        }
        ParseError::new(self, span, message.into())
    }

    /// An error that points just past the line's content, where something is missing.
    pub(crate) fn error_at_end(&self, message: impl Into<String>) -> ParseError {
        let content = self.content();
        self.error(&content[content.len()..], message)
    }
}
