//! The layouts, and the longest match among them.
//!
//! Every layout is parsed from the same row. As in any grammar, the longest match wins, but a parse
//! whose totals agree comes before one whose totals don't. Nothing chooses between parses that
//! take the same rows and agree as well: their readings are pooled, and must have the same solutions.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::expected::Expected;
use super::outline::{Outline, Part, Style};
use super::parse::Parse;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::source::Lookahead;

use Part::{Columns, Fleet, Frame, Grid, Rows};

/// The orders in which parts come without labels. The last five are for a player's grid, which
/// needs no fleet and no counts.
const LAYOUTS: [&[Part]; 13] = [
    Part::USUAL_ORDER,
    &[Columns, Frame, Fleet],
    &[Fleet, Columns, Frame],
    &[Frame, Columns, Fleet],
    &[Fleet, Frame, Columns],
    &[Rows, Columns, Grid, Fleet],
    &[Fleet, Rows, Columns, Grid],
    &[Grid, Rows, Columns, Fleet],
    &[Grid],
    &[Rows, Columns, Grid],
    &[Columns, Frame],
    &[Frame, Columns],
    &[Frame],
];

/// The rows from the one at `start` as a puzzle, if they have any likeness to one.
pub(crate) fn parse(source: &mut dyn Lookahead, start: usize, expected: Expected) -> Option<Parse> {
    let mut parses = parse_all(source, start, expected, Style::all(true, false));
    // Tabs and commas may only line typed values up, and then an empty field has no place.
    if parses.iter().any(|it| it.outline.is_sheet()) && !parses.iter().any(Parse::is_sure) {
        let has_agreed = parses.iter().any(|it| it.is_read() && it.agrees());
        let typed = parse_all(source, start, expected, Style::all(false, false)).into_iter();
        parses.extend(typed.filter(|it| it.is_sure() || !has_agreed));
    }
    if !parses.iter().any(|it| it.is_sure() || it.adds_up()) {
        let lenient = parse_all(source, start, expected, Style::all(true, true));
        parses.extend(lenient.into_iter().filter(|it| !it.is_read()));
    }
    // A layout that lacks a part says nothing against one that reads as far.
    let read_until = parses
        .iter()
        .filter(|it| it.is_read())
        .map(Parse::end)
        .max();
    parses.retain(|it| it.outline.missing.is_none() || Some(it.end()) > read_until);
    let length = |it: &Parse| {
        let [is_sure, adds_up] =
            [it.is_sure(), it.adds_up()].map(|is| is && !it.may_be_edge_of_frame());
        (
            is_sure,
            is_sure || adds_up,
            it.end(),
            it.is_read().then_some(it.agreement),
        )
    };
    let longest = parses.iter().map(length).max()?;
    let (first, _) = parses.iter().find_position(|it| length(it) == longest)?;
    let mut parse = parses.remove(first);
    parses.into_iter().for_each(|other| parse.pool(other));
    Some(parse)
}

/// The usual ones first.
fn parse_all(
    source: &mut dyn Lookahead,
    start: usize,
    expected: Expected,
    styles: [Style; 3],
) -> Vec<Parse> {
    let may_start = |row: &&Arc<Row>| {
        let may_be_stray = styles[0].takes_strays && row.text().contains(char::is_numeric);
        !row.is_prose || row.is_list || row.label.is_some() || may_be_stray
    };
    let Some(first) = source.row(start).filter(may_start).cloned() else {
        return Vec::new();
    };
    let layouts = LAYOUTS
        .into_iter()
        .filter(|it| expected.is_answer() || it.contains(&Fleet));
    let mut parses = Vec::new();
    for (style, layout) in iproduct!(styles, layouts) {
        if style.takes_strays && !layout.contains(&Frame) {
            continue;
        }
        let outline = Outline::find(source, start, &first, layout, style, expected);
        let is_alike = match expected.size {
            _ if style.takes_strays => outline.is_frame_with_stray(),
            Some(_) => outline.missing.is_none() && !outline.body.is_empty(),
            None => outline.end >= start + 2,
        };
        if !is_alike {
            continue;
        }
        let parse = Parse::of(outline, layout, source);
        if parse.is_beyond_doubt() {
            return vec![parse];
        }
        // Any line of numbers above the counts would do for a fleet, so this one must add up.
        if !layout.starts_with(&[Fleet, Rows]) || parse.is_read() && parse.adds_up() {
            parses.push(parse);
        }
    }
    parses
}
