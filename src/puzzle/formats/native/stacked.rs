//! The layout with the counts and the fleet on lines of their own, labelled or not, and a grid or
//! none.

use std::io::Read;

use super::caption::{caption_length, unreadable_hints};
use super::evidence::{Agreement, Candidate, Evidence, is_one_line};
use super::grid::{GridLines, Hints};
use super::header::{
    Header, Outline, agreement, is_lone_number, starts_with_agreeing_header, starts_with_counts,
};
use super::label::Section;
use super::row::Cells;
use super::sheet::{LeadingTabs, Sheet, delimiter, indent};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::look::{Kind, Look, is_separator, words};
use crate::puzzle::formats::source::{Entry, Source};
use crate::text::{ParseError, counted};

/// The usual puzzle: three lines of counts whose totals agree, and a grid written in full. It looks
/// just one line past the puzzle, so a stream is answered as it arrives.
pub(in crate::puzzle::formats) fn find_ordinary(
    source: &mut Source<impl Read>,
    columns_first: bool,
) -> Option<Candidate> {
    let [first, second, fleet, row] = source.window(4) else {
        return None;
    };
    if !row.look.is_row()
        || [first, second, fleet]
            .iter()
            .any(|entry| entry.look.kind != Kind::Counts)
    {
        return None;
    }
    let [rows, columns] = if columns_first {
        [second, first]
    } else {
        [first, second]
    };
    let header = Header {
        rows: Section::of(rows),
        columns: Section::of(columns),
        fleet: Section::of(fleet),
    };
    let texts = header.sections().map(|section| section.values);
    let puzzle = header
        .read(&Sheet::new(texts, &[], LeadingTabs::Fields), &[])
        .ok()?;
    // Empty fields and margins can only be judged together with the grid.
    let is_indented =
        |text: &str| delimiter(text).is_some_and(|delimiter| indent(text, delimiter) > 0);
    let agreement = agreement(&puzzle);
    if agreement < Agreement::Possible || is_one_line(&puzzle) || texts.into_iter().any(is_indented)
    {
        return None;
    }
    let size = puzzle.size();
    let length = 3 + size.height();
    let lines = source.window(length + 1);
    if lines.get(length).is_some_and(|next| next.look.is_row()) {
        return None;
    }
    let mut cells = Cells::default();
    for row in lines.get(3..length)? {
        if !row.look.is_row() || row.look.written != size.width() {
            return None;
        }
        cells
            .push_written(&row.line, row.line.content(), size.width())
            .ok()?;
    }
    let puzzle = cells.fill(puzzle);
    let evidence = Evidence {
        is_whole: true,
        agreement,
    };
    Some(Candidate {
        outcome: Ok(puzzle),
        length,
        evidence,
        has_grid: true,
        may_be_rows: false,
        is_settled: true,
    })
}

pub(super) fn find(lines: &[Entry], columns_first: bool) -> Option<Candidate> {
    let outline = Outline::of(lines, columns_first);
    let Some(header) = outline.header() else {
        return missing_part(&outline);
    };
    let stacked = Stacked {
        lines,
        outline,
        header,
        columns_first,
    };
    let candidate = stacked.read(LeadingTabs::Fields);
    let has_leading_tab = header
        .sections()
        .iter()
        .any(|section| section.values.trim_start_matches(' ').starts_with('\t'));
    if !has_leading_tab || candidate.as_ref().is_some_and(Candidate::is_sound) {
        return candidate;
    }
    let is_read = candidate
        .as_ref()
        .is_some_and(|candidate| candidate.outcome.is_ok());
    let indented = stacked.read(LeadingTabs::Indentation);
    indented
        .filter(|it| it.is_sound() || it.evidence.is_whole && !is_read)
        .or(candidate)
}

/// The error for labelled counts that lack one of the three lines.
fn missing_part(outline: &Outline) -> Option<Candidate> {
    let is_counts = |section: &Section| {
        section.label.is_some()
            && !is_lone_number(*section)
            && Look::of(section.values).kind == Kind::Counts
    };
    let line = &[outline.rows, outline.columns]
        .into_iter()
        .flatten()
        .find(is_counts)?
        .entry
        .line;
    let example = match (outline.rows, outline.columns) {
        (None, _) => "Rows: 3 0 3 0 2 2",
        (_, None) => "Columns: 2 2 2 0 2 2",
        _ => "Fleet: 3 2 1",
    };
    let label = example.split(' ').next().unwrap_or_default();
    let error = line.error(line.content(), format!("this puzzle has no `{label}` line"));
    Some(Candidate {
        outcome: Err(error.with_help(format!("add one beside the others, such as `{example}`"))),
        length: outline.length,
        evidence: Evidence::default(),
        has_grid: outline.inner_grid.is_some(),
        may_be_rows: false,
        is_settled: false,
    })
}

