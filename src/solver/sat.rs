//! Questions about a fleet problem for SAT, which keeps what it learns from each.

use super::network::FleetNetwork;
use super::run::{Run, Search};
use crate::Budget;
use crate::board::Cell;
use crate::csp::Tuning;
use crate::csp::sat::Oracle;
use crate::model::{Layout, Problem};

pub(super) struct SatOracle {
    fleet: FleetNetwork,
    oracle: Oracle,
}

impl SatOracle {
    pub fn new(problem: &Problem, budget: &Budget, tuning: &Tuning) -> Search<Self> {
        let fleet = FleetNetwork::new(problem);
        let oracle = Oracle::new(&fleet.network, budget, tuning)?;
        Ok(Self { fleet, oracle })
    }

    /// A layout, in which a cell may be `assumed` to hold a ship, or not to.
    pub fn layout(&mut self, assumed: Option<(Cell, bool)>) -> Search<Option<Layout>> {
        let assumed = assumed.map(|(cell, is_ship)| (self.fleet.cell(cell), is_ship.into()));
        Ok(self
            .oracle
            .solve(assumed)?
            .map(|it| self.fleet.layout_of(&it)))
    }

    /// Finds each solution in turn.
    pub fn solve(mut self, run: &mut Run) -> Search {
        run.counters = self.oracle.size;
        while let Some(assignment) = self.oracle.next_solution()? {
            run.found(Vec::from(self.fleet.layout_of(&assignment)))?;
        }
        Ok(())
    }
}
