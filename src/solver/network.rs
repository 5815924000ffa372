//! A fleet problem as a network of Booleans. SAT, the learning search, branch and bound and the
//! counters all start from this.
//!
//! | Variables | Constraints |
//! |---|---|
//! | Each cell: it holds a ship | It does exactly when a placement over it is taken |
//! | Each placement: it is taken | So many of each type are; at most one on each *item* |
//! | | So many cells of each region hold a ship |
//!
//! Where ships may touch, the items are the cells. Where they may not, the items are the corners of
//! cells, since two ships touch exactly when they share one. Clause learning does better with that
//! rule stated on the cells, so it is also given that way.

use itertools::{Itertools, iproduct};

use crate::board::{Cell, Grid};
use crate::csp::{ConstraintId, Gate, Lists, Network, Solution, Var};
use crate::model::{Layout, PlacedShip, PlacementTable, Problem, RegionCount, Ship, Spacing};

/// The area that ships need is counted only if they need this share of it.
const MIN_TIGHTNESS: f32 = 0.92;

/// A [`Problem`] as a [`Network`], whose solutions are its layouts. Add rules of your own to it,
/// and solve, count or draw with [`csp::Solver`](crate::csp::Solver).
///
/// ```
/// use battleship::board::{Cell, Shape, Size};
/// use battleship::csp::{Algorithm, Solver};
/// use battleship::model::{Problem, ShipType, Spacing};
/// use battleship::solver::FleetNetwork;
///
/// let ships = vec![ShipType::new(Shape::straight(3)?, 1)];
/// let mut fleet = FleetNetwork::new(&Problem::new(Size::new(1, 5)?, ships, Spacing::MayTouch));
/// let [first, second] = [0, 1].map(|col| fleet.cell(Cell::new(0, col)));
/// fleet.network.add_clause("the first cell is water", [(first, false)])?;
/// let marginals = Solver::new(Algorithm::Learning).marginals(&fleet.network)?;
/// assert_eq!(marginals.counts(second), [1, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct FleetNetwork {
    /// Each variable's values are `false` and `true`, in that order.
    pub network: Network<bool>,
    cells: Grid<Var>,
    /// By placement, like `ships`. A cover numbers its options in the same way.
    taken: Vec<Var>,
    pub(super) ships: Vec<Ship>,
    /// For each item that a placement uses, the constraint that at most one does.
    items: Vec<Option<ConstraintId>>,
}

impl FleetNetwork {
    /// The network of `problem`.
    pub fn new(problem: &Problem) -> Self {
        let table = PlacementTable::new(problem);
        let mut fleet = Self::of_sums(problem, &table);
        fleet.add_clauses(problem, &table);
        fleet
    }

    /// The variable for "a ship is on `cell`", which must be on the board.
    pub fn cell(&self, cell: Cell) -> Var {
        self.cells[cell]
    }

    /// Each placement that the facts allow, with the variable for "a ship lies there".
    pub fn placements(&self) -> impl Iterator<Item = (Ship, Var)> {
        self.ships.iter().copied().zip(self.taken.iter().copied())
    }

    /// The layout that `solution` stands for.
    pub fn layout(&self, solution: &Solution<bool>) -> Layout {
        let taken = self.placements().filter(|&(_, var)| solution[var]);
        taken.map(|(ship, _)| ship).collect()
    }

    /// The same, from the index of each variable's value.
    pub(super) fn layout_of(&self, assignment: &[usize]) -> Layout {
        let taken = self
            .placements()
            .filter(|(_, var)| assignment[var.index()] == 1);
        taken.map(|(ship, _)| ship).collect()
    }

    /// The values of the cells and the placements, which are the first variables.
    pub(super) fn assignment_of(&self, problem: &Problem, layout: &Layout) -> Vec<usize> {
        let mut assignment = vec![0; problem.size().area()];
        for cell in layout.ships().iter().flat_map(|&ship| problem.cells(ship)) {
            assignment[self.cells[cell].index()] = 1;
        }
        let is_taken = |ship| usize::from(layout.ships().binary_search(ship).is_ok());
        assignment.extend(self.ships.iter().map(is_taken));
        assignment
    }

