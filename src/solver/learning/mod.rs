//! Conflict-driven clause learning for any fleet problem, with counts as constraints of their own.
//!
//! | File | What it holds |
//! |---|---|
//! | `literal`, `formula` | Boolean variables, and clauses and counts over them |
//! | `encode` | A fleet problem as such a formula |
//! | `trail`, `clauses`, `counts`, `propagator` | An assignment, and what follows from it |
//! | `analysis` | The clause that a conflict teaches |
//! | `activity`, `brancher` | What to decide next |
//! | `learner` | The search |

mod activity;
mod analysis;
mod brancher;
mod clauses;
mod counts;
mod encode;
mod formula;
mod learner;
mod literal;
mod propagator;
mod trail;

pub(super) use encode::encode;
pub(super) use formula::Formula;
pub(super) use learner::Learner;

use super::progress::Progress;
use super::run::{Run, Search};
use crate::model::{PlacementTable, Problem};

/// Between looks at the clock.
const STEPS_PER_SLICE: u64 = 256;

pub(super) fn solve(problem: &Problem, seed: u64, run: &mut Run) -> Search {
    let table = PlacementTable::new(problem);
    let formula = encode(problem, &table, run.budget())?;
    let Some(mut learner) = Learner::new(problem, table, formula, seed) else {
        return Ok(());
    };
    loop {
        match learner.advance(STEPS_PER_SLICE, &mut run.counters) {
            Progress::Found(layout) => run.found(Vec::from(layout))?,
            Progress::Exhausted => return Ok(()),
            Progress::Paused => {}
        }
        run.check_budget()?;
    }
}
