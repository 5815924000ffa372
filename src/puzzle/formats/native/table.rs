//! The cells of a grid in their places, and each way in which the board can lie among them.

use std::ops::Range;

use itertools::Itertools;

use super::axis::{Axis, Placing};
use super::expected::not_a_cell;
use super::lists::{Counts, extent, read_count};
use super::outline::{List, Outline, is_zero};
use crate::board::Size;
use crate::puzzle::Mark;
use crate::puzzle::formats::row::{Gap, Row};
use crate::puzzle::formats::vocabulary::whole_number;
use crate::puzzle::givens::total;
use crate::text::{ParseError, counted};

const LAST_COUNT_HELP: &str = "if the last count isn't given, write `?` for it";

pub(super) struct Board {
    pub rows: Vec<Placing>,
    pub columns: Vec<Placing>,
    pub hints: Vec<Hint>,
    /// Whether every cell is written, so that the size is beyond doubt.
    pub is_full: bool,
    /// The number of ship cells, where a frame's corner gives it.
    pub corner: Option<u32>,
}

pub(super) struct Hint {
    /// Among the rows that have something written.
    pub row: usize,
    pub place: usize,
    pub character: char,
    pub mark: Mark,
}

/// How many rows of a grid a gap holds.
type RowsInGap = fn(&Gap) -> usize;
const NO_ROWS: RowsInGap = |_| 0;
const EMPTY_ROWS: RowsInGap = |gap| gap.empty_rows;
/// An empty row is a blank line, once the delimiters at the ends of lines are trimmed.
const ALL_LINES: RowsInGap = |gap| gap.empty_rows + gap.blank_lines;

pub(super) struct Table<'a> {
    outline: &'a Outline,
    /// Each written row, with its name and its count left empty.
    cells: Vec<Vec<&'a str>>,
    /// In a frame, the count of each.
    counts: Vec<Option<u32>>,
    used: Range<usize>,
    corner: Option<u32>,
}

impl<'a> Table<'a> {
    pub fn read(outline: &'a Outline) -> Result<Board, ParseError> {
        let row_counts = outline.row_counts()?;
        let mut cells = Vec::from_iter(outline.body.iter().map(|row| outline.cells(row)));
        let mut counts = Vec::new();
        let mut hints = Vec::new();
        for (index, (row, cells)) in outline.body.iter().zip(&mut cells).enumerate() {
            if let Some(place) = outline.count_at {
                let count = cells.get_mut(place).map_or("", std::mem::take);
                counts.push(read_count(&row.line, count)?);
            }
            for (place, cell) in cells.iter().enumerate() {
                if cell.is_empty() || is_zero(cell) {
                    continue;
                }
                let fault = || match outline.count_at {
                    Some(_) if whole_number(cell).is_some() => not_a_cell(&row.line, cell)
                        .with_help("keep the row counts on one side, and the column counts too"),
                    _ => not_a_cell(&row.line, cell),
                };
                let character = cell.parse().map_err(|_| fault())?;
                let mark = outline.expected.read(character).ok_or_else(fault)?;
                hints.push(Hint {
                    row: index,
                    place,
                    character,
                    mark,
                });
            }
        }
        let used = cells.iter().map(|it| extent(it)).fold(0..0, hull);
        let mut table = Self {
            outline,
            cells,
            counts,
            used,
            corner: None,
        };
        let (columns, is_full) = match outline.count_at {
            Some(count_at) => table.framed_columns(count_at)?,
            None => table.stacked_columns()?,
        };
        let rows = match outline.count_at {
            Some(_) => table.framed_rows(is_full, &columns[0]),
            None => table.stacked_rows(&row_counts, is_full)?,
        };
        Ok(Board {
            rows,
            columns,
            hints,
            is_full,
            corner: table.corner,
        })
    }

    fn row_axis(&self, rows_in: RowsInGap, label_rows: usize) -> Axis {
        let mut end = label_rows;
        let mut place = |row: &Row| {
            end += rows_in(&row.gap) + 1;
            end - 1
        };
        let places = self.outline.body.iter().map(|row| place(row)).collect_vec();
        let used = places.first().map_or(0..0, |&first| first..end);
        let limits = 0..end + rows_in(&self.outline.below_body);
        Axis {
            places,
            used,
            limits,
        }
    }

