//! The backbone of a problem: the cells that are the same in every layout.
//!
//! Each cell that every layout so far agrees on is put to a search, which must make it differ. A
//! refutation proves the cell, and a layout usually clears many others too.

use super::estimate::Certain;
use crate::board::{Cell, CellSet};
use crate::model::{Layout, Problem, Ship};
use crate::solver::run::Search;

/// A search that finds a layout in which a cell holds a ship, or in which it doesn't.
pub(super) type Probe<'a> = dyn FnMut(Cell, bool) -> Search<Option<Layout>> + 'a;

pub(super) struct Backbone<'a> {
    problem: &'a Problem,
    pub certain: Certain,
    /// The layouts that the probes found.
    pub witnesses: Vec<Layout>,
    seen_as_ship: CellSet,
    seen_as_water: CellSet,
}

impl<'a> Backbone<'a> {
    /// With what is already proved.
    pub fn new(problem: &'a Problem, certain: Certain) -> Self {
        Self {
            problem,
            certain,
            witnesses: Vec::new(),
            seen_as_ship: CellSet::new(),
            seen_as_water: CellSet::new(),
        }
    }

    /// Notes that some layout has a ship on `cell`, or has none.
    pub fn note(&mut self, cell: Cell, is_ship: bool) {
        if is_ship {
            self.seen_as_ship.insert(cell);
        } else {
            self.seen_as_water.insert(cell);
        }
    }

    pub fn add_witness(&mut self, layout: Layout) {
        let cells = |&ship: &Ship| self.problem.cells(ship);
        let covered: CellSet = layout.ships().iter().flat_map(cells).collect();
        for cell in self.problem.size().cells() {
            self.note(cell, covered.contains(cell));
        }
        self.witnesses.push(layout);
    }

    /// Whether every cell is proved, or has been seen both ways.
    pub fn is_settled(&self) -> bool {
        let mut cells = self.problem.size().cells();
        cells.all(|cell| self.unseen_value(cell).is_none())
    }

    /// Probes each cell that isn't settled. Some layout must have been noted. What was proved
    /// before a failure stands.
    pub fn settle(&mut self, probe: &mut Probe) -> Search {
        for cell in self.problem.size().cells() {
            let Some(is_ship) = self.unseen_value(cell) else {
                continue;
            };
            match probe(cell, is_ship)? {
                Some(layout) => self.add_witness(layout),
                None if is_ship => _ = self.certain.water.insert(cell),
                None => _ = self.certain.ship.insert(cell),
            }
        }
        self.certain.is_complete = true;
        Ok(())
    }

    /// For a cell that isn't settled, whether it is as a ship that it hasn't been seen.
    fn unseen_value(&self, cell: Cell) -> Option<bool> {
        if self.certain.ship.contains(cell) || self.certain.water.contains(cell) {
            None
        } else if !self.seen_as_ship.contains(cell) {
            Some(true)
        } else {
            (!self.seen_as_water.contains(cell)).then_some(false)
        }
    }
}
