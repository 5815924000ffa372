//! A fleet problem as clauses: a Boolean per cell ("holds a ship") and one per placement.

use itertools::Itertools;
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::cnf::{at_most_one, define_as_any, exactly};
use crate::board::{Cell, Grid, Size};
use crate::model::{PlacedShip, PlacementTable, Problem, RegionCount, Spacing};
use crate::solver::run::{Run, Search};

pub(super) struct Encoded {
    pub formula: CnfFormula,
    /// For each cell. These are the first variables, in reading order.
    pub holds_ship: Grid<Lit>,
    /// For each placement. These are the next variables, in the table's order.
    pub is_taken: Vec<Lit>,
}

pub(super) fn encode(
    problem: &Problem,
    placements: &PlacementTable,
    run: &mut Run,
) -> Search<Encoded> {
    let mut formula = CnfFormula::new();
    let holds_ship = Grid::from_fn(problem.size(), |_| formula.new_lit());
    let is_taken = formula.new_lit_iter(placements.all.len()).collect();
    let mut encoded = Encoded {
        formula,
        holds_ship,
        is_taken,
    };

    encoded.define_cells(problem.spacing(), placements, run)?;
    if problem.spacing() == Spacing::Apart {
        encoded.keep_apart(problem, placements, run)?;
    }
    for rule in problem.counts() {
        let counted = encoded.counted_cells(rule, placements);
        exactly(&mut encoded.formula, &counted, rule.count, run)?;
    }
    for (ships, of_kind) in problem.fleet().iter().zip(&placements.of_kind) {
        let literals = &encoded.is_taken[of_kind.clone()];
        exactly(&mut encoded.formula, literals, ships.count, run)?;
    }
    Ok(encoded)
}

impl Encoded {
    /// A cell holds a ship exactly when a placement over it is taken, and some cells must.
    fn define_cells(
        &mut self,
        spacing: Spacing,
        placements: &PlacementTable,
        run: &mut Run,
    ) -> Search {
        for (cell, covering) in placements.covering.iter() {
            run.tick()?;
            let covering = covering
                .iter()
                .map(|&index| self.is_taken[index])
                .collect_vec();
            define_as_any(&mut self.formula, self.holds_ship[cell], &covering);
            // Ships that are kept apart can't overlap anyway.
            if spacing == Spacing::MayTouch {
                at_most_one(&mut self.formula, &covering);
            }
        }
        for cell in placements.required.iter() {
            self.formula.add_clause(&[self.holds_ship[cell]]);
        }
        Ok(())
    }

    /// A ship is a set of ship cells with water all around, and every such set is a ship.
    fn keep_apart(
        &mut self,
        problem: &Problem,
        placements: &PlacementTable,
        run: &mut Run,
    ) -> Search {
        // Straight ships never have cells corner to corner, and that one rule covers most of each
        // ship's ring.
        let all_straight = problem
            .fleet()
            .iter()
            .all(|ships| ships.shape.is_straight());
        if all_straight {
            self.forbid_diagonals(problem.size());
        }
        for (index, ship) in placements.all.iter().enumerate() {
            run.tick()?;
            let ring = ship
                .claim
                .iter()
                .filter(|cell| !ship.cells.contains(cell))
                .filter(|&cell| !(all_straight && is_diagonal_to(ship, cell)))
                .map(|cell| self.holds_ship[cell])
                .collect_vec();
            for &beside in &ring {
                self.formula.add_clause(&[!self.is_taken[index], !beside]);
            }
            self.require_ship_within(ring, index, placements);
        }
        Ok(())
    }

    fn forbid_diagonals(&mut self, size: Size) {
        for cell in size.cells() {
            for right in [-1, 1] {
                if let Some(diagonal) = size.step(cell, 1, right) {
                    self.formula
                        .add_clause(&[!self.holds_ship[cell], !self.holds_ship[diagonal]]);
                }
            }
        }
    }

    /// If the cells of placement `index` are ship and its `ring` is water, then exactly one
    /// placement on those cells is taken. There may be several, as two types may have one shape.
    fn require_ship_within(&mut self, ring: Vec<Lit>, index: usize, placements: &PlacementTable) {
        let ship = &placements.all[index];
        let mut clause = ring;
        clause.extend(ship.cells.iter().map(|&cell| !self.holds_ship[cell]));
        for &twin in &placements.covering[ship.cells[0]] {
            if has_same_cells(ship, &placements.all[twin]) {
                clause.push(self.is_taken[twin]);
                if twin > index {
                    self.formula
                        .add_clause(&[!self.is_taken[index], !self.is_taken[twin]]);
                }
            }
        }
        self.formula.add_clause(&clause);
    }

    /// For each cell of the region that could count, a literal that is true when it does.
    fn counted_cells(&mut self, rule: &RegionCount, placements: &PlacementTable) -> Vec<Lit> {
        let mut counted = Vec::new();
        for (cell, covering) in placements.covering.iter() {
            if !rule.region.contains(cell) || covering.is_empty() {
                continue;
            }
            let Some(kind) = rule.kind else {
                counted.push(self.holds_ship[cell]);
                continue;
            };
            let of_kind = covering
                .iter()
                .filter(|index| placements.of_kind[kind].contains(index))
                .map(|&index| self.is_taken[index])
                .collect_vec();
            let holds_kind = self.formula.new_lit();
            define_as_any(&mut self.formula, holds_kind, &of_kind);
            counted.push(holds_kind);
        }
        counted
    }
}

fn is_diagonal_to(ship: &PlacedShip, cell: Cell) -> bool {
    ship.cells
        .iter()
        .any(|&own| own.touches(cell) && own.steps_to(cell) == 2)
}

fn has_same_cells(ship: &PlacedShip, other: &PlacedShip) -> bool {
    other.cells.len() == ship.cells.len()
        && other.cells.iter().all(|cell| ship.cells.contains(cell))
}
