//! The native format: row counts, column counts, the fleet, and the grid.

mod counts;
mod grid;
#[cfg(test)]
mod tests;

use std::io::Read;

use counts::{Look, look, read_counts, read_fleet};
pub use grid::GridReader;
use grid::{cell_count, read_rows};

use itertools::Itertools;

use super::ReadError;
use super::fields::count_or;
use super::source::{Entry, Source};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::text::{Line, ParseError, counted, printable};

const LAYOUT: &str = "a puzzle is a line of row counts, a line of column counts, the fleet, and then the grid";

pub(super) fn read(source: &mut Source<impl Read>, columns_first: bool) -> Result<Option<Puzzle>, ReadError> {
    let Some(Entry { line: first, comment: name, .. }) = skip_titles(source)? else { return Ok(None) };
    read_counts(&first, false)?;
    let second = header_line(source, &first, "second line of counts")?;
    read_counts(&second, false)?;
    let fleet_line = header_line(source, &second, "fleet line")?;
    let fleet = read_fleet(&fleet_line)?;

    let (row_line, column_line) = if columns_first { (&second, &first) } else { (&first, &second) };
    let first_row_cells = source.peek(0)?.map_or(0, |entry| cell_count(&entry.line));
    let columns = read_counts(column_line, first_row_cells == 1)?;
    let mut rows = read_counts(row_line, false)?;
    if let [Some(count @ 10..)] = read_counts(row_line, true).as_deref().unwrap_or_default()
        && *count as usize <= columns.len()
        && source.peek(1)?.is_none_or(|next| next.comment.is_some() || !grid::is_row(&next.line, columns.len()))
    {
        rows = vec![Some(*count)];
    }
    if first_row_cells != columns.len() && first_row_cells == rows.len() {
        return Err(swapped_counts(column_line, columns.len(), first_row_cells, columns_first).into());
    }

    let puzzle = Puzzle::new(rows, columns, fleet).map_err(|error| first.error(first.content(), error.to_string()))?;
    let (hints, alphabet) = read_rows(source, puzzle.size(), &fleet_line, false)?;
    refuse_extra_row(source, puzzle.size())?;
    Ok(Some(Puzzle { name, hints, alphabet, ..puzzle }))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let (height, width) = (puzzle.rows.len() as u32, puzzle.columns.len() as u32);
    if matches!(puzzle.rows[..], [Some(count)] if count > width.max(9))
        || matches!(puzzle.columns[..], [Some(count)] if count > height.max(9))
    {
        return Err("a lone count that is too large for its line would read as several digits");
    }
    let name = puzzle.name().map(|name| format!("# {}\n", printable(name))).unwrap_or_default();
    let [rows, columns] =
        [&puzzle.rows, &puzzle.columns].map(|counts| counts.iter().map(|count| count_or(count, "?")).join(" "));
    // A lone number would read as a run of digits.
    let padding = matches!(puzzle.fleet[..], [] | [10..=u32::MAX]).then_some(&0);
    Ok(format!(
        "{name}{rows}\n{columns}\n{}\n{}",
        puzzle.fleet.iter().chain(padding).join(" "),
        puzzle.alphabet.write(&puzzle.hints)
    ))
}

/// Whether a line is all numbers, as the first of a native puzzle is.
pub(super) fn is_numbers(line: &Line) -> bool {
    matches!(look(line), Look::Counts | Look::Zeros)
}

fn look_ahead(source: &mut Source<impl Read>, skipped: usize) -> Result<Option<Look>, ReadError> {
    Ok(source.peek(skipped)?.map(|entry| look(&entry.line)))
}

/// Whether three lines of numbers come next, after `skipped` entries.
pub(super) fn starts_puzzle(source: &mut Source<impl Read>, skipped: usize) -> Result<bool, ReadError> {
    for ahead in skipped..skipped + 3 {
        if !matches!(look_ahead(source, ahead)?, Some(Look::Counts | Look::MistypedCounts)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether an entry that looks like numbers is rather a grid row with a digit in it: as wide as the
/// count line two before it, and nearly all zeros.
fn is_mistyped_row(source: &mut Source<impl Read>, skipped: usize) -> Result<bool, ReadError> {
    let columns =
        source.peek(skipped - 2)?.and_then(|entry| read_counts(&entry.line, false).ok()).map(|counts| counts.len());
    let is_mostly_zeros = |line: &Line| 2 * line.content().matches('0').count() > cell_count(line);
    Ok(source
        .peek(skipped)?
        .is_some_and(|entry| Some(cell_count(&entry.line)) == columns && is_mostly_zeros(&entry.line)))
}

/// Returns the first line of counts, with the comment above it or above its title.
fn skip_titles(source: &mut Source<impl Read>) -> Result<Option<Entry>, ReadError> {
    let mut first_title: Option<Entry> = None;
    while let Some(mut entry) = source.take()? {
        let is_title = match look(&entry.line) {
            Look::Zeros => false,
            // A line of counts, mistyped or not, has just two more after it. A title such as `2024` has three.
            Look::Counts | Look::MistypedCounts => {
                let are_two_names =
                    entry.comment.is_some() && source.peek(0)?.is_some_and(|next| next.comment.is_some());
                let is_a_stump = look(&entry.line) == Look::Counts && (are_two_names || starts_puzzle(source, 1)?);
                starts_puzzle(source, 0)? && !is_mistyped_row(source, 2)? && !is_a_stump
            }
            Look::Other => true,
        };
        if !is_title {
            entry.comment = entry.comment.or(first_title.and_then(|title| title.comment));
            return Ok(Some(entry));
        }
        first_title.get_or_insert(entry);
    }
    first_title.map_or(Ok(None), |Entry { line, .. }| {
        Err(line.error(line.content(), "expected a line of row counts, such as `303022`").with_help(LAYOUT).into())
    })
}

fn header_line(source: &mut Source<impl Read>, previous: &Line, name: &str) -> Result<Line, ReadError> {
    // A name followed by a whole header belongs to the next puzzle.
    let is_named = source.peek(0)?.is_some_and(|entry| entry.comment.is_some());
    let entry = if is_named && starts_puzzle(source, 0)? { None } else { source.take()? };
    let missing = || previous.error_at_end(format!("the puzzle ends here, before its {name}")).with_help(LAYOUT);
    Ok(entry.ok_or_else(missing)?.line)
}

fn swapped_counts(column_line: &Line, columns: usize, cells: usize, columns_first: bool) -> ParseError {
    let message =
        format!("there are {}, but the grid is {} wide", counted(columns, "column count"), counted(cells, "cell"));
    column_line.error(column_line.content(), message).with_help(if columns_first {
        "the count lines look swapped: try it without --columns-first"
    } else {
        "the count lines look swapped: if the column counts come first, pass --columns-first"
    })
}

fn refuse_extra_row(source: &mut Source<impl Read>, size: Size) -> Result<(), ReadError> {
    let Some(entry) = source.peek_past_puzzle() else { return Ok(()) };
    if !grid::is_row(&entry.line, size.width()) {
        return Ok(());
    }
    // A line of zeros may also be the next puzzle's row counts.
    let (line, is_set_apart) = (entry.line.clone(), entry.is_set_apart);
    if look(&line) == Look::Zeros
        && (is_set_apart || look_ahead(source, 2)? == Some(Look::Counts) && !starts_puzzle(source, 1)?)
    {
        return Ok(());
    }
    let message = format!("the grid has more rows than its {}", counted(size.height(), "row count"));
    Err(line.error(line.content(), message).with_help("remove this row, or add its count").into())
}
