//! Hints that are written as a list or in words. They aren't read, so they must be noticed.

use itertools::Itertools;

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
/// What stands before a puzzle's number, which may look like a cell's name.
const BEFORE_A_NUMBER: [&str; 5] = ["puzzle", "no", "number", "level", "sheet"];

/// How much a row is like a hint. Where it stands decides how much is too much to drop.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    #[default]
    None,
    /// A piece and what may be a place, as in `3 2 S`. This tells only where a grid is lacking.
    Listed,
    /// A piece and a cell, as in `Also given - water D1`. Only a title may be like that.
    Named,
    /// As in `Hint: S at 3, 2`, `C3 is water` or `A ship in the third row, second column`.
    Stated,
}

impl Likeness {
    pub fn of(row: &Row) -> Self {
        if row.is_numbers {
            return Self::None;
        }
        let terms = terms(row);
        let is_place = |number: u8| usize::from(number) <= Size::MAX;
        let numbers = terms.iter().filter(|term| term.parse().is_ok_and(is_place));
        let is_listed = terms.iter().any(|it| is_piece(it))
            && (numbers.count() > 1 || terms.iter().any(|it| is_cell_name(it)));
        let has_piece =
            !row.is_cells() && terms.iter().any(|it| is_piece(it) && !is_among(it, &SIDES));
        if has_piece && ties_to_a_cell(&terms) || is_listed && is_only_a_hint(row, &terms) {
            Self::Stated
        } else if has_piece && names_a_cell(&terms) {
            Self::Named
        } else if is_listed {
            Self::Listed
        } else {
            Self::None
        }
    }
}

/// Whether `row` is labelled as a hint, or has nothing but a piece and its place.
fn is_only_a_hint(row: &Row, terms: &[&str]) -> bool {
    let is_label =
        |(label, _): (&str, _)| starts_with_any(label.trim(), &["hint", "given", "clue"]);
    let has_label = row.text().split_once(':').is_some_and(is_label);
    let is_bare = terms
        .iter()
        .all(|it| is_piece(it) || is_cell_name(it) || is_number(it));
    let has_word = terms.iter().any(|it| it.len() > 1 && is_piece(it));
    !row.is_cells() && (has_label || is_bare && (has_word || !row.is_sheet() && terms.len() == 2))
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

fn names_a_cell(terms: &[&str]) -> bool {
    let mut pairs = [""].iter().chain(terms).tuple_windows();
    pairs.any(|(before, term)| is_cell_name(term) && !is_among(before, &BEFORE_A_NUMBER))
}

/// Whether a sentence has `at C3`, `C3 is`, `row 3` with `second column`, or `top left corner`.
fn ties_to_a_cell(terms: &[&str]) -> bool {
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
