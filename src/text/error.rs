//! An error at a place in a text.

use std::ops::Range;

use super::line::Line;
use super::words::printable;

/// What is wrong with some input, where, and how to fix it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    message: String,
    help: Option<String>,
    excerpt: String,
    span: Range<usize>,
    subject: Option<String>,
    instead: Option<NotAPuzzle>,
    wants_fleet: bool,
}

/// What a text holds, if not even a malformed puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotAPuzzle {
    /// A solved grid, with no counts.
    Solution,
    /// Text in no format that we know.
    UnknownFormat,
}

impl ParseError {
    /// An error in the bytes `span` of `line`.
    pub(super) fn new(line: &Line, span: Range<usize>, message: String) -> Self {
        const CONTEXT: usize = 200;
        let clip = |text: &str, skipped| {
            printable(&String::from_iter(text.chars().skip(skipped).take(CONTEXT)))
        };
        let head = &line.text[..span.start];
        let column = head.chars().count() + 1;
        let before = clip(head, column.saturating_sub(CONTEXT + 1));
        let marked = clip(&line.text[span.clone()], 0);
        Self(Box::new(Details {
            line: line.number,
            column,
            message,
            excerpt: format!("{before}{marked}{}", clip(&line.text[span.end..], 0)),
            span: before.len()..before.len() + marked.len(),
            ..Details::default()
        }))
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn with_subject(mut self, name: Option<String>) -> Self {
        self.0.subject = name;
        self
    }

    pub(crate) fn with_instead(mut self, content: NotAPuzzle) -> Self {
        self.0.instead = Some(content);
        self
    }

    pub(crate) fn for_want_of_a_fleet(mut self) -> Self {
        self.0.wants_fleet = true;
        self
    }

    /// Whether the puzzle would be read if its reader were given a fleet.
    pub fn wants_fleet(&self) -> bool {
        self.0.wants_fleet
    }

    /// The name of the malformed puzzle, if it had one.
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    /// What was found instead of a puzzle, if that is what is wrong.
    pub fn found_instead(&self) -> Option<NotAPuzzle> {
        self.0.instead
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to fix it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line, safe to print, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.0.excerpt, self.0.span.clone())
    }
}

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text is malformed.
    #[error(transparent)]
    Parse(#[from] ParseError),
}