    /// Without what only clause learning needs.
    pub(super) fn of_sums(problem: &Problem, table: &PlacementTable) -> Self {
        let mut network = Network::new();
        let mut fleet = Self {
            cells: Grid::from_fn(problem.size(), |_| network.add_boolean("cell")),
            taken: table
                .all
                .iter()
                .map(|_| network.add_boolean("placement"))
                .collect(),
            ships: table.all.iter().map(|placed| placed.ship).collect(),
            items: Vec::new(),
            network,
        };
        for (cell, covering) in table.covering.iter() {
            fleet.define(fleet.cells[cell], covering.iter().copied());
        }
        for cell in table.required.iter() {
            let is_ship = Gate::Clause { positive: 1 };
            fleet
                .network
                .add_gate("a known ship cell", is_ship, [fleet.cells[cell]]);
        }
        for (ships, of_kind) in problem.fleet().iter().zip(&table.of_kind) {
            let taken = fleet.taken[of_kind.clone()].iter().copied();
            fleet
                .network
                .add_gate("the ships of a type", Gate::exactly(ships.count), taken);
        }
        fleet.add_items(problem, table);
        // The table's placements already keep out of the regions whose count is zero.
        for rule in problem.counts().iter().filter(|rule| rule.count > 0) {
            fleet.count_region(rule, table);
        }
        fleet
    }

    /// `result` is true exactly when one of these `placements` is taken.
    fn define(&mut self, result: Var, placements: impl Iterator<Item = usize>) {
        let scope = [result]
            .into_iter()
            .chain(placements.map(|it| self.taken[it]));
        self.network
            .add_gate("a cell and its placements", Gate::Any, scope);
    }

    fn add_items(&mut self, problem: &Problem, table: &PlacementTable) {
        let [rows, columns] = item_grid(problem);
        let mut uses = Vec::new();
        let mut latest_user = vec![None; rows * columns];
        for (placed, &taken) in table.all.iter().zip(&self.taken) {
            for item in placed.cells.iter().flat_map(|&it| items_of(problem, it)) {
                if latest_user[item].replace(taken) != Some(taken) {
                    uses.push((item as u32, taken));
                }
            }
        }
        let add = |users: &[Var]| {
            (!users.is_empty()).then(|| {
                let users = users.iter().copied();
                self.network
                    .add_gate("no two ships meet", Gate::AT_MOST_ONE, users)
            })
        };
        self.items = Vec::from_iter(Lists::grouping(rows * columns, &uses).iter().map(add));

        // A count sweeps the board line by line, from any corner.
        let along = |lines: usize, is_backwards| {
            (0..lines).map(move |it| if is_backwards { lines - 1 - it } else { it })
        };
        for (is_by_columns, is_backwards, is_back_along) in
            iproduct!([false, true], [false, true], [false, true])
        {
            let [lines, places] = if is_by_columns {
                [columns, rows]
            } else {
                [rows, columns]
            };
            let item = |(line, place)| {
                if is_by_columns {
                    place * columns + line
                } else {
                    line * columns + place
                }
            };
            let order = iproduct!(along(lines, is_backwards), along(places, is_back_along));
            self.network
                .advice
                .sweep_orders
                .push(order.filter_map(|it| self.items[item(it)]).collect());
        }
    }

    fn count_region(&mut self, rule: &RegionCount, table: &PlacementTable) {
        let mut counted = Vec::new();
        for (cell, covering) in table.covering.iter() {
            if !rule.region.contains(cell) || covering.is_empty() {
                continue;
            }
            let Some(kind) = rule.kind else {
                counted.push(self.cells[cell]);
                continue;
            };
            let holds_kind = self.network.add_boolean("cell of a type");
            self.define(
                holds_kind,
                covering
                    .iter()
                    .copied()
                    .filter(|it| table.of_kind[kind].contains(it)),
            );
            counted.push(holds_kind);
        }
        self.network
            .add_gate("the count of a region", Gate::exactly(rule.count), counted);
    }

    /// Adds what only clause learning needs.
    pub(super) fn add_clauses(&mut self, problem: &Problem, table: &PlacementTable) {
        for (placed, &taken) in table.all.iter().zip(&self.taken) {
            // A longer ship decides more. Bent ships have so many placements that ruling one out
            // says little.
            let is_straight = problem.fleet()[placed.ship.kind].shape.is_straight();
            let priority = if is_straight {
                0.5 * (placed.cells.len() as f32).powf(1.5)
            } else {
                0.3
            };
            self.network.advice.set_priority(taken, priority);
        }
        if problem.spacing() == Spacing::MayTouch {
            return;
        }
        let used_items = self.define_used_items(problem, table);
        let first = self.network.constraints().len();
        if let Some((needed, used)) = used_items {
            self.network
                .add_gate("the area of the fleet", Gate::exactly(needed), used);
        }
        // Straight ships never have cells corner to corner, which covers most of each ring.
        let are_straight = problem.fleet().iter().all(|it| it.shape.is_straight());
        for cell in problem.size().cells().filter(|_| are_straight) {
            let diagonals = [-1, 1]
                .into_iter()
                .filter_map(|right| problem.size().step(cell, 1, right));
            let scope = [cell].into_iter().chain(diagonals).map(|it| self.cells[it]);
            self.network.add_gate("no diagonal", Gate::Exclusion, scope);
        }
        for placement in 0..table.all.len() {
            self.surround(placement, table, are_straight);
        }
        let advice = &mut self.network.advice;
        let items = self.items.iter().flatten().map(|it| it.index());
        advice.only_as_sums = items
            .minmax()
            .into_option()
            .map_or(0..0, |(first, last)| first..last + 1);
        self.network.advice.only_as_clauses = first..self.network.constraints().len();
    }

