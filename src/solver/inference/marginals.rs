//! What counting gives: the number of layouts, with each placement's and each cell's.

use std::collections::BTreeMap;

use crate::board::Grid;
use crate::model::{Problem, Ship};

/// The number of a problem's layouts, and how many of them have each placement and each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marginals {
    /// How many layouts there are.
    pub layouts: u128,
    /// How many of them cover each cell.
    pub with_ship: Grid<u128>,
    /// How many of them have each placement. Those that none has are left out.
    pub placements: BTreeMap<Ship, u128>,
}

impl Marginals {
    pub(in crate::solver) fn new(
        problem: &Problem,
        layouts: u128,
        placements: BTreeMap<Ship, u128>,
    ) -> Self {
        let mut with_ship = Grid::filled(problem.size(), 0);
        for (&ship, layouts) in &placements {
            for cell in problem.cells(ship) {
                with_ship[cell] += layouts;
            }
        }
        Self {
            layouts,
            with_ship,
            placements,
        }
    }
}
