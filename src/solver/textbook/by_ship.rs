//! A variable per ship, whose values are its placements.
//!
//! Every two ships keep their distance, and equal ones may have to stay in order. Each region count
//! is a sum, and so is each cell known to hold a ship: exactly one covers it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::names::{IN_ORDER, KEEP_CLEAR, count_name, hit_name};
use super::value::{FleetValue, FleetValues};
use crate::board::CellSet;
use crate::csp::{Network, NetworkError, Var};
use crate::model::{Fact, Problem, Region};
use crate::order::Arrange;
use crate::solver::method::Heuristics;

struct ShipVariable {
    var: Var,
    kind: usize,
}

pub(super) fn encode(
    problem: &Problem,
    values: &FleetValues,
    heuristics: Heuristics,
) -> Result<Network<FleetValue>, NetworkError> {
    let mut network = Network::new();
    let ships = add_ships(&mut network, problem, values, heuristics.longest);
    for [first, second] in ships.iter().array_combinations() {
        let pair = [first.var, second.var];
        network.add_binary(KEEP_CLEAR, pair, are_clear)?;
        if heuristics.symmetry && first.kind == second.kind {
            let in_order = |a: &FleetValue, b: &FleetValue| a.index() < b.index();
            network.add_binary(IN_ORDER, pair, in_order)?;
        }
    }

    for rule in problem.counts() {
        let name = count_name(rule);
        let total = rule.count as i64;
        let rule = rule.clone();
        let share =
            move |_, ship: &FleetValue| ship.placed().map_or(0, |it| it.share(&rule) as i64);
        add_total(&mut network, name, &ships, share, total)?;
    }
    for cell in values.table().required.iter() {
        let name = hit_name(cell);
        let covers = move |_, ship: &FleetValue| ship.cells().contains(&cell).into();
        add_total(&mut network, name, &ships, covers, 1)?;
    }
    for kind in 0..problem.fleet().len() {
        let hits = problem
            .facts()
            .iter()
            .filter(|(_, fact)| *fact == Fact::Kind(kind));
        let of_kind = ships.iter().filter(|ship| ship.kind == kind);
        add_cover_total(&mut network, of_kind, hits.map(|&(cell, _)| cell).collect())?;
    }
    // A puzzle's line counts do the same job.
    if problem
        .counts()
        .iter()
        .all(|rule| matches!(rule.region, Region::Cells(_)))
    {
        add_cover_total(&mut network, ships.iter(), values.table().required.clone())?;
    }
    Ok(network)
}

/// A sum over just those of `ships` that can add to it, so that a ship's degree means something.
fn add_total(
    network: &mut Network<FleetValue>,
    name: String,
    ships: &[ShipVariable],
    share: impl Fn(Var, &FleetValue) -> i64 + Send + Sync + 'static,
    total: i64,
) -> Result<(), NetworkError> {
    let can_add = |&var: &Var| network.domain(var).iter().any(|it| share(var, it) > 0);
    let scope = ships
        .iter()
        .map(|ship| ship.var)
        .filter(can_add)
        .collect_vec();
    network.add_sum_by(name, scope, share, total..=total)?;
    Ok(())
}

/// `ships` cover all of `hits` between them. The sums for single cells imply this, but only this
/// shows early that the ships left are too few.
fn add_cover_total<'a>(
    network: &mut Network<FleetValue>,
    ships: impl Iterator<Item = &'a ShipVariable>,
    hits: CellSet,
) -> Result<(), NetworkError> {
    let total = hits.len() as i64;
    if total > 1 {
        let covered = move |_, ship: &FleetValue| {
            ship.cells().iter().filter(|&&it| hits.contains(it)).count() as i64
        };
        let name = format!("{total} known ship cells are covered");
        network.add_sum_by(name, ships.map(|ship| ship.var), covered, total..=total)?;
    }
    Ok(())
}

/// Adds the variables, in the order that breaks the last tie. `ship3.2` is the second ship of three
/// cells.
fn add_ships(
    network: &mut Network<FleetValue>,
    problem: &Problem,
    values: &FleetValues,
    is_longest_first: bool,
) -> Vec<ShipVariable> {
    let fleet = problem.fleet();
    let area = |kind: usize| fleet[kind].shape.area();
    let mut ships: Vec<ShipVariable> = Vec::new();
    let mut kinds = (0..fleet.len()).collect_vec();
    if is_longest_first {
        kinds.arrange_by_key(|&kind| Reverse(area(kind)));
    }
    for kind in kinds {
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
