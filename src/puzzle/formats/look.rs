//! What a line seems to be, before it is known what should come next.

use crate::puzzle::Alphabet;

/// What may stand between two counts or two cells. Spreadsheets add the quotes.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '│' | '┃' | '║' | '"')
}

/// The pieces of `text` between separators.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The digits of a whole number, which a spreadsheet may write as `3.0`.
pub(super) fn whole_number(word: &str) -> Option<&str> {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_whole = rest.is_empty() || rest.trim_end_matches('0') == ".";
    (is_whole && !digits.is_empty()).then_some(digits)
}

/// Whether `text` is a table's border, such as `+---+---+` or `|:--|--:|`.
pub(super) fn is_border(text: &str) -> bool {
    let is_drawn = |character| ('─'..='╿').contains(&character);
    let is_stroke =
        |character| matches!(character, '-' | '=' | '+' | '|' | ':' | ' ') || is_drawn(character);
    text.chars().all(is_stroke)
        && (text.contains(['─', '━'])
            || text.contains(['╔', '╚', '╠', '╒', '╘', '╞'])
            || text.contains(['+', '|'])
                && ["--", "==", "-+-", ":-"].iter().any(|it| text.contains(it)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Numbers and `?`.
    Counts,
    /// Counts, or a row of the grid with nothing given.
    Zeros,
    /// A row of the grid with something given.
    Cells,
    /// Mostly digits, and not all of them zero.
    MistypedCounts,
    /// A line such as `-----`.
    Rule,
    /// Words, a code fence or a game ID.
    Text,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub kind: Kind,
    /// How many characters are not separators.
    pub written: usize,
    /// How many of those could be cells.
    pub cells: usize,
    pub zeros: usize,
}

impl Look {
    pub fn of(text: &str) -> Self {
        let mut zeros = 0;
        let mut counts = 0;
        let mut marks = 0;
        let mut others = 0;
        for character in text.chars() {
            match character {
                '0' => zeros += 1,
                '1'..='9' | '?' => counts += 1,
                _ if is_separator(character) => {}
                _ if Alphabet::read(character).is_some() => marks += 1,
                _ => others += 1,
            }
        }
        let kind = match (counts, marks, others) {
            (0, 0, 0) => Kind::Zeros,
            (_, 0, 0) => Kind::Counts,
            (0, _, 0) => Kind::Cells,
            (_, _, 0) if words(text).all(|word| word == "?" || whole_number(word).is_some()) => {
                Kind::Counts
            }
            _ if is_text(text) => Kind::Text,
            (1.., _, _) if zeros + counts > marks + others => Kind::MistypedCounts,
            (0, 0, 3..) if is_rule(text) => Kind::Rule,
            _ => Kind::Other,
        };
        Self {
            kind,
            written: zeros + counts + marks + others,
            cells: zeros + marks,
            zeros,
        }
    }

    /// Whether it could be a line of counts, typos aside.
    pub fn is_numeric(self) -> bool {
        matches!(self.kind, Kind::Counts | Kind::Zeros | Kind::MistypedCounts)
    }

    /// Whether it is numeric, and can't be a row of a grid.
    pub fn has_counts(self) -> bool {
        matches!(self.kind, Kind::Counts | Kind::MistypedCounts)
    }

    /// Whether it is nothing but cells.
    pub fn is_row(self) -> bool {
        matches!(self.kind, Kind::Cells | Kind::Zeros)
    }

    pub fn is_mostly_cells(self) -> bool {
        // Many letters are cells too, so words need zeros among them.
        2 * self.cells > self.written && (self.kind != Kind::Text || 3 * self.zeros >= self.written)
    }
}

fn is_rule(text: &str) -> bool {
    text.trim_matches(is_separator)
        .chars()
        .all(|character| matches!(character, '-' | '=' | '_' | '~' | '—' | '═'))
}

fn is_text(text: &str) -> bool {
    // No cell is a vowel. `xxox` is a row in unknown symbols, but then its width gives it away.
    let is_vowel =
        |letter: char| !letter.is_ascii() || "aeiouy".contains(letter.to_ascii_lowercase());
    let is_word = |letters: &str| {
        letters.len() >= 3
            && letters.contains(is_vowel)
            && !letters.chars().all(|it| "oO".contains(it))
    };
    let is_game_id = text.contains(':') && text.trim_matches(is_separator).contains(',');
    text.starts_with("```")
        || is_game_id
        || text
            .split(|character: char| !character.is_alphabetic())
            .any(is_word)
}
