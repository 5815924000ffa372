//! Whether a rule set's fleets can be placed at random in reasonable time.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::definition::Definition;
use crate::solver::Scatter;

/// The random tries in which a fleet must show that it isn't too crowded.
pub(in crate::game) const MAX_TRIAL_ATTEMPTS: u64 = 1_000_000;
/// How many of them must succeed. One lucky layout wouldn't show that the next can be found.
const LAYOUTS_WANTED: usize = 5;

/// Fails with the reason, as a clause, if a fleet is too large or too crowded.
pub(super) fn check(rules: &Definition) -> Result<(), String> {
    let Some(budget) = rules.draft_budget else {
        return check_fleet(rules, &rules.fleet(), "the fleet");
    };
    // The fleets of one type stand for all the fleets that can be drafted.
    for kind in rules.affordable(budget) {
        let class = &rules.ships[kind];
        let kinds = vec![kind; budget / class.shape.area()];
        check_fleet(rules, &kinds, &format!("a fleet of only {}", class.plural))?;
    }
    check_area(rules, budget, "a full fleet")
}

fn check_area(rules: &Definition, fleet_area: usize, fleet_name: &str) -> Result<(), String> {
    let needed = fleet_area + rules.barrels.end();
    let area = rules.size.area();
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

fn check_fleet(rules: &Definition, kinds: &[usize], fleet_name: &str) -> Result<(), String> {
    let problem = rules.empty_board(kinds);
    check_area(rules, problem.fleet_area(), fleet_name)?;
    // The seed is fixed so that a rule file is accepted always or never.
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sampler = Scatter::new(&problem);
    let mut attempts_left = MAX_TRIAL_ATTEMPTS;
    let mut layouts = 0;
    while layouts < LAYOUTS_WANTED && sampler.draw(rng, &mut attempts_left).is_some() {
        layouts += 1;
    }
    match layouts {
        LAYOUTS_WANTED => Ok(()),
        0 => Err(format!(
            "{fleet_name} can't fit, or is too crowded to place: a million random tries found \
             no way"
        )),
        _ => Err(format!(
            "{fleet_name} fits, but is too crowded to place at random"
        )),
    }
}
