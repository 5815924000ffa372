//! A variable per cell, whose values are water and each piece of a ship that could lie there.
//!
//! Neighbouring cells must agree on the ship that passes through them. Each region count is a sum,
//! and so is the number of ships of each type, counted by their first cells.

use std::rc::Rc;

use itertools::Itertools;

use super::names::{cell_name, count_name, placement_name};
use super::network::{Network, Sum, Value, Variable};
use crate::board::Cell;
use crate::model::{PlacementTable, Problem};

/// Any other value is the index of the placement that covers the cell.
const WATER: Value = Value::MAX;

pub(super) fn encode<'a>(problem: &'a Problem, placements: &'a PlacementTable) -> Network<'a> {
    let size = problem.size();
    let all = &placements.all;
    let variables = size.cells().map(|cell| {
        let water = (!placements.required.contains(cell)).then_some(WATER);
        Variable {
            name: cell_name(cell),
            domain: placements.covering[cell]
                .iter()
                .rev()
                .copied()
                .chain(water)
                .collect(),
        }
    });
    let mut network = Network::new(variables.collect(), move |value| match all.get(value) {
        Some(placement) => format!(
            "ship{} at {}",
            placement.cells.len(),
            placement_name(problem, placement)
        ),
        None => "water".to_owned(),
    });

    // What a cell's value says about a neighbour: the same ship, water, or any but this ship.
    let permits = move |value: Value, neighbour: Cell, theirs: Value| match all.get(value) {
        Some(ship) if ship.cells.contains(&neighbour) => theirs == value,
        Some(ship) if ship.claim.contains(neighbour) => theirs == WATER,
        _ => true,
    };
    for x in size.cells() {
        for y in size.around(x).filter(|&y| x < y) {
            network.add_binary(
                size.index(x),
                size.index(y),
                Rc::new(move |a, b| permits(a, y, b) && permits(b, x, a)),
            );
        }
    }

    for rule in problem.counts() {
        let scope = size
            .cells()
            .filter(|&cell| rule.region.contains(cell))
            .map(|cell| size.index(cell))
            .collect();
        let counted = move |value: Value| {
            all.get(value)
                .is_some_and(|placed| rule.kind.is_none_or(|kind| kind == placed.ship.kind))
        };
        let weight = Box::new(move |_, value: Value| usize::from(counted(value)));
        network.add_sum(Sum {
            name: count_name(rule),
            scope,
            weight,
            total: rule.count,
        });
    }
    for (ships, of_kind) in problem.fleet().iter().zip(&placements.of_kind) {
        let first_cell = move |value: Value| size.index(all[value].cells[0]);
        network.add_sum(Sum {
            name: format!(
                "the fleet has {} of ship{}",
                ships.count,
                ships.shape.area()
            ),
            scope: of_kind.clone().map(first_cell).sorted().dedup().collect(),
            weight: Box::new(move |var, value| {
                usize::from(of_kind.contains(&value) && first_cell(value) == var)
            }),
            total: ships.count,
        });
    }
    network
}
