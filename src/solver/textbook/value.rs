//! The values of a fleet problem's network.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;

use super::names::placement_name;
use crate::board::Cell;
use crate::csp::Solution;
use crate::model::{Layout, PlacedShip, PlacementTable, Problem, Ship, ShipType};
use crate::order::InOrder;

/// A value in the network of a fleet problem: a ship at one placement, or for a cell, water.
///
/// It displays as `r3c1 across`, with rows and columns from 1, or as `water`.
#[derive(Clone)]
pub struct FleetValue {
    shared: Arc<Shared>,
    /// An index into the table of placements, or past its end for water.
    placement: usize,
}

struct Shared {
    table: PlacementTable,
    fleet: Vec<ShipType>,
}

impl FleetValue {
    /// The ship, unless this is water.
    pub fn ship(&self) -> Option<Ship> {
        self.placed().map(|placed| placed.ship)
    }

    /// The cells of the ship. Water has none.
    pub fn cells(&self) -> &[Cell] {
        self.placed().map_or(&[], |placed| &placed.cells)
    }

    #[inline]
    pub(super) fn placed(&self) -> Option<&PlacedShip> {
        self.shared.table.all.get(self.placement)
    }

    /// Its place in the one order of all ships at all placements.
    #[inline]
    pub(super) fn index(&self) -> usize {
        self.placement
    }
}

/// Only values of one network are to be compared.
impl PartialEq for FleetValue {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.placement == other.placement
    }
}

impl Eq for FleetValue {}

impl Hash for FleetValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.placement.hash(state);
    }
}

impl fmt::Display for FleetValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.ship() {
            Some(Ship { kind, placement }) => {
                f.pad(&placement_name(&self.shared.fleet[kind].shape, placement))
            }
            None => f.pad("water"),
        }
    }
}

impl fmt::Debug for FleetValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("FleetValue").field(&self.ship()).finish()
    }
}

/// The ships that a solution places, in either encoding.
impl From<&Solution<FleetValue>> for Layout {
    fn from(solution: &Solution<FleetValue>) -> Self {
        let ships = solution.values().iter().filter_map(FleetValue::ship);
        ships.in_order().dedup().collect()
    }
}

/// Makes the values of one problem.
pub(super) struct FleetValues(Arc<Shared>);

impl FleetValues {
    pub fn new(problem: &Problem) -> Self {
        Self(Arc::new(Shared {
            table: PlacementTable::new(problem),
            fleet: problem.fleet().to_vec(),
        }))
    }

    pub fn table(&self) -> &PlacementTable {
        &self.0.table
    }

    pub fn ship_at(&self, placement: usize) -> FleetValue {
        FleetValue {
            shared: Arc::clone(&self.0),
            placement,
        }
    }

    pub fn water(&self) -> FleetValue {
        self.ship_at(usize::MAX)
    }
}
