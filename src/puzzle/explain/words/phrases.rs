//! Parts of sentences. A cell reads as `r3c5`: row 3, column 5, counted from 1.

use std::fmt::Display;

use itertools::Itertools;

use crate::board::Cell;
use crate::puzzle::ShipsLeft;
use crate::puzzle::explain::grid::{Decision, Span};

/// More places than this are counted instead of listed.
const MAX_LISTED_PLACES: usize = 12;

pub(crate) fn cell_name(cell: Cell) -> String {
    Span::single(cell).to_string()
}

/// Such as "a, b or c".
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

pub(crate) fn remaining_ships(ShipsLeft { length, left }: ShipsLeft) -> String {
    match left {
        1 => format!("the remaining ship of length {length}"),
        _ => format!("the {left} remaining ships of length {length}"),
    }
}

/// Such as "at r1c1-r1c2 or r1c2-r1c3": where `ships` must be, if they have only `places`.
pub(crate) fn alternatives(places: &[Span], ships: usize) -> String {
    match places.len() {
        many if many > MAX_LISTED_PLACES => format!("in {ships} of {many} places"),
        all if all == ships => format!("at {}", list(places, "and")),
        _ if ships == 1 => format!("at {}", list(places, "or")),
        _ => format!("at {ships} of {}", list(places, "and")),
    }
}

/// Such as "r1c1-r1c2 and r1c2-r1c3", or "14 places".
pub(crate) fn some_places(places: &[Span]) -> String {
    match places.len() {
        many if many > MAX_LISTED_PLACES => format!("{many} places"),
        _ => list(places, "and"),
    }
}

/// Such as "r1c1 and r1c2 are ship cells, and r1c3 is water".
pub(crate) fn conclusion(decisions: &[Decision]) -> String {
    let cells = |is_ship: bool| {
        let alike = decisions.iter().filter(|it| it.is_ship == is_ship);
        alike.map(|decision| decision.cell).collect_vec()
    };
    let ship = clause(&cells(true), "is a ship", "are ship cells");
    let water = clause(&cells(false), "is water", "are water");
    ship.into_iter().chain(water).join(", and ")
}

/// `None` if there are no cells.
fn clause(cells: &[Cell], singular: &str, plural: &str) -> Option<String> {
    let predicate = match cells.len() {
        0 => return None,
        1 => singular,
        _ => plural,
    };
    let adjoining = cells.chunk_by(|&a, &b| a.steps_to(b) == 1);
    let subject = list(adjoining.flat_map(as_spans), "and");
    Some(format!("{subject} {predicate}"))
}

/// Cells that each adjoin the next: as one span if they are three or more in a line, or else
/// singly.
fn as_spans(cells: &[Cell]) -> Vec<Span> {
    match *cells {
        [first, _, .., last] if first.row == last.row || first.col == last.col => {
            vec![Span { first, last }]
        }
        _ => cells.iter().copied().map(Span::single).collect(),
    }
}
