//! Labels such as `Rows:`, before their values or on a line of their own.

use super::sheet::{delimiter, indent};
use crate::puzzle::formats::look::{Kind, Look, is_separator};
use crate::puzzle::formats::source::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Rows,
    Columns,
    Fleet,
    Grid,
}

impl Label {
    fn parse(name: &str, has_colon: bool) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let suffixes = ["counts", "count", "sums", "totals", "clues"];
        let stem = suffixes
            .into_iter()
            .find_map(|suffix| name.strip_suffix(suffix));
        // A bare `ROW` is the Bimaru format's.
        let may_be_singular = has_colon || stem.is_some();
        match stem.unwrap_or(&name).trim_end_matches([' ', '_', '-']) {
            "rows" => Some(Self::Rows),
            "row" if may_be_singular => Some(Self::Rows),
            "columns" | "cols" => Some(Self::Columns),
            "column" | "col" if may_be_singular => Some(Self::Columns),
            "fleet" | "ships" | "ship" | "boats" => Some(Self::Fleet),
            "grid" | "board" | "hints" => Some(Self::Grid),
            _ => None,
        }
    }
}

/// A line, divided at its label if it has one.
#[derive(Clone, Copy)]
pub(super) struct Section<'a> {
    pub entry: &'a Entry,
    pub label: Option<Label>,
    pub values: &'a str,
    /// The label's place in its row, if it has a spreadsheet field to itself.
    pub label_field: Option<usize>,
}

impl<'a> Section<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let unlabelled = Self {
            entry,
            label: None,
            values: entry.text(),
            label_field: None,
        };
        if entry.look.is_row() || entry.look.kind == Kind::Counts {
            return unlabelled;
        }
        Self::labelled(entry).unwrap_or(unlabelled)
    }

    /// The section that `lines` start with, and how many of them it takes: two, if its label stands
    /// alone.
    pub fn first_of(lines: &'a [Entry]) -> Option<(Self, usize)> {
        let section = Self::of(lines.first()?);
        if section.label.is_none_or(|label| label == Label::Grid) || !section.is_bare() {
            return Some((section, 1));
        }
        let below = lines.get(1).filter(|entry| entry.look.is_numeric())?;
        Some((
            Self {
                label: section.label,
                ..Self::of(below)
            },
            2,
        ))
    }

    /// Whether no value follows the label.
    pub fn is_bare(&self) -> bool {
        self.values.chars().all(is_separator)
    }

    pub fn is_unlabelled_or_bare(&self) -> bool {
        self.label.is_none() || self.label == Some(Label::Grid) && self.is_bare()
    }

    fn labelled(entry: &'a Entry) -> Option<Self> {
        let text = entry.text().trim_start_matches(is_separator);
        let end = text
            .find(|it: char| !it.is_ascii_alphabetic() && !matches!(it, ' ' | '_' | '-'))
            .unwrap_or(text.len());
        let (name, rest) = text.split_at(end);
        let after_colon = rest.strip_prefix([':', '=']);
        let label = Label::parse(name.trim_end(), after_colon.is_some())?;
        let rest = after_colon.unwrap_or(rest).trim_start_matches('"');
        // In `Rows: ,0,1` the comma follows an empty count, and in `Rows:,0,1` it follows the
        // label.
        let next = if rest.trim_start_matches(' ').starts_with(',') {
            rest
        } else {
            rest.trim_start_matches(' ')
        };
        let own_field =
            delimiter(next).and_then(|delimiter| Some((delimiter, next.strip_prefix(delimiter)?)));
        let values = own_field.map_or(rest, |(_, values)| values);
        let label_field = own_field.map(|(delimiter, _)| indent(entry.text(), delimiter));
        // `Grid: 10x10` and `Ships: five` are titles.
        let look = Look::of(values);
        let fits = if label == Label::Grid {
            look.is_row()
        } else {
            look.is_numeric() || look.kind == Kind::Other
        };
        fits.then_some(Self {
            entry,
            label: Some(label),
            values,
            label_field,
        })
    }
}

/// Whether a line starts with the fleet's label and a colon, whatever follows.
pub(super) fn names_fleet(entry: &Entry) -> bool {
    let name = entry.text().split_once(':').map(|(name, _)| name.trim());
    name.is_some_and(|name| Label::parse(name, true) == Some(Label::Fleet))
}
