//! A fleet problem as linear rules on its placements.

use itertools::Itertools;

use crate::board::{Cell, Grid};
use crate::model::{PlacedShip, PlacementTable, Problem, Spacing};
use crate::solver::lists::Lists;
use crate::solver::points::{point_count, points};

/// What a placement adds to a sum.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub sum: u32,
    pub amount: i32,
}

pub(super) struct System {
    /// What each sum must come to: those of the ship cells, of the counts, and of the types.
    pub totals: Vec<i32>,
    pub item_count: usize,
    /// By placement.
    pub shares: Lists<Share>,
    pub items: Lists<u32>,
}

impl System {
    pub fn new(problem: &Problem, table: &PlacementTable) -> Self {
        let size = problem.size();
        let required = table.required.iter().collect_vec();
        let mut totals = vec![1; required.len()];
        // For each cell, the sums that it adds to, each for one type or for all.
        let mut sums_at = Grid::filled(size, Vec::new());
        for (&cell, sum) in required.iter().zip(0..) {
            sums_at[cell].push((sum, None));
        }
        for rule in problem.counts() {
            let mut total = rule.count as i32;
            for cell in size.cells().filter(|&it| rule.region.contains(it)) {
                // Taking off what is certain makes the other shares larger parts of the total.
                if rule.kind.is_none() && table.required.contains(cell) {
                    total -= 1;
                } else {
                    sums_at[cell].push((totals.len() as u32, rule.kind));
                }
            }
            totals.push(total);
        }
        let first_type = totals.len();
        totals.extend(problem.fleet().iter().map(|ships| ships.count as i32));

        // The sum for a ship cell says all that its items would.
        let mut is_needed = vec![true; point_count(size)];
        for item in items(problem, &required) {
            is_needed[item] = false;
        }
        let mut system = Self {
            totals,
            item_count: is_needed.len(),
            shares: Lists::new(),
            items: Lists::new(),
        };
        for PlacedShip { ship, cells, .. } in &table.all {
            let sums = cells.iter().flat_map(|&cell| &sums_at[cell]);
            let counting = sums.filter(|(_, kind)| kind.is_none_or(|it| it == ship.kind));
            let of_type = (first_type + ship.kind) as u32;
            let sums = counting.map(|&(sum, _)| sum).chain([of_type]);
            let amounts = sums.sorted_unstable().dedup_with_count();
            system.shares.push(amounts.map(|(amount, sum)| Share {
                sum,
                amount: amount as i32,
            }));
            let needed = items(problem, cells)
                .into_iter()
                .filter(|&it| is_needed[it]);
            system.items.push(needed.map(|it| it as u32));
        }
        system
    }
}

/// What a ship on `cells` can't have in common with another.
fn items(problem: &Problem, cells: &[Cell]) -> Vec<usize> {
    let width = problem.size().width();
    let index = |cell: &Cell| usize::from(cell.row) * width + usize::from(cell.col);
    match problem.spacing() {
        Spacing::Apart => points(problem.size(), cells),
        Spacing::MayTouch => cells.iter().map(index).collect(),
    }
}
