//! Text as people save it: decoding, lines with their numbers, and errors that point into them.

mod error;
mod lines;

use itertools::Itertools;

pub(crate) use error::NotAPuzzle;
pub use error::{ParseError, ReadError};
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

/// `noun` after "a" or "an".
pub(crate) fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(|first: char| "aeiou".contains(first.to_ascii_lowercase()));
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// `text` with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The first word of `text`, and the rest, without the spaces around them.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// `text` broken at spaces into lines of at most `columns`.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let join_if_it_fits = |line: String, word: String| {
        if line.len() + word.len() < columns { Ok(format!("{line} {word}")) } else { Err((line, word)) }
    };
    text.split(' ').map(str::to_owned).coalesce(join_if_it_fits).collect()
}

/// `text` as the content of an XML or HTML element or attribute.
pub(crate) fn escape_xml(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
