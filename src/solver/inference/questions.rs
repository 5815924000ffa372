//! The questions about all layouts at once, and which engine answers each.
//!
//! [`Method::Auto`] takes whichever of search, counting and drawing should be quickest. For a
//! count, the marginals and the certain cells, any other method answers by its own search alone,
//! which makes it a check on the rest.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use web_time::Instant;

use rand::Rng;

use super::approximate;
use super::backbone::Backbone;
use super::counter::FleetCounter;
use super::estimate::{Certain, Estimate};
use super::histories::{self, Histories, HistoryError, MoveModel, Timeline};
use super::marginals::Marginals;
use super::sampler::Sampler;
use crate::board::Cell;
use crate::budget::TICKS_PER_STEP;
use crate::csp::{CountError, Ending, Report};
use crate::model::{Fact, Layout, Problem, Ship};
use crate::seed::stream_rng;
use crate::solver::run::{Search, Stop};
use crate::solver::sat::SatOracle;
use crate::solver::{Method, SolveError, Solver};
use crate::{Budget, Limit};

/// The tuned search visits this many solutions in the time that it takes to start a count.
const FEW_SOLUTIONS: u64 = 100_000;
/// The same for SAT, and for solutions that must be kept.
const VERY_FEW_SOLUTIONS: u64 = 500;
/// For visiting one solution.
const TICKS_PER_VISIT: f64 = 500.0;
/// For getting a problem ready to be counted, and again for guessing how many layouts it has.
const PREPARATION_TICKS: u64 = 10_000_000;
/// What a count may take where there is no such guess, before the layouts are visited after all.
const BLIND_COUNTING_TICKS: u64 = 10_000_000_000;
const MAX_COUNTING_BYTES: u64 = 2 << 30;
/// Without its sampling graph nothing can be drawn, so that may take this many times the draws'
/// work.
const GRAPH_WORK_FACTOR: u64 = 10;
/// For the graph of an exact count, which it only speeds up.
const MIN_GRAPH_TICKS: u64 = 2_000_000;
const MAX_GRAPH_TICKS: u64 = 100_000_000;

