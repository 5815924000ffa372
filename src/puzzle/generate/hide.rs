//! Hides a fleet at random, as the solution of a new puzzle.
//!
//! Each ship in turn, bent and long ones first, takes one of the placements that the others leave, and a dead
//! end starts afresh. That is quick, but not uniform over layouts. A fleet that is too crowded for
//! that is left to the solver.

use std::cell::OnceCell;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::Budget;
use crate::board::Grid;
use crate::model::{Layout, PlacementTable};
use crate::puzzle::givens::Givens;
use crate::puzzle::mark::Mark;
use crate::solver::{Sampler, Solver};

/// The dead ends that are allowed, times the board's area: a larger board is allowed fewer.
const MAX_DEAD_END_CELLS: usize = 200_000;

/// The solver's draws that are allowed after those.
const MAX_CROWDED_DRAWS: usize = 10_000;
/// The work of its search, for a fleet that it can't count.
const SEARCH_WORK: u64 = 100_000_000;

/// A source of random solutions for one board and fleet.
pub(super) struct FleetHider<'a> {
    blank: &'a Givens,
    table: PlacementTable,
    /// Shared by all calls, so that their work together is bounded.
    dead_ends_left: usize,
    /// Made once the dead ends are used up. `None` inside if the fleet has no room.
    sampler: OnceCell<Option<Sampler>>,
    draws_left: usize,
}

impl<'a> FleetHider<'a> {
    /// `blank` has no count and no hint, and no ship that is longer than the board.
    pub fn new(blank: &'a Givens) -> Self {
        Self {
            blank,
            table: PlacementTable::new(&blank.problem()),
            dead_ends_left: MAX_DEAD_END_CELLS / blank.size().area(),
            sampler: OnceCell::new(),
            draws_left: MAX_CROWDED_DRAWS,
        }
    }

    /// A full grid. `None` if the fleet has no room, after too many grids, or if `budget` is spent.
    pub fn hide(&mut self, budget: &Budget, rng: &mut impl Rng) -> Option<Grid<Mark>> {
        while self.dead_ends_left > 0 && !budget.is_spent() {
            match self.place_fleet(rng) {
                Some(layout) => return Some(self.blank.draw(&layout)),
                None => self.dead_ends_left -= 1,
            }
        }
        budget.check().ok()?;
        self.draws_left = self.draws_left.checked_sub(1)?;
        let sampler = self.sampler.get_or_init(|| {
            let solver = Solver::default().budget(budget.clone().work(SEARCH_WORK));
            solver.sampler(&self.blank.problem()).ok()?
        });
        Some(self.blank.draw(&sampler.as_ref()?.draw(rng)))
    }

    /// `None` if some ship has no placement left.
    fn place_fleet(&self, rng: &mut impl Rng) -> Option<Layout> {
        let mut ships = Vec::new();
        let mut is_taken = Grid::filled(self.blank.size(), false);
        let bent = self.blank.bent.ships.iter().map(|it| it.count);
        let counts = self.blank.fleet.iter().map(|&it| it as usize).chain(bent);
        for (kind, count) in counts.collect_vec().into_iter().enumerate().rev() {
            let mut placements = self.table.with_kind(kind).iter().collect_vec();
            for _ in 0..count {
                placements.retain(|placed| placed.cells.iter().all(|&cell| !is_taken[cell]));
                let placed = *placements.choose(rng)?;
                for cell in placed.claim.iter() {
                    is_taken[cell] = true;
                }
                ships.push(placed.ship);
            }
        }
        Some(Layout::from(ships))
    }
}
