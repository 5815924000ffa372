//! A line of a puzzle file as a row of a table: its label, and its cells in their places.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use itertools::Itertools;

use super::vocabulary::{
    DELIMITERS, Label, characters, is_cell, is_delimiter, is_prose, is_separator, names_piece,
    whole_number, words,
};
use crate::text::{Line, ParseError};

const BARS: [char; 3] = ['│', '┃', '║'];
/// The characters of a row that are looked at. The longest is a fleet of a thousand bent ships.
const MAX_WRITTEN: usize = 1 << 14;

/// A line with something written on it, besides a comment or a table's border.
#[derive(Clone)]
pub(super) struct Row {
    pub line: Line,
    /// What lies between it and the row above.
    pub gap: Gap,
    pub label: Option<Label>,
    /// The place of the first value after the label.
    pub first_value: usize,
    /// Whether it is words, as a title is.
    pub is_prose: bool,
    /// Whether it is mostly numbers, and so may be counts or a fleet.
    pub is_list: bool,
    /// Whether it is nothing else.
    pub is_numbers: bool,
    values: Range<usize>,
    /// Empty if the line has no delimiter.
    fields: Vec<Range<usize>>,
}

/// Lines with nothing written on them.
#[derive(Clone, Default)]
pub(super) struct Gap {
    pub blank_lines: usize,
    /// Lines such as `,,,`.
    pub empty_rows: usize,
    /// The last comment.
    pub name: Option<String>,
    /// A comment such as `#0000`, which may have been meant for a row.
    pub hash_row: Option<Box<Line>>,
}

impl Gap {
    /// Takes in `line` if nothing is written on it.
    pub fn absorbs(&mut self, line: &Line) -> bool {
        let text = without_comment(&line.text);
        if !text.chars().all(is_separator) {
            return is_border(text);
        }
        let comment = &line.text[text.len()..];
        if text.bytes().any(|it| DELIMITERS.contains(&it)) || text.contains(BARS) {
            self.empty_rows += 1;
        } else if comment.is_empty() {
            self.blank_lines += 1;
        }
        // In a frame, its count may follow.
        let cells = match comment.trim_end().rsplit_once(' ') {
            Some((cells, count)) if count.chars().all(is_numeral) && words(cells).count() > 1 => {
                cells
            }
            _ => comment,
        };
        let is_cells = cells.chars().all(|it| is_separator(it) || is_cell(it));
        if comment.trim() == "#" || is_cells && comment.contains(['0', '.']) {
            self.hash_row = Some(Box::new(line.clone()));
        }
        // Lines of `# + .` are a player's marks in a saved game.
        if comment.contains(|it| !is_separator(it) && !"#+.".contains(it)) {
            let name = comment.trim_start_matches('#').trim_matches(is_separator);
            self.name = Some(name.to_owned());
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.blank_lines + self.empty_rows == 0 && self.name.is_none()
    }
}

/// A CSV parser for each delimiter, made when it is first needed.
#[derive(Default)]
pub(super) struct Splitter([Option<Box<csv_core::Reader>>; DELIMITERS.len()]);

impl Splitter {
    /// Empty if `text` has no delimiter.
    pub fn fields(&mut self, text: &str) -> Vec<Range<usize>> {
        if !text.bytes().any(|it| DELIMITERS.contains(&it)) {
            return Vec::new();
        }
        let occurrences = DELIMITERS.map(|it| text.bytes().filter(|&byte| byte == it).count());
        let index = occurrences.iter().position_max().unwrap_or_default();
        let delimiter = DELIMITERS[index];
        let parser = self.0[index]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        parser.reset();
        // Errors point into the line, so only the fields' places are wanted, and not their copies.
        let mut copy = vec![0; text.len()];
        let mut fields = Vec::new();
        let mut start = 0;
        while let (ReadFieldResult::Field { record_end: false }, length, _) =
            parser.read_field(&text.as_bytes()[start..], &mut copy)
            && length > 0
        {
            fields.push(start..start + length - 1);
            start += length;
        }
        fields.push(start..text.len());
        // A box has a bar before its first cell, and a space in each empty one.
        let trimmed = text.trim();
        if delimiter == b'|' && trimmed.starts_with('|') && !text.contains("||") {
            let is_closed = trimmed.ends_with('|');
            fields.truncate(fields.len() - usize::from(is_closed));
            if is_closed || text.starts_with('|') && text.contains("| ") {
                fields.remove(0);
            }
        }
        // Tabs beside spaced words only line them up.
        let is_spaced = |field: &Range<usize>| words(&text[field.clone()]).nth(1).is_some();
        if delimiter == b'\t' && fields.iter().skip(1).any(is_spaced) {
            fields.clear();
        }
        fields
    }
}

impl Row {
    pub fn new(mut line: Line, gap: Gap, splitter: &mut Splitter) -> Self {
        if !line.text.is_ascii() {
            line.text = line.text.replace(BARS, "|");
            // Where no field can be left empty by it, U+FFFD was a no-break space.
            if !is_prose(&line.text) && !line.text.bytes().any(|it| DELIMITERS.contains(&it)) {
                line.text = line.text.replace(char::REPLACEMENT_CHARACTER, " ");
            }
        }
        // Most lines of most files are a run of cells.
        let text = shortened(&line.text);
        if text.bytes().all(|it| it != b'#' && is_cell(it.into())) {
            let is_zeros = text.bytes().all(|it| it == b'0');
            return Self {
                gap,
                label: None,
                first_value: 0,
                is_prose: false,
                is_list: is_zeros,
                is_numbers: is_zeros,
                values: 0..text.len(),
                fields: Vec::new(),
                line,
            };
        }
        let text = without_comment(text);
        let (label, start) = Label::find(text).map_or((None, 0), |(it, end)| (Some(it), end));
        let values = &text[start..];
        let mut fields = splitter.fields(text);
        let mut first_value = 0;
        if label.is_some()
            && let Some(place) = fields.iter().position(|field| field.end >= start)
        {
            fields[place].start = start;
            // In `Rows: ,0,1` the comma follows a blank count, and in `Rows:,0,1` the label.
            let is_alone = text[fields[place].clone()].chars().all(is_separator);
            first_value = place + usize::from(is_alone && !values.starts_with(" ,"));
        }
        // A row of a sheet is no title, whatever word has slipped in among its hints.
        let is_hint = |field: &Range<usize>| matches!(text[field.clone()].trim().as_bytes(), &[it] if it != b'0' && is_cell(it.into()));
        let has_hint = fields.len() > 2 && fields.iter().any(is_hint);
        let is_numeral = |word: &str| whole_number(word).is_some() || word.chars().all(is_numeral);
        let is_numbers = words(values).next().is_some() && words(values).all(is_numeral);
        Self {
            gap,
            label,
            first_value,
            is_prose: !is_numbers && !has_hint && is_prose(values),
            is_list: is_numbers || is_mostly_numbers(values),
            is_numbers,
            values: start..text.len(),
            fields,
            line,
        }
    }

