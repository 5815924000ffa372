//! Some rows in one layout, and how far their totals agree.
//!
//! The row counts, the column counts and the fleet each add up to the number of ship cells. That
//! tells which line is which, whether an empty line at an edge holds ships, and how the fleet is
//! written. Numbers that are no puzzle seldom agree, so it also tells a puzzle from a title.

use std::sync::Arc;

use super::lists::Notation;
use super::outline::{List, Outline, Part};
use super::readings::{Reading, lacks_count, readings, settle};
use super::table::{Table, more_rows_than};
use crate::puzzle::Puzzle;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::formats::vocabulary::words;
use crate::puzzle::givens::total;
use crate::text::ParseError;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Agreement {
    None,
    /// Two of the three totals are equal, as after a typo.
    Partial,
    /// They agree with the help of missing counts.
    Loose,
    /// They agree with the fleet as lengths, as which any line of counts adds up.
    AsLengths,
    Full,
}

/// Some rows, read as a puzzle.
pub(crate) struct Parse {
    pub(super) outline: Outline,
    pub(super) agreement: Agreement,
    readings: Result<Vec<Reading>, ParseError>,
}

impl Parse {
    pub(super) fn of(outline: Outline, layout: &[Part], source: &mut dyn Lookahead) -> Self {
        let (agreement, readings) = match read_parts(&outline, source) {
            Ok((readings, agreement)) => {
                let checked = check_order(&outline, layout, &readings[0].puzzle, agreement);
                (agreement, checked.map(|()| readings))
            }
            Err(error) => (Self::agreement_of_lists(&outline), Err(error)),
        };
        Self {
            outline,
            agreement,
            readings,
        }
    }

    /// How far the lists agree, whatever is wrong with the grid.
    fn agreement_of_lists(outline: &Outline) -> Agreement {
        if outline.rows.is_none() || outline.height().0 < 2 || outline.expected.is_answer() {
            return Agreement::None;
        }
        let [rows, columns] = [outline.row_counts(), outline.column_counts(0)]
            .map(|it| it.map_or(0, |it| total(&it.values)));
        let fleets = outline.fleets().unwrap_or_default();
        let agreements = fleets.iter().map(|fleet| {
            match (Agreement::of(rows, columns, fleet.cells()), fleet.notation) {
                (Agreement::Full, Notation::Lengths) => Agreement::AsLengths,
                (_, Notation::Lengths) => Agreement::None,
                (agreement, _) => agreement,
            }
        });
        agreements.fold(Agreement::of(rows, columns, 0), Agreement::max)
    }

    /// Takes in the readings of an `other` layout, if that reads the same rows and agrees as well.
    pub(super) fn pool(&mut self, other: Self) {
        let is_rival =
            other.end() == self.end() && other.agrees() && other.agreement >= self.agreement;
        if is_rival
            && !self.outline.expected.is_answer()
            && let (Ok(readings), Ok(more)) = (&mut self.readings, other.readings)
        {
            readings.extend(more);
        }
    }

    /// Whether no other layout can read these rows: three lists add up, and every cell is written.
    pub(super) fn is_beyond_doubt(&self) -> bool {
        let is_plain =
            !self.outline.style.numbers_columns && !self.is_framed() && !self.is_one_line();
        is_plain && self.is_sure() && self.is_full() && self.adds_up()
    }

    /// Whether it is more surely a puzzle than `other`, which starts at another row.
    pub fn outranks(&self, other: &Self) -> bool {
        let evidence = |it: &Self| (it.is_sure(), it.agrees(), it.is_whole(), it.agreement);
        // A line of several numbers that add up is no title, unless only by a missing count.
        let is_no_title = other.agrees() && other.outline.first.values(false).len() > 2;
        evidence(self) > evidence(other)
            && self.agreement > Agreement::None
            && (!is_no_title || self.agreement > other.agreement)
    }

    /// The index of the row after it.
    pub fn end(&self) -> usize {
        self.outline.end
    }

    pub fn is_read(&self) -> bool {
        self.readings.is_ok()
    }

    pub fn agrees(&self) -> bool {
        self.agreement >= Agreement::Loose
    }

    /// Whether its totals agree with no help from missing counts.
    pub fn adds_up(&self) -> bool {
        self.agreement == Agreement::Full
    }

