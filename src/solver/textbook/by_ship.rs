//! A variable per ship, whose values are its placements.
//!
//! Every two ships keep their distance. Each region count is a sum, and so is each cell known to
//! hold a ship: exactly one covers it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::names::{cell_name, count_name};
use super::value::{FleetValue, FleetValues};
use crate::csp::{Network, NetworkError, Var};
use crate::model::Problem;

struct ShipVariable {
    var: Var,
    kind: usize,
}

pub(super) fn encode(
    problem: &Problem,
    values: &FleetValues,
    orders_equal_ships: bool,
) -> Result<Network<FleetValue>, NetworkError> {
    let mut network = Network::new();
    let ships = add_ships(&mut network, problem, values);
    for [first, second] in ships.iter().array_combinations() {
        let pair = [first.var, second.var];
        if orders_equal_ships && first.kind == second.kind {
            let in_order =
                |a: &FleetValue, b: &FleetValue| a.index() < b.index() && are_clear(a, b);
            network.add_binary("equal ships keep clear and stay in order", pair, in_order)?;
        } else {
            network.add_binary("ships keep clear", pair, are_clear)?;
        }
    }

    let scope = || ships.iter().map(|ship| ship.var);
    for rule in problem.counts() {
        let name = count_name(rule);
        let total = rule.count as i64;
        let rule = rule.clone();
        let share =
            move |_, ship: &FleetValue| ship.placed().map_or(0, |it| it.share(&rule) as i64);
        network.add_sum_by(name, scope(), share, total..=total)?;
    }
    for cell in values.table().required.iter() {
        let name = format!("{} holds a ship", cell_name(cell));
        let covers = move |_, ship: &FleetValue| ship.cells().contains(&cell).into();
        network.add_sum_by(name, scope(), covers, 1..=1)?;
    }
    Ok(network)
}

/// Adds the variables, largest ship first. `ship3.2` is the second ship of three cells.
fn add_ships(
    network: &mut Network<FleetValue>,
    problem: &Problem,
    values: &FleetValues,
) -> Vec<ShipVariable> {
    let fleet = problem.fleet();
    let area = |kind: usize| fleet[kind].shape.area();
    let mut ships: Vec<ShipVariable> = Vec::new();
    for kind in (0..fleet.len()).sorted_by_key(|&kind| Reverse(area(kind))) {
        let as_large = ships
            .iter()
            .filter(|it| area(it.kind) == area(kind))
            .count();
        for nth in 1..=fleet[kind].count {
            let name = format!("ship{}.{}", area(kind), as_large + nth);
            let placements = values.table().of_kind[kind].clone();
            let var = network.add_variable(name, placements.map(|it| values.ship_at(it)));
            ships.push(ShipVariable { var, kind });
        }
    }
    ships
}

#[inline]
fn are_clear(a: &FleetValue, b: &FleetValue) -> bool {
    let both = a.placed().zip(b.placed());
    both.is_none_or(|(a, b)| !a.clashes_with(b))
}
