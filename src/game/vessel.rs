//! A ship in play: where it lies, and which of its parts are damaged.

use super::event::Effect;
use crate::board::Cell;
use crate::model::Ship;

/// A ship in an ocean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vessel {
    ship: Ship,
    /// In the hull's own order, which is the same however the ship is turned.
    cells: Vec<Cell>,
    /// For each of `cells`, so that damage moves and turns with the ship.
    damaged: Vec<bool>,
    hits: Vec<Cell>,
}

impl Vessel {
    /// An undamaged ship.
    pub(super) fn new(ship: Ship, cells: Vec<Cell>) -> Self {
        Self {
            ship,
            damaged: vec![false; cells.len()],
            hits: Vec::new(),
            cells,
        }
    }

    /// Its type and placement.
    pub fn ship(&self) -> Ship {
        self.ship
    }

    /// Each of its cells, and whether that part is damaged.
    pub fn parts(&self) -> impl Iterator<Item = (Cell, bool)> + '_ {
        self.cells.iter().copied().zip(self.damaged.iter().copied())
    }

    /// Whether every part is damaged.
    pub fn is_sunk(&self) -> bool {
        self.damaged.iter().all(|&is_damaged| is_damaged)
    }

    /// Its cells, in the hull's own order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many parts are damaged.
    pub fn damage(&self) -> usize {
        self.damaged
            .iter()
            .filter(|&&is_damaged| is_damaged)
            .count()
    }

    /// Where it has been hit since it came to its present place.
    pub(crate) fn hits(&self) -> &[Cell] {
        &self.hits
    }

    /// Takes the place of `destination`, a ship of the same type, and keeps its own damage.
    pub(super) fn move_to(&mut self, destination: Self) {
        self.ship = destination.ship;
        self.cells = destination.cells;
        self.hits.clear();
    }

    /// Damages the part at `cell`.
    pub(super) fn take_hit(&mut self, cell: Cell) -> Effect {
        let Some(part) = self.cells.iter().position(|&at| at == cell) else {
            return Effect::Nothing;
        };
        self.hits.push(cell);
        if self.damaged[part] {
            return Effect::OldDamage(self.ship.kind);
        }
        self.damaged[part] = true;
        if self.is_sunk() {
            Effect::Sinking(self.ship.kind)
        } else {
            Effect::Damage(self.ship.kind)
        }
    }
}
