//! What each kind of variable and constraint in the fleet's networks says.

use itertools::Itertools;

/// A name in a network with `#` for each number, the name of its kind, and its definition.
#[rustfmt::skip]
const ENTRIES: &[[&str; 3]] = &[
    ["ship#.#", "ship s", "The placement of s: the set of cells that it covers."],
    ["r#c#", "cell c", "Water, or the placement that covers c."],
    ["cell", "x(c)", "True if the cell c holds a ship."],
    ["placement", "y(p)", "True if a ship lies on the placement p."],
    ["cell of a type", "x(c, t)", "True if the cell c holds a ship of type t."],
    ["used corner", "u(k)", "True if a ship has the grid point k as a corner of a cell."],
    ["ships keep clear", "ships keep clear", "For each two ships: their placements keep the spacing."],
    ["equal ships stay in order", "equal ships stay in order", "For each two ships of one type: the first has the earlier placement."],
    ["neighbours agree", "neighbours agree", "For each two cells that touch: a placement that covers both is the value of both, and no two placements break the spacing."],
    ["row # holds #", "row count", "For each row: the ship cells in it add up to its count."],
    ["column # holds #", "column count", "For each column: the ship cells in it add up to its count."],
    ["a region holds #", "scan count", "For each scan: the ship cells in it add up to its count."],
    ["r#c# holds a ship", "known ship cell", "For each such cell: exactly one ship covers it."],
    ["# known ship cells are covered", "known cells are covered", "The known ship cells that each ship covers add up to all of them."],
    ["the fleet has # of ship#", "fleet", "For each type: the cells where such a ship starts add up to its number."],
    ["a cell and its placements", "cell and placements", "For each cell c: x(c) ⇔ ⋁ y(p), over the p that cover c."],
    ["a known ship cell", "known ship cell", "For each such cell c: x(c)."],
    ["the ships of a type", "fleet", "For each type: Σ y(p) over its placements = its number."],
    ["no two ships meet", "no two ships meet", "For each grid point, or each cell if ships may touch: at most one y(p) is true, of the p that have it."],
    ["the count of a region", "line or scan count", "For each count above 0: Σ x(c) over its cells = the count. No placement enters a count of 0."],
    ["a corner and its placements", "grid point and placements", "For each grid point k: u(k) ⇔ ⋁ y(p), over the p that have k."],
    ["the area of the fleet", "area of the fleet", "Σ u(k) = the grid points that the fleet needs."],
    ["no diagonal", "no diagonal", "For each cell c: x(c) ⇒ ¬x(d), for the cells d diagonally below it."],
    ["water around a ship", "water around a ship", "For each placement p: y(p) ⇒ ¬x(c), for the cells c around it."],
    ["cells within water are a ship", "cells within water are a ship", "For each placement p: if its cells hold a ship and those beside them don't, then y(p)."],
];

/// The kind of the variable or constraint with this `name`, and its definition.
pub(super) fn entry(name: &str) -> (&str, &'static str) {
    let masked = name
        .chars()
        .map(|it| if it.is_ascii_digit() { '#' } else { it });
    let pattern = String::from_iter(masked.dedup_by(|&a, &b| a == '#' && b == '#'));
    let known = ENTRIES.iter().find(|it| it[0] == pattern);
    known.map_or((name, ""), |&[_, kind, definition]| (kind, definition))
}
