//! The grid below a header: which lines are its rows, and which row each one is.
//!
//! A grid that writes `0` is written in full. One that leaves cells empty may stop short, because
//! spreadsheets drop empty fields and rows at the end.

use super::header::starts_with_counts;
use super::label::Section;
use super::row::{Cells, LAST_COUNT_HELP, too_few_rows, wrong_width};
use super::sheet::{Sheet, is_bar};
use crate::board::Size;
use crate::puzzle::formats::look::{Kind, words};
use crate::puzzle::formats::source::Entry;
use crate::text::{ParseError, counted};

/// Some lines that start with a grid.
pub(super) struct GridLines<'a> {
    /// The line above the grid.
    pub above: &'a Entry,
    /// The grid, and what follows it.
    pub lines: &'a [Entry],
    pub size: Size,
    pub sheet: &'a Sheet,
}

pub(super) struct Hints {
    pub cells: Cells,
    /// How many lines they took.
    pub length: usize,
}

impl GridLines<'_> {
    pub fn read(&self) -> Result<Hints, ParseError> {
        let limit = self.lines.len().min(self.size.height());
        let rows = &self.lines[..(0..limit)
            .take_while(|&index| self.may_be_row(index))
            .count()];
        let hints = if self.is_a_line_for_each_row(rows) {
            self.read_lines(rows)?
        } else {
            self.read_sheet(rows)?
        };
        self.refuse_extra_row(&self.lines[hints.length..])?;
        Ok(hints)
    }

    /// Whether a line is meant for a row, though it may be mistyped.
    fn may_be_row(&self, index: usize) -> bool {
        let entry = &self.lines[index];
        let has_width = self.is_full(entry);
        let is_inside_sheet = || self.sheet.places(entry.text())[0].is_empty();
        match entry.look.kind {
            _ if index == 0 => true,
            Kind::Cells | Kind::Zeros | Kind::Other => true,
            Kind::Counts | Kind::MistypedCounts => {
                let resembles_row =
                    has_width || entry.look.is_mostly_cells() || entry.look.written == 1;
                resembles_row && !starts_with_counts(&self.lines[index..])
            }
            Kind::Rule => has_width,
            Kind::Text if Section::of(entry).label.is_some() || entry.is_code_fence() => false,
            Kind::Text => {
                has_width && !entry.is_set_apart
                    || entry.look.is_mostly_cells()
                    || is_inside_sheet()
            }
        }
    }

    fn is_full(&self, row: &Entry) -> bool {
        row.look.written == self.size.width()
    }

    /// How many empty rows lie above each of `rows`.
    fn gaps<'a>(&'a self, rows: &'a [Entry]) -> impl Iterator<Item = usize> + Clone + 'a {
        let above = std::iter::once(self.above).chain(rows).take(rows.len());
        above.map(|entry| self.sheet.empty_rows(entry.below))
    }

    /// Whether there are lines enough that any empty rows among them can only be spacing.
    fn is_a_line_for_each_row(&self, rows: &[Entry]) -> bool {
        let mut inner_gaps = self.gaps(rows).skip(1);
        rows.len() == self.size.height()
            && (rows.iter().all(|row| self.is_full(row))
                || inner_gaps.clone().all(|gap| gap == 0)
                || self.gaps(rows).all(|gap| gap > 0)
                    && inner_gaps.all(|gap| gap == 1)
                    && self.above.is_set_apart)
    }

    fn read_lines(&self, rows: &[Entry]) -> Result<Hints, ParseError> {
        let may_stop_short = self.may_stop_short(rows);
        let mut cells = Cells::default();
        for row in rows {
            self.read_row(row, may_stop_short, &mut cells)?;
        }
        Ok(Hints {
            cells,
            length: rows.len(),
        })
    }

    /// Reads `rows` with the empty rows among them.
    fn read_sheet(&self, rows: &[Entry]) -> Result<Hints, ParseError> {
        let height = self.size.height();
        let may_stop_short = self.may_stop_short(rows);
        let mut cells = Cells::default();
        let mut filled = 0;
        let mut length = 0;
        for (row, gap) in rows.iter().zip(self.gaps(rows)) {
            if filled + gap >= height {
                break;
            }
            cells.push_empty_rows(gap, self.size.width());
            self.read_row(row, may_stop_short, &mut cells)?;
            filled += gap + 1;
            length += 1;
        }
        let rows = &rows[..length];
        let last = rows.last().unwrap_or(self.above);
        let present = filled + self.sheet.empty_rows(last.below);
        if !may_stop_short && filled < height && present != height {
            return Err(too_few_rows(&last.line, filled, self.size));
        }
        if present > height && self.gaps(rows).next().is_some_and(|gap| gap > 0)
            || self.follows_spaced_header(rows)
        {
            let first = &rows.first().unwrap_or(last).line;
            let error = first.error(
                first.content(),
                "the empty row above this may or may not be a row of the grid",
            );
            return Err(error.with_help("remove the empty rows that aren't the grid's"));
        }
        if present < height
            && let Some((_, row)) = std::iter::once(self.above)
                .chain(rows)
                .zip(rows)
                .find(|(above, _)| self.sheet.blank_lines(above.below) > 0)
        {
            let error = row.line.error(
                row.line.content(),
                "the blank line above this row may or may not be a row of the grid",
            );
            return Err(
                error.with_help("remove it, or write it as a row of `0`s or of empty fields")
            );
        }
        Ok(Hints { cells, length })
    }

    /// Whether empty rows stand both above the header's last line and below it.
    fn follows_spaced_header(&self, rows: &[Entry]) -> bool {
        self.sheet.empty_rows(self.above.above) > 0
            && self.above.look.has_counts()
            && self.gaps(rows).next().is_some_and(|gap| gap > 0)
    }

    /// Whether the grid leaves cells empty, and never writes `0`.
    fn may_stop_short(&self, rows: &[Entry]) -> bool {
        if rows
            .iter()
            .any(|row| row.look.zeros > 0 && row.look.is_row())
        {
            return false;
        }
        let has_empty_cell =
            |row: &Entry| !self.is_full(row) && self.sheet.places(row.text()).contains(&"");
        let are_all_short =
            self.sheet.delimiter.is_some() && !rows.iter().any(|row| self.is_full(row));
        are_all_short
            || rows.iter().any(has_empty_cell)
            || self.gaps(rows).skip(1).any(|gap| gap > 0)
    }

    fn read_row(
        &self,
        row: &Entry,
        may_stop_short: bool,
        cells: &mut Cells,
    ) -> Result<(), ParseError> {
        let width = self.size.width();
        let is_whole = self.is_full(row) && (row.look.zeros > 0 || !may_stop_short);
        let Some(places) = self.cell_places(row, may_stop_short).filter(|_| !is_whole) else {
            return cells.push_written(&row.line, row.text(), width);
        };
        if places.len() < width && !may_stop_short {
            let content = row.line.content();
            return Err(wrong_width(
                &row.line,
                &content[content.len()..],
                places.len(),
                width,
            ));
        }
        cells.push_places(&row.line, &places, width)
    }

    /// The fields of `row`, if it has one for each cell rather than a run of cells in one.
    fn cell_places<'a>(&self, row: &'a Entry, may_stop_short: bool) -> Option<Vec<&'a str>> {
        let delimiter = self.sheet.delimiter_of(row.text());
        if delimiter.is_none() && !may_stop_short {
            return None;
        }
        let mut places = self.sheet.places(row.text());
        // Where only the grid is a table, its border is not in the sheet's margin.
        let has_own_border = delimiter.is_some_and(is_bar) && delimiter != self.sheet.delimiter;
        if has_own_border && places.len() == self.size.width() + 2 && places[0].is_empty() {
            places.remove(0);
        }
        let filled = places.iter().filter(|place| !place.is_empty()).count();
        let is_run = filled == 1
            && row.look.written > 1
            && (!places[0].is_empty() || self.is_full(row) && row.look.is_row());
        (!is_run && filled == words(row.text()).count()).then_some(places)
    }

    fn refuse_extra_row(&self, after: &[Entry]) -> Result<(), ParseError> {
        let Some(next) = after.first().filter(|next| next.look.is_row()) else {
            return Ok(());
        };
        let is_in_sheet = self.sheet.delimiter_of(next.text()).is_some()
            && words(next.text()).all(|word| word.len() == 1);
        // A line of zeros may also be the next puzzle's row counts.
        let may_be_counts = next.look.kind == Kind::Zeros
            && (next.is_set_apart
                || after.get(2).is_some_and(|it| it.look.kind == Kind::Counts)
                    && !starts_with_counts(&after[1..]));
        if !(self.is_full(next) || is_in_sheet)
            || may_be_counts
            || starts_with_solution(after, self.size)
        {
            return Ok(());
        }
        let message = format!(
            "the grid has more rows than its {}",
            counted(self.size.height(), "row count")
        );
        let help = format!("remove a row, or add its count; {LAST_COUNT_HELP}");
        Err(next
            .line
            .error(next.line.content(), message)
            .with_help(help))
    }
}

/// Whether `lines` start with a whole grid, set apart, in which every cell is given.
pub(in crate::puzzle::formats) fn starts_with_solution(lines: &[Entry], size: Size) -> bool {
    let is_given = |row: &Entry| {
        row.look.kind == Kind::Cells && row.look.zeros == 0 && row.look.written == size.width()
    };
    lines
        .get(..size.height())
        .is_some_and(|rows| rows[0].is_set_apart && rows.iter().all(is_given))
}
