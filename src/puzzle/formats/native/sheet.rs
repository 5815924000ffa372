//! Lines as a spreadsheet's rows, in which an empty field keeps its place.

use crate::board::Size;
use crate::puzzle::formats::look::is_separator;
use crate::puzzle::formats::source::{Entry, Gap};

/// The widest board, with three spacers to each column.
const MAX_FIELDS: usize = 4 * Size::MAX;

/// What divides `text` into fields. Beside another delimiter, a tab is only space.
pub(super) fn delimiter(text: &str) -> Option<char> {
    const BY_PRECEDENCE: [char; 7] = [',', ';', '|', '│', '┃', '║', '\t'];
    let rank = |character| BY_PRECEDENCE.iter().position(|&it| it == character);
    Some(BY_PRECEDENCE[text.chars().filter_map(rank).min()?])
}

pub(super) fn is_bar(delimiter: char) -> bool {
    matches!(delimiter, '|' | '│' | '┃' | '║')
}

/// The fields of `text`, without spaces or quotes. Each is a slice of it, so that an error can
/// point there.
pub(super) fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    text.split(delimiter)
        .map(|field| field.trim_matches(is_separator))
}

/// How many empty fields `text` starts with.
pub(super) fn indent(text: &str, delimiter: char) -> usize {
    fields(text, delimiter)
        .take_while(|field| field.is_empty())
        .count()
}

/// Whether a line is a row of a sheet that leaves cells empty.
pub(in crate::puzzle::formats) fn has_empty_field(entry: &Entry) -> bool {
    let text = entry.line.content();
    let is_one_cell = |field: &str| field.chars().count() <= 1;
    delimiter(text).is_some_and(|it| {
        fields(text, it).all(is_one_cell) && fields(text, it).filter(|it| it.is_empty()).count() > 1
    })
}

/// What tabs at the start of a line are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum LeadingTabs {
    #[default]
    Fields,
    Indentation,
}

/// How the lines of one puzzle divide into places.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// Whether some line has a tab between two values. Otherwise tabs are only space.
    pub has_tab_fields: bool,
    pub leading_tabs: LeadingTabs,
    /// The delimiter of the counts.
    pub delimiter: Option<char>,
    /// How many fields are empty at the start of every line.
    pub margin: usize,
    /// Other fields that are empty on every line, and only space the values out.
    pub spacers: Vec<usize>,
}

impl Sheet {
    /// The sheet that has these lines of `counts`, and the `rows` of a grid in line with them.
    pub fn new(counts: [&str; 3], rows: &[Entry], leading_tabs: LeadingTabs) -> Self {
        let texts = || counts.into_iter().chain(rows.iter().map(Entry::text));
        let has_tab_fields = texts().any(|text| text.trim_matches(is_separator).contains('\t'));
        let mut sheet = Self {
            has_tab_fields,
            leading_tabs,
            ..Self::default()
        };
        sheet.delimiter = counts.into_iter().find_map(|text| sheet.delimiter_of(text));
        let Some(shared) = sheet.delimiter else {
            return sheet;
        };
        let is_delimited = |text: &&str| text.contains(shared);
        let margin = if is_bar(shared) {
            // A table's border needn't go round every line.
            counts
                .into_iter()
                .filter(is_delimited)
                .map(|text| indent(text, shared))
                .min()
        } else if shared == '\t' && leading_tabs == LeadingTabs::Indentation {
            None
        } else {
            texts().map(|text| indent(text, shared)).min()
        };
        Self {
            margin: margin.unwrap_or(0),
            ..sheet
        }
    }

    /// Finds the spacers among the `columns` counts. Only a grid that writes `0` shows that they
    /// are no cells.
    pub fn with_spacers(self, columns: &str, others: [&str; 2], rows: &[Entry]) -> Self {
        let Some(shared) = self.delimiter else {
            return self;
        };
        if !rows.iter().any(|row| row.look.zeros > 0)
            || !rows.iter().all(|row| row.text().contains(shared))
        {
            return self;
        }
        let is_unused = |index: usize| {
            let mut texts = others.into_iter().chain(rows.iter().map(Entry::text));
            texts.all(|text| fields(text, shared).nth(index).is_none_or(str::is_empty))
        };
        let columns = fields(columns.trim_end_matches(is_separator), shared).enumerate();
        let gaps = columns
            .skip(self.margin)
            .take(MAX_FIELDS)
            .filter(|(_, field)| field.is_empty());
        let spacers = gaps
            .map(|(index, _)| index)
            .filter(|&index| is_unused(index))
            .collect();
        Self { spacers, ..self }
    }

    pub fn delimiter_of(&self, text: &str) -> Option<char> {
        delimiter(text).filter(|&delimiter| delimiter != '\t' || self.has_tab_fields)
    }

    /// The fields of `text` that stand for a count or a cell. Without a delimiter, all of it is
    /// one.
    pub fn places<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let Some(delimiter) = self.delimiter_of(text) else {
            return vec![text.trim_matches(is_separator)];
        };
        let is_indented = delimiter == '\t' && self.leading_tabs == LeadingTabs::Indentation;
        let margin =
            indent(text, delimiter).min(if is_indented { usize::MAX } else { self.margin });
        let places = fields(text, delimiter).enumerate().skip(margin);
        places
            .filter(|(index, _)| !self.spacers.contains(index))
            .map(|(_, field)| field)
            .collect()
    }

    /// How many rows of this sheet lie in `gap`.
    pub fn empty_rows(&self, gap: Gap) -> usize {
        gap.empty_rows + if self.has_tab_fields { gap.tab_rows } else { 0 }
    }

    /// How many lines of `gap` are not rows of this sheet.
    pub fn blank_lines(&self, gap: Gap) -> usize {
        gap.blank_lines + gap.tab_rows + gap.empty_rows - self.empty_rows(gap)
    }
}
