//! Finds the row counts, the column counts and the fleet among a puzzle's lines, by label or by
//! order.

use super::counts::{LoneWord, read_counts, read_fleet, values};
use super::evidence::Agreement;
use super::label::{Label, Section};
use super::sheet::{LeadingTabs, Sheet};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::look::{Kind, Look, words};
use crate::puzzle::formats::source::Entry;
use crate::text::ParseError;

/// Where the parts of a puzzle are. Some may be missing.
#[derive(Default)]
pub(super) struct Outline<'a> {
    pub rows: Option<Section<'a>>,
    pub columns: Option<Section<'a>>,
    pub fleet: Option<Section<'a>>,
    pub grid_label: Option<Section<'a>>,
    /// The lines of a grid that comes before the last of the other parts.
    pub inner_grid: Option<std::ops::Range<usize>>,
    /// How many lines all this takes.
    pub length: usize,
}

impl<'a> Outline<'a> {
    pub fn of(lines: &'a [Entry], columns_first: bool) -> Self {
        let mut outline = Self::default();
        let mut unlabelled = Vec::new();
        let mut parts = 0;
        while let Some((section, length)) = Section::first_of(&lines[outline.length..]) {
            let look = section.entry.look;
            let has_counts = outline.rows.is_some() && outline.columns.is_some();
            let starts_grid = section.label == Some(Label::Grid)
                || section.label.is_none() && has_counts && look.is_row();
            match section.label {
                _ if starts_grid && outline.inner_grid.is_some() => break,
                Some(Label::Grid) if parts == 3 => {
                    outline.grid_label = Some(section);
                    outline.length += 1;
                    break;
                }
                _ if parts == 3 => break,
                _ if starts_grid => {
                    outline.take_inner_grid(lines, section);
                    continue;
                }
                Some(label) if outline.part(label).is_none() => {
                    *outline.part(label) = Some(section)
                }
                // Below the first line, even a word may be a mistyped line of counts.
                None if look.is_numeric()
                    || section.entry.is_mostly_numbers()
                    || parts > 0 && look.kind != Kind::Cells =>
                {
                    unlabelled.push(section)
                }
                _ => break,
            }
            parts += 1;
            outline.length += length;
        }
        let order = if columns_first {
            [Label::Columns, Label::Rows]
        } else {
            [Label::Rows, Label::Columns]
        };
        let mut unlabelled = unlabelled.into_iter();
        for label in order.into_iter().chain([Label::Fleet]) {
            let part = outline.part(label);
            *part = part.or_else(|| unlabelled.next());
        }
        outline
    }

    fn part(&mut self, label: Label) -> &mut Option<Section<'a>> {
        match label {
            Label::Rows => &mut self.rows,
            Label::Columns => &mut self.columns,
            Label::Fleet => &mut self.fleet,
            Label::Grid => &mut self.grid_label,
        }
    }

    fn take_inner_grid(&mut self, lines: &'a [Entry], first: Section<'a>) {
        self.grid_label = first.label.map(|_| first);
        let start = self.length + usize::from(first.label.is_some());
        let is_row =
            |entry: &&Entry| entry.look.kind != Kind::Text && Section::of(entry).label.is_none();
        self.length = start
            + lines[start..]
                .iter()
                .take(Size::MAX + 1)
                .take_while(is_row)
                .count();
        self.inner_grid = Some(start..self.length);
    }

    pub fn header(&self) -> Option<Header<'a>> {
        Some(Header {
            rows: self.rows?,
            columns: self.columns?,
            fleet: self.fleet?,
        })
    }
}

/// The three lines of numbers.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub rows: Section<'a>,
    pub columns: Section<'a>,
    pub fleet: Section<'a>,
}

impl<'a> Header<'a> {
    pub fn sections(&self) -> [Section<'a>; 3] {
        [self.rows, self.columns, self.fleet]
    }

    pub fn kinds(&self) -> [Kind; 3] {
        self.sections().map(|it| {
            if it.label.is_some() {
                Look::of(it.values).kind
            } else {
                it.entry.look.kind
            }
        })
    }

    pub fn is_labelled(&self) -> bool {
        self.rows.label.is_some() && self.columns.label.is_some()
    }

