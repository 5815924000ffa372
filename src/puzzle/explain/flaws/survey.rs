//! How many solutions an ambiguous puzzle has, and the hint that would leave the fewest.

use std::fmt;
use std::ops::ControlFlow;

use crate::Budget;
use crate::board::{Cell, Grid};
use crate::puzzle::givens::Givens;
use crate::puzzle::line::in_words;
use crate::puzzle::mark::Mark;
use crate::solver::{Ending, Marginals, SolveError, Solver};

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
        let Some(BestHint {
            cell,
            mark,
            solutions,
        }) = self.best_hint
        else {
            return Ok(());
        };
        let hint = format!("{} at {}", mark.noun_phrase(), in_words(cell));
        match (self.is_complete, solutions) {
            (true, 1) => write!(
                f,
                " The hint that would help most is {hint}, which makes it unique."
            ),
            (true, _) => write!(
                f,
                " The hint that would help most is {hint}, which leaves {solutions}."
            ),
            (false, _) => write!(f, " The hint that rules out most of those is {hint}."),
        }
    }
}

impl Survey {
    pub(in crate::puzzle) fn of(givens: &Givens, budget: &Budget) -> Result<Self, SolveError> {
        let problem = givens.problem();
        let solver = Solver::default().budget(budget.clone().memory(MAX_COUNTING_BYTES));
        let mut with_mark = Grid::filled(givens.size(), [0; Mark::ALL.len()]);
        let report = solver
            .clone()
            .limit(MAX_LISTED)
            .for_each(&problem, |layout| {
                for (cell, mark) in givens.draw(&layout).iter() {
                    with_mark[cell][mark.index()] += 1;
                }
                ControlFlow::Continue(())
            })?;
        let is_complete = report.ending == Ending::Exhausted;
        if !is_complete && let Ok(marginals) = solver.marginals(&problem) {
            return Ok(Self::of_marginals(&marginals));
        }
        let hints = with_mark.iter().flat_map(|(cell, counts)| {
            let counted = Mark::ALL.into_iter().zip(*counts);
            counted.map(move |(mark, solutions)| BestHint {
                cell,
                mark,
                solutions,
            })
        });
        Ok(Self::new(report.solutions, is_complete, hints))
    }

    fn of_marginals(marginals: &Marginals) -> Self {
        let hints = marginals.with_ship.iter().flat_map(|(cell, &with_ship)| {
            let counted = [
                (Mark::Ship, with_ship),
                (Mark::Water, marginals.layouts - with_ship),
            ];
            counted.map(|(mark, solutions)| BestHint {
                cell,
                mark,
                solutions,
            })
        });
        Self::new(marginals.layouts, true, hints)
    }

    fn new(solutions: u128, is_complete: bool, hints: impl Iterator<Item = BestHint>) -> Self {
        let helpful = hints.filter(|hint| (1..solutions).contains(&hint.solutions));
        Self {
            // An ambiguous puzzle is known to have two, however soon the budget ran out.
            solutions: solutions.max(2),
            is_complete,
            best_hint: helpful.min_by_key(|hint| hint.solutions),
        }
    }
}
