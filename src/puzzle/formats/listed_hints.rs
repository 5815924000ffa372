//! Hints that are written as a list or in words. They aren't read, so they must be noticed.

use itertools::Itertools;

use super::between::is_cells;
use super::row::Row;
use super::vocabulary::{is_separator, names_piece, starts_with_any};
use crate::board::Size;
use crate::text::ParseError;

const ORDINALS: [&str; 11] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "last",
];
/// These name a ship's end only beside another word, such as `end`.
const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
/// What ties a piece to a cell's name, before the name and after it.
const BEFORE_A_CELL: [&str; 5] = ["at", "in", "on", "cell", "square"];
const AFTER_A_CELL: [&str; 4] = ["is", "has", "holds", "contains"];

/// Whether `row` names a piece and what may be a place, as `3 2 S` and `C3: water` do. A title may
/// too, so this tells only where a grid is lacking.
pub(super) fn lists_hint(row: &Row) -> bool {
    let terms = terms(row);
    let is_place = |number: u8| usize::from(number) <= Size::MAX;
    let numbers = terms.iter().filter(|term| term.parse().is_ok_and(is_place));
    terms.iter().any(|it| is_piece(it))
        && (numbers.count() > 1 || terms.iter().any(|it| is_cell_name(it)))
}

/// Whether `row` is no title, caption or footer, but like `Hint: S at 3, 2`, `C3 is water` or
/// `A ship in the third row, second column`.
pub(super) fn states_hint(row: &Row) -> bool {
    if row.is_numbers || is_cells(row) {
        return false;
    }
    let terms = terms(row);
    let is_label =
        |(label, _): (&str, _)| starts_with_any(label.trim(), &["hint", "given", "clue"]);
    let has_label = row.text().split_once(':').is_some_and(is_label);
    let is_bare = terms
        .iter()
        .all(|it| is_piece(it) || is_cell_name(it) || is_number(it));
    let has_word = terms.iter().any(|it| it.len() > 1 && is_piece(it));
    terms.iter().any(|it| is_piece(it) && !is_among(it, &SIDES)) && names_a_cell(&terms)
        || (has_label || is_bare && (has_word || !row.is_sheet() && terms.len() == 2))
            && lists_hint(row)
}

pub(super) fn hints_outside_a_grid(row: &Row) -> ParseError {
    let help = "write a line for each row, with `0` for a cell that isn't given";
    row.error("hints are read only from a grid").with_help(help)
}

fn terms(row: &Row) -> Vec<&str> {
    let terms = (row.text()).split(|it: char| is_separator(it) || ":=()!".contains(it));
    // A full stop is water, unless it ends a word.
    let terms = terms.map(|it| {
        it.strip_suffix('.')
            .filter(|it| !it.is_empty())
            .unwrap_or(it)
    });
    terms.filter(|it| !it.is_empty()).collect()
}

/// Whether a sentence has `at C3`, `C3 is`, `row 3` with `second column`, or `top left corner`.
fn names_a_cell(terms: &[&str]) -> bool {
    let pairs = || terms.iter().copied().tuple_windows();
    let is_tied = |(one, next)| {
        is_among(one, &BEFORE_A_CELL) && is_cell_name(next)
            || is_cell_name(one) && is_among(next, &AFTER_A_CELL)
    };
    let names_line = |names: &[&str]| {
        pairs().any(|(one, next)| {
            is_among(one, names) && (is_number(next) || next.len() == 1 && next != "a")
                || is_ordinal(one) && is_among(next, names)
        })
    };
    let is_corner = |(end, side, noun)| {
        is_among(end, &["top", "upper", "bottom", "lower"])
            && is_among(side, &["left", "right"])
            && is_among(noun, &["corner", "cell", "square"])
    };
    let words = terms.iter().flat_map(|it| it.split('-'));
    pairs().any(is_tied)
        || names_line(&["row"]) && names_line(&["column", "col"])
        || words.tuple_windows().any(is_corner)
}

fn is_among(term: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(term))
}

fn is_piece(term: &str) -> bool {
    names_piece(term) || matches!(term, "O" | "X")
}

fn is_number(term: &str) -> bool {
    term.parse::<u8>().is_ok()
}

fn is_ordinal(term: &str) -> bool {
    let digits = term.trim_end_matches(char::is_alphabetic);
    is_among(term, &ORDINALS) || digits != term && is_number(digits)
}

/// `C3` or `r3c2`, but not the `v2` of a version.
fn is_cell_name(term: &str) -> bool {
    let runs = term.chars().map(|it| it.is_ascii_digit());
    let runs = runs.dedup_with_count().collect_vec();
    let is_coordinate = |it: &[(usize, bool)]| matches!(it, [(1, false), (1..=2, true)]);
    matches!(runs.len(), 2 | 4)
        && runs.chunks(2).all(is_coordinate)
        && term.starts_with(|it: char| it.is_ascii_alphabetic() && it != 'v')
}
