//! How many solutions an ambiguous puzzle has, and the hint that would leave the fewest.

use std::fmt;
use std::ops::ControlFlow;

use crate::Budget;
use crate::board::{Cell, Grid};
use crate::puzzle::line::in_words;
use crate::puzzle::{Givens, Mark};
use crate::solver::{Ending, SolveError, Solver};

/// Past this many, solutions are counted without a look at their parts.
const MAX_LISTED: u64 = 20_000;
const MAX_COUNTING_BYTES: u64 = 1 << 29;

/// The solutions of an ambiguous puzzle, in numbers. It displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// How many there are.
    pub solutions: u128,
    /// If not, the budget ran out, and every number here is of those found by then.
    pub is_complete: bool,
    /// The hint that leaves the fewest, short of none.
    pub best_hint: Option<BestHint>,
}

/// A hint that a puzzle could be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestHint {
    /// Where it goes.
    pub cell: Cell,
    /// What it shows.
    pub mark: Mark,
    /// How many solutions have it.
    pub solutions: u128,
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bound = if self.is_complete { "" } else { "at least " };
        write!(f, "It has {bound}{} solutions.", self.solutions)?;
        let Some(best) = self.best_hint else {
            return Ok(());
        };
        let hint = format!("{} at {}", best.mark.noun_phrase(), in_words(best.cell));
        if !self.is_complete {
            return write!(f, " The hint that rules out most of those is {hint}.");
        }
        write!(f, " The hint that would help most is {hint}, which ")?;
        match best.solutions {
            1 => write!(f, "makes it unique."),
            solutions => write!(f, "leaves {solutions}."),
        }
    }
}

impl Survey {
    pub(super) fn of(givens: &Givens, budget: &Budget) -> Result<Self, SolveError> {
        let problem = givens.problem();
        let solver = Solver::default().budget(budget.clone().memory(MAX_COUNTING_BYTES));
        let mut with_mark = Grid::filled(givens.size(), [0; Mark::ALL.len()]);
        let listing = solver.clone().limit(MAX_LISTED);
        let report = listing.for_each(&problem, |layout| {
            for (cell, mark) in givens.draw(&layout).iter() {
                with_mark[cell][mark.index()] += 1;
            }
            ControlFlow::Continue(())
        })?;
        let mut all = report.solutions;
        let mut is_complete = report.ending == Ending::Exhausted;
        if !is_complete && let Ok(marginals) = solver.marginals(&problem) {
            (all, is_complete) = (marginals.layouts, true);
            for (cell, &with_ship) in marginals.with_ship.iter() {
                with_mark[cell].fill(0);
                with_mark[cell][Mark::Ship.index()] = with_ship;
                with_mark[cell][Mark::Water.index()] = all - with_ship;
            }
        }
        let hints = with_mark.iter().flat_map(|(cell, counts)| {
            let counted = Mark::ALL.into_iter().zip(*counts);
            counted.map(move |(mark, solutions)| BestHint {
                cell,
                mark,
                solutions,
            })
        });
        let helpful = hints.filter(|hint| (1..all).contains(&hint.solutions));
        Ok(Self {
            // An ambiguous puzzle is known to have two, however soon the budget ran out.
            solutions: all.max(2),
            is_complete,
            best_hint: helpful.min_by_key(|hint| hint.solutions),
        })
    }
}