    fn fields(&self) -> usize {
        self.cells.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn is_full_over(&self, used: &Range<usize>) -> bool {
        let is_full = |cells: &Vec<&str>| written(cells).count() == used.len();
        !self.cells.is_empty() && self.cells.iter().all(is_full)
    }

    fn stacked_rows(&self, list: &Counts, is_full: bool) -> Result<Vec<Placing>, ParseError> {
        let outline = self.outline;
        let placings = |rows_in, label_rows| {
            let axis = self.row_axis(rows_in, label_rows);
            let first = axis.used.start;
            axis.listed(list, 0, first.saturating_sub(Size::MAX)..=first)
        };
        let mut all = placings(NO_ROWS, 0);
        all.retain(|it| it.is_whole);
        if outline.is_sheet() || outline.body.is_empty() {
            // Beside an empty `Grid` field may lie the first row.
            let is_short = self.row_axis(EMPTY_ROWS, 0).limits.end < list.given;
            let label = outline.grid_label.as_ref().filter(|it| it.first_value > 0);
            let has_label_row =
                is_short && label.is_some_and(|it| it.first_value <= self.used.start);
            all.extend(placings(EMPTY_ROWS, has_label_row.into()));
            all.retain(|it| it.is_whole || !is_full);
        }
        if all.iter().any(|it| it.is_whole) {
            return Ok(all);
        }
        outline.check_comments()?;
        let Some((last, _)) = outline.body.split_last() else {
            all.iter_mut().for_each(|it| it.is_plain = true);
            return Ok(all);
        };
        if outline.body.len() > list.given {
            return Err(more_rows_than(last, list.given));
        }
        if is_full {
            let height = counted(list.given, "row");
            let message = format!("the grid ends after {} of its {height}", outline.body.len());
            let help = "write a row for each row count, with `0` for a cell that isn't given";
            return Err(last.line.error_at_end(message).with_help(help));
        }
        if let Some(row) = outline.body[1..].iter().find(|row| row.gap.blank_lines > 0) {
            let mut trimmed = placings(ALL_LINES, 0);
            trimmed.retain(|it| {
                it.lines.last() == Some(&(list.given - 1)) && ALL_LINES(&outline.body[0].gap) == 0
            });
            let error = row.error("the blank line above this row may or may not be a row");
            let error = error.with_help("remove it, or write `0` in its first cell");
            return (!trimmed.is_empty()).then_some(trimmed).ok_or(error);
        }
        all.extend(placings(ALL_LINES, 0));
        let is_fixed = all.iter().map(|it| &it.lines).all_equal();
        for placing in &mut all {
            placing.is_plain = is_fixed;
            placing.is_whole = false;
        }
        (!all.is_empty())
            .then_some(all)
            .ok_or_else(|| more_rows_than(last, list.given))
    }

    fn stacked_columns(&self) -> Result<(Vec<Placing>, bool), ParseError> {
        let outline = self.outline;
        let list = outline.column_counts(0)?;
        let margin = outline.margin();
        let is_as_wide = |cells: &Vec<&str>| cells.len() == margin + list.given;
        // A trimmed row is as wide as its last hint makes it.
        let is_padded = self.cells.iter().any(|cells| cells.last() == Some(&""));
        let label = outline.body.first().filter(|row| row.label.is_some());
        let name_at = outline.name_at.filter(|&place| place <= self.used.start);
        let starts = match (&outline.heading, name_at, label, &outline.columns) {
            (Some(heading), ..) => vec![heading.start],
            (_, Some(place), ..) => vec![place + 1],
            (.., Some(label), _) => vec![label.first_value],
            (.., None) => (0..=self.fields().saturating_sub(list.given))
                .take(Size::MAX)
                .collect(),
            _ if is_padded && self.cells.iter().all(is_as_wide) => vec![margin],
            // Under the column counts, or under their label.
            (.., Some(columns)) => vec![columns.row.first_value.max(margin), margin],
        };
        self.listed_columns(&list, starts, outline.columns.is_some())
    }

    /// With `is_first_plainest`, the other `starts` are possible but not plain.
    fn listed_columns(
        &self,
        list: &Counts,
        mut starts: Vec<usize>,
        is_first_plainest: bool,
    ) -> Result<(Vec<Placing>, bool), ParseError> {
        self.check_widths(list)?;
        let is_full = self.is_full_over(&self.used) && self.used.len() >= list.given;
        if is_full {
            starts = vec![self.used.start];
        }
        let axis = Axis::of_columns(self.used.clone(), 0..usize::MAX);
        let named = self.outline.heading.as_ref().map_or(0, Range::len);
        let mut placings = axis.listed(list, named, starts.iter().copied().dedup());
        let has_every_row =
            self.cells.len() >= self.outline.height().0 || self.outline.count_at.is_some();
        placings.retain(|it| !(is_full && has_every_row && it.is_grown));
        let start = starts[starts.len() - 1];
        let plainest = match placings.first() {
            Some(first) => first.lines.clone(),
            None => return Err(self.outside(start..start + list.values.len())),
        };
        for placing in &mut placings {
            placing.is_plain = !is_first_plainest || placing.lines == plainest;
            placing.is_rival = true;
        }
        Ok((placings, is_full))
    }

    /// A row that is typed, or writes `0` and leaves no field empty, must have all its cells.
    fn check_widths(&self, list: &Counts) -> Result<(), ParseError> {
        let outline = self.outline;
        for (row, cells) in outline.body.iter().zip(&self.cells) {
            let found = written(cells).count();
            let may_be_short = outline.is_sheet()
                && (found < 2 || row.is_cell_by_field(cells) && row.has_open_field());
            if may_be_short || (list.given..=list.values.len()).contains(&found) {
                continue;
            }
            let help = "write a cell for each column count, with `0` for a cell that isn't given";
            if let Some(List { row, .. }) = &outline.columns
                && !outline.expected.is_answer()
                && self.cells.len() > 1
                && self.is_full_over(&self.used)
            {
                let counts = counted(list.given, "column count");
                let error = row.error(format!(
                    "this line has {counts}, but the grid is {found} wide"
                ));
                return Err(error.with_help(outline.swap_advice(found).unwrap_or(help)));
            }
            let (found, width) = (counted(found, "cell"), list.given);
            let message = format!("this row has {found}, but the board is {width} wide");
            let error = match written(cells).nth(width) {
                Some(extra) => row.line.error(extra, message),
                None => row.line.error_at_end(message),
            };
            return Err(error.with_help(help));
        }
        Ok(())
    }

    /// The error for the first cell outside these `places`.
    fn outside(&self, places: Range<usize>) -> ParseError {
        let rows = self.outline.body.iter().zip(&self.cells);
        let mut cells =
            rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |it| (row, it)));
        let found = cells.find(|(_, (place, cell))| !cell.is_empty() && !places.contains(place));
        let (row, cell) = found.map_or((&self.outline.first, ""), |(row, (_, cell))| (row, *cell));
        let message = "this cell is beyond the column counts";
        let help = format!("remove it; or {LAST_COUNT_HELP}");
        row.line.error(cell, message).with_help(help)
    }

    fn framed_rows(&self, is_full: bool, columns: &Placing) -> Vec<Placing> {
        let placings = |inside: RowsInGap, at_edges: RowsInGap| {
            let mut axis = self.row_axis(inside, 0);
            let mut counts = vec![None; axis.limits.end];
            for (&place, &count) in axis.places.iter().zip(&self.counts) {
                counts[place] = count;
            }
            // The edges may hold other lines than the inside, so the axis is moved down for them.
            let above = at_edges(&self.outline.body[0].gap);
            let shift = |place: usize| place - axis.used.start + above;
            counts = [&vec![None; above], &counts[axis.used.clone()]].concat();
            axis.places = axis.places.iter().copied().map(shift).collect();
            axis.used = above..counts.len();
            axis.limits = 0..counts.len() + at_edges(&self.outline.below_body);
            axis.in_line(&counts)
        };
        if is_full {
            return placings(NO_ROWS, NO_ROWS);
        }
        let mut rows = self.outline.all_rows();
        let is_padded = rows.any(|row| row.values(true).last() == Some(&""));
        let at_edges = if is_padded { EMPTY_ROWS } else { ALL_LINES };
        let mut all = placings(EMPTY_ROWS, at_edges);
        all.extend(placings(at_edges, at_edges));
        // An empty row within the grid may be a spacer, if no other count is left blank.
        if !self.counts.contains(&None) && !columns.counts.contains(&None) {
            all.extend(placings(NO_ROWS, NO_ROWS));
        }
        all
    }

    fn framed_columns(&mut self, count_at: usize) -> Result<(Vec<Placing>, bool), ParseError> {
        let outline = self.outline;
        let line = outline.columns.as_ref().map(|list| &list.row);
        let line = line.filter(|row| row.is_sheet() && outline.is_sheet());
        let mut values = line.map(|row| row.values(true)).unwrap_or_default();
        let is_left = count_at <= usize::from(outline.name_at == Some(0))
            || self.used.end.max(extent(&values).end) > count_at + 1;
        let limits = self.beside_counts(count_at, is_left, values.len());
        let has_corner = values.get(count_at).is_some_and(|it| !it.is_empty());
        if let Some(row) = line {
            let counts = values.iter().map(|it| read_count(&row.line, it));
            let mut counts: Vec<_> = counts.try_collect()?;
            if has_corner && self.is_total(&counts, count_at) {
                self.corner = counts[count_at].take();
                values[count_at] = "";
            }
            let within = |it: &Range<usize>| it.start.max(limits.start)..it.end.min(limits.end);
            let heading = outline.heading.iter().map(within);
            let used = heading.fold(hull(self.used.clone(), extent(&values)), hull);
            let is_full = self.is_full_over(&used);
            let is_all_cells =
                self.is_full_over(&self.used) && self.used.len() == written(&values).count();
            if hull(used.clone(), limits.clone()) == limits
                && (is_full || !is_all_cells)
                && !used.is_empty()
            {
                let limits = if is_full { used.clone() } else { limits };
                return Ok((Axis::of_columns(used, limits).in_line(&counts), is_full));
            }
        }
        // The counts are typed, or leave no room for the corner.
        let mut list = outline.column_counts(line.map_or(0, |row| row.indent()))?;
        let last = list.given.saturating_sub(1);
        let corner = if is_left { 0 } else { last };
        if list.given == self.used.len() + 1 && self.is_total(&list.values, corner) {
            self.corner = list.values.remove(corner);
            list.given -= 1;
        }
        self.listed_columns(&list, vec![limits.start], true)
    }

    /// The places for a frame's cells, in a table with a line of this many `fields`.
    fn beside_counts(&self, count_at: usize, is_left: bool, fields: usize) -> Range<usize> {
        let outline = self.outline;
        let is_before_cells = |&place: &usize| place <= count_at + usize::from(is_left);
        let name_at = outline.name_at.filter(is_before_cells);
        let after_name = name_at.map_or(0, |place| place + 1);
        if is_left {
            let end = outline.name_at.filter(|_| name_at.is_none());
            return after_name.max(count_at + 1)..end.unwrap_or(self.fields().max(fields));
        }
        let after_label = outline.columns.as_ref().map_or(0, |it| it.row.first_value);
        let indent = outline.fleet.as_ref().map_or(0, |it| it.row.indent());
        let margin = indent.min(outline.margin());
        after_name.max(after_label).max(margin)..count_at
    }

    /// Whether the one of the column `counts` in the `corner` is the number of ship cells.
    fn is_total(&self, counts: &[Option<u32>], corner: usize) -> bool {
        let value = total(&counts[corner..=corner]);
        let rows = total(&self.counts);
        let columns = total(counts) - value;
        let is_spare = value == columns || columns == rows || value >= rows.max(columns);
        value > 0 && value + columns != rows && is_spare
    }
}

/// For a `row` below the last of a board of this `height`.
pub(super) fn more_rows_than(row: &Row, height: usize) -> ParseError {
    let counts = counted(height, "row count");
    let error = row.error(format!("the grid has more rows than its {counts}"));
    error.with_help(format!("remove this row; or {LAST_COUNT_HELP}"))
}

fn written<'a>(cells: &[&'a str]) -> impl Iterator<Item = &'a str> {
    cells.iter().copied().filter(|cell| !cell.is_empty())
}

fn hull(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}
