//! What a new puzzle starts from, and the solutions that it can be given.

use rand::Rng;

use super::error::GenerateError;
use super::hide::FleetHider;
use crate::Budget;
use crate::board::Grid;
use crate::puzzle::diagnose::why_unsolvable;
use crate::puzzle::givens::Givens;
use crate::puzzle::mark::Mark;
use crate::solver::{CountError, Sampler, Solver};

/// The work of the search for solutions of a puzzle.
const SEARCH_WORK: u64 = 600_000_000;

#[derive(Clone, Debug)]
pub(super) enum Start {
    /// An empty board, on which the fleet is hidden at random.
    Blank,
    /// This solution.
    Fleet(Grid<Mark>),
    /// Counts and hints, which all stay.
    Clues,
}

pub(super) enum Solutions<'a> {
    Hidden(FleetHider<'a>),
    Fixed(&'a Grid<Mark>),
    Drawn(&'a Givens, Sampler),
}

impl<'a> Solutions<'a> {
    pub fn new(start: &'a Start, base: &'a Givens, budget: &Budget) -> Result<Self, GenerateError> {
        match start {
            Start::Blank => Ok(Self::Hidden(FleetHider::new(base))),
            Start::Fleet(grid) => Ok(Self::Fixed(grid)),
            Start::Clues => {
                let solver = Solver::default().budget(budget.clone().work(SEARCH_WORK));
                match solver.sampler(&base.problem()) {
                    Ok(Some(sampler)) => Ok(Self::Drawn(base, sampler)),
                    Ok(None) => Err(why_unsolvable(base).into()),
                    Err(CountError::Limit(limit)) if budget.is_spent() => Err(limit.into()),
                    Err(_) => Err(GenerateError::Unproved),
                }
            }
        }
    }

    /// `None` if a fleet can't be hidden.
    pub fn next(&mut self, budget: &Budget, rng: &mut impl Rng) -> Option<Grid<Mark>> {
        match self {
            Self::Hidden(hider) => hider.hide(budget, rng),
            Self::Fixed(grid) => Some((*grid).clone()),
            Self::Drawn(base, sampler) => Some(base.draw(&sampler.draw(rng))),
        }
    }
}
