//! A fleet problem as clauses and counts: a variable for each cell ("holds a ship"), and then one
//! for each placement.
//!
//! A placement makes its cells ship and, where ships stay apart, its ring water. Two placements that
//! overlap then have one's cell in the other's ring, unless they have the very same cells.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::{Demand, Formula};
use super::literal::Lit;
use crate::board::{Cell, Grid, Size};
use crate::model::{PlacementTable, Problem, RegionCount, Spacing};
use crate::solver::points::{point_count, points};
use crate::{Budget, Limit};

/// The area that ships need is counted only if they need this share of it.
const MIN_TIGHTNESS: f32 = 0.92;
/// Smaller demands cost more to watch than they save.
const MIN_SHIP_DEMAND: i32 = 2;
const MIN_WATER_DEMAND: i32 = 3;
/// Between looks at the clock.
const PLACEMENTS_PER_CHECK: usize = 1024;

/// Which variable stands for what.
#[derive(Clone, Copy)]
pub(super) struct Variables {
    size: Size,
}

impl Variables {
    pub fn of(problem: &Problem) -> Self {
        Self {
            size: problem.size(),
        }
    }

    pub fn cell(self, cell: Cell) -> Lit {
        Lit::new(
            usize::from(cell.row) * self.size.width() + usize::from(cell.col),
            true,
        )
    }

    /// `None` for a cell's variable. An index past the placements is of neither.
    pub fn as_placement(self, variable: usize) -> Option<usize> {
        variable.checked_sub(self.size.area())
    }

    pub fn placement(self, index: usize) -> Lit {
        Lit::new(self.size.area() + index, true)
    }
}

pub(in crate::solver) fn encode(
    problem: &Problem,
    table: &PlacementTable,
    budget: &Budget,
) -> Result<Formula, Limit> {
    let mut encoder = Encoder {
        problem,
        table,
        variables: Variables::of(problem),
        bordering: Grid::filled(problem.size(), Vec::new()),
        formula: Formula::new(problem.size().area() + table.all.len()),
    };
    encoder.define_cells();
    if problem.spacing() == Spacing::Apart {
        encoder.keep_apart(budget)?;
        encoder.count_area();
    }
    for rule in problem.counts() {
        budget.check()?;
        encoder.count_region(rule);
    }
    for (ships, of_kind) in problem.fleet().iter().zip(&table.of_kind) {
        let placements = encoder.placements(of_kind.clone());
        encoder.formula.exactly(ships.count, &placements);
    }
    Ok(encoder.formula)
}

struct Encoder<'a> {
    problem: &'a Problem,
    table: &'a PlacementTable,
    variables: Variables,
    formula: Formula,
    /// For each cell, the placements that would make it water.
    bordering: Grid<Vec<usize>>,
}

