//! A whole fleet on the board.

use crate::board::Placement;

/// One ship on the board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Ship {
    /// The index of its type in the fleet.
    pub kind: usize,
    /// Where it lies.
    pub placement: Placement,
}

/// A set of ships. Ships of one type are interchangeable, so their order makes no difference.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(from = "Vec<Ship>", into = "Vec<Ship>")]
pub struct Layout {
    ships: Vec<Ship>,
}

impl Layout {
    /// The ships, by type and then by position.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }
}

impl FromIterator<Ship> for Layout {
    fn from_iter<I: IntoIterator<Item = Ship>>(ships: I) -> Self {
        let mut ships = Vec::from_iter(ships);
        ships.sort_unstable();
        Self { ships }
    }
}

impl From<Vec<Ship>> for Layout {
    fn from(ships: Vec<Ship>) -> Self {
        Self::from_iter(ships)
    }
}

impl From<Layout> for Vec<Ship> {
    fn from(layout: Layout) -> Self {
        layout.ships
    }
}
