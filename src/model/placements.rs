//! The one table of placements: those that each ship could take if it were alone on the board.
//!
//! The encodings, the counters and the samplers all start from it, and refer to a placement by its index.

use std::ops::Range;

use super::layout::Ship;
use super::problem::{Fact, Problem, RegionCount, Spacing};
use crate::board::{Cell, CellSet, Grid};

/// A placement that agrees with every fact about its own cells, and overfills no region.
#[derive(Clone, Debug)]
pub(crate) struct PlacedShip {
    pub ship: Ship,
    pub cells: Vec<Cell>,
    /// The cells that no other ship may cover: its own, and the ring around them if ships stay apart.
    pub claim: CellSet,
}

impl PlacedShip {
    pub fn clashes_with(&self, other: &Self) -> bool {
        other.cells.iter().any(|&cell| self.claim.contains(cell))
    }

    /// How much this ship adds to a region's count.
    pub fn share(&self, rule: &RegionCount) -> usize {
        if rule.kind.is_some_and(|kind| kind != self.ship.kind) {
            return 0;
        }
        self.cells
            .iter()
            .filter(|&&cell| rule.region.contains(cell))
            .count()
    }
}

/// All candidates of a problem, grouped by type.
pub(crate) struct PlacementTable {
    pub all: Vec<PlacedShip>,
    /// For each type, its stretch of `all`.
    pub of_kind: Vec<Range<usize>>,
    /// For each cell, the candidates that cover it.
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
        let mut found = Self {
            all: Vec::new(),
            of_kind: Vec::new(),
            covering: Grid::filled(size, Vec::new()),
            required,
        };
        for (kind, ships) in problem.fleet().iter().enumerate() {
            let first = found.all.len();
            for placement in ships.shape.placements(size).take_while(|_| ships.count > 0) {
                let ship = Ship { kind, placement };
                let agrees = |cell| {
                    facts[cell]
                        .iter()
                        .all(|fact| allows(problem, fact, cell, ship))
                };
                if problem.cells(ship).all(agrees) {
                    found.consider(problem, ship);
                }
            }
            found.of_kind.push(first..found.all.len());
        }
        found
    }

    fn consider(&mut self, problem: &Problem, ship: Ship) {
        let cells: Vec<Cell> = problem.cells(ship).collect();
        let mut claim: CellSet = cells.iter().copied().collect();
        if problem.spacing() == Spacing::Apart {
            for beside in cells.iter().flat_map(|&cell| problem.size().around(cell)) {
                if claim.insert(beside) && self.required.contains(beside) {
                    return;
                }
            }
        }
        let candidate = PlacedShip { ship, cells, claim };
        if problem
            .counts()
            .iter()
            .all(|rule| rule.count >= candidate.cells.len() || candidate.share(rule) <= rule.count)
        {
            for &cell in &candidate.cells {
                self.covering[cell].push(self.all.len());
            }
            self.all.push(candidate);
        }
    }
}

/// Whether `ship` may be the one that covers `cell`, of which `fact` is known.
fn allows(problem: &Problem, fact: &Fact, cell: Cell, ship: Ship) -> bool {
    let lies_within = |cells: &CellSet| problem.cells(ship).all(|at| cells.contains(at));
    match fact {
        Fact::Water => false,
        Fact::Ship => true,
        Fact::Part(part) => problem.fleet()[ship.kind].shape.part(ship.placement, cell) == *part,
        Fact::Kind(kind) => ship.kind == *kind,
        Fact::Within(cells) => lies_within(cells),
        Fact::Beyond(cells) => !lies_within(cells),
    }
}
