//! The wording of messages, and making a user's text safe to show. The binary compiles this file
//! too, so that it is no part of the library's API.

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
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// The first word of `text`, and the rest, without the spaces around them.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}
