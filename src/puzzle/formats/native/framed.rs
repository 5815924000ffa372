//! The layout with the counts written around the grid, and the fleet on a line before or after.
//!
//! ```text
//!     1 1 1 0
//! 2 | < 0 0 0
//! 0 | 0 0 0 0
//! 1 | 0 0 0 0
//! Fleet: 1 1
//! ```
//!
//! Each place for the counts is tried, and the reading that fits best is kept.

use std::cmp::Reverse;

use super::counts::read_fleet;
use super::evidence::{Agreement, Candidate, Evidence, ship_cells};
use super::frame::{Frame, Side};
use super::label::{Label, Section, names_fleet};
use super::row::{Cells, LAST_COUNT_HELP};
use super::sheet::{Sheet, delimiter, indent, is_bar};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::look::{Kind, words};
use crate::puzzle::formats::source::Entry;
use crate::text::ParseError;

const FLEET_HELP: &str = "add a line such as `Fleet: 3 2 1` before or after the grid: \
    how many ships there are of length 1, 2, 3 and so on";

pub(super) fn find(lines: &[Entry]) -> Option<Candidate> {
    // A fleet, its label, the grid's label, the column counts and a rule may come before two rows.
    if lines
        .iter()
        .take(8)
        .filter(|entry| may_be_row(entry))
        .count()
        < 2
    {
        return None;
    }
    let mut all = readings(lines, 0, None);
    if let Some((fleet, length)) = fleet_at(lines) {
        let has_label = lines
            .get(length)
            .is_some_and(|entry| Section::of(entry).label == Some(Label::Grid));
        all.extend(readings(
            lines,
            skip_rules(lines, length + usize::from(has_label)),
            Some(fleet),
        ));
    }
    all.into_iter()
        .max_by_key(|reading| reading.fit)
        .map(|reading| reading.candidate)
}

/// Whether a line has no more than a count and a typo beside its cells.
fn may_be_row(entry: &Entry) -> bool {
    let look = entry.look;
    let max_others = if look.kind == Kind::Counts { 2 } else { 3 };
    look.is_mostly_cells() || look.written - look.cells <= max_others
}

fn skip_rules(lines: &[Entry], start: usize) -> usize {
    start
        + lines[start..]
            .iter()
            .take_while(|entry| entry.look.kind == Kind::Rule)
            .count()
}

/// The fleet line that `lines` may start with, and how many of them it takes.
fn fleet_at(lines: &[Entry]) -> Option<(Section<'_>, usize)> {
    Section::first_of(lines).filter(|(section, _)| match section.label {
        Some(label) => label == Label::Fleet,
        None => section.entry.look.kind == Kind::Counts,
    })
}

/// Better fits compare as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    agreement: Agreement,
    faults: Reverse<usize>,
    is_read: bool,
    rows: usize,
}

struct Reading {
    candidate: Candidate,
    fit: Fit,
}

/// The readings of a frame that starts at the line `start`.
fn readings<'a>(
    lines: &'a [Entry],
    start: usize,
    fleet_above: Option<Section<'a>>,
) -> Vec<Reading> {
    let mut readings = Vec::new();
    let may_be_columns = |entry: &Entry| {
        entry.look.has_counts()
            || !entry.look.is_row()
                && entry.is_mostly_numbers()
                && Section::of(entry).label.is_none()
    };
    let Some(first) = lines.get(start) else {
        return readings;
    };
    let top = skip_rules(lines, start + 1);
    if may_be_columns(first) && lines[top..].iter().take(2).any(may_be_row) {
        for frame in Frame::guesses(first) {
            let mut framed = Framed {
                lines,
                frame,
                fleet_above,
                rows: Vec::new(),
                end: top,
            };
            framed.take_rows_below_counts();
            readings.extend(framed.read());
        }
    }
    let mut rows = 0;
    let mut odd_lines = 0;
    for (index, entry) in lines
        .iter()
        .enumerate()
        .skip(start)
        .filter(|(_, entry)| entry.look.kind != Kind::Rule)
    {
        if rows >= 2 && may_be_columns(entry) {
            for frame in Frame::guesses(entry) {
                let mut framed = Framed {
                    lines,
                    frame,
                    fleet_above,
                    rows: Vec::new(),
                    end: index + 1,
                };
                if framed.take_rows_above_counts(&lines[start..index]) {
                    readings.extend(framed.read());
                }
            }
        }
        rows += 1;
        odd_lines += usize::from(!may_be_row(entry));
        if rows > Size::MAX || odd_lines > usize::from(rows > 1) || first.look.kind == Kind::Rule {
            break;
        }
    }
    readings
}

