//! What may stand between a header and its grid, or in the grid's place.

use itertools::Itertools;

use super::grid::starts_with_solution;
use super::header::starts_with_agreeing_header;
use super::label::Section;
use super::sheet::has_empty_field;
use crate::board::Size;
use crate::puzzle::formats::look::{Kind, words};
use crate::puzzle::formats::source::Entry;
use crate::text::ParseError;

/// A closing fence, a sentence, a rule and an opening fence.
const MAX_CAPTIONS: usize = 4;

/// How many of `lines` only introduce a grid of this `size`: fences, rules and sentences. It is 0
/// if no such grid follows, as they are then a footer.
pub(super) fn caption_length(lines: &[Entry], size: Size) -> usize {
    let is_caption = |entry: &&Entry| {
        let is_words = entry.look.kind == Kind::Text && !entry.is_solution_heading();
        is_words && !entry.look.is_mostly_cells() && Section::of(entry).is_unlabelled_or_bare()
            || entry.look.kind == Kind::Rule
    };
    let captions = lines.iter().take(MAX_CAPTIONS).take_while(is_caption);
    (1..=captions.count())
        .find(|&length| starts_with_grid(&lines[length..], size))
        .filter(|_| !starts_with_grid(lines, size))
        .unwrap_or(0)
}

/// Whether `lines` start with a grid that isn't a solution, in our symbols or in others.
fn starts_with_grid(lines: &[Entry], size: Size) -> bool {
    let is_full_row = |entry: &Entry| {
        entry.look.written == size.width()
            && entry.look.kind != Kind::Text
            && !entry.text().contains(|it| matches!(it, '1'..='9'))
    };
    let is_full = lines
        .get(..size.height())
        .is_some_and(|rows| rows.iter().all(is_full_row));
    let is_sparse = lines
        .first()
        .is_some_and(|row| row.look.kind == Kind::Cells && has_empty_field(row));
    (is_full || is_sparse)
        && !starts_with_solution(lines, size)
        && !starts_with_agreeing_header(lines)
}

/// Hints in a notation that we don't read, which must not be dropped as a footer.
pub(super) struct Unreadable {
    pub error: ParseError,
    /// How many lines they take.
    pub length: usize,
}

/// Finds hints in words, or a grid with coordinates, at the start of `lines`.
pub(super) fn unreadable_hints(lines: &[Entry], size: Size) -> Option<Unreadable> {
    let first = lines.first()?;
    let error = |message| first.line.error(first.line.content(), message);
    if lists_hints(first) {
        let help = "write a line for each row, with `0` for a cell that isn't given";
        return Some(Unreadable {
            error: error("hints are read only from a grid").with_help(help),
            length: 1,
        });
    }
    let is_above_row = lines
        .get(1)
        .is_some_and(|next| !next.look.is_numeric() || next.look.is_mostly_cells());
    (is_above_row && names_columns(first, size.width())).then(|| Unreadable {
        error: error("this line names the columns, but a grid has no coordinates")
            .with_help("remove it, and any names beside the rows"),
        length: lines.len().min(1 + size.height()),
    })
}

/// Whether a line is like `Hints: S at C3`.
fn lists_hints(entry: &Entry) -> bool {
    let Some((name, list)) = entry.text().split_once(':') else {
        return false;
    };
    let name = name.trim().trim_end_matches(['s', 'S']);
    let is_label = ["hint", "given", "clue"]
        .iter()
        .any(|it| name.eq_ignore_ascii_case(it));
    // `Hints: 3` only says how many there are.
    is_label && list.contains(|it: char| it.is_ascii_digit()) && list.trim().parse::<u32>().is_err()
}

/// Whether a line is `A B C` or `1 2 3`, with a name for each of `width` columns.
fn names_columns(entry: &Entry, width: usize) -> bool {
    let written = words(entry.text()).join("").to_ascii_lowercase();
    let letters: String = ('a'..='z').take(width).collect();
    width > 2 && [letters, (1..=width).join(""), (0..width).join("")].contains(&written)
}
