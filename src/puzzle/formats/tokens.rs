//! Words and punctuation across lines with `%` comments, as Prolog and MiniZinc have them.

use super::fields::Token;
use crate::text::{Line, ParseError};

/// A line's content without its comment.
pub(super) fn code(line: &Line) -> &str {
    let code = line.content().split('%').next();
    code.unwrap_or_default().trim_end()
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
        let ends_word = |it: char| !it.is_alphanumeric() && it != '_';
        let word = self.rest.find(ends_word).unwrap_or(self.rest.len());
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
        Err(match found.text {
            "" => found.error(format!("expected `{text}`, found the end of the puzzle")),
            _ => found.expected(&format!("`{text}`")),
        })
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