impl Solver {
    /// Counts the solutions without building them. The count is whole if the report ends
    /// [`Ending::Exhausted`], and otherwise a lower bound.
    ///
    /// ```
    /// use battleship::{puzzle::Puzzle, solver::Solver};
    ///
    /// // Seven submarines, and no counts.
    /// let puzzle: Puzzle = "???????\n???????\n7 0\n0000000\n0000000\n0000000\n0000000\n\
    ///                       0000000\n0000000\n0000000".parse()?;
    /// assert_eq!(Solver::default().count(&puzzle.problem())?.solutions, 2_484_382);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, problem: &Problem) -> Result<Report, SolveError> {
        let few = if Self::is_tuned_for(problem) {
            FEW_SOLUTIONS
        } else {
            VERY_FEW_SOLUTIONS
        };
        if self.method != Method::Auto || self.limit.is_some_and(|limit| limit <= few) {
            return self.visit(problem);
        }
        let started = Instant::now();
        let mut report = self.clone().limit(few).visit(problem)?;
        if report.ending != Ending::Enough {
            return Ok(report);
        }
        match count_if_quicker(problem, self.limit, &self.budget) {
            Ok(layouts) => {
                let limit = self.limit.map_or(u128::MAX, u128::from);
                report.solutions = layouts.min(limit);
                if layouts < limit {
                    report.ending = Ending::Exhausted;
                }
            }
            Err(CountError::Limit(limit @ (Limit::Time | Limit::Stopped))) => {
                report = report.ended_by(Some(limit.into()));
            }
            Err(_) => {
                report = self.visit(problem)?;
                report.solutions = report.solutions.max(few.into());
            }
        }
        report.elapsed = started.elapsed();
        Ok(report)
    }

    /// How many layouts there are, and how many of them cover each cell. Any limit on the number of
    /// solutions is ignored.
    ///
    /// ```
    /// use battleship::board::{Cell, Shape, Size};
    /// use battleship::model::{Problem, ShipType, Spacing};
    /// use battleship::solver::{Method, Solver};
    ///
    /// let fleet = vec![ShipType::new(Shape::straight(3)?, 1)];
    /// let problem = Problem::new(Size::new(1, 5)?, fleet, Spacing::MayTouch);
    /// let marginals = Solver::default().marginals(&problem)?;
    /// assert_eq!(marginals.layouts, 3);
    /// assert_eq!(marginals.with_ship[Cell::new(0, 1)], 2);
    /// assert_eq!(Solver::new(Method::Ac3).marginals(&problem)?, marginals);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn marginals(&self, problem: &Problem) -> Result<Marginals, CountError> {
        let solver = self.clone().limit(None);
        match self.method {
            Method::MinConflicts => Err(CountError::Incomplete),
            Method::Auto => {
                // A puzzle's many counts make a sweep wide, but leave few solutions.
                let has_many_counts = problem.counts().len() >= problem.size().height();
                if has_many_counts && Self::is_tuned_for(problem) {
                    match solver.clone().limit(FEW_SOLUTIONS).tally(problem) {
                        // There are more than a few.
                        Err(CountError::Limit(Limit::Work)) => {}
                        tallied => return tallied,
                    }
                }
                let budget = solver.budget.clone();
                let graph_work = budget.ticks_left().clamp(MIN_GRAPH_TICKS, MAX_GRAPH_TICKS);
                match FleetCounter::new(problem, graph_work).count(budget) {
                    Err(CountError::TooWide) if has_many_counts => solver.tally(problem),
                    counted => counted,
                }
            }
            _ => solver.tally(problem),
        }
    }

    /// The chance of each placement: counted if this solver's budget allows, and otherwise from
    /// draws that take `work`, in the steps of [`Budget::work`]. Where no draw succeeds, SAT
    /// supplies layouts. [`Estimate::basis`] says which it was. The method makes no difference.
    pub fn estimate(&self, problem: &Problem, work: u64, rng: &mut dyn Rng) -> Estimate {
        let budget = self.budget.clone();
        let work = work.saturating_mul(TICKS_PER_STEP);
        let counter = FleetCounter::new(problem, work.saturating_mul(GRAPH_WORK_FACTOR));
        match counter.count(budget.clone()) {
            Ok(marginals) => marginals.into(),
            Err(_) => approximate::estimate(problem, &counter, work, &budget, rng),
        }
    }

    /// Where the ships lie at the end of `timeline`, given that they move as `model` says and that
    /// one is still afloat.
    ///
    /// The case that nothing moved is counted within this solver's budget, or a part of it if that
    /// case is unlikely. The other cases are counted within a fifth of `work`, and what is left is
    /// drawn from within `work`.
    pub fn histories<const N: usize>(
        &self,
        timeline: &Timeline,
        model: &dyn MoveModel<N>,
        work: u64,
        rng: &mut dyn Rng,
    ) -> Result<Histories<N>, HistoryError> {
        histories::infer(
            timeline,
            model,
            &self.budget,
            work.saturating_mul(TICKS_PER_STEP),
            rng,
        )
    }

    /// A source of random layouts, or `None` if there is no layout.
    ///
    /// It draws by random tries if enough of those succeed, and otherwise from a list of all
    /// layouts or from their count. If none of that can be done, see [`Sampler::is_uniform`].
    ///
    /// ```
    /// use battleship::board::{Shape, Size};
    /// use battleship::model::{Problem, ShipType, Spacing};
    /// use battleship::{seeded_rng, solver::Solver};
    ///
    /// let fleet = vec![ShipType::new(Shape::straight(2)?, 6)];
    /// let problem = Problem::new(Size::new(5, 5)?, fleet, Spacing::Apart);
    /// let sampler = Solver::default().sampler(&problem)?.ok_or("it doesn't fit")?;
    /// assert!(sampler.is_uniform());
    /// problem.check(&sampler.draw(&mut seeded_rng(1, 0)))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sampler(&self, problem: &Problem) -> Result<Option<Sampler>, CountError> {
        // Counts may leave few enough layouts to list. Without any, the search is skipped: it may
        // take far longer than a count to see that a fleet has no room.
        let mut listed = Vec::new();
        if !problem.counts().is_empty() {
            let (layouts, report) = self.clone().limit(VERY_FEW_SOLUTIONS).all(problem)?;
            if report.ending == Ending::Exhausted {
                return Ok(Sampler::from_all(layouts));
            }
            listed = layouts;
        }
        let start = || {
            listed
                .pop()
                .map_or_else(|| self.any_layout(problem), |it| Ok(Some(it)))
        };
        Sampler::new(problem, &self.budget, start)
    }

    /// The cells that are ship in every layout, and those that are in none. `None` if there is no
    /// layout. If a limit runs out after the first layout, it is what was proved by then.
    ///
    /// ```
    /// use battleship::board::{Cell, Shape, Size};
    /// use battleship::model::{Problem, ShipType, Spacing};
    /// use battleship::solver::Solver;
    ///
    /// let fleet = vec![ShipType::new(Shape::straight(3)?, 1)];
    /// let problem = Problem::new(Size::new(1, 5)?, fleet, Spacing::MayTouch);
    /// let certain = Solver::default().certain(&problem)?.ok_or("no layout")?;
    /// assert_eq!(Vec::from(certain.ship), [Cell::new(0, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn certain(&self, problem: &Problem) -> Result<Option<Certain>, CountError> {
        if self.method == Method::MinConflicts {
            return Err(CountError::Incomplete);
        }
        let solver = self.clone();
        let Some(first) = solver.any_layout(problem)? else {
            return Ok(None);
        };
        let mut backbone = Backbone::new(problem, Certain::default());
        backbone.add_witness(first);
        let is_sat = self.method == Method::Sat
            || self.method == Method::Auto && !Self::is_tuned_for(problem);
        let settled = if is_sat {
            // One formula keeps what it learns from cell to cell.
            SatOracle::new(problem, &solver.budget, &self.tuning.engines).and_then(|mut oracle| {
                backbone.settle(&mut |cell, it| oracle.layout(Some((cell, it))))
            })
        } else {
            backbone.settle(&mut |cell, is_ship| solver.layout_with(problem, cell, is_ship))
        };
        match settled {
            Err(Stop::Failed(error)) => Err(error.into()),
            _ => Ok(Some(backbone.certain)),
        }
    }

    /// Hands `visit` the ships of every layout, in no order. They are read off a count, which for
    /// a game's position is far quicker than a search.
    pub(crate) fn list(
        &self,
        problem: &Problem,
        visit: &mut dyn FnMut(&[Ship]),
    ) -> Result<(), CountError> {
        FleetCounter::new(problem, MIN_GRAPH_TICKS).for_each(self.budget.clone(), visit)
    }

    /// The marginals, by visiting every layout.
    fn tally(&self, problem: &Problem) -> Result<Marginals, CountError> {
        let mut placements = BTreeMap::new();
        let report = self.for_each(problem, |layout| {
            for &ship in layout.ships() {
                *placements.entry(ship).or_default() += 1;
            }
            ControlFlow::Continue(())
        })?;
        match report.ending {
            Ending::Exhausted => Ok(Marginals::new(problem, report.solutions, placements)),
            _ => Err(report.limit.unwrap_or(Limit::Work).into()),
        }
    }

    /// `None` only if there is proved to be no layout.
    fn any_layout(&self, problem: &Problem) -> Search<Option<Layout>> {
        let (layout, report) = self.first(problem).map_err(Stop::Failed)?;
        match report.limit {
            Some(limit) if layout.is_none() => Err(limit.into()),
            _ => Ok(layout),
        }
    }

    fn layout_with(&self, problem: &Problem, cell: Cell, is_ship: bool) -> Search<Option<Layout>> {
        let fact = if is_ship { Fact::Ship } else { Fact::Water };
        self.any_layout(&problem.clone().with_clues([(cell, fact)], []))
    }
}

/// Counts, unless that would take longer than visiting every layout, or `limit` of them.
fn count_if_quicker(
    problem: &Problem,
    limit: Option<u64>,
    budget: &Budget,
) -> Result<u128, CountError> {
    let counter = FleetCounter::new(problem, PREPARATION_TICKS);
    let guess = counter.estimate(PREPARATION_TICKS, &mut stream_rng(0, 0));
    let work = if guess.layouts > 0.0 {
        (guess.layouts * TICKS_PER_VISIT) as u64
    } else {
        BLIND_COUNTING_TICKS
    };
    let work_to_limit = limit.map_or(u64::MAX, |limit| (limit as f64 * TICKS_PER_VISIT) as u64);
    let budget = budget.at_most(work.min(work_to_limit), MAX_COUNTING_BYTES);
    counter.total(budget)
}
