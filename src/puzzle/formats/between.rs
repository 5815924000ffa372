//! The rows between puzzles. Titles, footers and solutions are dropped. What could be a count or a
//! hint is an error.

use itertools::Itertools;

use super::format::Format;
use super::listed_hints::{Likeness, hints_outside_a_grid};
use super::native::LAYOUT;
use super::row::Row;
use super::source::{Lookahead, ends_before};
use super::vocabulary::{announces_solution, is_fence, is_separator, names_piece, words};
use super::{bimaru, boats, csplib, puzzlink};
use crate::board::Size;
use crate::text::{Line, NotAPuzzle, ParseError};

/// How many mistyped links may come before the first sound one of a list.
const MAX_MISTYPED: usize = 8;

/// Whether the next two rows are lines of counts with one total, as a puzzle starts.
pub(super) fn starts_with_counts(source: &mut dyn Lookahead) -> bool {
    let mut total = |index| {
        let row = source.row(index).filter(|row| row.is_numbers)?;
        let counts = row.cells(false);
        let numbers = counts.iter().filter_map(|count| count.parse::<u64>().ok());
        (counts.len() > 2).then(|| numbers.sum::<u64>())
    };
    total(0).is_some_and(|first| first > 0 && Some(first) == total(1))
}

/// Whether the next row, which is no title, could hold a count or a hint. Below a grid that
/// `may_go_on`, any symbol could.
pub(super) fn could_be_clue(source: &mut dyn Lookahead, may_go_on: bool) -> bool {
    let is_above_numbers = source
        .row(1)
        .is_some_and(|it| it.is_numbers && it.gap.is_empty());
    let Some(row) = source.row(0).filter(|row| !row.is_prose && !row.is_bare()) else {
        return false;
    };
    if row.is_numbers && !row.is_grid_row() {
        let is_page_number = row.label.is_none()
            && !row.text().contains('?')
            && row.text().trim_matches(is_separator).len() <= 4
            && words(row.text()).count() == 1;
        let is_in_grid = may_go_on && row.is_sheet() && row.gap.blank_lines == 0;
        return !is_page_number || is_above_numbers || is_in_grid || row.gap.name.is_some();
    }
    let is_divider =
        words(row.text()).flat_map(str::chars).all_equal() && row.cells(false).len() > 2;
    let has_count = row.has_count();
    let has_piece = words(row.text()).any(names_piece) && !is_divider;
    row.is_grid_row()
        || Likeness::of(row) >= Likeness::Listed
        || row.is_cells() && !is_divider
        || has_count && row.is_like_counts()
        || row.is_sheet() && has_count && row.values(false).len() > 1
        || may_go_on && row.gap.is_empty() && row.text().contains(['x', '×'])
        || may_go_on && (!has_count || has_piece || row.is_sheet() && row.indent() > 0)
        || row.is_list && words(row.text()).count() > 2 && has_count && row.text().contains(',')
}

/// The error for a piece of a puzzle that starts at the next row, after a whole one.
pub(super) fn stray(source: &mut dyn Lookahead) -> Option<ParseError> {
    if starts_with_counts(source) {
        return Some(ends_before(source.line(1)?, "its fleet line").with_help(LAYOUT));
    }
    let row = source.row(0)?;
    Some(if row.is_cells() {
        let help = format!("remove it, or add what is missing above it: {LAYOUT}");
        row.error("this row of a grid belongs to no puzzle")
            .with_help(help)
    } else if Likeness::of(row) >= Likeness::Listed {
        hints_outside_a_grid(row)
    } else {
        ends_before(&row.line, "its second line of counts").with_help(LAYOUT)
    })
}

/// The error for a line that is plainly from the middle of a puzzle in another format.
pub(super) fn foreign_fragment(line: &Line) -> Option<ParseError> {
    (bimaru::is_fragment(line) || csplib::is_fragment(line)).then(|| {
        let message = "this is part of a puzzle whose start is missing or mistyped";
        line.error(line.content(), message)
            .with_help("check the puzzle's first line")
    })
}

/// The error for a next row that is nearly a game ID or a link, in a list of them.
pub(super) fn mistyped_one_liner(
    source: &mut dyn Lookahead,
    follows_one: bool,
) -> Option<ParseError> {
    let resembles = |row: &Row| {
        let text = row.line.content();
        !row.is_cells()
            && (boats::resembles_id(text) && !row.is_numbers || puzzlink::resembles_url(text))
    };
    let line = source.row(0).filter(|row| resembles(row))?.line.clone();
    let mut alike = (1..MAX_MISTYPED).map_while(|index| {
        let row = source.row(index).filter(|row| resembles(row))?;
        Some(Format::is_one_liner(row.line.content()))
    });
    // Only another `--format` keeps a sound one from being read.
    let is_in_list = follows_one || !Format::is_one_liner(line.content()) && alike.contains(&true);
    is_in_list.then(|| {
        let help = "an ID is like `4x3f2,1,1:1,1,1,0,2,0,1,L`, and a link ends \
             `?battleship/WIDTH/HEIGHT/BODY/FLEET`";
        let message = "this is neither a Boats ID nor a puzz.link URL";
        line.error(line.content(), message).with_help(help)
    })
}

/// The error for text with no puzzle, from `first` to `last`, where it is plain that there is none.
pub(super) fn not_a_puzzle(first: &Line, last: &Row, format: Option<Format>) -> ParseError {
    let error = |message: String| first.error(first.content(), message);
    if last.is_cells() && !last.has_open_cell() {
        let error = error("this is a solution, not a puzzle".to_owned());
        return error.with_help(LAYOUT).with_instead(NotAPuzzle::Solution);
    }
    let error = match format.filter(|&it| it != Format::Native) {
        Some(format) => error(format!("this text is not in the {format} format"))
            .with_help("try it without --format"),
        None => {
            let names = Format::ALL.iter().join(", ");
            let help = format!(
                "the formats are {names}; in the native one, {LAYOUT}; save a spreadsheet as CSV"
            );
            error("this text is in no known puzzle format".to_owned()).with_help(help)
        }
    };
    error.with_instead(NotAPuzzle::UnknownFormat)
}

/// At most how many of the next rows are the solution of a puzzle of this `size`, with its heading.
pub(super) fn solution_length(source: &mut dyn Lookahead, size: Size) -> usize {
    let is_solved = |row: &Row| {
        row.is_cells() && !row.text().contains('0') && row.cells(false).len() == size.width()
    };
    let is_heading = |row: &Row| row.is_prose && announces_solution(row.text());
    if source.row(0).is_some_and(|row| is_heading(row)) {
        // Under a heading it may be in any symbols, with a fence or its counts around it.
        let widths = size.width()..=size.width() + 2;
        let fits = |row: &Row| {
            !row.is_prose && widths.contains(&row.cells(false).len()) && row.gap.name.is_none()
        };
        let start = 1 + usize::from(source.line(1).is_some_and(|it| is_fence(it.content())));
        let rows = start..=start + size.height();
        let rows = rows.take_while(|&at| source.row(at).is_some_and(|row| fits(row)));
        return start + rows.count();
    }
    let is_whole = (0..size.height()).all(|at| source.row(at).is_some_and(|row| is_solved(row)));
    if is_whole { size.height() } else { 0 }
}