struct RowLine<'a> {
    entry: &'a Entry,
    count: Option<u32>,
    row: Result<Cells, ParseError>,
}

/// Some lines, read with one guess at their frame.
struct Framed<'a> {
    lines: &'a [Entry],
    frame: Frame<'a>,
    fleet_above: Option<Section<'a>>,
    rows: Vec<RowLine<'a>>,
    /// The line after the frame.
    end: usize,
}

/// A line read as the fleet.
struct Fleet<'a> {
    section: Section<'a>,
    ships: Result<Vec<u32>, ParseError>,
    agreement: Agreement,
    /// Whether the totals or a label say that it is the fleet.
    is_credible: bool,
}

impl<'a> Framed<'a> {
    fn faults(&self) -> usize {
        self.rows.iter().filter(|line| line.row.is_err()).count()
    }

    fn is_hopeless(&self) -> bool {
        self.faults() > 1 + self.rows.len() / 3
    }

    fn counts(&self) -> impl Iterator<Item = Option<u32>> {
        self.rows.iter().map(|line| line.count)
    }

    /// Whether the rows so far hold all the ship cells that the columns count.
    fn is_complete(&self) -> bool {
        let columns = self
            .frame
            .column_counts
            .as_ref()
            .ok()
            .and_then(|counts| total(counts.iter().copied()));
        columns.is_some_and(|it| it > 0) && columns == total(self.counts())
    }

    fn take_rows_below_counts(&mut self) {
        let mut index = self.end;
        while let Some(entry) = self
            .lines
            .get(index)
            .filter(|_| !self.is_hopeless() && self.rows.len() <= Size::MAX)
        {
            index = skip_rules(self.lines, index + 1);
            let row = self.frame.read_row(entry);
            if !self.continues_grid(entry, row.is_ok(), &self.lines[index..]) {
                break;
            }
            self.rows.push(RowLine {
                entry,
                count: self.frame.count_of(entry),
                row,
            });
            self.end = index;
        }
    }

    /// Whether `entry` is a row, rather than the fleet, a footer or the next puzzle.
    fn continues_grid(&self, entry: &Entry, is_proper: bool, after: &[Entry]) -> bool {
        let is_above_row = || {
            after
                .first()
                .is_some_and(|next| !next.is_set_apart && self.frame.read_row(next).is_ok())
        };
        let is_apart = entry.is_set_apart
            && self.rows.len() > 1
            && self
                .rows
                .last()
                .is_some_and(|last| !last.entry.is_set_apart);
        match entry.look.kind {
            // A fleet such as `2,,,` is also a proper row.
            Kind::Counts if is_proper => {
                let is_above_fleet = || {
                    fleet_at(after).is_some_and(|(fleet, _)| {
                        !fleet.entry.is_set_apart || fleet.label.is_some()
                    })
                };
                let is_only_fleet =
                    || self.fleet_above.is_none() && !is_above_row() && !is_above_fleet();
                !(self.is_complete() && (is_apart || is_only_fleet()))
            }
            _ if is_proper => true,
            _ if entry.comment.is_some() || Section::of(entry).label.is_some() => false,
            Kind::Counts => {
                !self.is_complete()
                    && !is_apart
                    && (self.frame.resembles_row(entry) && entry.look.written >= self.frame.width
                        || is_above_row())
            }
            Kind::Text => {
                self.frame.resembles_row(entry)
                    || !self.rows.is_empty() && !self.is_complete() && is_above_row()
            }
            _ => !is_apart && (self.frame.resembles_row(entry) || is_above_row()),
        }
    }

    /// Returns whether `lines` could be the rows.
    fn take_rows_above_counts(&mut self, lines: &'a [Entry]) -> bool {
        for entry in lines.iter().filter(|entry| entry.look.kind != Kind::Rule) {
            let row = self.frame.read_row(entry);
            let is_title = row.is_err() && self.rows.is_empty() && !self.frame.resembles_row(entry);
            self.rows.push(RowLine {
                entry,
                count: self.frame.count_of(entry),
                row,
            });
            if is_title || self.is_hopeless() {
                return false;
            }
        }
        true
    }

    /// Whether the rows show a frame. Zeros alone don't, as any grid's first column could be taken
    /// for them.
    fn is_evident(&self) -> bool {
        let is_telling = |line: &&RowLine| match line.count {
            Some(count) => (1..=self.frame.width).contains(&(count as usize)),
            None => line.entry.text().contains('?'),
        };
        let telling = self
            .rows
            .iter()
            .filter(is_telling)
            .filter(|line| line.row.is_ok())
            .count();
        let is_confirmed =
            telling >= 2 || telling == 1 && (self.is_complete() || self.has_labelled_fleet());
        is_confirmed && self.rows.len() > 2 * self.faults() && self.rows.len() >= 2
    }

