//! One guess at how counts stand around a grid, and the rows as it reads them.

use super::counts::{LoneWord, read_count, read_counts, values};
use super::row::Cells;
use super::sheet::{delimiter, fields, indent};
use crate::board::Size;
use crate::puzzle::formats::look::{Kind, is_separator, whole_number, words};
use crate::puzzle::formats::source::Entry;
use crate::text::{ParseError, counted};

/// How many fields from the usual place the row counts or the grid are looked for.
const MAX_SHIFT: usize = 8;

/// Where each row has its count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// Where a spreadsheet keeps the parts of a row.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub delimiter: char,
    pub count: usize,
    pub first_cell: usize,
}

pub(super) struct Frame<'a> {
    pub column_line: &'a Entry,
    pub column_counts: Result<Vec<Option<u32>>, ParseError>,
    pub width: usize,
    pub side: Side,
    /// `None` if every cell is written.
    pub sheet: Option<Columns>,
}

impl<'a> Frame<'a> {
    /// Each frame that `column_line` could be the column counts of. Of two that fit equally, the
    /// later is meant.
    pub fn guesses(column_line: &'a Entry) -> Vec<Self> {
        let text = column_line.text();
        let line = &column_line.line;
        let mut frames = Vec::new();
        let written = values(&[text], LoneWord::Digits);
        if written.len() > Size::MAX + 1 {
            return frames;
        }
        // A count too many or too few is a typo on this line, not on every row.
        for width in [
            written.len() + 1,
            written.len().saturating_sub(1),
            written.len(),
        ] {
            let column_counts = read_counts(line, &written).and_then(|counts| {
                if counts.len() == width {
                    return Ok(counts);
                }
                let message = format!(
                    "there are {}, but the grid is {width} wide",
                    counted(counts.len(), "column count")
                );
                Err(line
                    .error(line.content(), message)
                    .with_help("write a count for each column, with `?` for one that isn't given"))
            });
            for side in [Side::Right, Side::Left] {
                frames.push(Self {
                    column_line,
                    column_counts: column_counts.clone(),
                    width,
                    side,
                    sheet: None,
                });
            }
        }
        if let Some(delimiter) = delimiter(text) {
            let places: Vec<_> = fields(text.trim_end_matches(is_separator), delimiter).collect();
            if places.iter().all(|place| words(place).count() < 2) && words(text).count() > 1 {
                let indent = indent(text, delimiter);
                let mut add = |side, count, first_cell: usize| {
                    let column_counts = read_counts(line, &places[first_cell..]);
                    let sheet = Some(Columns {
                        delimiter,
                        count,
                        first_cell,
                    });
                    frames.push(Self {
                        column_line,
                        column_counts,
                        width: places.len() - first_cell,
                        side,
                        sheet,
                    });
                };
                for first_cell in indent.saturating_sub(MAX_SHIFT)..=indent {
                    add(Side::Right, places.len() + 1, first_cell);
                    add(Side::Right, places.len(), first_cell);
                    if first_cell > 0 {
                        add(Side::Left, first_cell - 1, first_cell);
                    }
                }
                // With gaps among the counts, their written number is not the width.
                if places[indent..].contains(&"") {
                    frames.retain(|frame| frame.sheet.is_some());
                }
            }
        }
        frames.retain(|frame| (2..=Size::MAX).contains(&frame.width));
        frames
    }

    pub fn read_row(&self, entry: &Entry) -> Result<Cells, ParseError> {
        let line = &entry.line;
        let mut cells = Cells::default();
        let Some(sheet) = self.sheet else {
            let (count, text) = self.split_off_count(entry);
            if count.is_empty() {
                let help = "write each row's count beside it, with `?` for one that isn't given";
                return Err(line.error(text, "this row has no count").with_help(help));
            }
            read_count(line, count.trim_matches(':'))?;
            cells.push_written(line, text, self.width)?;
            return Ok(cells);
        };
        let mut places: Vec<_> = fields(entry.text(), sheet.delimiter).collect();
        let count = places
            .get_mut(sheet.count)
            .map(std::mem::take)
            .unwrap_or_default();
        read_count(line, count)?;
        let (margin, places) = places.split_at(sheet.first_cell.min(places.len()));
        if let Some(outside) = margin.iter().find(|place| !place.is_empty()) {
            return Err(line
                .error(outside, "this is outside the grid")
                .with_help("remove it"));
        }
        cells.push_places(line, places, self.width)?;
        Ok(cells)
    }

    /// A row's count, even if its cells are mistyped.
    pub fn count_of(&self, entry: &Entry) -> Option<u32> {
        let count = match self.sheet {
            Some(sheet) => fields(entry.text(), sheet.delimiter).nth(sheet.count)?,
            None => self.split_off_count(entry).0.trim_matches(':'),
        };
        whole_number(count)?.parse().ok()
    }

    /// A row's count and its cells. They are words apart, or else the count is what the width
    /// leaves over.
    fn split_off_count<'b>(&self, entry: &'b Entry) -> (&'b str, &'b str) {
        let text = entry.text().trim_matches(is_separator);
        let spare = text.len().saturating_sub(self.width).min(2);
        let split = match self.side {
            Side::Left => text
                .split_once(is_separator)
                .or_else(|| text.split_at_checked(spare)),
            Side::Right => text
                .rsplit_once(is_separator)
                .or_else(|| text.split_at_checked(text.len() - spare))
                .map(|(cells, count)| (count, cells)),
        };
        split.unwrap_or((&text[..0], text))
    }

    /// Whether a line that isn't a proper row seems meant for one.
    pub fn resembles_row(&self, entry: &Entry) -> bool {
        let look = entry.look;
        let has_few_faults =
            look.kind != Kind::Counts && look.kind != Kind::Text && look.written - look.cells <= 3;
        match self.sheet {
            Some(sheet) if has_few_faults => entry.text().contains(sheet.delimiter),
            _ => {
                look.is_mostly_cells() && 2 * look.written > self.width
                    || has_few_faults && look.cells > 0 && look.written > self.width
            }
        }
    }
}
