//! Looks ahead to the hunt that ends most games: the one for the ships of two cells.
//!
//! Their placements are the edges of a graph on the cells, and the fewest shots that are sure to
//! find them are a minimum vertex cover. The graph is bipartite, by checkerboard colour, so a cell
//! is in some such cover exactly when every maximum matching uses it (Kőnig; Dulmage and Mendelsohn).

use itertools::Itertools;

use crate::ai::Belief;
use crate::ai::belief::PossibleShip;
use crate::board::{Cell, CellSet, Grid};
use crate::game::Rules;

/// The cells where a miss leaves one shot fewer to be sure of finding every ship of two cells.
pub(super) fn shortens_the_hunt(rules: &Rules, belief: &Belief) -> CellSet {
    let mut neighbours = Grid::filled(rules.size(), Vec::new());
    for PossibleShip { ship, .. } in &belief.unfound {
        if let Some((a, b)) = rules.ships()[ship.kind]
            .shape
            .cells(ship.placement)
            .collect_tuple()
        {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    in_some_minimum_cover(&neighbours)
}

fn in_some_minimum_cover(neighbours: &Grid<Vec<Cell>>) -> CellSet {
    let cells = neighbours.size().cells();
    let mut partners = Grid::filled(neighbours.size(), None);
    for cell in cells.clone().filter(|cell| (cell.row + cell.col) % 2 == 0) {
        augment(cell, neighbours, &mut partners, &mut CellSet::new());
    }
    // Some maximum matching misses each cell that an alternating path reaches from an unmatched one.
    let mut frontier = cells
        .clone()
        .filter(|&cell| partners[cell].is_none())
        .collect_vec();
    let mut spare: CellSet = frontier.iter().copied().collect();
    while let Some(cell) = frontier.pop() {
        frontier.extend(
            neighbours[cell]
                .iter()
                .filter_map(|&next| partners[next])
                .filter(|&partner| spare.insert(partner)),
        );
    }
    cells.filter(|&cell| !spare.contains(cell)).collect()
}

/// Finds `cell` a partner, moving others along if need be.
fn augment(
    cell: Cell,
    neighbours: &Grid<Vec<Cell>>,
    partners: &mut Grid<Option<Cell>>,
    tried: &mut CellSet,
) -> bool {
    let free = neighbours[cell]
        .iter()
        .copied()
        .find(|&next| partners[next].is_none());
    let freed = || {
        neighbours[cell].iter().copied().find(|&next| {
            tried.insert(next)
                && partners[next].is_some_and(|rival| augment(rival, neighbours, partners, tried))
        })
    };
    let Some(next) = free.or_else(freed) else {
        return false;
    };
    (partners[cell], partners[next]) = (Some(next), Some(cell));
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
            let all = size.cells().array_combinations().filter(|[a, b]| a.steps_to(*b) == 1);
            let edges = all.enumerate().filter(|(index, _)| present >> index & 1 == 1).map(|(_, edge)| edge).collect_vec();
            let neighbours = Grid::from_fn(size, |cell| edges.iter().filter(|edge| edge.contains(&cell)).flatten().copied().filter(|&it| it != cell).collect());
            let covers = size.cells().powerset().filter(|cover| edges.iter().all(|[a, b]| cover.contains(a) || cover.contains(b)));
            prop_assert_eq!(in_some_minimum_cover(&neighbours), covers.min_set_by_key(Vec::len).into_iter().flatten().collect());
        }
    }
}
