//! Parts of sentences. A cell reads as `r3c5`: row 3, column 5, counted from 1.
//!
//! A phrase names only a few cells. Where there are more, it names their lines or their area, and
//! calls them [`MARKED`]: the board then does the pointing.

use itertools::Itertools;

use crate::board::Cell;
use crate::order::InOrder;
use crate::puzzle::BoardLine;
use crate::puzzle::bent::shape_name;
use crate::puzzle::explain::deduction::MARKED;
use crate::puzzle::explain::grid::{Decision, Kind, Knowledge, Place};
use crate::text::{counted, list};

/// In one phrase, and in a sentence's reason and conclusion together.
const MAX_NAMED_CELLS: usize = 4;
const MAX_CELLS_IN_A_SENTENCE: usize = 8;
const MAX_NAMED_LINES: usize = 3;

pub(crate) fn cell_name(cell: Cell) -> String {
    Place::single(cell).to_string()
}

/// Such as "rows 1, 2 and 5, and column 3".
pub(crate) fn lines(lines: impl IntoIterator<Item = BoardLine>, conjunction: &str) -> String {
    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    for line in lines.into_iter().in_order().dedup() {
        match line {
            BoardLine::Row(row) => rows.push(row + 1),
            BoardLine::Column(col) => columns.push(col + 1),
        }
    }
    let comma = if rows.len().max(columns.len()) > 1 {
        ","
    } else {
        ""
    };
    let axes = [("row", rows), ("column", columns)].into_iter();
    let mut names = axes.filter(|it| !it.1.is_empty()).map(|(noun, numbers)| {
        let plural = if numbers.len() > 1 { "s" } else { "" };
        format!("{noun}{plural} {}", list(numbers, conjunction))
    });
    names.join(&format!("{comma} {conjunction} "))
}

/// Such as "ship of length 3" or "L tetromino".
pub(crate) fn ship_name(known: &Knowledge, kind: Kind, is_plural: bool) -> String {
    let plural = if is_plural { "s" } else { "" };
    match kind.bent {
        Some(_) => shape_name(&kind.shape(known.givens)) + plural,
        None => format!("ship{plural} of length {}", kind.length),
    }
}

pub(crate) fn remaining_ships(known: &Knowledge, (kind, left): (Kind, usize)) -> String {
    let name = ship_name(known, kind, left != 1);
    match left {
        1 => format!("the remaining {name}"),
        _ => format!("the {left} remaining {name}"),
    }
}

/// Such as "the ship at r1c1-r1c3".
pub(crate) fn ship_at(hull: Place) -> String {
    match hull.cells().next().filter(|_| !hull.is_straight()) {
        Some(cell) => format!("the bent ship at {}", cell_name(cell)),
        None => format!("the ship at {hull}"),
    }
}

/// Whether a phrase can name each of `places`.
fn are_few(places: &[Place], most_names: usize) -> bool {
    let names: usize = places.iter().map(|it| it.len().min(2)).sum();
    names <= most_names && places.iter().all(|it| it.is_straight())
}

/// Such as "at r1c1-r1c2 or r1c2-r1c3": where `ships` must be, if they have only `places`.
pub(crate) fn alternatives(places: &[Place], ships: usize) -> String {
    match ships {
        _ if ships == places.len() => format!("at {}", some_places(places)),
        1 if are_few(places, MAX_NAMED_CELLS) => format!("at {}", list(places, "or")),
        1 => format!("at one of {}", some_places(places)),
        _ => format!("at {ships} of {}", some_places(places)),
    }
}

/// Such as "r1c1-r1c2 and r1c2-r1c3", or "the 5 marked places in rows 1 and 4".
pub(crate) fn some_places(places: &[Place]) -> String {
    if are_few(places, MAX_NAMED_CELLS) {
        return list(places, "and");
    }
    format!("{}{}", marked(places.len(), "place"), whereabouts(places))
}

fn marked(number: usize, noun: &str) -> String {
    match number {
        1 => format!("the {MARKED} {noun}"),
        _ => format!("the {}", counted(number, &format!("{MARKED} {noun}"))),
    }
}