/// How clearly a grid follows a header.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    None,
    /// Something follows that must not be dropped if the header is one.
    Faint,
    Clear,
}

struct Stacked<'a> {
    lines: &'a [Entry],
    outline: Outline<'a>,
    header: Header<'a>,
    columns_first: bool,
}

impl Stacked<'_> {
    fn read(&self, leading_tabs: LeadingTabs) -> Option<Candidate> {
        let kinds = self.header.kinds();
        let mistyped = kinds
            .iter()
            .filter(|kind| !matches!(kind, Kind::Counts | Kind::Zeros))
            .count();
        let size = self.size_by_agreeing_header(leading_tabs);
        let start = self.grid_start(size);
        if let Some(hints) = size.and_then(|size| unreadable_hints(&self.lines[start..], size)) {
            return Some(Candidate {
                outcome: Err(hints.error),
                length: start + hints.length,
                evidence: Evidence {
                    is_whole: false,
                    agreement: Agreement::Possible,
                },
                has_grid: true,
                may_be_rows: false,
                is_settled: true,
            });
        }
        let below = &self.lines[start
            ..self
                .outline
                .inner_grid
                .as_ref()
                .map_or(self.lines.len(), |grid| grid.end)];
        let rows = &below[..below
            .iter()
            .take(Size::MAX)
            .take_while(|entry| entry.look.is_row())
            .count()];
        if mistyped == 3 || mistyped == 2 && rows.is_empty() {
            return None;
        }
        let sheet = self.header.sheet(rows, leading_tabs);
        let blank = self.header.read(&sheet, rows);
        let agreement = blank.as_ref().map_or(Agreement::None, agreement);
        let sign = match &blank {
            _ if !rows.is_empty() || self.shares_label_line() => Sign::Clear,
            Ok(blank) => sign_of_odd_grid(below, blank.size(), agreement, &sheet),
            Err(_) => Sign::None,
        };
        let has_grid = sign != Sign::None;
        let mut length = self.outline.length;
        let outcome = blank.and_then(|blank| {
            if !has_grid {
                return Ok(blank);
            }
            let hints = self.read_grid(start, below, blank.size(), &sheet)?;
            length = length.max(start + hints.length);
            Ok(hints.cells.fill(blank))
        });
        let is_whole = has_grid && outcome.is_ok();
        let is_likely = match sign {
            _ if is_whole => true,
            _ if self.may_be_size_titles() => false,
            _ if self.header.is_labelled() => true,
            Sign::Clear
                if agreement == Agreement::None && continues_table(&below[rows.len()..]) =>
            {
                false
            }
            // Nothing but zeros is the rest of some grid.
            Sign::Clear => kinds.contains(&Kind::Counts) || self.lines[0].comment.is_some(),
            Sign::Faint => agreement > Agreement::None,
            Sign::None => self.is_likely_without_grid(&outcome, agreement),
        };
        // An empty `Grid:` above unlabelled counts is a title.
        let is_title = self
            .outline
            .inner_grid
            .as_ref()
            .is_some_and(|grid| grid.start == 1)
            && !self.header.is_labelled();
        (is_likely && !is_title).then_some(Candidate {
            outcome,
            length,
            evidence: Evidence {
                is_whole,
                agreement,
            },
            has_grid,
            may_be_rows: kinds.contains(&Kind::Zeros),
            is_settled: is_whole,
        })
    }

    /// The board's size, if the header shows by itself that it is a puzzle's.
    fn size_by_agreeing_header(&self, leading_tabs: LeadingTabs) -> Option<Size> {
        let sheet = self.header.sheet(&[], leading_tabs);
        let blank = self.header.read(&sheet, &[]).ok()?;
        let is_evident = agreement(&blank) >= Agreement::Possible && !is_one_line(&blank);
        (is_evident && !self.shares_label_line()).then(|| blank.size())
    }

    /// Where the grid's own lines start, if there is one.
    fn grid_start(&self, size: Option<Size>) -> usize {
        let end = self.outline.length;
        match (&self.outline.inner_grid, &self.lines[end..]) {
            (Some(grid), _) => grid.start,
            (None, [rule, row, ..]) if rule.look.kind == Kind::Rule && row.look.is_row() => end + 1,
            (None, below) => end + size.map_or(0, |size| caption_length(below, size)),
        }
    }

    /// Whether the grid's first row is on the line of its label.
    fn shares_label_line(&self) -> bool {
        self.outline
            .grid_label
            .is_some_and(|label| !label.is_bare())
    }

    /// Whether the labelled lines may be like `Rows: 10`.
    fn may_be_size_titles(&self) -> bool {
        let mut labelled = [self.header.rows, self.header.columns]
            .into_iter()
            .filter(|it| it.label.is_some())
            .peekable();
        labelled.peek().is_some()
            && labelled.all(|it| is_lone_number(it) || Look::of(it.values).kind != Kind::Counts)
    }

    /// Whether three lines of numbers with nothing below them are a puzzle.
    fn is_likely_without_grid(
        &self,
        outcome: &Result<Puzzle, ParseError>,
        agreement: Agreement,
    ) -> bool {
        match outcome {
            Ok(puzzle) if is_one_line(puzzle) => false,
            Ok(_) => {
                agreement == Agreement::Exact || agreement > Agreement::None && self.stands_alone()
            }
            Err(_) => {
                let is_typo = self
                    .header
                    .kinds()
                    .iter()
                    .all(|kind| !matches!(kind, Kind::Text | Kind::Rule));
                is_typo
                    && !is_lone_number(self.header.rows)
                    && !is_lone_number(self.header.columns)
                    && self.stands_alone()
            }
        }
    }

    /// Whether the header isn't just the top of a longer list of numbers.
    fn stands_alone(&self) -> bool {
        let mut after = &self.lines[self.outline.length..];
        if after.first().is_some_and(Entry::is_short_number) && !starts_with_agreeing_header(after)
        {
            after = &after[1..];
        }
        let Some(next) = after.first() else {
            return true;
        };
        let is_double_spaced = self.lines[1].is_set_apart && next.comment.is_none();
        !next.look.is_numeric()
            || next.is_set_apart && !is_double_spaced
            || starts_with_agreeing_header(after)
            || starts_with_agreeing_header(&after[1..])
    }

    fn read_grid(
        &self,
        start: usize,
        below: &[Entry],
        size: Size,
        sheet: &Sheet,
    ) -> Result<Hints, ParseError> {
        let above = &self.lines[start - 1];
        let hints = if let Some(label) = self.outline.grid_label.filter(|label| !label.is_bare()) {
            let lines = [&[without_label(label)], below].concat();
            let sheet = Sheet {
                margin: label.label_field.map_or(0, |field| field + 1),
                ..sheet.clone()
            };
            let mut above = above.clone();
            above.below = Default::default();
            let hints = GridLines {
                above: &above,
                lines: &lines,
                size,
                sheet: &sheet,
            }
            .read()?;
            Ok(Hints {
                length: hints.length.saturating_sub(1),
                ..hints
            })
        } else if let Some(field) = self
            .header
            .sections()
            .iter()
            .find_map(|section| section.label_field)
        {
            let margin = self.margin_below_labels(field, above, below, size, sheet)?;
            GridLines {
                above,
                lines: below,
                size,
                sheet: &Sheet {
                    margin,
                    ..sheet.clone()
                },
            }
            .read()
        } else {
            GridLines {
                above,
                lines: below,
                size,
                sheet,
            }
            .read()
        };
        let hints = hints.map_err(|error| self.cause_in_header(below, size).unwrap_or(error))?;
        match below
            .get(hints.length)
            .filter(|_| self.outline.inner_grid.is_some())
        {
            Some(extra) => Err(extra
                .line
                .error(extra.line.content(), "this is past the grid's last row")
                .with_help("remove it")),
            None => Ok(hints),
        }
    }

    /// Where the grid starts in a sheet that has labels in this `field`: below them, or below their
    /// values.
    fn margin_below_labels(
        &self,
        field: usize,
        above: &Entry,
        below: &[Entry],
        size: Size,
        sheet: &Sheet,
    ) -> Result<usize, ParseError> {
        let rows = || {
            below
                .iter()
                .take(size.height())
                .take_while(|entry| entry.look.is_row())
        };
        let Some(short) =
            rows().find(|row| row.look.written < size.width() && delimiter(row.text()).is_some())
        else {
            return Ok(field);
        };
        let sheet = Sheet {
            margin: field,
            ..sheet.clone()
        };
        let uses_field = |index: usize| {
            rows().any(|row| {
                sheet
                    .places(row.text())
                    .get(index)
                    .is_some_and(|it| !it.is_empty())
            })
        };
        // Beside an empty `Grid` field may lie the grid's first row.
        let spanned: usize = std::iter::once(above)
            .chain(rows())
            .map(|entry| sheet.empty_rows(entry.below))
            .sum::<usize>()
            + rows().count();
        let has_known_top = self.outline.grid_label.is_none() || spanned == size.height();
        if uses_field(0) {
            Ok(field)
        } else if uses_field(size.width()) && has_known_top {
            Ok(field + 1)
        } else {
            let error = short.line.error(
                short.line.content(),
                "it isn't clear where this grid starts, as its edges are empty",
            );
            Err(error.with_help(
                "write its top left cell in the labels' column or beside `Grid`, as `0` if it \
                 isn't given; or write `0` in every empty cell",
            ))
        }
    }

    /// What is wrong above a grid that doesn't fit, if the fault is there.
    fn cause_in_header(&self, below: &[Entry], size: Size) -> Option<ParseError> {
        let rows = below.iter().take_while(|entry| entry.look.is_row()).count();
        let cells = below.first().filter(|row| row.look.is_row())?.look.written;
        let fleet = self.header.fleet.entry;
        if fleet.look.kind == Kind::Zeros
            && fleet.look.written == cells
            && rows + 1 == size.height()
        {
            let error = fleet.line.error(
                fleet.line.content(),
                "the grid starts here, after only two lines of numbers",
            );
            return Some(error.with_help(
                "add the fleet above it: how many ships there are of length 1, 2, 3 and so on",
            ));
        }
        let is_padded = self
            .header
            .columns
            .values
            .trim_end_matches(' ')
            .ends_with(is_separator);
        if cells == size.width()
            || cells != size.height()
            || is_padded && rows != size.width()
            || below[0].look.zeros == 0 && rows != size.width()
        {
            return None;
        }
        let line = &self.header.columns.entry.line;
        let message = format!(
            "there are {}, but the grid is {} wide",
            counted(size.width(), "column count"),
            counted(cells, "cell")
        );
        let help = match (self.header.is_labelled(), self.columns_first) {
            (true, _) => "the count lines look swapped: exchange their labels",
            (false, true) => "the count lines look swapped: try it without --columns-first",
            (false, false) => {
                "the count lines look swapped: if the column counts come first, pass \
                 --columns-first"
            }
        };
        Some(line.error(line.content(), message).with_help(help))
    }
}

