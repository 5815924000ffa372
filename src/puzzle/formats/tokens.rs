//! Words and punctuation across lines with `%` comments, as Prolog and MiniZinc have them.

use super::fields::number;
use crate::text::{Line, ParseError, quote};

/// A line's content without its comment.
pub(super) fn code(line: &Line) -> &str {
    line.content()
        .split('%')
        .next()
        .unwrap_or_default()
        .trim_end()
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub line: &'a Line,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn error(self, message: impl Into<String>) -> ParseError {
        self.line.error(self.text, message)
    }

    pub fn number(self) -> Result<u32, ParseError> {
        number(self.line, self.text)
    }
}

pub(super) struct Tokens<'a> {
    /// Never empty. The first is being read, and `rest` is what is left of it.
    lines: &'a [Line],
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        Self {
            lines,
            rest: code(&lines[0]),
        }
    }

    /// The next word or sign, which is empty at the end.
    pub fn peek(&mut self) -> Token<'a> {
        self.rest = self.rest.trim_start();
        while self.rest.is_empty() && self.lines.len() > 1 {
            *self = Self::new(&self.lines[1..]);
        }
        let word = self
            .rest
            .find(|it: char| !it.is_alphanumeric() && it != '_')
            .unwrap_or(self.rest.len());
        let length = word.max(self.rest.chars().next().map_or(0, char::len_utf8));
        Token {
            line: &self.lines[0],
            text: &self.rest[..length],
        }
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.rest = &self.rest[token.text.len()..];
        token
    }

    /// Takes the next token if it is `text`.
    pub fn skip(&mut self, text: &str) -> bool {
        let is_next = self.peek().text.eq_ignore_ascii_case(text);
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), ParseError> {
        if self.skip(text) {
            return Ok(());
        }
        let found = self.peek();
        let name = if found.text.is_empty() {
            "the end of the puzzle".to_owned()
        } else {
            quote(found.text)
        };
        Err(found.error(format!("expected `{text}`, found {name}")))
    }

    /// `[item, item, ...]`, where `|` also separates items, as between the rows of a MiniZinc
    /// matrix.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        self.expect("[")?;
        self.skip("|");
        let mut items = Vec::new();
        while !self.skip("]") {
            items.push(item(self)?);
            if !(self.skip(",") | self.skip("|")) {
                self.expect("]")?;
                break;
            }
        }
        Ok(items)
    }
}