    /// The line without its label and its comment.
    pub fn text(&self) -> &str {
        &self.line.text[self.values.clone()]
    }

    /// Whether it has delimiters, between which an empty field keeps its place.
    pub fn is_sheet(&self) -> bool {
        self.fields.len() > 1
    }

    /// How many empty fields come before its label or its first value.
    pub fn indent(&self) -> usize {
        let before = &self.line.text[..self.values.end];
        let start = before.len() - before.trim_start_matches(is_separator).len();
        self.fields
            .iter()
            .take_while(|field| field.end < start)
            .count()
    }

    /// Whether it is a label alone.
    pub fn is_bare(&self) -> bool {
        self.text().chars().all(is_separator)
    }

    /// Its words from the left and, if it `has_fields`, an empty one for each empty field.
    pub fn values(&self, has_fields: bool) -> Vec<&str> {
        if !has_fields || !self.is_sheet() {
            return words(self.text()).collect();
        }
        let mut values = Vec::with_capacity(self.fields.len());
        for field in &self.fields {
            let text = &self.line.text[field.clone()];
            let known = values.len();
            values.extend(words(text));
            if values.len() == known {
                values.push(&text[..0]);
            }
        }
        values
    }

    /// The same for a row of a grid, with a run such as `<000` taken apart.
    pub fn cells(&self, has_fields: bool) -> Vec<&str> {
        let is_wide_sheet = has_fields && self.fields.len() > 2;
        let mut cells = Vec::with_capacity(self.values.len());
        for word in self.values(has_fields) {
            let is_one_cell = match whole_number(word) {
                _ if word.len() < 2 => true,
                Some(digits) if digits == word => word.len() == 2 && !word.starts_with('0'),
                Some(digits) => is_wide_sheet && word.len() == digits.len() + 2,
                None => (is_wide_sheet || names_piece(word)) && !word.chars().all(is_cell),
            };
            if is_one_cell {
                cells.push(word);
            } else {
                cells.extend(characters(word));
            }
        }
        cells
    }

