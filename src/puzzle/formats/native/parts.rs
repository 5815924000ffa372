//! The lists of an outline as numbers, and the errors for parts that are missing.

use std::sync::Arc;

use super::LAYOUT;
use super::lists::{Counts, Fleet, Notation, list_values, read_fleets};
use super::outline::{List, Outline, Part};
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::source::{Lookahead, ends_before};
use crate::puzzle::givens::total;
use crate::text::ParseError;

/// Two lines of any table often have the same total, if it is as small as this.
const MOST_CELLS_BY_CHANCE: u64 = 3;

impl Outline {
    /// How many empty fields at the left all the lists share.
    pub fn margin(&self) -> usize {
        let indents = self.lists().map(|list| list.row.indent());
        indents.min().filter(|_| self.style.has_fields).unwrap_or(0)
    }

    pub fn row_counts(&self) -> Result<Counts, ParseError> {
        let room = match &self.body[..] {
            [only] => self.cells(only).len(),
            _ => 0,
        };
        let known = self.expected.size.map(|size| size.height());
        self.counts(&self.rows, known, self.margin(), room)
    }

    /// Whether it is a frame but for some stray values, as the total of its columns shows.
    pub fn is_frame_with_stray(&self) -> bool {
        let Some(place) = self
            .count_at
            .filter(|_| self.has_stray && self.body.len() > 2)
        else {
            return false;
        };
        let count = |row: &Row| self.cells(row).get(place)?.parse().ok();
        let counts = Vec::from_iter(self.body.iter().map(|row| count(row)));
        let mut totals = vec![total(&counts)];
        // Words in the first line are a title, unless its number stands with the other counts.
        let (top, rest) = counts.split_at(1);
        let is_counted = Arc::ptr_eq(&self.first, &self.body[0]) && total(top).min(total(rest)) > 0;
        if !self.first.is_prose {
            totals.extend(self.fleets().iter().flatten().map(Fleet::cells));
        } else if !is_counted {
            return false;
        }
        let columns = self.column_counts(0).map_or(0, |it| total(&it.values));
        // The total may stand in the corner too.
        let is_total = |it: u64| [it, 2 * it].contains(&columns);
        let has_label = self.lists().any(|list| list.is_labelled);
        let by_chance = if has_label { 0 } else { MOST_CELLS_BY_CHANCE };
        totals.into_iter().any(|it| it > by_chance && is_total(it))
    }

    /// Without the first `skipped` fields.
    pub fn column_counts(&self, skipped: usize) -> Result<Counts, ParseError> {
        let top = self.body.first();
        let is_one_column = top.is_some_and(|row| row.text().trim().len() == 1);
        let room = if is_one_column { self.body.len() } else { 0 };
        let known = self.expected.size.map(|size| size.width());
        self.counts(&self.columns, known, self.margin().max(skipped), room)
    }

    /// A player's grid has a `known` number of lines, and its copy of the counts isn't read.
    fn counts(
        &self,
        list: &Option<List>,
        known: Option<usize>,
        margin: usize,
        room: usize,
    ) -> Result<Counts, ParseError> {
        let (Some(List { row, .. }), None) = (list, known) else {
            let given = known.unwrap_or(0);
            let values = vec![None; given];
            return Ok(Counts { values, given });
        };
        let values = list_values(row, self.style.has_fields, margin, room);
        Counts::read(&row.line, &values)
    }

    pub fn fleets(&self) -> Result<Vec<Fleet>, ParseError> {
        match self.fleet.as_ref().filter(|_| !self.expected.is_answer()) {
            Some(list) => read_fleets(&list.row, self.style.has_fields, self.margin()),
            None => Ok(vec![Fleet::new(Vec::new(), Notation::Counts)]),
        }
    }

    /// The fix, if a grid of this `width` is as wide as there are row counts.
    pub fn swap_advice(&self, width: usize) -> Option<&'static str> {
        let rows = self.rows.as_ref().filter(|_| self.height().0 == width)?;
        Some(match (rows.is_labelled, self.expected.columns_first) {
            (true, _) => "the count lines look swapped: exchange their labels",
            (false, true) => "the count lines look swapped: try it without --columns-first",
            (false, false) => {
                "the count lines look swapped: if the column counts come first, pass \
                 --columns-first"
            }
        })
    }

    /// The error for the row below a grid that ends early, if that is one of its own with a typo.
    pub fn typo_below(&self, source: &mut dyn Lookahead) -> Option<ParseError> {
        let last = self.body.last().filter(|_| self.count_at.is_none())?;
        let ends_early = self.body.len() < self.height().0;
        let row = source.row(self.end).filter(|_| ends_early)?;
        let is_alike = row.cells(true).len() == self.cells(last).len() && row.gap.name.is_none();
        self.expected.fault_in(row).filter(|_| is_alike)
    }

    /// A row that starts with a ship's `#` would be lost from a grid that isn't known to be whole.
    pub fn check_comments(&self) -> Result<(), ParseError> {
        let gaps = self.body.iter().map(|row| &row.gap);
        let mut comments = (gaps.chain([&self.below_body])).flat_map(|gap| &gap.hash_row);
        let has_grid = self.is_sheet() || !self.body.is_empty();
        let Some(line) = comments.next().filter(|_| has_grid) else {
            return Ok(());
        };
        let message = "a line that starts with `#` is a comment, and no row";
        let help = "write `*` for a ship in the first column, or remove the line";
        Err(line.error(line.text.trim(), message).with_help(help))
    }

    /// Fails if a part is missing.
    pub fn check_parts(&self, source: &mut dyn Lookahead) -> Result<(), ParseError> {
        let (name, example) = match self.missing {
            None => return Ok(()),
            Some(Part::Rows) => ("row counts", "Rows: 3 0 3 0 2 2"),
            Some(Part::Columns) => ("column counts", "Columns: 2 2 2 0 2 2"),
            Some(Part::Fleet) => ("fleet line", "Fleet: 3 2 1"),
            Some(_) => {
                let error = self.first.error("this puzzle has no grid");
                return Err(error.with_help(LAYOUT));
            }
        };
        if self.count_at.is_some() || self.lists().any(|list| list.is_labelled) {
            let error = self.first.error(format!("this puzzle has no {name}"));
            return Err(error.with_help(format!("write that on one line, as in `{example}`")));
        }
        let last = source.line(self.end - 1).unwrap_or(&self.first.line);
        let error = match self.body.first() {
            Some(row) => row.error(format!("the grid starts here, before the {name}")),
            None => ends_before(last, &format!("its {name}")),
        };
        Err(error.with_help(LAYOUT))
    }
}
