//! Which ship each sinking was, where the reports alone don't settle it.
//!
//! With hits at A0 and A1, "sunk A2" is most likely a cruiser, but may be a destroyer beside a hit
//! on another ship. The ship that sank is the one on that cell, so the posterior has its chances.

use itertools::Itertools;

use super::Belief;
use crate::board::{Cell, CellSet};
use crate::game::{Observation, Rules, SinkingReport, View};
use crate::model::Ship;
use crate::order::InOrder;

/// The likeliest reading of one sinking.
pub(crate) struct Wreck {
    /// Its report's position among the observations.
    pub report: usize,
    pub kind: usize,
    pub cells: CellSet,
    /// Each full report that it may stand for, the likeliest first.
    pub readings: Vec<Observation>,
}

/// No two overlap, and no type has more of them than it has ships.
pub(crate) fn wrecks(view: &View, belief: &Belief) -> Vec<Wreck> {
    let rules = view.rules();
    let mut wrecks: Vec<Wreck> = Vec::new();
    for (report, observation) in view.observations().iter().enumerate() {
        let &Observation::Sunk { cell, .. } = observation else {
            continue;
        };
        let is_free = |ship: &Ship| {
            let cells = cells_of(rules, *ship);
            let overlaps = |wreck: &Wreck| wreck.cells.iter().any(|it| cells.contains(it));
            let sunk = wrecks.iter().filter(|it| it.kind == ship.kind).count();
            let is_afloat = rules.draft_budget().is_some() || sunk < rules.ships()[ship.kind].count;
            is_afloat && !wrecks.iter().any(overlaps)
        };
        let ships = ships_on(rules, belief, cell).filter(is_free).collect_vec();
        let Some(&likeliest) = ships.first() else {
            continue;
        };
        let readings = ships.iter().map(|&it| full_report(rules, cell, it));
        wrecks.push(Wreck {
            report,
            kind: likeliest.kind,
            cells: cells_of(rules, likeliest),
            readings: readings.unique().collect(),
        });
    }
    wrecks
}

/// The likeliest first.
fn ships_on(rules: &Rules, belief: &Belief, cell: Cell) -> impl Iterator<Item = Ship> {
    let placements = belief.placements();
    let on_cell = placements.filter(|it| it.1 > 0.0 && cells_of(rules, it.0).contains(cell));
    let chances = on_cell.into_grouping_map().sum();
    let ranked = chances
        .into_iter()
        .in_order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    ranked.map(|(ship, _)| ship)
}

fn cells_of(rules: &Rules, ship: Ship) -> CellSet {
    let shape = &rules.ships()[ship.kind].shape;
    shape.cells(ship.placement).collect()
}

fn full_report(rules: &Rules, cell: Cell, ship: Ship) -> Observation {
    let reports_cells = rules.sinking_reports() == SinkingReport::Cells;
    Observation::Sunk {
        cell,
        kind: rules.sinking_names_type().then_some(ship.kind),
        hull: reports_cells.then(|| cells_of(rules, ship)),
    }
}
