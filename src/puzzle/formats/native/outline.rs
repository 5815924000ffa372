//! Gives each row to a part of a puzzle, by its shape. No value is judged yet, so a typo leaves the
//! outline as it is.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::expected::Expected;
use super::lists::{extent, list_values};
use crate::board::Size;
use crate::puzzle::formats::listed_hints::Likeness;
use crate::puzzle::formats::row::{Gap, Row};
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::formats::vocabulary::{
    Label, announces_solution, is_prose, is_separator, whole_number,
};

/// A closing fence, two sentences and an opening fence.
const MAX_CAPTIONS: usize = 4;
/// Lets a grid go on until it is too high for any board.
const ANY_HEIGHT: (usize, usize) = (Size::MAX + 1, Size::MAX + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Rows,
    Columns,
    Fleet,
    Grid,
    /// A grid with a count beside each row.
    Frame,
}

impl Part {
    /// The one layout that may lack its grid.
    pub const USUAL_ORDER: &[Self] = &[Self::Rows, Self::Columns, Self::Fleet, Self::Grid];

    fn label(self) -> Label {
        match self {
            Self::Rows => Label::Rows,
            Self::Columns => Label::Columns,
            Self::Fleet => Label::Fleet,
            Self::Grid | Self::Frame => Label::Grid,
        }
    }
}

/// How to take what a row alone leaves open.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether an empty field keeps its place, or delimiters are no more than spaces.
    pub has_fields: bool,
    /// Whether `1 2 3` names the columns, and doesn't count them.
    pub numbers_columns: bool,
    pub numbers_rows: bool,
    /// Whether a frame goes on past a row with a stray word or number, for an error to point at.
    pub takes_strays: bool,
}

impl Style {
    /// The plainest first.
    pub fn all(has_fields: bool, takes_strays: bool) -> [Self; 3] {
        let headings = [(false, false), (true, true), (true, false)];
        headings.map(|(numbers_columns, numbers_rows)| Self {
            has_fields,
            numbers_columns,
            numbers_rows,
            takes_strays,
        })
    }
}

pub(super) struct List {
    pub row: Arc<Row>,
    pub is_labelled: bool,
}

pub(super) struct Outline {
    pub first: Arc<Row>,
    pub style: Style,
    pub expected: Expected,
    pub rows: Option<List>,
    pub columns: Option<List>,
    pub fleet: Option<List>,
    /// A `Grid` with nothing beside it.
    pub grid_label: Option<Arc<Row>>,
    /// The places of the columns' names in a sheet.
    pub heading: Option<Range<usize>>,
    /// The rows of the grid that have something written in them.
    pub body: Vec<Arc<Row>>,
    pub below_body: Gap,
    /// The place of each row's name.
    pub name_at: Option<usize>,
    /// The place of each row's count, in a frame.
    pub count_at: Option<usize>,
    /// The first part that isn't there.
    pub missing: Option<Part>,
    /// Whether a row of its frame isn't just a count and a cell for each column.
    pub has_stray: bool,
    start: usize,
    /// The index of the row after it.
    pub end: usize,
}

