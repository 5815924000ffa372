//! One formula that answers many questions, and keeps what it learns from each.

use itertools::Itertools;
use varisat::Lit;

use super::encode::encode;
use crate::Budget;
use crate::board::{Cell, Grid};
use crate::csp::sat::{Backend, SatStop};
use crate::csp::{Counters, Meter};
use crate::model::{Layout, PlacementTable, Problem, Ship};
use crate::solver::run::Search;

pub(in crate::solver) struct SatOracle {
    /// The formula's variables and clauses.
    pub size: Counters,
    backend: Backend,
    placements: PlacementTable,
    holds_ship: Grid<Lit>,
    is_taken: Vec<Lit>,
}

impl SatOracle {
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Self, SatStop> {
        let placements = PlacementTable::new(problem);
        let encoded = encode(problem, &placements, &mut Meter::new(budget.clone()))?;
        Ok(Self {
            size: Counters {
                variables: encoded.formula.var_count() as u64,
                clauses: encoded.formula.len() as u64,
                ..Counters::default()
            },
            backend: Backend::new(encoded.formula, budget)?,
            placements,
            holds_ship: encoded.holds_ship,
            is_taken: encoded.is_taken,
        })
    }

    /// The ships of a layout, which is then forbidden to every later question.
    pub fn next_layout(&mut self) -> Result<Option<Vec<Ship>>, SatStop> {
        let Some(taken) = self.solve(&[])? else {
            return Ok(None);
        };
        let blocking_clause = taken.iter().map(|&placement| !self.is_taken[placement]);
        self.backend.add_clause(blocking_clause.collect());
        Ok(Some(self.ships(taken)))
    }

    pub fn any_layout(&mut self) -> Search<Option<Layout>> {
        self.layout_assuming(&[])
    }

    /// A layout in which `cell` holds a ship, or in which it doesn't.
    pub fn layout_with(&mut self, cell: Cell, is_ship: bool) -> Search<Option<Layout>> {
        self.layout_assuming(&[self.holds_ship[cell] ^ !is_ship])
    }

    fn layout_assuming(&mut self, assumptions: &[Lit]) -> Search<Option<Layout>> {
        let taken = self.solve(assumptions)?;
        Ok(taken.map(|taken| self.ships(taken).into()))
    }

    /// The placements of a model.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Vec<usize>>, SatStop> {
        let model = self.backend.solve(assumptions)?;
        Ok(model.map(|is_true| {
            let literals = self.is_taken.iter();
            literals.positions(|it| is_true[it.index()]).collect()
        }))
    }

    fn ships(&self, placements: Vec<usize>) -> Vec<Ship> {
        let ship = |placement| self.placements[placement].ship;
        placements.into_iter().map(ship).collect()
    }
}