    pub fn has_grid(&self) -> bool {
        !self.outline.body.is_empty()
    }

    pub fn has_count(&self) -> bool {
        self.outline.lists().any(|list| list.row.has_count())
    }

    pub fn is_framed(&self) -> bool {
        self.outline.count_at.is_some()
    }

    /// Whether its totals show it to be a frame, though some row isn't a frame's.
    pub fn has_stray(&self) -> bool {
        self.outline.has_stray
    }

    /// Whether its board is one row or one column, as almost any list of numbers could be.
    pub fn is_one_line(&self) -> bool {
        let mut sizes = self.readings.iter().flatten().map(|it| it.puzzle.size());
        sizes.any(|size| size.height().min(size.width()) == 1)
    }

    /// The counts at the side of a sheet's frame can pass for a board of one line.
    pub(super) fn may_be_edge_of_frame(&self) -> bool {
        self.is_one_line() && self.outline.first.is_sheet()
    }

    /// Whether its first row may be one of a frame, and so is no title.
    pub fn starts_with_frame_row(&self) -> bool {
        let is_in_body = self
            .outline
            .body
            .first()
            .is_some_and(|it| Arc::ptr_eq(it, &self.outline.first));
        let fits = |it: &Reading| it.puzzle.rows()[0] <= Some(it.puzzle.size().width() as u32);
        self.is_framed()
            && self
                .readings
                .as_ref()
                .map_or(true, |it| is_in_body && it.iter().any(fits))
    }

    /// Whether it was read with a grid that has all its rows.
    pub fn is_whole(&self) -> bool {
        let is_doubtful = self.may_be_edge_of_frame() && !self.agrees();
        self.has_grid() && !is_doubtful && self.readings.iter().flatten().any(|it| it.is_whole)
    }

    fn is_full(&self) -> bool {
        self.readings.iter().flatten().all(|it| it.is_full)
    }

    /// Whether these rows can only be a puzzle.
    pub fn is_sure(&self) -> bool {
        self.is_whole() && self.agrees()
    }

    /// Whether these rows are meant for a puzzle, even if it can't be read.
    pub fn is_meant(&self) -> bool {
        let outline = &self.outline;
        let mut counts = outline.rows.iter().chain(&outline.columns);
        let has_label = counts.any(|list| list.is_labelled);
        let lists = outline.lists().count() + usize::from(self.is_framed());
        self.agreement > Agreement::None || has_label || self.has_grid() && lists >= 2
    }

    /// Whether more of its grid could follow, given the row `below` it.
    pub fn is_open(&self, below: Option<&Arc<Row>>) -> bool {
        let is_cells = |row: &Row| !row.is_bare() && self.outline.expected.fault_in(row).is_none();
        let is_counts = |row: &Row| self.is_framed() && row.is_numbers && row.gap.is_empty();
        // Unless the totals show that it is whole, the grid may be a part of a larger one.
        let is_attached = |row: &Row| !self.adds_up() && row.gap.is_empty();
        !self.is_full()
            || below.is_some_and(|row| is_cells(row) || is_counts(row) || is_attached(row))
    }

    /// The error for a `row` below it that may be a part of its grid.
    pub fn left_over(&self, row: &Row) -> ParseError {
        if row.is_list && row.text().contains(['x', '×']) {
            let error = row.error("this is more of a fleet");
            return error.with_help("write the whole fleet on one line");
        } else if let Some(error) = self.outline.expected.fault_in(row) {
            return error;
        }
        if let Ok([reading, ..]) = self.readings.as_deref()
            && self.is_whole()
        {
            return more_rows_than(row, reading.puzzle.rows().len());
        }
        let error = row.error("this row is set apart from its grid");
        error.with_help("remove the text above it")
    }

    /// The puzzle, unless it is malformed or can be read in two ways.
    pub fn puzzle(&self) -> Result<Puzzle, ParseError> {
        settle(self.readings.as_ref().map_err(Clone::clone)?, &self.outline)
    }
}

