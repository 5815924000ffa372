//! The native format: row counts, column counts, the fleet, and the grid.
//!
//! People lay these out in two ways, `stacked` and `framed`. Each reads the lines ahead without consuming
//! them, and gives a [`Candidate`] with its evidence. [`find`] weighs them, and decides whether the first
//! line starts a puzzle or is only a title.

mod counts;
mod evidence;
mod frame;
mod framed;
mod grid;
mod header;
mod label;
#[cfg(test)]
mod layout_tests;
mod row;
mod sheet;
mod solutions;
mod stacked;
#[cfg(test)]
mod tests;

pub(super) use evidence::{Agreement, Candidate, is_one_line};
pub(super) use grid::starts_with_solution;
pub(super) use header::are_count_lines;
use itertools::Itertools;
pub(super) use sheet::has_empty_field;
pub use solutions::GridReader;
pub(super) use stacked::{continues_table, find_ordinary};

use super::fields::count_or;
use super::source::Entry;
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::text::printable;

pub(super) const LAYOUT: &str =
    "a puzzle is a line of row counts, a line of column counts, the fleet, and then the grid";

/// How many lines `find` needs to see: the tallest grid twice, for rules or a solution, and room for labels.
pub(super) const MAX_LINES: usize = 2 * Size::MAX + 16;

/// The puzzle, sound or malformed, that starts at the first of `lines`.
pub(super) fn find(lines: &[Entry], columns_first: bool) -> Option<Candidate> {
    let candidate = best_layout(lines, columns_first)?;
    if candidate.is_settled {
        return Some(candidate);
    }
    // Titles such as `2024` or `6 6` look like counts, but the puzzle below them is the more convincing.
    let max_titles = if candidate.evidence.agreement >= Agreement::Possible {
        1
    } else {
        2
    };
    let is_title = (1..=max_titles).any(|titles| {
        let below = lines
            .get(titles..)
            .and_then(|below| best_layout(below, columns_first));
        below.is_some_and(|below| outranks(&below, &candidate, lines))
    });
    (!is_title).then_some(candidate)
}

/// Whether a puzzle a little way `below` is more likely than the one that `lines` seem to start with.
fn outranks(below: &Candidate, here: &Candidate, lines: &[Entry]) -> bool {
    if here.is_sound() && here.has_grid {
        return below.evidence.agreement > here.evidence.agreement;
    }
    let starts_like_a_title = lines[0].is_short_number() && !lines[1].is_short_number();
    let wins_a_tie = below.is_sound() && (starts_like_a_title || below.has_grid && !here.has_grid);
    below.evidence > here.evidence || below.evidence == here.evidence && wins_a_tie
}

fn best_layout(lines: &[Entry], columns_first: bool) -> Option<Candidate> {
    match (stacked::find(lines, columns_first), framed::find(lines)) {
        (Some(stacked), Some(framed)) => Some(if is_framed(&framed, &stacked) {
            framed
        } else {
            stacked
        }),
        (stacked, framed) => stacked.or(framed),
    }
}

/// Decides between two readings of the same lines. The top of a blank frame can pass for a smaller puzzle.
fn is_framed(framed: &Candidate, stacked: &Candidate) -> bool {
    let is_longer = framed.length > stacked.length;
    if stacked.evidence.is_whole {
        let is_doubtful = !stacked.is_sound() || stacked.outcome.as_ref().is_ok_and(is_one_line);
        return is_doubtful && framed.is_sound() && is_longer;
    }
    stacked.evidence.agreement == Agreement::None
        || framed.evidence > stacked.evidence
        || framed.evidence == stacked.evidence && is_longer
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let height = puzzle.rows.len() as u32;
    let width = puzzle.columns.len() as u32;
    if matches!(puzzle.rows[..], [Some(count)] if count > width.max(9))
        || matches!(puzzle.columns[..], [Some(count)] if count > height.max(9))
    {
        return Err("a lone count that is too large for its line would read as several digits");
    }
    let name = puzzle
        .name()
        .map(|name| format!("# {}\n", printable(name)))
        .unwrap_or_default();
    let [rows, columns] = [&puzzle.rows, &puzzle.columns]
        .map(|counts| counts.iter().map(|count| count_or(count, "?")).join(" "));
    // A lone number would read as a run of digits.
    let padding = matches!(puzzle.fleet[..], [] | [10..=u32::MAX]).then_some(&0);
    Ok(format!(
        "{name}{rows}\n{columns}\n{}\n{}",
        puzzle.fleet.iter().chain(padding).join(" "),
        puzzle.alphabet.write(&puzzle.hints)
    ))
}
