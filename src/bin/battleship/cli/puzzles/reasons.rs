//! Why a puzzle got no answer, in the words that every command uses.

use std::time::Duration;

use crate::cli::files::input::NamedPuzzle;
use battleship::Budget;
use battleship::Limit;
use battleship::solver::{Report, Solver};

pub(crate) const TIME_RAN_OUT: &str = "the time ran out; allow more with --timeout";
pub(crate) const NOT_UNIQUE: &str = "not unique: there is more than one solution";

/// For trying the puzzle with its count lines swapped, which is only a courtesy.
const MAX_SWAPPED_TIME: Duration = Duration::from_millis(500);

/// The whole message for a puzzle that is known to have no solution.
pub(crate) fn no_solution(named: &NamedPuzzle, budget: &Budget) -> String {
    let reason = named.puzzle.why_unsolvable();
    if is_solvable_when_swapped(named, budget) {
        let advice = swap_advice(named);
        format!("no solution: {reason}. The count lines look swapped: it has a solution {advice}")
    } else {
        format!("no solution: {reason}")
    }
}

fn is_solvable_when_swapped(named: &NamedPuzzle, budget: &Budget) -> bool {
    let Some(swapped) = named.puzzle.swapped() else {
        return false;
    };
    let solver = Solver::default().budget(budget.clone().timeout(MAX_SWAPPED_TIME));
    swapped.diagnose().is_ok() && matches!(solver.first(&swapped.problem()), Ok((Some(_), _)))
}

/// How to have the count lines read the other way round.
pub(crate) fn swap_advice(named: &NamedPuzzle) -> &'static str {
    if named.columns_first {
        "without --columns-first"
    } else {
        "with --columns-first"
    }
}

pub(crate) fn why_gave_up(report: &Report) -> &'static str {
    match report.limit {
        Some(Limit::Time) => TIME_RAN_OUT,
        None => "stopped at the --limit",
        Some(_) => "local search gave up, which proves nothing; try another --method or --seed",
    }
}
