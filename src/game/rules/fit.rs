//! Whether a rule set's fleets fit on its board.

use super::rule_set::Rules;
use crate::Budget;
use crate::model::Problem;
use crate::solver::{CountError, Sampler, Solver};

/// The work of a search for one layout of a fleet that can't be counted: some seconds. It is work
/// and not time, so that a rule file is accepted always or never.
const SEARCH_WORK: u64 = 150_000_000;

/// Random layouts for placing a fleet. `None` if it has no room.
pub(super) fn sampler(problem: &Problem) -> Result<Option<Sampler>, CountError> {
    let budget = Budget::default().work(SEARCH_WORK);
    Solver::default().budget(budget).sampler(problem)
}

/// Fails with the reason, as a clause, if a fleet is too large.
pub(super) fn check(rules: &Rules) -> Result<(), String> {
    let Some(budget) = rules.draft_budget() else {
        return check_fleet(rules, &rules.fleet(), "the fleet");
    };
    // The fleets of one type stand for all the fleets that can be drafted.
    for kind in rules.affordable(budget) {
        let class = &rules.ships()[kind];
        let kinds = vec![kind; budget / class.shape.area()];
        check_fleet(rules, &kinds, &format!("a fleet of only {}", class.plural))?;
    }
    check_area(rules, budget, "a full fleet")
}

fn check_area(rules: &Rules, fleet_area: usize, fleet_name: &str) -> Result<(), String> {
    let needed = fleet_area + rules.barrels().end();
    let area = rules.size().area();
    if needed <= area {
        return Ok(());
    }
    let takes = if rules.has_barrels() {
        "and the barrels take"
    } else {
        "takes"
    };
    Err(format!(
        "{fleet_name} {takes} {needed} cells, but the board has {area}"
    ))
}

fn check_fleet(rules: &Rules, kinds: &[usize], fleet_name: &str) -> Result<(), String> {
    let problem = rules.empty_board(kinds);
    check_area(rules, problem.fleet_area(), fleet_name)?;
    match sampler(&problem) {
        Ok(Some(_)) => Ok(()),
        Ok(None) => Err(format!("{fleet_name} can't fit on the board")),
        Err(_) => Err(format!(
            "{fleet_name} may not fit: a long search found no way to place it"
        )),
    }
}
