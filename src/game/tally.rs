//! What a shooter knows of the harm done to each type of ship.

use itertools::Itertools;

use super::chart::{Sighting, chart};
use super::observation::Observation;
use super::rules::Rules;

/// The harm done to the ships of one type, as far as the reports prove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Harm {
    /// How many of their parts are damaged.
    pub parts: usize,
    /// Whether it may be more. A ship that moves can be hit again on a damaged part, so not every
    /// hit can be counted.
    pub is_lower_bound: bool,
    /// How many were reported sunk.
    pub sunk: usize,
}

/// The harm to each type, given these `reports` about an ocean.
pub fn tally(rules: &Rules, reports: &[Observation]) -> Vec<Harm> {
    let chart = chart(rules, reports);
    let harm = |kind: usize| {
        let is_wreck = |&(_, &mark): &(_, &Sighting)| mark == Sighting::Sunk(Some(kind));
        let wrecked = chart.iter().filter(is_wreck).count();
        let area = rules.area(kind);
        let (mut parts, is_lower_bound) = damaged_parts(rules, reports, kind);
        if !is_lower_bound {
            parts = parts.max(wrecked);
        }
        let known_by_size = wrecks_known_by_size(rules, reports, area);
        Harm {
            parts,
            is_lower_bound,
            sunk: wrecked.div_ceil(area).max(known_by_size),
        }
    };
    (0..rules.ships().len()).map(harm).collect()
}

/// The sunk ships whose cells were shown, and number `area`, if only one type has that many.
fn wrecks_known_by_size(rules: &Rules, reports: &[Observation], area: usize) -> usize {
    let types = rules.ships().iter().filter(|it| it.shape.area() == area);
    if types.count() > 1 {
        return 0;
    }
    let hulls = reports.iter().filter_map(Observation::hull);
    hulls.unique().filter(|hull| hull.len() == area).count()
}

/// Between two special actions, different cells are different parts. Each special action may have
/// moved one ship, and with it at most all but one of that ship's parts, to be hit again.
fn damaged_parts(rules: &Rules, reports: &[Observation], kind: usize) -> (usize, bool) {
    let hit_cell = |report: &Observation| report.cell().filter(|_| report.kind() == Some(kind));
    let cells = |reports: &[Observation]| reports.iter().filter_map(hit_cell).unique().count();
    let is_special = |report: &Observation| *report == Observation::Special;
    let hits = reports.iter().positions(|it| hit_cell(it).is_some());
    let Some((first, last)) = hits.minmax().into_option() else {
        return (0, false);
    };
    let reports = &reports[first..=last];
    let specials = reports.iter().filter(|it| is_special(it));
    let moves = specials.count().min(rules.moves());
    let in_one_stretch = reports.split(is_special).map(cells).max().unwrap_or(0);
    let repeats = moves * (rules.area(kind) - 1);
    let overall = cells(reports).saturating_sub(repeats);
    (in_one_stretch.max(overall), moves > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    fn submarines(reports: &str) -> (usize, bool) {
        let rules = Rules::preset("v2").unwrap();
        let position: Position = format!("rules v2\n{}", reports.replace(", ", "\n"))
            .parse()
            .unwrap();
        let harm = tally(&rules, position.view(&rules).unwrap().observations())[0];
        (harm.parts, harm.is_lower_bound)
    }

    #[test]
    fn a_ship_that_may_have_moved_is_not_counted_twice() {
        assert_eq!(
            submarines("special, hit A0 s, hit A1 s, hit A1 s, special"),
            (2, false)
        );
        // The second submarine has moved, and is afloat with its old damage at F0.
        let moved = "hit A0 s, hit A1 s, hit C0 s, special, hit F0 s";
        assert_eq!(submarines(moved), (3, true));
        assert_eq!(submarines(&format!("{moved}, hit F1 s")), (4, true));
    }
}
