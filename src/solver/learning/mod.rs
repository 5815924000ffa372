//! Conflict-driven clause learning for any fleet problem, with counts as constraints of their own.
//!
//! | File | What it holds |
//! |---|---|
//! | `literal`, `lists`, `formula` | Boolean variables, and clauses and counts over them |
//! | `points`, `encode` | A fleet problem as such a formula |
//! | `trail`, `clauses`, `counts`, `propagator` | An assignment, and what follows from it |
//! | `analysis` | The clause that a conflict teaches |
//! | `relaxation`, `activity`, `brancher` | What to decide next |
//! | `learner` | The search |
//! | `rival` | Its turns beside the tuned search |

mod activity;
mod analysis;
mod brancher;
mod clauses;
mod counts;
mod encode;
mod formula;
mod learner;
mod lists;
mod literal;
mod points;
mod propagator;
mod relaxation;
mod rival;
mod trail;

use learner::{Learner, Progress};
pub(super) use rival::Rival;

use super::run::{Run, Search};
use crate::model::Problem;

/// Between looks at the clock.
const STEPS_PER_SLICE: u64 = 256;

pub(super) fn solve(problem: &Problem, seed: u64, run: &mut Run) -> Search {
    let Some(mut learner) = Learner::new(problem, seed, run.budget())? else {
        return Ok(());
    };
    loop {
        match learner.advance(&mut { STEPS_PER_SLICE }, &mut run.counters) {
            Progress::Found(layout) => run.found(Vec::from(layout))?,
            Progress::Exhausted => return Ok(()),
            Progress::Paused => {}
        }
        run.check_budget()?;
    }
}
