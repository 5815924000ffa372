//! The last few ships, once all their placements fit the bits of one word.
//!
//! Most nodes of a search are this deep, and here a node is a few operations on that word: far less
//! than propagation costs, and with little left for propagation to find.
//!
//! This is forward checking, with the ships taken from the longest. The invariant is that `open`
//! holds only placements that touch none that is taken, and overfill no line. Taking `p` gives
//!
//! ```text
//! open := open ∩ compatible(p), and then for each line that p has a cell in,
//!         less those along it that are longer than its need, and all in it if that is 0
//! ```
//!
//! A node fails if a line that needs cells has no open placement in it, or if no placement that is
//! open or taken covers a cell that must be ship.
//!
//! # Example
//!
//! A ship of 3 and a ship of 2. The placements are numbered from the shortest, and from the left.
//!
//! ```text
//!    11111
//! 3  ?????     the 2: placements 0 to 3     the 3: placements 8 to 10
//! 0  ~~~~~
//! 2  ?????     the 2: placements 4 to 7
//! ```
//!
//! Taking 8 fills the top row and the first three columns, which leaves only 7 open, and taking
//! that is a solution. Taking 9 leaves nothing open. Taking 10 leaves 4, which is the other
//! solution. That makes five nodes.

mod tables;

use tables::{EndgameTables, LineSet, MAX_CELLS, MAX_LINES, MAX_PLACEMENTS, PlacementSet};

use super::axis::LinePlacement;
use super::bitboard::Bitboard;
use super::solution_buffer::SolutionBuffer;
use super::state::SearchState;
use crate::board::ones;

/// The search for the last few ships of a puzzle in which every line has a count.
pub(super) struct Endgame {
    tables: EndgameTables,
}

impl Endgame {
    pub fn new() -> Self {
        Self {
            tables: EndgameTables::new(),
        }
    }

    /// Whether a propagated state is small enough.
    #[inline(always)]
    pub fn suits<B: Bitboard>(state: &SearchState<B>) -> bool {
        let mut cells = 0;
        for (domain, length) in state.domains.iter().zip(1..) {
            cells += domain.ships_left as usize * length;
        }
        if cells == 0 || cells > MAX_CELLS {
            return false;
        }
        let mut placements = 0;
        for domain in &state.domains {
            placements += domain.size();
        }
        placements as usize <= MAX_PLACEMENTS
    }

    /// Adds to `solutions` every way to finish `state`, or as many as are wanted, each with the
    /// ships already `placed`. Returns the number of nodes.
    #[inline(always)]
    pub fn solve<B: Bitboard>(
        &mut self,
        state: &SearchState<B>,
        placed: &[LinePlacement],
        solutions: &mut SolutionBuffer,
    ) -> u64 {
        let Some(all) = self.tables.fill(state) else {
            return 0;
        };
        let mut root = EndgameNode {
            untried: 0,
            open: all.placements,
            taken: 0,
            needy: all.lines,
            needs: self.tables.needs,
        };
        root.untried = root.choices(&self.tables, 0);
        search(&self.tables, root, placed, solutions)
    }
}

/// Depth-first, with a ship to each depth. It keeps its own stack, as recursion can't be inlined.
#[inline(always)]
fn search(
    tables: &EndgameTables,
    root: EndgameNode,
    placed: &[LinePlacement],
    solutions: &mut SolutionBuffer,
) -> u64 {
    let mut stack = [root; MAX_CELLS];
    let mut depth = 0;
    let mut nodes = 0;
    loop {
        let node = &mut stack[depth];
        let Some(number) = node.next_choice() else {
            if depth == 0 {
                return nodes;
            }
            depth -= 1;
            continue;
        };
        let mut child = *node;
        child.take(tables, number);
        nodes += 1;
        if !child.can_cover_ship_cells(tables) {
            continue;
        }
        let is_last_ship = depth + 1 == tables.ships.len();
        if is_last_ship {
            if child.needy == 0 {
                let taken = ones(child.taken).map(|number| tables.placements[number].placement);
                solutions.add(placed.iter().copied().chain(taken));
                if solutions.is_enough() {
                    return nodes;
                }
            }
        } else if child.can_reach_needy_lines(tables) {
            depth += 1;
            child.untried = child.choices(tables, depth);
            stack[depth] = child;
        }
    }
}

#[derive(Clone, Copy)]
struct EndgameNode {
    /// The placements still to be tried for this node's ship.
    untried: PlacementSet,
    /// The placements that may yet be taken.
    open: PlacementSet,
    taken: PlacementSet,
    /// The lines that still need cells.
    needy: LineSet,
    /// For each line, how many.
    needs: [u8; MAX_LINES],
}

impl EndgameNode {
    /// The placements to try for the ship at `depth`.
    #[inline(always)]
    fn choices(&self, tables: &EndgameTables, depth: usize) -> PlacementSet {
        let of_length = self.open & tables.ships[depth];
        let first_needy = (self.needy.trailing_zeros() as usize).min(MAX_LINES - 1);
        if of_length & tables.no_longer_than[1] == 0 {
            of_length
        } else {
            // Only ships of one cell are left, and one of them must serve the first needy line.
            of_length & tables.in_line[first_needy]
        }
    }

    /// The next untried placement. It is closed to the later ones, so that equal ships are placed
    /// in only one order.
    #[inline(always)]
    fn next_choice(&mut self) -> Option<usize> {
        let number = ones(self.untried).next()?;
        self.untried &= !(1 << number);
        self.open &= !(1 << number);
        Some(number)
    }

    /// Places a ship on placement `number`.
    #[inline(always)]
    fn take(&mut self, tables: &EndgameTables, number: usize) {
        let chosen = &tables.placements[number];
        let length = chosen.placement.length;
        self.open &= chosen.compatible;
        self.taken |= 1 << number;
        self.fill_line(tables, chosen.own_line, length);
        for line in chosen.first_crossed..chosen.first_crossed + length {
            self.fill_line(tables, line, 1);
        }
    }

    /// Puts `cells` ship cells in `line`, and closes the placements that would then overfill it.
    #[inline(always)]
    fn fill_line(&mut self, tables: &EndgameTables, line: usize, cells: usize) {
        self.needs[line] -= cells as u8;
        let need = usize::from(self.needs[line]);
        let in_full_line = if need == 0 { tables.in_line[line] } else { 0 };
        let too_long = tables.along_line[line] & !tables.no_longer_than[need.min(MAX_CELLS)];
        self.open &= !(in_full_line | too_long);
        self.needy &= !(LineSet::from(need == 0) << line);
    }

    #[inline(always)]
    fn can_cover_ship_cells(&self, tables: &EndgameTables) -> bool {
        let possible = self.open | self.taken;
        for covering in &tables.covering {
            if covering & possible == 0 {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn can_reach_needy_lines(&self, tables: &EndgameTables) -> bool {
        let mut reached = 0;
        for (line, in_line) in tables.in_line.iter().enumerate() {
            reached |= LineSet::from(in_line & self.open != 0) << line;
        }
        self.needy & !reached == 0
    }
}

#[cfg(test)]
mod tests {
    use crate::solver::Solver;
    use crate::solver::testing::unhinted;

    #[test]
    fn the_example_takes_five_nodes() {
        let report = Solver::default()
            .count(&unhinted("302", "11111", "011"))
            .unwrap();
        assert_eq!(report.solutions, 2);
        assert_eq!(report.counters.nodes, 5);
        // The main search never branched.
        assert_eq!(report.counters.backtracks, 0);
    }
}