impl Encoder<'_> {
    fn placements(&self, indices: impl IntoIterator<Item = usize>) -> Vec<Lit> {
        indices
            .into_iter()
            .map(|it| self.variables.placement(it))
            .collect()
    }

    fn define_cells(&mut self) {
        for cell in self.table.required.iter() {
            self.formula.add_clause([self.variables.cell(cell)]);
        }
        for (cell, covering) in self.table.covering.iter() {
            let covering = self.placements(covering.iter().copied());
            self.formula
                .define_as_any(self.variables.cell(cell), &covering);
            if self.problem.spacing() == Spacing::MayTouch {
                self.formula.at_most(1, covering);
            }
        }
    }

    fn keep_apart(&mut self, budget: &Budget) -> Result<(), Limit> {
        let size = self.problem.size();
        let cell = |at: Cell| self.variables.cell(at);
        // Straight ships never have cells corner to corner, which covers most of each ring.
        let all_straight = self.problem.fleet().iter().all(|it| it.shape.is_straight());
        for at in size.cells().filter(|_| all_straight) {
            for diagonal in [-1, 1]
                .into_iter()
                .filter_map(|right| size.step(at, 1, right))
            {
                self.formula.imply(cell(at), !cell(diagonal));
            }
        }
        for (index, ship) in self.table.all.iter().enumerate() {
            if index.is_multiple_of(PLACEMENTS_PER_CHECK) {
                budget.check()?;
            }
            let is_diagonal = |at: Cell| {
                ship.cells
                    .iter()
                    .any(|it| it.touches(at) && it.steps_to(at) == 2)
            };
            let mut ring = ship
                .claim
                .iter()
                .filter(|it| !ship.cells.contains(it))
                .collect_vec();
            for &at in &ring {
                self.bordering[at].push(index);
            }
            ring.retain(|&it| !(all_straight && is_diagonal(it)));
            let taken = self.variables.placement(index);
            for &beside in &ring {
                self.formula.imply(taken, !cell(beside));
            }

            // If its cells are ship and those beside them water, it is taken, or one just like it.
            let beside = ring
                .iter()
                .filter(|at| ship.cells.iter().any(|it| it.steps_to(**at) == 1));
            let mut clause = beside.map(|&it| cell(it)).collect_vec();
            clause.extend(ship.cells.iter().map(|&it| !cell(it)));
            for &other in &self.table.covering[ship.cells[0]] {
                let cells = &self.table[other].cells;
                if cells.len() == ship.cells.len() && cells.iter().all(|it| ship.cells.contains(it))
                {
                    clause.push(self.variables.placement(other));
                    if other > index {
                        self.formula.imply(taken, !self.variables.placement(other));
                    }
                }
            }
            self.formula.add_clause(clause);
        }
        Ok(())
    }

    /// The fleet uses a known number of points. Where few are to spare, counting them ends a search
    /// that has wasted too many, long before the last ship finds no room.
    fn count_area(&mut self) {
        let size = self.problem.size();
        let points_of_kind = |kind: usize| {
            let ship = self.table.with_kind(kind).first();
            ship.map_or(0, |ship| points(size, &ship.cells).len())
                * self.problem.fleet()[kind].count
        };
        let needed: usize = (0..self.problem.fleet().len()).map(points_of_kind).sum();
        if (needed as f32) < MIN_TIGHTNESS * point_count(size) as f32 {
            return;
        }
        let mut using = vec![Vec::new(); point_count(size)];
        for (index, ship) in self.table.all.iter().enumerate() {
            for point in points(size, &ship.cells) {
                using[point].push(self.variables.placement(index));
            }
        }
        let mut used = Vec::new();
        for placements in using {
            let is_used = self.formula.new_variable();
            self.formula.define_as_any(is_used, &placements);
            used.push(is_used);
        }
        self.formula.exactly(needed, &used);
    }

    fn count_region(&mut self, rule: &RegionCount) {
        let is_counted =
            |&cell: &Cell| rule.region.contains(cell) && !self.table.covering[cell].is_empty();
        let cells = self.problem.size().cells().filter(is_counted).collect_vec();
        let literals = cells
            .iter()
            .map(|&cell| self.holds(cell, rule.kind))
            .collect_vec();
        let of_ship = self.formula.bounds.len() as u32;
        let of_water = of_ship + 1;
        self.formula.exactly(rule.count, &literals);
        if rule.kind.is_none() && cells.len() <= Demand::MAX_LITERALS {
            let mut add = |count, by_cell, min_size| {
                let demands =
                    demands(self.variables, &cells, by_cell).filter(|it| it.size >= min_size);
                self.formula
                    .demands
                    .extend(demands.map(|demand| (count, demand)));
            };
            add(of_ship, &self.table.covering, MIN_SHIP_DEMAND);
            add(of_water, &self.bordering, MIN_WATER_DEMAND);
        }
    }

    /// That `cell` holds a ship: of one type, or of any.
    fn holds(&mut self, cell: Cell, kind: Option<usize>) -> Lit {
        let Some(kind) = kind else {
            return self.variables.cell(cell);
        };
        let covering = self.table.covering[cell].iter().copied();
        let of_kind = self.placements(covering.filter(|it| self.table.of_kind[kind].contains(it)));
        let holds_kind = self.formula.new_variable();
        self.formula.define_as_any(holds_kind, &of_kind);
        holds_kind
    }
}

/// For each placement that `by_cell` lists at some of `cells`, which of them those are.
fn demands(
    variables: Variables,
    cells: &[Cell],
    by_cell: &Grid<Vec<usize>>,
) -> impl Iterator<Item = Demand> + use<> {
    let mut masks = FxHashMap::<usize, u64>::default();
    for (position, &cell) in cells.iter().enumerate() {
        for &placement in &by_cell[cell] {
            *masks.entry(placement).or_default() |= 1 << position;
        }
    }
    let in_order = masks
        .into_iter()
        .filter(|(_, mask)| !mask.is_power_of_two())
        .sorted_unstable();
    in_order.map(move |(placement, mask)| Demand {
        premise: variables.placement(placement),
        size: mask.count_ones() as i32,
        mask,
    })
}
