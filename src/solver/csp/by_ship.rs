//! A variable per ship, whose values are its placements.
//!
//! Every two ships keep their distance. Each region count is a sum, and so is each cell known to
//! hold a ship: exactly one covers it.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;

use super::names::{cell_name, count_name, placement_name};
use super::network::{Network, Relation, Sum, Variable};
use crate::model::{PlacementTable, Problem};

pub(super) fn encode<'a>(
    problem: &'a Problem,
    placements: &'a PlacementTable,
    order_equal_ships: bool,
) -> Network<'a> {
    let fleet = problem.fleet();
    let largest_first = (0..fleet.len()).sorted_by_key(|&kind| Reverse(fleet[kind].shape.area()));
    let ships = largest_first
        .flat_map(|kind| (1..=fleet[kind].count).map(move |nth| (kind, nth)))
        .collect_vec();
    let variables = ships.iter().map(|&(kind, nth)| Variable {
        name: format!("ship{}.{nth}", fleet[kind].shape.area()),
        domain: placements.of_kind[kind].clone().collect(),
    });
    let all = &placements.all;
    let mut network = Network::new(variables.collect(), move |value| {
        placement_name(problem, &all[value])
    });

    let spaced: Relation = Rc::new(move |a, b| !all[a].clashes_with(&all[b]));
    let spaced_in_order: Relation = Rc::new(move |a, b| a < b && !all[a].clashes_with(&all[b]));
    for [x, y] in (0..ships.len()).array_combinations() {
        let ordered = order_equal_ships && ships[x].0 == ships[y].0;
        network.add_binary(
            x,
            y,
            Rc::clone(if ordered { &spaced_in_order } else { &spaced }),
        );
    }

    let scope = || (0..ships.len()).collect_vec();
    for rule in problem.counts() {
        // Worked out when first needed, so that a huge board meets its timeout on time.
        let shares = std::cell::LazyCell::new(move || {
            all.iter()
                .map(|placement| placement.share(rule))
                .collect_vec()
        });
        let weight = Box::new(move |_, value: usize| shares[value]);
        network.add_sum(Sum {
            name: count_name(rule),
            scope: scope(),
            weight,
            total: rule.count,
        });
    }
    for cell in placements.required.iter() {
        let weight = Box::new(move |_, value: usize| usize::from(all[value].cells.contains(&cell)));
        network.add_sum(Sum {
            name: format!("{} holds a ship", cell_name(cell)),
            scope: scope(),
            weight,
            total: 1,
        });
    }
    network
}