    /// The fleet uses a known number of items. Where few are to spare, counting them ends a search
    /// that has wasted too many, long before the last ship finds no room. Returns that number, and
    /// a variable for each item.
    fn define_used_items(
        &mut self,
        problem: &Problem,
        table: &PlacementTable,
    ) -> Option<(usize, Vec<Var>)> {
        let of_kind = |kind: usize| {
            let each = table
                .with_kind(kind)
                .first()
                .map_or(0, |it| items(problem, &it.cells).count());
            each.saturating_mul(problem.fleet()[kind].count)
        };
        let needed = (0..problem.fleet().len())
            .map(of_kind)
            .fold(0, usize::saturating_add);
        if (needed as f32) < MIN_TIGHTNESS * self.items.len() as f32 {
            return None;
        }
        let define = |&item: &ConstraintId| {
            let is_used = self.network.add_boolean("used corner");
            let scope = [&[is_used], self.network.scope(item)].concat();
            self.network
                .add_gate("a corner and its placements", Gate::Any, scope);
            is_used
        };
        Some((needed, self.items.iter().flatten().map(define).collect()))
    }

    /// A ship has water all around it. Two that overlap then have one's cell in the other's ring,
    /// unless they have the very same cells. And cells of a ship's shape with water beside them are
    /// that ship.
    fn surround(&mut self, placement: usize, table: &PlacementTable, skips_diagonals: bool) {
        let PlacedShip { cells, claim, .. } = &table[placement];
        let is_diagonal = |at: Cell| {
            cells
                .iter()
                .any(|it| it.touches(at) && it.steps_to(at) == 2)
        };
        let is_beside = |&at: &Cell| cells.iter().any(|it| it.steps_to(at) == 1);
        let ring = claim
            .iter()
            .filter(|&at| !(cells.contains(&at) || skips_diagonals && is_diagonal(at)));
        let ring = ring.collect_vec();
        let has_same_cells = |&other: &usize| {
            let others = &table[other].cells;
            others.len() == cells.len() && others.iter().all(|it| cells.contains(it))
        };
        let twins = table.covering[cells[0]]
            .iter()
            .copied()
            .filter(has_same_cells)
            .collect_vec();
        let taken = |placement: &usize| self.taken[*placement];
        let holds_ship = |cell: &Cell| self.cells[*cell];

        let rivals = twins.iter().filter(|&&twin| twin > placement).map(taken);
        let excluded = [taken(&placement)]
            .into_iter()
            .chain(ring.iter().map(holds_ship))
            .chain(rivals);
        self.network
            .add_gate("water around a ship", Gate::Exclusion, excluded);

        let mut clause = ring
            .iter()
            .filter(|it| is_beside(it))
            .map(holds_ship)
            .chain(twins.iter().map(taken))
            .collect_vec();
        let positive = clause.len() as u32;
        clause.extend(cells.iter().map(holds_ship));
        self.network.add_gate(
            "cells within water are a ship",
            Gate::Clause { positive },
            clause,
        );
    }
}

/// How many rows and columns of items a board has.
pub(super) fn item_grid(problem: &Problem) -> [usize; 2] {
    let margin = usize::from(problem.spacing() == Spacing::Apart);
    [
        problem.size().height() + margin,
        problem.size().width() + margin,
    ]
}

/// The items of one cell, numbered in reading order.
fn items_of(problem: &Problem, cell: Cell) -> impl Iterator<Item = usize> + use<> {
    let [_, columns] = item_grid(problem);
    let first = usize::from(cell.row) * columns + usize::from(cell.col);
    let corners = [first, first + 1, first + columns, first + columns + 1];
    let is_apart = problem.spacing() == Spacing::Apart;
    corners.into_iter().take(if is_apart { 4 } else { 1 })
}

/// The items of a ship on `cells`.
pub(super) fn items(problem: &Problem, cells: &[Cell]) -> impl Iterator<Item = usize> + use<> {
    let mut items = Vec::from_iter(cells.iter().flat_map(|&it| items_of(problem, it)));
    items.sort_unstable();
    items.dedup();
    items.into_iter()
}
