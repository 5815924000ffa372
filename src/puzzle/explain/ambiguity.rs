//! Where the solutions of an ambiguous puzzle differ.

use std::ops::ControlFlow;

use super::Grade;
use super::knowledge::Knowledge;
use crate::Budget;
use crate::board::{Cell, CellSet, Grid, Part};
use crate::model::{Fact, Layout};
use crate::puzzle::{Mark, Puzzle};
use crate::solver::{Ending, SolveError, Solver};

/// A puzzle with no more solutions than this is settled by listing them.
const MAX_LISTED: u64 = 200;
/// The nodes that each question gets, in the first round.
const FIRST_NODES: u64 = 20_000;

/// What is known of the cells on which all of a puzzle's solutions agree.
#[derive(Clone, Debug)]
pub struct Ambiguity {
    puzzle: Puzzle,
    /// What the solutions found so far share.
    shared: Grid<Mark>,
    /// The cells that are proved to be ship in every solution, or water in every one.
    certain: CellSet,
}

impl Ambiguity {
    pub(super) fn new(puzzle: &Puzzle, first: &Layout, second: &Layout) -> Self {
        let mut ambiguity = Self {
            puzzle: puzzle.clone(),
            shared: puzzle.draw(first),
            certain: CellSet::new(),
        };
        ambiguity.note(second);
        ambiguity
    }

    /// What all solutions are proved to share, with [`Mark::Unknown`] elsewhere.
    pub fn common(&self) -> Grid<Mark> {
        let size = self.puzzle.size();
        Grid::from_fn(size, |cell| {
            // Which part of a ship a cell is depends on the cells beside it.
            let mut sides = Part::SIDES
                .into_iter()
                .filter_map(|(down, right)| size.step(cell, down, right));
            match self.shared[cell] {
                _ if matches!(self.puzzle.hints[cell], Mark::Part(_))
                    || !self.certain.contains(cell) =>
                {
                    self.puzzle.hints[cell]
                }
                Mark::Part(_) if sides.any(|side| !self.certain.contains(side)) => Mark::Ship,
                mark => mark,
            }
        })
    }

    /// The cells that are ship in one solution and water in another.
    pub fn differing(&self) -> impl Iterator<Item = Cell> {
        self.puzzle
            .size()
            .cells()
            .filter(|&cell| self.shared[cell] == Mark::Unknown)
    }

    /// The cells that are neither proved to differ nor to agree.
    pub fn unsettled(&self) -> impl Iterator<Item = Cell> {
        self.puzzle
            .size()
            .cells()
            .filter(|&cell| self.is_unsettled(cell))
    }

    /// Settles one cell after another, until none is left or `budget` runs out.
    pub fn settle(&mut self, budget: &Budget) -> Result<(), SolveError> {
        let mut known = Knowledge::new(&self.puzzle, budget);
        known.advance(Grade::Hard);
        self.certain.extend(
            self.puzzle
                .size()
                .cells()
                .filter(|&cell| !known.is_open(cell)),
        );

        let problem = self.puzzle.problem();
        let solver = |nodes: u64| Solver::default().budget(budget.clone().work(nodes));
        let listing = solver(FIRST_NODES)
            .limit(MAX_LISTED)
            .for_each(&problem, |layout| {
                self.note(&layout);
                if budget.is_spent() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        if listing.ending == Ending::Exhausted {
            let agreed: CellSet = self.unsettled().collect();
            self.certain.extend(agreed.iter());
        }

        // One hard cell mustn't hold up the easy ones, so it waits for a later round with more nodes.
        let mut nodes = FIRST_NODES;
        while self.unsettled().next().is_some() && !budget.is_spent() {
            for cell in self
                .puzzle
                .size()
                .cells()
                .take_while(|_| !budget.is_spent())
            {
                if !self.is_unsettled(cell) {
                    continue;
                }
                let opposite = if self.shared[cell].is_ship() {
                    Fact::Water
                } else {
                    Fact::Ship
                };
                match solver(nodes).first(&problem.clone().with_clues([(cell, opposite)], []))? {
                    (Some(layout), _) => self.note(&layout),
                    (None, report) if report.is_unsolvable() => _ = self.certain.insert(cell),
                    (None, _) => {}
                }
            }
            nodes = nodes.saturating_mul(8);
        }
        Ok(())
    }

    fn is_unsettled(&self, cell: Cell) -> bool {
        self.shared[cell] != Mark::Unknown && !self.certain.contains(cell)
    }

    fn note(&mut self, solution: &Layout) {
        let other = self.puzzle.draw(solution);
        self.shared = Grid::from_fn(self.puzzle.size(), |cell| {
            match (self.shared[cell], other[cell]) {
                (ours, theirs) if ours == theirs => ours,
                (ours, theirs) if ours.is_ship() && theirs.is_ship() => Mark::Ship,
                _ => Mark::Unknown,
            }
        });
    }
}