/// The line of a label and a row, with the label blanked out so that the cells keep their columns.
fn without_label(section: Section) -> Entry {
    let mut entry = section.entry.clone();
    let (label, _) = section
        .entry
        .text()
        .split_at(section.entry.text().len() - section.values.len());
    let blanked: String = label
        .chars()
        .map(|it| if is_separator(it) { it } else { ' ' })
        .collect();
    entry.line.text = blanked + section.values;
    entry.look = Look::of(section.values);
    entry
}

/// Whether `lines`, which don't start with a proper row, are a grid with a typo or in unknown
/// symbols.
fn sign_of_odd_grid(lines: &[Entry], size: Size, agreement: Agreement, sheet: &Sheet) -> Sign {
    let Some(first) = lines.first() else {
        return Sign::None;
    };
    let look = first.look;
    if first.is_code_fence()
        || Section::of(first).label.is_some()
        || starts_with_agreeing_header(lines)
    {
        return Sign::None;
    }
    let has_width = |row: &Entry| row.look.written == size.width();
    let has_a_word_to_a_cell = |row: &Entry| {
        words(row.text()).count() == size.width() && row.look.has_counts() == look.has_counts()
    };
    let is_block = lines
        .get(..size.height().min(2))
        .is_some_and(|rows| rows.iter().all(has_width))
        || lines
            .get(..size.height().max(2))
            .is_some_and(|rows| rows.iter().all(has_a_word_to_a_cell));
    let is_above_row = lines
        .get(1)
        .is_some_and(|next| next.look.is_row() && next.look.zeros > 0 && !next.is_set_apart);
    let is_inside_sheet = sheet.places(first.text())[0].is_empty();
    let is_mistyped_row = look.is_mostly_cells() && look.written + 1 >= size.width();
    let is_faint = match look.kind {
        // A grid of digits, unless it is a title and the next puzzle.
        _ if starts_with_counts(lines) => {
            is_block
                && agreement == Agreement::Exact
                && !first.is_set_apart
                && !starts_with_agreeing_header(&lines[1..])
        }
        _ if is_mistyped_row && (is_above_row || !first.is_short_number()) => return Sign::Clear,
        Kind::Counts => is_block || is_inside_sheet && look.written == 1,
        _ if is_block || is_above_row && has_width(first) => return Sign::Clear,
        Kind::Text => is_inside_sheet && look.written <= 3,
        Kind::Rule => false,
        // Dates and page numbers aside, it may be hints in some other notation.
        _ => {
            let has_digits = first.text().contains(|it: char| it.is_ascii_digit());
            let has_ship = first.text().contains(['S', 'M', '<', '>', '^', '*']);
            is_inside_sheet || has_ship || !has_digits && (has_width(first) || !first.is_set_apart)
        }
    };
    if is_faint { Sign::Faint } else { Sign::None }
}

/// Whether `lines` are more numbers that make no puzzle, as in the middle of a table.
pub(in crate::puzzle::formats) fn continues_table(lines: &[Entry]) -> bool {
    starts_with_counts(lines)
        && !starts_with_agreeing_header(lines)
        && !starts_with_agreeing_header(&lines[1..])
}
