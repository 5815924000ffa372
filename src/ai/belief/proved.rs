//! The cells that are proved to be ship or water, in every case of the mixture.

use super::evidence::{Evidence, latest_epoch};
use super::fleets::{self, MAX_FLEETS};
use super::mixture::Component;
use crate::board::CellSet;

#[derive(Default)]
pub(super) struct Proved {
    pub ship: CellSet,
    pub water: CellSet,
}

pub(super) fn proved_cells(evidence: Evidence, components: &[Component]) -> Proved {
    let of_each = components.iter().map(|component| Proved {
        ship: component.ship.clone(),
        water: component.water.clone(),
    });
    let common = of_each.reduce(|a, b| Proved {
        ship: &a.ship & &b.ship,
        water: &a.water & &b.water,
    });
    // A fleet that was left out as too unlikely might lie anywhere.
    let has_every_fleet = fleets::possible(evidence.rules).len() < MAX_FLEETS;
    let mut proved = common.filter(|_| has_every_fleet).unwrap_or_default();

    let current = if evidence.may_have_moved() {
        latest_epoch(evidence.observations)
    } else {
        evidence.observations
    };
    for observation in current {
        if observation.is_hit() {
            proved.ship.extend(observation.cell());
        } else {
            proved.water.extend(observation.cell());
        }
    }
    proved
}