fn read_parts(
    outline: &Outline,
    source: &mut dyn Lookahead,
) -> Result<(Vec<Reading>, Agreement), ParseError> {
    // A stray value may be why a part isn't found, so its error comes first.
    if outline.has_stray {
        Table::read(outline)?;
    }
    outline.check_parts(source)?;
    let (fleets, board) = match (outline.fleets(), Table::read(outline)) {
        (Err(error), Err(other)) if error.line() < other.line() => return Err(error),
        (_, Err(error)) => return Err(outline.typo_below(source).unwrap_or(error)),
        (fleets, Ok(board)) => (fleets?, board),
    };
    let (readings, agrees) = readings(outline, &board, &fleets)?;
    let puzzle = &readings[0].puzzle;
    let agreement = if is_bare_line(outline, puzzle) {
        Agreement::None
    } else if !agrees {
        let [rows, columns] = [puzzle.rows(), puzzle.columns()].map(total);
        Agreement::of(rows, columns, fleets[0].cells()).min(Agreement::Partial)
    } else if may_add_up_by_chance(outline, puzzle) {
        Agreement::Partial
    } else if lacks_count(puzzle) {
        Agreement::Loose
    } else if readings[0].notation == Notation::Lengths {
        Agreement::AsLengths
    } else {
        Agreement::Full
    };
    if outline.count_at.is_some() && agreement < Agreement::AsLengths {
        outline.check_comments()?;
    }
    Ok((readings, agreement))
}

/// Whether its lists look like rows of some grid or frame, as three of those often add up.
fn may_add_up_by_chance(outline: &Outline, puzzle: &Puzzle) -> bool {
    let is_like_a_row = |counts: &[Option<u32>]| {
        let blanks = counts.iter().filter(|it| it.is_none()).count();
        let is_mostly_blank = 2 * blanks > counts.len();
        blanks > 0 && total(counts) == 0 || outline.body.is_empty() && is_mostly_blank
    };
    let is_labelled = outline.lists().all(|list| list.is_labelled);
    !outline.expected.is_answer()
        && !is_labelled
        && (is_like_a_row(puzzle.rows()) || is_like_a_row(puzzle.columns()) || is_overfull(puzzle))
}

/// Any three numbers would pass for a board of one line with no grid.
fn is_bare_line(outline: &Outline, puzzle: &Puzzle) -> bool {
    outline.body.is_empty() && puzzle.rows().len().min(puzzle.columns().len()) == 1
}

/// Whether it calls for more ship cells than the board has cells, or for a ship longer than any line.
fn is_overfull(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    total(puzzle.rows()) > size.area() as u64
        || puzzle.fleet().len() > size.height().max(size.width())
}

/// Where the totals don't agree, labels or the usual order must show which part is which.
fn check_order(
    outline: &Outline,
    layout: &[Part],
    puzzle: &Puzzle,
    agreement: Agreement,
) -> Result<(), ParseError> {
    let is_partial = agreement == Agreement::Partial;
    let fleet_fits = puzzle.givens.fleet_cells() <= puzzle.size().area() as u64;
    let is_fleet = |list: &List| {
        list.is_labelled || is_partial && fleet_fits && words(list.row.text()).count() > 1
    };
    let is_known = agreement >= Agreement::Loose
        || outline.lists().all(|list| list.is_labelled)
        || layout == Part::USUAL_ORDER && (is_partial || !outline.body.is_empty())
        || outline.count_at.is_some() && outline.fleet.as_ref().is_some_and(is_fleet);
    if is_known && !is_bare_line(outline, puzzle) {
        return Ok(());
    }
    let row = outline.fleet.as_ref().map_or(&outline.first, |it| &it.row);
    if outline.count_at.is_some() {
        let error = row.error("this grid has its counts, but no fleet that they add up to");
        return Err(error.with_help("add or label the fleet, as in `Fleet: 3 2 1`"));
    }
    let error = row.error("this is no row of the grid, and no fleet that the counts add up to");
    Err(error.with_help("if it is the fleet, label it, as in `Fleet: 3 2 1`"))
}

impl Agreement {
    /// Of the three totals, where 0 is one that isn't known.
    fn of(rows: u64, columns: u64, fleet: u64) -> Self {
        let pairs = [(rows, columns), (rows, fleet), (columns, fleet)];
        let agrees = |&(one, other): &(u64, u64)| one == other && one > 0;
        match pairs.into_iter().filter(agrees).count() {
            0 => Self::None,
            1 => Self::Partial,
            _ => Self::Full,
        }
    }
}