    /// The sheet that holds these lines and the `rows` of a grid.
    pub fn sheet(&self, rows: &[Entry], leading_tabs: LeadingTabs) -> Sheet {
        let texts = self.sections().map(|section| section.values);
        if self
            .sections()
            .iter()
            .any(|section| section.label_field.is_some())
        {
            // Labels push the counts out of line with the grid.
            return Sheet::new(texts, &[], leading_tabs);
        }
        let others = [self.rows.values, self.fleet.values];
        Sheet::new(texts, rows, leading_tabs).with_spacers(self.columns.values, others, rows)
    }

    /// The puzzle without its grid. The `rows` of that show whether a lone `10` is one count or
    /// two.
    pub fn read(&self, sheet: &Sheet, rows: &[Entry]) -> Result<Puzzle, ParseError> {
        let counts = |section: Section, lone_word| {
            read_counts(
                &section.entry.line,
                &values(&sheet.places(section.values), lone_word),
            )
        };
        let is_one_cell =
            |row: &Entry| row.look.written == 1 && !sheet.places(row.text())[0].is_empty();
        let has_one_column =
            !rows.is_empty() && rows.iter().take(2).all(is_one_cell) && is_two_digits(self.columns);
        let row_counts = counts(self.rows, LoneWord::Digits);
        let column_counts = counts(
            self.columns,
            if has_one_column {
                LoneWord::Number
            } else {
                LoneWord::Digits
            },
        );
        let fleet = read_fleet(&self.fleet.entry.line, &sheet.places(self.fleet.values));
        let errors = [
            row_counts.as_ref().err(),
            column_counts.as_ref().err(),
            fleet.as_ref().err(),
        ];
        if let Some(first) = errors
            .into_iter()
            .flatten()
            .min_by_key(|error| error.line())
        {
            return Err(first.clone());
        }
        let mut row_counts = row_counts?;
        let column_counts = column_counts?;
        let width = column_counts.len();
        let has_one_row = !rows.is_empty()
            && rows
                .get(1)
                .is_none_or(|next| next.comment.is_some() || next.look.written != width);
        if has_one_row
            && is_two_digits(self.rows)
            && let [Some(count @ 10..)] = counts(self.rows, LoneWord::Number)?[..]
            && count as usize <= width
        {
            row_counts = vec![Some(count)];
        }
        let line = &self.rows.entry.line;
        Puzzle::new(row_counts, column_counts, fleet?)
            .map_err(|error| line.error(line.content(), error.to_string()))
    }
}

/// Whether a section is one word of one or two characters.
pub(super) fn is_lone_number(section: Section) -> bool {
    let mut words = words(section.values);
    words.next().is_some_and(|word| word.len() <= 2) && words.next().is_none()
}

fn is_two_digits(section: Section) -> bool {
    is_lone_number(section) && section.values.bytes().filter(u8::is_ascii_digit).count() == 2
}

pub(super) fn agreement(puzzle: &Puzzle) -> Agreement {
    Agreement::of(puzzle.rows(), puzzle.columns(), puzzle.fleet())
}

/// Whether `lines` start with three lines of numbers, two of whose totals at least agree.
pub(super) fn starts_with_agreeing_header(lines: &[Entry]) -> bool {
    let Some(header) = Outline::of(lines, false).header() else {
        return false;
    };
    let puzzle = header.read(&header.sheet(&[], LeadingTabs::Fields), &[]);
    puzzle.is_ok_and(|puzzle| agreement(&puzzle) > Agreement::None)
}

/// Whether `lines` start with three lines of numbers, none of which can be a row of a grid.
pub(super) fn starts_with_counts(lines: &[Entry]) -> bool {
    lines.len() >= 3 && lines[..3].iter().all(|entry| entry.look.has_counts())
}

/// Whether two lines of numbers seem to be a puzzle's counts, rather than two titles such as `2024`
/// and `6 6`.
pub(in crate::puzzle::formats) fn are_count_lines(first: &Entry, second: &Entry) -> bool {
    let counts = |entry: &Entry| {
        read_counts(&entry.line, &values(&[entry.text()], LoneWord::Digits)).unwrap_or_default()
    };
    let total = |counts: &[Option<u32>]| {
        counts
            .iter()
            .flatten()
            .map(|&count| u64::from(count))
            .sum::<u64>()
    };
    let [first, second] = [first, second].map(counts);
    total(&first) == total(&second) || first.len().min(second.len()) > 2
}
