//! The toolkit's counter on a problem's network, with its answers in terms of ships.

use itertools::Itertools;
use rand::Rng;

use super::estimate::{Basis, Certain, Estimate, Marginal};
use super::marginals::Marginals;
use crate::Budget;
use crate::board::CellSet;
use crate::csp::CountError;
use crate::csp::counting::{Counter, Diagram, Walk, fits};
use crate::csp::cover::OptionId;
use crate::model::{Layout, PlacementTable, Problem, Ship};
use crate::solver::network::FleetNetwork;

pub(in crate::solver) struct FleetCounter<'a> {
    problem: &'a Problem,
    /// An option's id is its placement.
    table: PlacementTable,
    /// `None` where propagation alone shows that there is no layout.
    pub counter: Result<Option<Counter>, CountError>,
}

impl<'a> FleetCounter<'a> {
    /// Spends about these `ticks` at most on the ways to cover the hits, beyond a pass over the
    /// placements.
    pub fn new(problem: &'a Problem, ticks: u64) -> Self {
        let table = PlacementTable::new(problem);
        let counter = match problem.is_overfull() {
            true => Ok(None),
            false => Counter::new(
                &FleetNetwork::of_sums(problem, &table).network,
                ticks,
                &Budget::default(),
            ),
        };
        Self {
            problem,
            table,
            counter,
        }
    }

    /// It refuses at once a count that may not fit, which would take long to find out.
    fn counter(&self) -> Result<Option<&Counter>, CountError> {
        match &self.counter {
            Ok(Some(counter)) if !fits::<u128>(counter.max_solutions()) => {
                Err(CountError::Overflow)
            }
            counter => counter.as_ref().map(Option::as_ref).map_err(Clone::clone),
        }
    }

    /// By option id.
    pub fn ships(&self) -> Vec<Ship> {
        self.table.all.iter().map(|placed| placed.ship).collect()
    }

    pub fn count(&self, budget: Budget) -> Result<Marginals, CountError> {
        let Some(counter) = self.counter()? else {
            return Ok(Marginals::new(self.problem, 0, Default::default()));
        };
        let count = counter.marginals(budget)?;
        let placements = self.ships().into_iter().zip(count.marginals);
        let placements = placements.filter(|&(_, layouts)| layouts > 0);
        Ok(Marginals::new(
            self.problem,
            count.solutions,
            placements.collect(),
        ))
    }

    /// The number of layouts alone, which takes less memory.
    pub fn total(&self, budget: Budget) -> Result<u128, CountError> {
        self.counter()?
            .map_or(Ok(0), |counter| counter.total(budget))
    }

    /// `None` if there is no layout.
    pub fn diagram(&self, budget: Budget) -> Result<Option<Diagram>, CountError> {
        self.counter()?
            .map_or(Ok(None), |counter| counter.diagram(None, budget))
    }

    /// Hands `visit` the ships of each layout.
    pub fn for_each(
        &self,
        budget: Budget,
        visit: &mut dyn FnMut(&[Ship]),
    ) -> Result<(), CountError> {
        let mut ships = Vec::new();
        if let Some(diagram) = self.diagram(budget)? {
            diagram.for_each(&mut |ids| {
                ships.clear();
                ships.extend(ids.iter().map(|&id| self.table[id as usize].ship));
                visit(&ships);
            });
        }
        Ok(())
    }

    /// Draws layouts independently until `ticks` are spent. There may be no draw at all.
    pub fn estimate(&self, ticks: u64, rng: &mut dyn Rng) -> Estimate {
        let Ok(Some(counter)) = &self.counter else {
            return Estimate::not_found();
        };
        let certain = self.proved_cells(counter);
        let Some(drawn) = counter.estimate(ticks, rng) else {
            return Estimate {
                certain,
                ..Estimate::not_found()
            };
        };
        let chances = self
            .ships()
            .into_iter()
            .zip(drawn.chances)
            .filter(|&(_, chance)| chance > 0.0);
        Estimate {
            basis: Basis::Drawn { draws: drawn.draws },
            layouts: drawn.solutions,
            marginals: chances
                .map(|(ship, chance)| Marginal::unmoved(ship, chance))
                .collect(),
            certain,
        }
    }

    /// What propagation has proved: a cell that no placement is left for is water, and one that is
    /// pinned, or in every placement over some hit, is ship.
    fn proved_cells(&self, counter: &Counter) -> Certain {
        let cover = &counter.cover;
        let is_left = cover.by_id(&vec![true; cover.ids.len()], true);
        let cells_of = |placement: usize| self.table[placement].cells.iter().copied();
        let mut certain = Certain::default();
        certain
            .ship
            .extend(cover.pinned.iter().flat_map(|&id| cells_of(id as usize)));
        for (cell, covering) in self.table.covering.iter() {
            let mut left = covering
                .iter()
                .copied()
                .filter(|&it| is_left[it])
                .peekable();
            if left.peek().is_none() {
                certain.water.insert(cell);
            } else if self.table.required.contains(cell) {
                let common = left
                    .map(|it| cells_of(it).collect::<CellSet>())
                    .reduce(|common, hull| &common & &hull);
                certain.ship.extend(common.unwrap_or_default().iter());
            }
        }
        certain
    }

    pub fn walk(&self) -> FleetWalk {
        let counter = self.counter.iter().flatten().next();
        FleetWalk {
            walk: counter.map(|it| Walk::new(it.cover.clone())),
            ships: self.ships(),
        }
    }
}

/// A random walk from layout to layout, which isn't uniform.
pub(in crate::solver) struct FleetWalk {
    /// Without one, it stays where it is.
    walk: Option<Walk>,
    ships: Vec<Ship>,
}

impl FleetWalk {
    /// Where `rounds` tries for each ship lead from `start`, which is a layout of the problem.
    pub fn wander(&self, start: &Layout, rounds: usize, rng: &mut dyn Rng) -> Layout {
        let Some(walk) = &self.walk else {
            return start.clone();
        };
        let ids = self
            .ships
            .iter()
            .positions(|ship| start.ships().binary_search(ship).is_ok());
        layout(
            &self.ships,
            &walk.wander(&ids.map(|id| id as OptionId).collect_vec(), rounds, rng),
        )
    }
}

/// `ships` has the ship of each id.
pub(super) fn layout(ships: &[Ship], ids: &[OptionId]) -> Layout {
    ids.iter().map(|&id| ships[id as usize]).collect()
}