impl Outline {
    /// Follows `layout` from the row at `start`.
    pub fn find(
        source: &mut dyn Lookahead,
        start: usize,
        first: &Arc<Row>,
        layout: &[Part],
        style: Style,
        expected: Expected,
    ) -> Self {
        let mut outline = Self {
            first: first.clone(),
            style,
            expected,
            rows: None,
            columns: None,
            fleet: None,
            grid_label: None,
            heading: None,
            body: Vec::new(),
            below_body: Gap::default(),
            name_at: None,
            count_at: None,
            missing: None,
            has_stray: style.takes_strays && first.is_prose,
            start,
            end: start,
        };
        let is_framed = layout.contains(&Part::Frame);
        let mut parts = layout.to_vec();
        if expected.columns_first && layout.starts_with(&[Part::Rows]) {
            parts.swap(0, 1);
        }
        while !parts.is_empty() && outline.missing.is_none() {
            let next = if outline.end == start {
                start
            } else {
                outline.after_captions(source)
            };
            let label = source.row(next).and_then(|row| row.label);
            let labelled = parts.iter().position(|part| Some(part.label()) == label);
            let part = parts.remove(labelled.unwrap_or(0));
            let is_found = match part {
                Part::Grid | Part::Frame => {
                    outline.take_body(source, next, part, parts == [Part::Fleet])
                        || layout == Part::USUAL_ORDER
                }
                _ if labelled.is_some() => outline.take_list(source, next, part),
                // Counts below a grid are the next puzzle's, unless they frame this one.
                Part::Rows | Part::Columns if !is_framed && outline.has_grid() => false,
                _ => {
                    if is_framed && part == Part::Columns && !outline.has_grid() {
                        outline.take_heading(source);
                    }
                    outline.take_list(source, outline.end, part)
                }
            };
            outline.missing = (!is_found).then_some(part);
        }
        outline
    }

    pub fn lists(&self) -> impl Iterator<Item = &List> {
        [&self.rows, &self.columns, &self.fleet]
            .into_iter()
            .flatten()
    }

    /// Whether an empty field may stand for a cell.
    pub fn is_sheet(&self) -> bool {
        self.style.has_fields && self.all_rows().any(|row| row.is_sheet())
    }

    /// The rows of its lists and of its body.
    pub fn all_rows(&self) -> impl Iterator<Item = &Arc<Row>> {
        self.lists().map(|list| &list.row).chain(&self.body)
    }