    fn fleet_below(&self) -> Option<(Section<'a>, usize)> {
        let start = skip_rules(self.lines, self.end);
        fleet_at(&self.lines[start..])
            .filter(|_| self.lines[start].comment.is_none() || self.fleet_above.is_none())
            .map(|(fleet, length)| (fleet, start + length))
    }

    fn has_labelled_fleet(&self) -> bool {
        self.fleet_above
            .into_iter()
            .chain(self.fleet_below().map(|(fleet, _)| fleet))
            .any(|fleet| fleet.label.is_some())
    }

    fn read(self) -> Option<Reading> {
        if !self.is_evident() {
            return None;
        }
        let above = self.fleet_above.map(|section| self.read_fleet(section));
        let below = self.fleet_below();
        let mut length = self.end;
        let fleet = match (
            above,
            below.map(|(section, end)| (self.read_fleet(section), end)),
        ) {
            // The line above is a title.
            (Some(above), Some((below, end))) if self.outranks(&below, end, &above) => return None,
            (Some(above), _) => Some(above),
            (None, Some((below, end))) => {
                length = end;
                Some(below)
            }
            (None, None) => None,
        };
        let without_fleet = if self.is_complete() {
            Agreement::Partial
        } else {
            Agreement::None
        };
        let agreement = fleet
            .as_ref()
            .map_or(without_fleet, |fleet| fleet.agreement);
        let outcome = self.puzzle(fleet);
        let faults = self.faults() + usize::from(self.frame.column_counts.is_err());
        let fit = Fit {
            agreement,
            faults: Reverse(faults),
            is_read: outcome.is_ok(),
            rows: self.rows.len(),
        };
        // Taking a mistyped first row for a title would shift all the others.
        let starts_with_typo =
            self.rows[0].row.is_err() && std::ptr::eq(self.rows[0].entry, &self.lines[0]);
        let is_settled = starts_with_typo || outcome.is_ok() && agreement == Agreement::Exact;
        let evidence = Evidence {
            is_whole: false,
            agreement,
        };
        Some(Reading {
            candidate: Candidate {
                outcome,
                length,
                evidence,
                has_grid: true,
                may_be_rows: false,
                is_settled,
            },
            fit,
        })
    }

    /// Whether the fleet is the line `below` the frame, which ends at `end`, and not the one
    /// `above`.
    fn outranks(&self, below: &Fleet, end: usize, above: &Fleet) -> bool {
        let starts_next_frame = self
            .lines
            .get(end)
            .is_some_and(|next| !next.is_set_apart && (next.look.is_numeric() || may_be_row(next)));
        match (above.is_credible, below.is_credible) {
            (false, is_credible) => is_credible,
            (true, false) => false,
            (true, true) if below.agreement != above.agreement => below.agreement > above.agreement,
            (true, true) => {
                above.section.label.is_none()
                    && above.agreement < Agreement::Exact
                    && !starts_next_frame
            }
        }
    }

