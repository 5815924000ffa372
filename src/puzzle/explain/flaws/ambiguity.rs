//! Where the solutions of an ambiguous puzzle differ. The cells where they don't are its backbone.

use std::ops::ControlFlow;

use super::survey::Survey;
use crate::Budget;
use crate::board::{Cell, CellSet, Grid};
use crate::model::{Fact, Layout, Problem};
use crate::puzzle::explain::grid::{Decision, Knowledge};
use crate::puzzle::explain::proof::prove::{flat_step, prove_fact};
use crate::puzzle::explain::techniques::easiest::advance;
use crate::puzzle::explain::words::wording::tell;
use crate::puzzle::line::sides;
use crate::puzzle::{Deduction, ExplainError, Givens, Grade, Mark};
use crate::solver::{Ending, SolveError, Solver};

/// A puzzle with no more solutions than this is settled by listing them.
const MAX_LISTED: u64 = 200;
/// The work that each question gets, in the first round.
const FIRST_WORK: u64 = 100_000;
/// How many times more it gets with each further round.
const WORK_GROWTH: u64 = 8;

/// What is known of the cells on which all of a puzzle's solutions agree.
#[derive(Clone, Debug)]
pub struct Ambiguity {
    givens: Givens,
    /// What the solutions found so far share.
    shared: Grid<Mark>,
    /// The cells that are proved to be ship in every solution, or water in every one.
    certain: CellSet,
}

impl Ambiguity {
    pub(in crate::puzzle) fn new(givens: &Givens, first: &Layout, second: &Layout) -> Self {
        let mut ambiguity = Self {
            givens: givens.clone(),
            shared: givens.draw(first),
            certain: CellSet::new(),
        };
        ambiguity.add_solution(second);
        ambiguity
    }

    /// What all solutions are proved to share, with [`Mark::Unknown`] elsewhere.
    pub fn common(&self) -> Grid<Mark> {
        Grid::from_fn(self.givens.size(), |cell| self.common_mark(cell))
    }

    /// The cells that are ship in one solution and water in another.
    pub fn differing(&self) -> impl Iterator<Item = Cell> {
        let cells = self.givens.size().cells();
        cells.filter(|&cell| self.shared[cell] == Mark::Unknown)
    }

    /// The cells that are neither proved to differ nor to agree.
    pub fn unsettled(&self) -> impl Iterator<Item = Cell> {
        let cells = self.givens.size().cells();
        cells.filter(|&cell| self.is_unsettled(cell))
    }

    /// Settles one cell after another, until none is left or `budget` runs out.
    pub fn settle(&mut self, budget: &Budget) -> Result<(), SolveError> {
        if self.givens.bent.check_explainable().is_ok() {
            self.settle_by_rules(budget);
        }
        let problem = self.givens.problem();
        self.settle_by_listing(&problem, budget)?;
        // One hard cell mustn't hold up the easy ones, so it waits for a round with more work.
        let mut work = FIRST_WORK;
        while self.unsettled().next().is_some() && !budget.is_spent() {
            self.settle_each_cell(&problem, &budget.clone().work(work))?;
            work = work.saturating_mul(WORK_GROWTH);
        }
        Ok(())
    }

    /// A step that holds in every solution, if it takes at most `max_steps` with those inside its
    /// suppositions. `None` if the solutions differ at every open cell.
    pub fn hint(
        &mut self,
        max_steps: usize,
        budget: &Budget,
    ) -> Result<Option<Deduction>, ExplainError> {
        self.givens.bent.check_explainable()?;
        let givens = self.givens.clone();
        let mut known = Knowledge::new(&givens, budget);
        let mut step = flat_step(&known, None)?;
        if step.is_none() {
            self.settle(budget)?;
            if let Some(cell) = known.open_cells().find(|&it| self.certain.contains(it)) {
                let is_ship = self.shared[cell].is_ship();
                step = Some(prove_fact(&known, Decision { cell, is_ship }, max_steps)?);
            }
        }
        let told = step.map(|step| tell(&mut known, &step));
        budget.check()?;
        Ok(told)
    }

    /// How many solutions there are, and which hint would leave the fewest.
    pub fn survey(&self, budget: &Budget) -> Result<Survey, SolveError> {
        Survey::of(&self.givens, budget)
    }

    /// The rules are sound, so every solution has what they decide.
    fn settle_by_rules(&mut self, budget: &Budget) {
        let mut known = Knowledge::new(&self.givens, budget);
        advance(&mut known, Grade::Hard);
        let cells = self.givens.size().cells();
        self.certain
            .extend(cells.filter(|&cell| !known.is_open(cell)));
    }

    /// Lists some solutions. If those are all that there are, what they share is certain.
    fn settle_by_listing(&mut self, problem: &Problem, budget: &Budget) -> Result<(), SolveError> {
        let solver = Solver::default()
            .budget(budget.clone().work(FIRST_WORK))
            .limit(MAX_LISTED);
        let report = solver.for_each(problem, |layout| {
            self.add_solution(&layout);
            if budget.is_spent() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if report.ending == Ending::Exhausted {
            self.certain.extend(Vec::from_iter(self.unsettled()));
        }
        Ok(())
    }

    /// For each unsettled cell, searches for a solution in which it is the other way.
    fn settle_each_cell(&mut self, problem: &Problem, budget: &Budget) -> Result<(), SolveError> {
        let solver = Solver::default().budget(budget.clone());
        for cell in self.givens.size().cells() {
            if budget.is_spent() {
                break;
            }
            if !self.is_unsettled(cell) {
                continue;
            }
            let is_ship = self.shared[cell].is_ship();
            let opposite = if is_ship { Fact::Water } else { Fact::Ship };
            let (layout, report) =
                solver.first(&problem.clone().with_clues([(cell, opposite)], []))?;
            if let Some(layout) = layout {
                self.add_solution(&layout);
            } else if report.is_unsolvable() {
                self.certain.insert(cell);
            }
        }
        Ok(())
    }

    fn common_mark(&self, cell: Cell) -> Mark {
        let hint = self.givens.hints[cell];
        if matches!(hint, Mark::Part(_)) || !self.certain.contains(cell) {
            return hint;
        }
        // Which part of a ship a cell is depends on the cells beside it.
        let mut sides = sides(self.givens.size(), cell).into_iter().flatten();
        let are_sides_certain = sides.all(|side| self.certain.contains(side));
        match self.shared[cell] {
            Mark::Part(_) if !are_sides_certain => Mark::Ship,
            mark => mark,
        }
    }

    fn is_unsettled(&self, cell: Cell) -> bool {
        self.shared[cell] != Mark::Unknown && !self.certain.contains(cell)
    }

    fn add_solution(&mut self, solution: &Layout) {
        let other = self.givens.draw(solution);
        self.shared = Grid::from_fn(self.givens.size(), |cell| {
            match (self.shared[cell], other[cell]) {
                (ours, theirs) if ours == theirs => ours,
                (ours, theirs) if ours.is_ship() && theirs.is_ship() => Mark::Ship,
                _ => Mark::Unknown,
            }
        });
    }
}
