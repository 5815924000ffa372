//! Text as people save it: decoding, lines with their numbers, and errors that point into them.

mod error;
mod lines;

pub use error::ParseError;
pub(crate) use lines::{Line, Lines};

/// `text` with anything that a terminal would obey, or that would break a line, replaced.
pub(crate) fn printable(text: &str) -> String {
    let is_bidi_control = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let replace = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() || is_bidi_control(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Enough of the user's `text` to recognise it in a message.
pub(crate) fn quote(text: &str) -> String {
    const MOST: usize = 24;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `count` and `noun`, in the plural where that is needed.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
