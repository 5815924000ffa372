//! A variable per cell, whose values are water and each ship that could pass through it.
//!
//! Neighbouring cells must agree on the ship that passes through them. Each region count is a sum,
//! and so is the number of ships of each type, counted by their first cells.

use std::cmp::Reverse;

use itertools::Itertools;

use super::names::{AGREE, cell_name, count_name};
use super::value::{FleetValue, FleetValues};
use crate::board::{Cell, Grid};
use crate::csp::{Network, NetworkError, Var};
use crate::model::Problem;
use crate::order::{Arrange, InOrder};

pub(super) fn encode(
    problem: &Problem,
    values: &FleetValues,
    is_longest_first: bool,
) -> Result<Network<FleetValue>, NetworkError> {
    let size = problem.size();
    let table = values.table();
    let mut network = Network::new();
    let vars = Grid::from_fn(size, |cell| {
        let mut ships = table.covering[cell].clone();
        if is_longest_first {
            ships.arrange_by_key(|&placement| Reverse(table.all[placement].cells.len()));
        }
        let water = (!table.required.contains(cell)).then(|| values.water());
        let domain = ships
            .iter()
            .map(|&placement| values.ship_at(placement))
            .chain(water);
        network.add_variable(cell_name(cell), domain)
    });

    for x in size.cells() {
        for y in size.around(x).filter(|&y| x < y) {
            let agree = move |a: &FleetValue, b: &FleetValue| permits(a, y, b) && permits(b, x, a);
            network.add_binary(AGREE, [vars[x], vars[y]], agree)?;
        }
    }

    for rule in problem.counts() {
        let cells = size.cells().filter(|&cell| rule.region.contains(cell));
        let counted_kind = rule.kind;
        let counts = move |_, value: &FleetValue| {
            let is_counted = |kind| counted_kind.is_none_or(|counted| counted == kind);
            value
                .ship()
                .is_some_and(|ship| is_counted(ship.kind))
                .into()
        };
        let total = rule.count as i64;
        let scope = cells.map(|cell| vars[cell]);
        network.add_sum_by(count_name(rule), scope, counts, total..=total)?;
    }
    for (kind, ships) in problem.fleet().iter().enumerate() {
        let name = format!(
            "the fleet has {} of ship{}",
            ships.count,
            ships.shape.area()
        );
        let first_cells = table.with_kind(kind).iter().map(|it| vars[it.cells[0]]);
        let starts_here = move |var: Var, value: &FleetValue| {
            let is_of_kind = value.ship().is_some_and(|ship| ship.kind == kind);
            (is_of_kind && size.index(value.cells()[0]) == var.index()).into()
        };
        let total = ships.count as i64;
        network.add_sum_by(
            name,
            first_cells.in_order().dedup(),
            starts_here,
            total..=total,
        )?;
    }
    Ok(network)
}

/// What a cell's value says about a neighbour: the same ship, water, or nothing.
#[inline]
fn permits(value: &FleetValue, neighbour: Cell, theirs: &FleetValue) -> bool {
    match value.placed() {
        Some(ship) if ship.cells.contains(&neighbour) => theirs == value,
        Some(ship) if ship.claim.contains(neighbour) => theirs.placed().is_none(),
        _ => true,
    }
}