    fn read_fleet(&self, section: Section<'a>) -> Fleet<'a> {
        let is_beside_label = Section::of(section.entry).label.is_some();
        let sheet = match self.frame.sheet {
            _ if is_beside_label => return self.read_fleet_at(section, 0),
            None => {
                return self.read_fleet_at(
                    section,
                    usize::from(delimiter(section.values).is_some_and(is_bar)),
                );
            }
            Some(sheet) => sheet,
        };
        // It may start below the row counts or below the grid.
        let outer = self.read_fleet_at(section, sheet.first_cell.min(sheet.count));
        let inner = self.read_fleet_at(section, sheet.first_cell);
        let are_both_possible = [inner.agreement, outer.agreement] == [Agreement::Possible; 2];
        if are_both_possible && inner.ships != outer.ships {
            Fleet {
                is_credible: false,
                ..outer
            }
        } else if inner.agreement > outer.agreement {
            inner
        } else {
            outer
        }
    }

    /// The fleet that starts after `margin` empty fields.
    fn read_fleet_at(&self, section: Section<'a>, margin: usize) -> Fleet<'a> {
        let rows: Vec<_> = self.counts().collect();
        let columns = self.frame.column_counts.as_deref().unwrap_or_default();
        let ships = read_fleet(
            &section.entry.line,
            &Sheet {
                margin,
                ..self.sheet()
            }
            .places(section.values),
        );
        let agreement = ships.as_ref().map_or(Agreement::None, |ships| {
            Agreement::of(&rows, columns, ships)
        });
        let totals = [total(rows.iter().copied()), total(columns.iter().copied())];
        let matches_a_total = ships
            .as_ref()
            .is_ok_and(|ships| totals.contains(&Some(ship_cells(ships))));
        let is_credible =
            section.label.is_some() || agreement >= Agreement::Possible || matches_a_total;
        Fleet {
            section,
            ships,
            agreement,
            is_credible,
        }
    }

    fn sheet(&self) -> Sheet {
        let has_tab_fields = self
            .frame
            .sheet
            .is_some_and(|sheet| sheet.delimiter == '\t');
        Sheet {
            has_tab_fields,
            ..Sheet::default()
        }
    }

    fn puzzle(&self, fleet: Option<Fleet>) -> Result<Puzzle, ParseError> {
        let column_line = &self.frame.column_line.line;
        let faults = self.rows.iter().filter_map(|line| line.row.as_ref().err());
        if let Some(first) = faults
            .chain(self.frame.column_counts.as_ref().err())
            .min_by_key(|error| error.line())
        {
            return Err(first.clone());
        }
        let Some(fleet) = fleet else {
            if let Some(Entry { line, .. }) = self.lines.get(self.end).filter(|it| names_fleet(it))
            {
                let error = line.error(line.content(), "this fleet is not a list of numbers");
                return Err(error.with_help(FLEET_HELP));
            }
            let line =
                std::cmp::min_by_key(column_line, &self.rows[0].entry.line, |line| line.number);
            return Err(line
                .error(line.content(), "this grid has its counts, but no fleet")
                .with_help(FLEET_HELP));
        };
        let ships = fleet.ships?;
        if !fleet.is_credible {
            let line = &fleet.section.entry.line;
            return Err(line
                .error(
                    line.content(),
                    "the counts don't show that this line is the fleet",
                )
                .with_help(FLEET_HELP));
        }
        self.refuse_unclear_edges(fleet.section)?;
        let mut counts = Vec::new();
        let mut cells = Cells::default();
        let mut above = Some(self.frame.column_line)
            .filter(|it| it.line.number < self.rows[0].entry.line.number);
        for RowLine { entry, count, row } in &self.rows {
            let empty_rows = above.map_or(Ok(0), |above| self.empty_rows_below(above))?;
            counts.extend(std::iter::repeat_n(None, empty_rows));
            cells.push_empty_rows(empty_rows, self.frame.width);
            let row = row.as_ref().map_err(Clone::clone)?;
            counts.push(*count);
            cells.append(row);
            above = Some(entry);
        }
        let blank = Puzzle::new(counts, self.frame.column_counts.clone()?, ships);
        let blank =
            blank.map_err(|error| column_line.error(column_line.content(), error.to_string()))?;
        Ok(cells.fill(blank))
    }

    /// Whether the grid is a spreadsheet's that leaves cells empty.
    fn is_sparse(&self) -> bool {
        self.frame.sheet.is_some()
            && self
                .rows
                .iter()
                .any(|line| words(line.entry.text()).count() < self.frame.width)
    }

    /// How many rows with neither a count nor a cell lie below a line.
    fn empty_rows_below(&self, above: &Entry) -> Result<usize, ParseError> {
        let rows = self.sheet().empty_rows(above.below);
        if rows == 0 || !self.is_sparse() {
            return Ok(0);
        }
        if self.is_complete() {
            let error = above
                .line
                .error_at_end("the empty row below this may or may not be a row of the grid");
            return Err(
                error.with_help("remove it, or write its count, with `?` for one that isn't given")
            );
        }
        Ok(rows.min(Size::MAX))
    }

    /// Fails if an empty column at the edge of the grid may or may not be part of it.
    fn refuse_unclear_edges(&self, fleet: Section) -> Result<(), ParseError> {
        let Some(sheet) = self
            .frame
            .sheet
            .filter(|_| self.frame.side == Side::Right && self.is_sparse())
        else {
            return Ok(());
        };
        let line = &self.frame.column_line.line;
        if sheet.count > sheet.first_cell + self.frame.width {
            let error = line.error_at_end(
                "the empty column before the row counts may or may not be part of the grid",
            );
            return Err(error.with_help(format!("remove it; or {LAST_COUNT_HELP}")));
        }
        let fleet = fleet.entry.text();
        if fleet.contains(sheet.delimiter) && indent(fleet, sheet.delimiter) < sheet.first_cell {
            let error = line.error(
                &line.text[..0],
                "the empty first column may or may not be part of the grid",
            );
            return Err(error.with_help("remove it; or if its count isn't given, write `?` for it"));
        }
        Ok(())
    }
}

/// The sum of `counts`, if all are given.
fn total(counts: impl Iterator<Item = Option<u32>>) -> Option<u64> {
    counts.map(|count| count.map(u64::from)).sum()
}
