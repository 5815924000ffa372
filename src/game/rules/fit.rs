//! Whether a rule set's fleets can be placed at random in reasonable time.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Rules;
use crate::solver::RejectionSampler;

/// One lucky layout wouldn't show that the next can be found.
const LAYOUTS_WANTED: usize = 5;

pub(super) fn check(rules: &Rules) -> Result<(), String> {
    let Some(budget) = rules.draft_budget() else {
        return check_fleet(rules, &rules.fleet(), "the fleet");
    };
    // The extremes stand for all the fleets that can be drafted.
    for kind in rules.affordable(budget) {
        let class = &rules.ships()[kind];
        check_fleet(
            rules,
            &vec![kind; budget / class.shape.area()],
            &format!("a fleet of only {}", class.plural),
        )?;
    }
    check_area(rules, budget, "a full fleet")
}

fn check_area(rules: &Rules, cells: usize, fleet: &str) -> Result<(), String> {
    let (needed, area) = (cells + rules.barrels().end(), rules.size().area());
    let takes = if rules.has_barrels() {
        "and the barrels take"
    } else {
        "takes"
    };
    if needed > area {
        Err(format!(
            "{fleet} {takes} {needed} cells, but the board has {area}"
        ))
    } else {
        Ok(())
    }
}

fn check_fleet(rules: &Rules, kinds: &[usize], fleet: &str) -> Result<(), String> {
    let problem = rules.empty_board(kinds);
    check_area(rules, problem.fleet_area(), fleet)?;
    // The seed is fixed so that a rule file is accepted always or never.
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sampler = RejectionSampler::new(&problem);
    let mut attempts = Rules::PLACING_ATTEMPTS;
    match (0..LAYOUTS_WANTED)
        .take_while(|_| sampler.draw(rng, &mut attempts).is_some())
        .count()
    {
        LAYOUTS_WANTED => Ok(()),
        0 => Err(format!(
            "{fleet} can't fit, or is too crowded to place: a million random tries found no way"
        )),
        _ => Err(format!(
            "{fleet} fits, but is too crowded to place at random"
        )),
    }
}
