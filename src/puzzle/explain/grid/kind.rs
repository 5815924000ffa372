//! The types of ship in a puzzle's fleet.

use itertools::Itertools;

use super::place::Place;
use crate::board::Shape;
use crate::order::InOrder;
use crate::puzzle::Givens;

/// Ships that are alike. Types are in order of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    /// How many cells each has.
    pub length: usize,
    /// For a bent ship, its index among the fleet's.
    pub bent: Option<usize>,
}

impl Kind {
    pub fn straight(length: usize) -> Self {
        Self { length, bent: None }
    }

    /// The types of the whole fleet, largest first.
    pub fn all(givens: &Givens) -> Vec<Self> {
        let straight = (1..=givens.fleet.len()).map(Self::straight);
        let bent = givens
            .bent
            .ships
            .iter()
            .enumerate()
            .map(|(index, ships)| Self {
                length: ships.shape.area(),
                bent: Some(index),
            });
        let kinds = straight.chain(bent).filter(|it| it.in_fleet(givens) > 0);
        kinds.in_order_by(|a, b| b.cmp(a)).collect()
    }

    /// The type that a ship at `place` has. `None` for a bent shape that the fleet lacks.
    pub fn at(place: Place, givens: &Givens) -> Option<Self> {
        let length = place.len();
        if place.is_straight() {
            return Some(Self::straight(length));
        }
        let cells = place.cells().collect_vec();
        let mut shapes = givens.bent.ships.iter().map(|it| &it.shape);
        let index = shapes.position(|it| it.placement_on(&cells).is_some())?;
        Some(Self {
            length,
            bent: Some(index),
        })
    }

    /// How many such ships the fleet has.
    pub fn in_fleet(self, givens: &Givens) -> usize {
        match self.bent {
            Some(index) => givens.bent.ships[index].count,
            None => givens.ships_of_length(self.length) as usize,
        }
    }

    pub fn shape(self, givens: &Givens) -> Shape {
        match self.bent {
            Some(index) => givens.bent.ships[index].shape.clone(),
            None => Shape::line(self.length),
        }
    }
}
