//! The one table of placements: those that each ship could take if it were alone on the board.
//!
//! The encodings, the counters and the samplers all start from it, and refer to a placement by its
//! index.

use std::ops::{Index, Range};

use super::layout::Ship;
use super::problem::{Fact, Problem, RegionCount, Spacing};
use crate::board::{Cell, CellSet, Grid, Size};

/// A placement that agrees with every fact about its own cells, and overfills no region.
#[derive(Clone, Debug)]
pub(crate) struct PlacedShip {
    pub ship: Ship,
    pub cells: Vec<Cell>,
    /// The cells that no other ship may cover: its own, and the ring around them if ships stay
    /// apart.
    pub claim: CellSet,
}

impl PlacedShip {
    pub fn clashes_with(&self, other: &Self) -> bool {
        other.cells.iter().any(|&cell| self.claim.contains(cell))
    }

    /// How much this ship adds to a region's count.
    pub fn share(&self, rule: &RegionCount) -> usize {
        rule.share(self.ship.kind, self.cells.iter().copied())
    }
}

/// All placements of a problem, in order of type.
pub(crate) struct PlacementTable {
    pub all: Vec<PlacedShip>,
    /// For each type, its stretch of `all`.
    pub of_kind: Vec<Range<usize>>,
    /// For each cell, the placements that cover it.
    pub covering: Grid<Vec<usize>>,
    /// The cells that some ship must cover.
    pub required: CellSet,
}

impl PlacementTable {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let mut facts = Grid::filled(size, Vec::new());
        let mut required = CellSet::new();
        for (cell, fact) in problem.facts() {
            facts[*cell].push(fact);
            if *fact != Fact::Water {
                required.insert(*cell);
            }
        }
        // Only these can be overfilled by one ship.
        let largest = problem.fleet().iter().map(|ships| ships.shape.area()).max();
        let low_counts = problem
            .counts()
            .iter()
            .filter(|rule| Some(rule.count) < largest);
        let low_counts = Grid::from_fn(size, |cell| {
            Vec::from_iter(low_counts.clone().filter(|rule| rule.region.contains(cell)))
        });
        let mut table = Self {
            all: Vec::new(),
            of_kind: Vec::new(),
            covering: Grid::filled(size, Vec::new()),
            required,
        };
        for (kind, ships) in problem.fleet().iter().enumerate() {
            let first = table.all.len();
            for placement in ships.shape.placements(size).take_while(|_| ships.count > 0) {
                let ship = Ship { kind, placement };
                let agrees = |cell| facts[cell].iter().all(|it| allows(problem, it, cell, ship));
                let overfills =
                    |rule: &&RegionCount| rule.share(kind, problem.cells(ship)) > rule.count;
                let fits = |cell| !low_counts[cell].iter().any(overfills);
                if problem.cells(ship).all(agrees) && problem.cells(ship).all(fits) {
                    table.add_if_it_fits(problem, ship);
                }
            }
            table.of_kind.push(first..table.all.len());
        }
        table.list_by_cell(size);
        table
    }

    /// Counts first, so that no list has to grow.
    fn list_by_cell(&mut self, size: Size) {
        let mut lengths = Grid::filled(size, 0);
        for &cell in self.all.iter().flat_map(|it| &it.cells) {
            lengths[cell] += 1;
        }
        self.covering = Grid::from_fn(size, |cell| Vec::with_capacity(lengths[cell]));
        for (index, placed) in self.all.iter().enumerate() {
            for &cell in &placed.cells {
                self.covering[cell].push(index);
            }
        }
    }

    /// The placements of one type.
    pub fn with_kind(&self, kind: usize) -> &[PlacedShip] {
        &self.all[self.of_kind[kind].clone()]
    }

    /// Adds `ship`, unless it keeps all ships off a required cell.
    fn add_if_it_fits(&mut self, problem: &Problem, ship: Ship) {
        let cells: Vec<Cell> = problem.cells(ship).collect();
        // The last cell first, so that the set grows once.
        let mut claim: CellSet = cells
            .iter()
            .max()
            .into_iter()
            .chain(&cells)
            .copied()
            .collect();
        if problem.spacing() == Spacing::Apart {
            let own = claim.count_common(&self.required);
            claim = claim.with_ring(problem.size());
            if claim.count_common(&self.required) > own {
                return;
            }
        }
        self.all.push(PlacedShip { ship, cells, claim });
    }
}

impl Index<usize> for PlacementTable {
    type Output = PlacedShip;

    fn index(&self, placement: usize) -> &PlacedShip {
        &self.all[placement]
    }
}

/// Whether `ship` may be the one that covers `cell`, of which `fact` is known.
pub(crate) fn allows(problem: &Problem, fact: &Fact, cell: Cell, ship: Ship) -> bool {
    let lies_within = |cells: &CellSet| problem.cells(ship).all(|at| cells.contains(at));
    match fact {
        Fact::Water => false,
        Fact::Ship => true,
        Fact::Part(part) => problem.fleet()[ship.kind].shape.part(ship.placement, cell) == *part,
        Fact::Through => {
            let joints = problem.fleet()[ship.kind]
                .shape
                .joints(ship.placement, cell);
            matches!(joints, [true, true, _, _] | [_, _, true, true])
        }
        Fact::Kind(kind) => ship.kind == *kind,
        Fact::Within(cells) => lies_within(cells),
        Fact::Beyond(cells) => !lies_within(cells),
    }
}