    /// Whether it is nothing but cells, with the `c` of a Bimaru answer.
    pub fn is_cells(&self) -> bool {
        let is_cell = |it: char| is_separator(it) || is_cell(it) || it.eq_ignore_ascii_case(&'c');
        self.label.is_none() && self.text().chars().all(is_cell)
    }

    /// Whether it can only be from a grid, and so is no title.
    pub fn is_grid_row(&self) -> bool {
        self.is_cells() && self.has_open_cell() && self.cells(true).len() > 1
    }

    /// Whether it has several zeros or a `?`, as counts do, but no date or size.
    pub fn is_like_counts(&self) -> bool {
        let zeros = words(self.text()).filter(|&it| it == "0").count();
        zeros > 1 || words(self.text()).contains(&"?")
    }

    /// Whether it has a digit that no grid has.
    pub fn has_count(&self) -> bool {
        self.text().contains(|it| matches!(it, '1'..='9'))
    }

    /// Whether it has fields, and one cell to each.
    pub fn is_cell_by_field(&self, cells: &[&str]) -> bool {
        self.is_sheet() && cells.len() == self.fields.len()
    }

    /// Whether it leaves some cell open, as no row of a solution does.
    pub fn has_open_cell(&self) -> bool {
        self.text().contains('0') || self.values(true).contains(&"")
    }

    /// Whether it is a sheet's row that may stop short: it has an empty field, or writes no `0`.
    pub fn has_open_field(&self) -> bool {
        let values = self.values(true);
        values.contains(&"") || !values.contains(&"0")
    }

    /// An error that points at all its values.
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        self.line.error(self.text().trim(), message)
    }
}

/// The start of a line that is far too long for any puzzle, which is enough to refuse it by.
fn shortened(text: &str) -> &str {
    if text.len() <= MAX_WRITTEN {
        return text;
    }
    let mut written = text.match_indices(|it| !is_separator(it));
    written.nth(MAX_WRITTEN).map_or(text, |(at, _)| &text[..at])
}

/// A `#` starts a comment, unless it stands where a value does: `,,#,`, `00#0` or `1,#REF!,2`.
fn without_comment(text: &str) -> &str {
    let Some((before, after)) = text.split_once('#') else {
        return text;
    };
    let is_cells = |text: &str| text.chars().all(|it| is_separator(it) || is_cell(it));
    let is_value = if text.contains(is_delimiter) {
        let mut fields = text
            .split(is_delimiter)
            .map(|it| it.trim_matches(is_separator));
        let field = fields.find(|it| it.contains('#')).unwrap_or_default();
        field == "#" && after.split(|it: char| it.is_ascii_digit()).all(is_cells)
            || is_formula_error(field)
    } else {
        let is_even = words(text).count() == 1 || words(text).all(|word| word.len() == 1);
        !before.trim().is_empty() && is_cells(text) && is_even
    };
    if is_value { text } else { before }
}

/// What a spreadsheet shows for a formula that fails, such as `#REF!` or `#N/A`.
fn is_formula_error(field: &str) -> bool {
    let is_code = |code: &str| {
        code.chars()
            .all(|it| it.is_ascii_uppercase() || "/0!?".contains(it))
    };
    field == "#N/A" || field.ends_with(['!', '?']) && field.strip_prefix('#').is_some_and(is_code)
}

/// Whether `text` is a rule such as `-----`, or a table's border such as `+---+` or `|:--|--:|`.
fn is_border(text: &str) -> bool {
    let is_stroke = |it| "-=_—+:".contains(it) || ('─'..='╿').contains(&it);
    text.chars().all(|it| is_stroke(it) || is_separator(it))
        && (words(text).any(|word| word.chars().count() > 2)
            || text.contains(":-")
            || text.contains("|-|-"))
}

fn is_numeral(character: char) -> bool {
    character.is_ascii_digit() || character == '?'
}

/// Whether `text` may be counts with a typo, or a fleet such as `1x3 2x2` or `1 **/*.`.
fn is_mostly_numbers(text: &str) -> bool {
    let written = || text.chars().filter(|&it| !is_separator(it));
    if written().all(is_cell) {
        return false;
    }
    let numbers = words(text).filter(|it| whole_number(it).is_some()).count();
    let has_bent_ship = text.contains('*') && text.contains('/') && !is_prose(text);
    2 * written().filter(|&it| is_numeral(it)).count() > written().count()
        || 2 * numbers > words(text).count()
        || has_bent_ship
}
