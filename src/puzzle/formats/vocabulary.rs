//! What the characters and words of a puzzle file may mean, wherever they stand.

use crate::puzzle::{Alphabet, Mark};

/// Where a line has as many of two, the later one delimits it.
pub(super) const DELIMITERS: [u8; 4] = *b"\t,;|";

pub(super) fn is_delimiter(character: char) -> bool {
    DELIMITERS.map(char::from).contains(&character)
}

/// What a person may write in a cell in place of a symbol.
const PIECES: [&str; 12] = [
    "sub",
    "submarine",
    "water",
    "sea",
    "ship",
    "boat",
    "left",
    "right",
    "top",
    "bottom",
    "middle",
    "end",
];

/// What may stand between two counts or two cells. Spreadsheets add the quotes.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"')
}

/// The pieces of `text` between separators.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Each character of `text`, as a slice of it for errors to point at.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices()
        .map(|(at, it)| &text[at..at + it.len_utf8()])
}

/// The digits of a whole number, which a spreadsheet may write as `3.0`.
pub(super) fn whole_number(word: &str) -> Option<&str> {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_whole = rest.is_empty() || rest.trim_end_matches('0') == ".";
    (is_whole && !digits.is_empty()).then_some(digits)
}

/// The mark that a cell of a native grid writes, and its alphabet.
pub(super) fn read_cell(character: char) -> Option<(Mark, Alphabet)> {
    match character {
        '#' => Some((Mark::Ship, Alphabet::Symbols)),
        _ => Alphabet::read(character),
    }
}

pub(super) fn is_cell(character: char) -> bool {
    read_cell(character).is_some()
}

/// Whether `word` names what a cell holds, as `S` or `water` does.
pub(super) fn names_piece(word: &str) -> bool {
    let is_symbol = word.len() == 1 && word != "0" && word.chars().all(is_cell);
    is_symbol || PIECES.iter().any(|piece| piece.eq_ignore_ascii_case(word))
}

/// Whether `text` is a code fence, or has a word that no one would write in a cell.
pub(super) fn is_prose(text: &str) -> bool {
    let is_letter = |it: char| it.is_alphabetic() || it == char::REPLACEMENT_CHARACTER;
    // No cell is a vowel, but `xoxo` is a row in symbols that we don't know.
    let is_vowel = |it: char| !it.is_ascii() || "aeiouy".contains(it.to_ascii_lowercase());
    let is_word = |letters: &str| {
        letters.len() >= 3
            && letters.chars().count() > 1
            && letters.contains(is_vowel)
            && !letters.chars().all(|it| "oOxX".contains(it))
            && !names_piece(letters)
            && letters != "NaN"
    };
    text.split(|it| !is_letter(it)).any(is_word) || is_fence(text)
}

pub(super) fn is_fence(text: &str) -> bool {
    text.trim_start().starts_with("```") || text.trim() == "~~~"
}

/// Whether `text` announces a solution, as `Answer:` does.
pub(super) fn announces_solution(text: &str) -> bool {
    let headings = ["solution", "answer", "solved"];
    words(text).any(|word| starts_with_any(word.trim_start_matches(['*', '_']), &headings))
}

/// Whether `text` starts with one of the `stems`, in either letter case.
pub(super) fn starts_with_any(text: &str, stems: &[&str]) -> bool {
    let start = |length| text.get(..length).unwrap_or_default();
    (stems.iter()).any(|stem| start(stem.len()).eq_ignore_ascii_case(stem))
}

/// The name of a part of a puzzle, before its values or on a line of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Rows,
    Columns,
    Fleet,
    Grid,
}

impl Label {
    /// The label that `text` starts with, and where it ends.
    pub fn find(text: &str) -> Option<(Self, usize)> {
        let start = text.trim_start_matches(|it| is_separator(it) || it == '-');
        let start = start.strip_prefix("**").unwrap_or(start);
        let rest =
            start.trim_start_matches(|it: char| it.is_ascii_alphabetic() || " _-".contains(it));
        let name = &start[..start.len() - rest.len()];
        if name.len() < 3 {
            return None;
        }
        let colons = [":**", "**:", ":", "="];
        let after_colon = colons.iter().find_map(|colon| rest.strip_prefix(colon));
        let label = Self::named(name.trim_end(), after_colon.is_some())?;
        let values = after_colon.unwrap_or(rest);
        // `Rows: 10`, `Rows: from the top` and `Grid: 10x10` are titles.
        let is_lone = values.trim_matches(is_separator).len() <= 2 && words(values).count() == 1;
        // In `Rows,1` the other counts may be blank.
        let is_size = is_lone && !values.trim_end_matches(is_separator).contains(is_delimiter);
        let fits = match label {
            Self::Rows | Self::Columns => !is_size && !words(values).next().is_some_and(is_prose),
            Self::Fleet => true,
            Self::Grid => values.chars().all(|it| is_separator(it) || is_cell(it)),
        };
        fits.then_some((label, text.len() - values.len()))
    }

    fn named(name: &str, has_colon: bool) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let suffixes = ["counts", "count", "sums", "sum", "totals", "total", "clues"];
        let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
        // A bare `ROW` is the Bimaru format's.
        let may_be_singular = has_colon || stem.is_some();
        match stem.unwrap_or(&name).trim_end_matches([' ', '_', '-']) {
            "rows" => Some(Self::Rows),
            "row" if may_be_singular => Some(Self::Rows),
            "columns" | "cols" => Some(Self::Columns),
            "column" | "col" if may_be_singular => Some(Self::Columns),
            // `Total` stands beside the counts below a grid.
            "" if stem.is_some() && !has_colon => Some(Self::Columns),
            "fleet" | "ships" | "ship" | "boats" => Some(Self::Fleet),
            "grid" | "board" | "hints" => Some(Self::Grid),
            _ => None,
        }
    }
}