    /// The cells of a row of the body, with its name left empty.
    pub fn cells<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        let mut cells = row.cells(self.style.has_fields);
        if let Some(name) = self.name_at.and_then(|place| cells.get_mut(place)) {
            *name = &name[..0];
        }
        cells
    }

    fn has_grid(&self) -> bool {
        self.grid_label.is_some() || !self.body.is_empty()
    }

    fn after_captions(&self, source: &mut dyn Lookahead) -> usize {
        let is_caption = |row: &Arc<Row>| {
            row.is_prose
                && row.label.is_none()
                && !row.is_list
                && !announces_solution(row.text())
                && Likeness::of(row) < Likeness::Named
                && self.heading_in(row).is_none()
        };
        let last = self.end + MAX_CAPTIONS;
        (self.end..last)
            .find(|&at| !source.row(at).is_some_and(is_caption))
            .unwrap_or(last)
    }

    fn take_list(&mut self, source: &mut dyn Lookahead, mut at: usize, part: Part) -> bool {
        let Some(mut row) = source.row(at).cloned() else {
            return false;
        };
        let is_labelled = row.label == Some(part.label());
        let is_values = |row: &Row| row.label.is_none() && row.is_list;
        // A name starts another puzzle, which may be a game ID.
        let is_named = at > self.start && row.gap.name.is_some() && !row.is_numbers;
        if !is_labelled
            && (!is_values(&row) || is_named || part == Part::Fleet && self.starts_grid(&row))
        {
            return false;
        }
        if row.is_bare()
            && let Some(below) = source.row(at + 1).filter(|it| is_values(it))
        {
            row = below.clone();
            at += 1;
        }
        if part == Part::Fleet && row.text().contains('/') {
            self.expected.has_corners = true;
        }
        let list = Some(List { row, is_labelled });
        match part {
            Part::Rows => self.rows = list,
            Part::Columns => self.columns = list,
            _ => self.fleet = list,
        }
        self.end = at + 1;
        true
    }

    /// Whether `row` is a zero for each column, under counts that call for ships.
    fn starts_grid(&self, row: &Row) -> bool {
        self.columns.as_ref().is_some_and(|columns| {
            let counts = list_values(&columns.row, self.style.has_fields, 0, 0);
            let cells = row.cells(false);
            cells.len() == counts.len()
                && cells.len() > 1
                && cells.iter().all(|it| is_zero(it))
                && counts.iter().any(|it| is_count(it) && *it != "?")
        })
    }

    /// The places of `A B C` or `1 2 3` in `row`, which may have a word at either end.
    fn heading_in(&self, row: &Row) -> Option<Range<usize>> {
        let is_letters = row.text().contains(['A', 'a']) && row.text().contains(['B', 'b']);
        if !is_letters && !self.style.numbers_columns {
            return None;
        }
        let cells = row.cells(self.style.has_fields);
        let is_name = |cell: &&str| !cell.is_empty() && !is_prose(cell);
        let places = cells.iter().position(is_name)?..cells.iter().rposition(is_name)? + 1;
        let names = &cells[places.clone()];
        let is_run = names.iter().tuple_windows().all(|(a, b)| follows(a, b));
        // `1,2,,` is a row's name and its count.
        let least = if is_letters { 2 } else { 3 };
        (names.len() >= least && starts_names(names[0], self.style.numbers_columns) && is_run)
            .then_some(places)
    }

    fn take_heading(&mut self, source: &mut dyn Lookahead) {
        if let Some(row) = source.row(self.end).filter(|row| row.label.is_none())
            && let Some(places) = self.heading_in(row)
        {
            self.heading = Some(places).filter(|_| self.style.has_fields && row.is_sheet());
            self.end += 1;
        }
    }

    /// The place at which the next two rows start a run of names: their first, second or last.
    fn find_names(&self, source: &mut dyn Lookahead) -> Option<usize> {
        let first = source.row(self.end)?.clone();
        if !self.style.numbers_rows && !first.text().contains(['A', 'a']) {
            return None;
        }
        let first = first.cells(self.style.has_fields);
        let second = source.row(self.end + 1)?.cells(self.style.has_fields);
        let mut written = first.iter().positions(|cell| !cell.is_empty());
        let places = [written.next(), written.next(), written.next_back()];
        places.into_iter().flatten().find(|&place| {
            starts_names(first[place], self.style.numbers_rows)
                && second
                    .get(place)
                    .is_some_and(|next| follows(first[place], next))
        })
    }

    fn take_body(
        &mut self,
        source: &mut dyn Lookahead,
        at: usize,
        part: Part,
        is_fleet_next: bool,
    ) -> bool {
        let mut before = self.end;
        let mut may_be_solution = at > before && !self.expected.is_answer();
        self.end = at;
        if let Some(label) = source.row(at).filter(|it| it.label == Some(Label::Grid)) {
            may_be_solution = false;
            if label.is_bare() {
                self.grid_label = Some(label.clone());
                self.end += 1;
                before = self.end;
                self.end = self.after_captions(source);
            }
        }
        let top = self.end;
        self.take_heading(source);
        let may_lack_names = self.end > top || self.rows.is_none() || !self.style.numbers_rows;
        self.name_at = self.find_names(source);
        // Rows with names show where they end.
        let (given, most) = self.name_at.map_or_else(|| self.height(), |_| ANY_HEIGHT);
        while self.body.len() < most
            && let Some(row) = source.row(self.end).cloned()
            && (self.body.len() < given || self.is_partly_filled(&row))
            && self.is_next_in_body(&row)
            && match part {
                Part::Grid => self.is_cells(&row),
                _ => self.is_counted(&row) || self.takes_stray(&row),
            }
        {
            self.body.push(row);
            self.end += 1;
        }
        // A fleet of submarines alone, such as `3,,,`, has the shape of a row.
        if is_fleet_next
            && part == Part::Frame
            && !self.has_fleet_below(source)
            && self.body.pop_if(|row| row.is_numbers).is_some()
        {
            self.end -= 1;
        }
        let is_solution = may_be_solution && !self.body.iter().any(|row| row.has_open_cell());
        let is_frame = self.count_at.is_some() && self.body.len() > 1;
        // With no heading, numbers beside only some of the rows may be counts.
        let lacks_names = self.name_at.is_some() && self.body.len() < self.height().0;
        let is_misread = part == Part::Frame && !is_frame || lacks_names && !may_lack_names;
        if self.body.is_empty() || is_solution || is_misread {
            self.body.clear();
            self.count_at = None;
            self.end = before;
            self.below_body = source.gap(before);
            return false;
        }
        self.below_body = source.gap(self.end);
        if let Some(size) = self.expected.size.filter(|_| part == Part::Grid) {
            self.cut_to_height(size.height());
        }
        if self.name_at.is_some() && self.columns.is_some() {
            let above = (self.end, self.heading.clone());
            self.take_heading(source);
            // The fleet `1 2 3` has the shape of a heading.
            if is_fleet_next && !self.has_fleet_below(source) {
                (self.end, self.heading) = above;
            }
        }
        true
    }

    fn has_fleet_below(&self, source: &mut dyn Lookahead) -> bool {
        let next = self.after_captions(source);
        source.row(next).and_then(|row| row.label) == Some(Label::Fleet)
            || source.row(self.end).is_some_and(|row| row.is_list)
    }

    /// Where a player's sheet has one grid right below another, leaves the next one its rows.
    fn cut_to_height(&mut self, height: usize) {
        let rows = |body: &[Arc<Row>]| body.iter().map(|row| row.gap.empty_rows + 1).sum::<usize>();
        let is_sparse = self.body.iter().any(|row| row.values(true).contains(&""));
        if is_sparse && rows(&self.body[1..]) >= height {
            while rows(&self.body) > height && self.body.len() > 1 {
                self.body.pop();
                self.end -= 1;
            }
            self.below_body.empty_rows = height.saturating_sub(rows(&self.body));
        }
    }

    /// How many rows have a count, and how many there may be.
    pub fn height(&self) -> (usize, usize) {
        match (self.expected.size, &self.rows) {
            (Some(size), _) => (size.height(), size.height()),
            (None, Some(list)) => {
                let counts = list_values(&list.row, self.style.has_fields, 0, 0);
                (extent(&counts).len(), counts.len().min(Size::MAX + 1))
            }
            (None, None) => ANY_HEIGHT,
        }
    }

    /// Whether `row` has the next name, if rows have names, and starts nothing else.
    fn is_next_in_body(&self, row: &Row) -> bool {
        let Some(last) = self.body.last() else {
            return row.label.is_none_or(|label| label == Label::Grid);
        };
        let is_next_name = |place: usize| {
            let [above, here] = [last, row].map(|it| it.cells(self.style.has_fields));
            let names = above.get(place).zip(here.get(place));
            names.is_some_and(|(above, here)| follows(above, here))
        };
        let starts_next_grid = self.expected.is_answer() && row.gap.name.is_some();
        row.label.is_none() && !starts_next_grid && self.name_at.is_none_or(is_next_name)
    }

    /// Whether `row` is no solution's. In a sheet, the open cells at its end may be trimmed away.
    fn is_partly_filled(&self, row: &Row) -> bool {
        let width = |columns: &List| columns.row.values(false).len();
        let width = self.columns.as_ref().map_or(0, width);
        row.has_open_cell() || self.is_sheet() && self.cells(row).len() < width
    }

    fn is_cells(&self, row: &Row) -> bool {
        let is_cell = |it: char| is_separator(it) || self.expected.read(it).is_some();
        match self.name_at {
            Some(_) => !row.is_prose && !self.cells(row).into_iter().any(is_count),
            None => row.text().chars().all(is_cell),
        }
    }

    /// Whether `row` is a frame's but for one number, some words or some cells that it lacks.
    fn takes_stray(&mut self, row: &Row) -> bool {
        let is_attached = self.body.is_empty() || row.gap.blank_lines == 0;
        if !self.style.takes_strays || !is_attached || row.label.is_some() {
            return false;
        }
        let cells = self.cells(row);
        let counts = self.count_places(&cells);
        let place = self.count_at.or(counts.first().copied());
        // With more numbers beside its own count, it is the column counts or the fleet.
        let strays = counts.iter().filter(|&&it| Some(it) != place).count();
        let has_count = |place: usize| cells.get(place).is_some_and(|it| may_be_count(it));
        let is_stray = strays <= 1 && place.map_or(!row.is_prose, has_count);
        if is_stray {
            (self.count_at, self.has_stray) = (place, true);
        }
        is_stray
    }

    /// Whether `row` has a count where the rows above it do, and none elsewhere.
    fn is_counted(&mut self, row: &Row) -> bool {
        let cells = self.cells(row);
        let Ok(count_at) = self.count_places(&cells).into_iter().at_most_one() else {
            return false;
        };
        let place = self.count_at.or(count_at);
        let has_other_number = cells
            .iter()
            .any(|it| !is_count(it) && it.contains(|it| matches!(it, '1'..='9')));
        let is_words = row.is_prose && !(row.is_cell_by_field(&cells) && count_at.is_some());
        if has_other_number || is_words || count_at.is_some_and(|at| Some(at) != place) {
            return false;
        }
        let has_count = |cells: &[&str]| {
            let cell = place.and_then(|place| cells.get(place));
            cell.is_none_or(|it| may_be_count(it))
        };
        let fits = match self.body.first().map(|first| self.cells(first)) {
            None => true,
            // A row in the middle of a sheet is its own, whatever stands for its count.
            Some(first) if !has_count(&cells) => {
                row.is_sheet() && row.gap.is_empty() && cells.len() == first.len()
            }
            Some(first) => {
                let is_sparse =
                    self.is_sheet() && first.iter().filter(|it| is_zero(it)).count() < 2;
                let may_be_trimmed = row.is_sheet() || first.last() != Some(&"");
                let may_differ = if is_sparse {
                    may_be_trimmed
                } else {
                    !row.is_numbers
                };
                let short = cells.len().min(first.len());
                let long = cells.len().max(first.len());
                let lacks_last_count =
                    row.is_sheet() && long == short + 1 && place.is_none_or(|it| it == short);
                has_count(&first) && (may_differ || short == long || lacks_last_count)
            }
        };
        if fits {
            self.count_at = place;
            self.has_stray |= self.style.takes_strays && cells.contains(&"?");
        }
        fits
    }

    /// Where strays are taken, a `?` may be one, and so doesn't show where the counts are.
    fn count_places(&self, cells: &[&str]) -> Vec<usize> {
        let is_sure = |cell: &&str| is_count(cell) && !(self.style.takes_strays && *cell == "?");
        cells.iter().positions(is_sure).collect()
    }
}

pub(super) fn is_zero(cell: &str) -> bool {
    cell == "0" || cell.len() > 1 && whole_number(cell) == Some("0")
}

/// Whether `cell` can only be a count.
fn is_count(cell: &str) -> bool {
    cell == "?" || whole_number(cell).is_some_and(|digits| digits != "0")
}

fn may_be_count(cell: &str) -> bool {
    cell.is_empty() || is_zero(cell) || is_count(cell)
}

fn starts_names(name: &str, may_be_number: bool) -> bool {
    matches!(name, "A" | "a") || may_be_number && matches!(name, "0" | "1")
}

/// Whether `next` is the letter or the number after `name`.
fn follows(name: &str, next: &str) -> bool {
    if let (Ok(name), Ok(next)) = (name.parse::<u8>(), next.parse::<u8>()) {
        return name.checked_add(1) == Some(next);
    }
    match (name.as_bytes(), next.as_bytes()) {
        (&[name], &[next]) => name.is_ascii_alphabetic() && name + 1 == next,
        _ => false,
    }
}
