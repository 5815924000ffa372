//! Looks ahead to the hunt that ends most games: the one for the ships of two cells.
//!
//! Their placements are the edges of a graph on the cells, and the fewest shots that are sure to
//! find them are a minimum vertex cover. The graph is bipartite, by checkerboard colour, so a cell
//! is in some such cover exactly when every maximum matching uses it (Kőnig; Dulmage and
//! Mendelsohn).

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::ai::belief::PossibleShip;
use crate::board::{Cell, CellSet, Grid};
use crate::game::Rules;

/// A placement with less than this share of a typical one's chance is left out of the graph. Once a
/// ship may have moved, nearly every placement has some chance.
pub(super) const NEGLIGIBLE: f64 = 0.12;

pub(super) struct Hunt {
    /// The cells where a miss leaves one shot fewer to be sure of finding every ship of two cells.
    pub shortening: CellSet,
    neighbours: Grid<Vec<Cell>>,
}

impl Hunt {
    pub fn new(rules: &Rules, ships: &[PossibleShip]) -> Self {
        let neighbours = graph(rules, ships);
        Self {
            shortening: in_some_minimum_cover(&neighbours),
            neighbours,
        }
    }

    pub fn placements_on(&self, cell: Cell) -> usize {
        self.neighbours[cell].len()
    }
}

/// For each cell, the others that an unfound ship of two cells may share with it.
fn graph(rules: &Rules, ships: &[PossibleShip]) -> Grid<Vec<Cell>> {
    let mut chances = BTreeMap::<(Cell, Cell), f64>::new();
    for possible in ships.iter().filter(|it| it.found_at.is_none()) {
        if let Some(cells) = possible.parts(rules).map(|(cell, _)| cell).collect_tuple() {
            *chances.entry(cells).or_default() += possible.chance;
        }
    }
    let typical = chances.values().map(|it| it * it).sum::<f64>() / chances.values().sum::<f64>();
    let mut neighbours = Grid::filled(rules.size(), Vec::new());
    for ((a, b), chance) in chances {
        if chance >= NEGLIGIBLE * typical {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    neighbours
}

fn in_some_minimum_cover(neighbours: &Grid<Vec<Cell>>) -> CellSet {
    let cells = neighbours.size().cells();
    let mut partners = Grid::filled(neighbours.size(), None);
    for cell in cells.clone().filter(|cell| (cell.row + cell.col) % 2 == 0) {
        augment(cell, neighbours, &mut partners, &mut CellSet::new());
    }
    // An alternating path from an unmatched cell reaches those that some maximum matching misses.
    let mut frontier = cells
        .clone()
        .filter(|&cell| partners[cell].is_none())
        .collect_vec();
    let mut spare: CellSet = frontier.iter().copied().collect();
    while let Some(cell) = frontier.pop() {
        for &next in &neighbours[cell] {
            if let Some(partner) = partners[next]
                && spare.insert(partner)
            {
                frontier.push(partner);
            }
        }
    }
    cells.filter(|&cell| !spare.contains(cell)).collect()
}

/// Finds `cell` a partner along an augmenting path, and says whether there was one.
fn augment(
    cell: Cell,
    neighbours: &Grid<Vec<Cell>>,
    partners: &mut Grid<Option<Cell>>,
    tried: &mut CellSet,
) -> bool {
    let mut free = neighbours[cell]
        .iter()
        .copied()
        .find(|&next| partners[next].is_none());
    if free.is_none() {
        for &next in &neighbours[cell] {
            if tried.insert(next)
                && let Some(rival) = partners[next]
                && augment(rival, neighbours, partners, tried)
            {
                free = Some(next);
                break;
            }
        }
    }
    let Some(partner) = free else {
        return false;
    };
    partners[cell] = Some(partner);
    partners[partner] = Some(cell);
    true
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Size;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn matches_trying_every_cover(present: u32) {
            let size = Size::new(3, 3).unwrap();
            let pairs = size.cells().array_combinations();
            let mut edges = Vec::new();
            let mut neighbours = Grid::filled(size, Vec::new());
            for (index, [a, b]) in pairs.filter(|[a, b]| a.steps_to(*b) == 1).enumerate() {
                if present >> index & 1 == 1 {
                    edges.push([a, b]);
                    neighbours[a].push(b);
                    neighbours[b].push(a);
                }
            }
            let is_cover = |cells: &Vec<Cell>| {
                edges.iter().all(|[a, b]| cells.contains(a) || cells.contains(b))
            };
            let smallest = size.cells().powerset().filter(is_cover).min_set_by_key(Vec::len);
            let expected: CellSet = smallest.into_iter().flatten().collect();
            prop_assert_eq!(in_some_minimum_cover(&neighbours), expected);
        }
    }
}
