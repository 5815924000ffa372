//! A fleet problem as clauses: a Boolean per cell ("holds a ship") and one per placement.

use itertools::Itertools;
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::cnf::{at_most_one, exactly};
use crate::board::{Cell, Grid};
use crate::model::{PlacedShip, PlacementTable};
use crate::model::{Problem, RegionCount, Spacing};
use crate::solver::run::{Run, Search};

pub(super) struct Encoded {
    pub formula: CnfFormula,
    /// The first variables, in reading order.
    cells: Grid<Lit>,
    /// The next variables, in the candidates' order.
    pub placements: Vec<Lit>,
}

pub(super) fn encode(
    problem: &Problem,
    candidates: &PlacementTable,
    run: &mut Run,
) -> Search<Encoded> {
    let mut formula = CnfFormula::new();
    let cells = Grid::from_fn(problem.size(), |_| formula.new_lit());
    let placements = candidates.all.iter().map(|_| formula.new_lit()).collect();
    let mut encoded = Encoded {
        formula,
        cells,
        placements,
    };

    for (cell, covering) in candidates.covering.iter() {
        run.tick()?;
        let covering = covering
            .iter()
            .map(|&index| encoded.placements[index])
            .collect_vec();
        define_as_any(&mut encoded.formula, encoded.cells[cell], &covering);
        if problem.spacing() == Spacing::MayTouch {
            at_most_one(&mut encoded.formula, &covering);
        }
    }
    for cell in candidates.required.iter() {
        encoded.formula.add_clause(&[encoded.cells[cell]]);
    }
    if problem.spacing() == Spacing::Apart {
        encoded.keep_apart(problem, candidates, run)?;
    }
    for rule in problem.counts() {
        let counted = encoded.counted_cells(rule, candidates);
        exactly(&mut encoded.formula, &counted, rule.count, run)?;
    }
    for (ships, of_kind) in problem.fleet().iter().zip(&candidates.of_kind) {
        exactly(
            &mut encoded.formula,
            &encoded.placements[of_kind.clone()],
            ships.count,
            run,
        )?;
    }
    Ok(encoded)
}

/// `any` is true exactly when one of `literals` is.
fn define_as_any(formula: &mut CnfFormula, any: Lit, literals: &[Lit]) {
    formula.add_clause(&[&[!any], literals].concat());
    for &literal in literals {
        formula.add_clause(&[!literal, any]);
    }
}

impl Encoded {
    /// A ship is a set of ship cells with water all around, and every such set is a ship.
    fn keep_apart(
        &mut self,
        problem: &Problem,
        candidates: &PlacementTable,
        run: &mut Run,
    ) -> Search {
        let size = problem.size();
        // Straight ships never have cells corner to corner, and that one rule covers most of each ring.
        let all_straight = problem
            .fleet()
            .iter()
            .all(|ships| ships.shape.is_straight());
        for cell in size.cells().filter(|_| all_straight) {
            for corner in [-1, 1]
                .into_iter()
                .filter_map(|right| size.step(cell, 1, right))
            {
                self.formula
                    .add_clause(&[!self.cells[cell], !self.cells[corner]]);
            }
        }
        let is_corner_of = |ship: &PlacedShip, at: Cell| {
            ship.cells
                .iter()
                .any(|&own| own.touches(at) && own.steps_to(at) == 2)
        };

        for (index, ship) in candidates.all.iter().enumerate() {
            run.tick()?;
            let ring = ship.claim.iter().filter(|&at| {
                !(ship.cells.contains(&at) || all_straight && is_corner_of(ship, at))
            });
            let mut clause = ring.map(|at| self.cells[at]).collect_vec();
            for &beside in &clause {
                self.formula.add_clause(&[!self.placements[index], !beside]);
            }
            clause.extend(ship.cells.iter().map(|&at| !self.cells[at]));
            // Two types may have the same shape.
            for &twin in &candidates.covering[ship.cells[0]] {
                let other = &candidates.all[twin];
                if other.cells.len() == ship.cells.len()
                    && other.cells.iter().all(|at| ship.cells.contains(at))
                {
                    clause.push(self.placements[twin]);
                    if twin > index {
                        self.formula
                            .add_clause(&[!self.placements[index], !self.placements[twin]]);
                    }
                }
            }
            self.formula.add_clause(&clause);
        }
        Ok(())
    }

    /// For each cell of the region that could count, a literal that is true when it does.
    fn counted_cells(&mut self, rule: &RegionCount, candidates: &PlacementTable) -> Vec<Lit> {
        let mut counted = Vec::new();
        for (cell, covering) in candidates.covering.iter() {
            if !rule.region.contains(cell) || covering.is_empty() {
                continue;
            }
            counted.push(rule.kind.map_or(self.cells[cell], |kind| {
                let of_kind = covering
                    .iter()
                    .filter(|index| candidates.of_kind[kind].contains(index));
                let literal = self.formula.new_lit();
                define_as_any(
                    &mut self.formula,
                    literal,
                    &of_kind.map(|&index| self.placements[index]).collect_vec(),
                );
                literal
            }));
        }
        counted
    }
}