/// Such as " in rows 1 and 4", or " in rows 2 to 4, columns 5 to 8". Empty if they are scattered.
pub(crate) fn whereabouts(places: &[Place]) -> String {
    let Some(area) = places
        .iter()
        .map(|it| (it.first, it.last))
        .reduce(|(a, b), (c, d)| {
            (
                Cell::new(a.row.min(c.row), a.col.min(c.col)),
                Cell::new(b.row.max(d.row), b.col.max(d.col)),
            )
        })
    else {
        return String::new();
    };
    let (first, last) = area;
    let line_of = |place: &Place| match first.col == last.col || place.height() > 1 {
        true => BoardLine::Column(place.first.col),
        false => BoardLine::Row(place.first.row),
    };
    let along = places.iter().map(line_of).unique().collect_vec();
    if along.len() <= MAX_NAMED_LINES && places.iter().all(|it| it.is_straight()) {
        return format!(" in {}", lines(along, "and"));
    }
    let own_cells: usize = places.iter().map(|it| it.len()).sum();
    if Place::run(first, last).len() > 2 * own_cells {
        return String::new();
    }
    let range = |noun: &str, first: u8, last: u8| match first == last {
        true => format!("{noun} {}", first + 1),
        false => format!("{noun}s {} to {}", first + 1, last + 1),
    };
    format!(
        " in {}, {}",
        range("row", first.row, last.row),
        range("column", first.col, last.col)
    )
}

/// Such as "r1c1 and r1c2 are ship cells, and the open cells of row 3 are water". It follows a
/// `reason`, which may have its own words for all the `water`.
pub(crate) fn conclusion(
    known: &Knowledge,
    decisions: &[Decision],
    reason: &str,
    water: Option<&str>,
) -> String {
    let is_name = |word: &&str| {
        word.strip_prefix('r')
            .is_some_and(|it| it.starts_with(char::is_numeric))
    };
    let named = reason.split([' ', '-']).filter(is_name).count();
    let mut names_left = MAX_NAMED_CELLS.min(MAX_CELLS_IN_A_SENTENCE.saturating_sub(named));
    let mut clause = |is_ship: bool, singular: &str, plural: &str, own_words: Option<&str>| {
        let alike = decisions.iter().filter(|it| it.is_ship == is_ship);
        let cells = alike.map(|it| it.cell).collect_vec();
        let runs = runs(&cells);
        let whole_line = known
            .lines_through(*cells.first()?)
            .into_iter()
            .map(|it| it.0);
        let mut whole_line =
            whole_line.filter(|&line| known.open_cells_in(line).eq(cells.iter().copied()));
        Some(
            if let Some(line) = whole_line
                .next()
                .filter(|_| runs.len() > 1 && cells.len() > 2)
            {
                format!("the open cells of {} {plural}", known.board_line(line))
            } else if are_few(&runs, names_left) {
                names_left -= runs.iter().map(|it| it.len().min(2)).sum::<usize>();
                let predicate = if cells.len() == 1 { singular } else { plural };
                format!("{} {predicate}", list(runs, "and"))
            } else {
                let subject = own_words.map_or_else(|| marked(cells.len(), "cell"), str::to_owned);
                let predicate = if cells.len() == 1 && own_words.is_none() {
                    singular
                } else {
                    plural
                };
                format!("{subject} {predicate}")
            },
        )
    };
    let ship = clause(true, "is a ship", "are ship cells", None);
    let water = clause(false, "is water", "are water", water);
    ship.into_iter().chain(water).join(", and ")
}

/// Cells in reading order, with each three or more that adjoin in a line as one run.
fn runs(cells: &[Cell]) -> Vec<Place> {
    let as_runs = |cells: &[Cell]| match *cells {
        [first, _, .., last] if first.row == last.row || first.col == last.col => {
            vec![Place::run(first, last)]
        }
        _ => cells.iter().copied().map(Place::single).collect(),
    };
    cells
        .chunk_by(|&a, &b| a.steps_to(b) == 1)
        .flat_map(as_runs)
        .collect()
}
