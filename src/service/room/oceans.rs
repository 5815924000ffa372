//! Oceans as the page draws them: what an attacker has been told, and perhaps what lies beneath.

use crate::ai::wrecks::Wreck;
use crate::board::Cell;
use crate::game::{
    Coordinate, Game, Observation, Ocean, Rules, Seat, Sighting, View, chart, tally,
};
use itertools::Itertools;

use crate::service::protocol::{Damage, Hull, OceanSnapshot, Scan};

/// A seat's own ocean, and its opponent's.
pub(crate) struct Oceans {
    pub own: OceanSnapshot,
    pub other: OceanSnapshot,
}

impl Oceans {
    /// From one player's view alone, which can't hold the other fleet.
    pub fn known_to(view: &View) -> Self {
        // The view's own ocean comes without the opponent's scans, which it doesn't know.
        let (rules, ocean) = (view.rules(), Some(view.ocean()));
        Self {
            own: draw(rules, view.revealed(), view.incoming_volley(), ocean),
            other: draw(rules, view.observations(), view.latest_volley(), None),
        }
    }

    /// With nothing hidden.
    pub fn revealed(game: &Game, seat: Seat) -> Self {
        let [own, other] = [seat, seat.other()].map(|owner| {
            let attacker = game.view(owner.other());
            let ocean = Some(game.view(owner).ocean());
            draw(
                game.rules(),
                attacker.observations(),
                attacker.latest_volley(),
                ocean,
            )
        });
        Self { own, other }
    }
}

/// The other ocean of `view`, with each of `wrecks` drawn whole.
pub(crate) fn with_wrecks(view: &View, wrecks: &[Wreck]) -> OceanSnapshot {
    let rules = view.rules();
    let mut ocean = Oceans::known_to(view).other;
    for wreck in wrecks {
        let letter = rules.ships()[wreck.kind].letter;
        for cell in wreck.cells.iter() {
            put(&mut ocean.marks, cell, mark(Sighting::Sunk(None)));
            put(&mut ocean.letters, cell, letter);
        }
    }
    for (kind, damage) in ocean.damage.iter_mut().enumerate() {
        damage.sunk = wrecks.iter().filter(|it| it.kind == kind).count();
    }
    let names = |wreck: &Wreck| wreck.cells.iter().map(cell_name).collect();
    ocean.wrecks = wrecks.iter().map(names).collect();
    ocean
}

fn put(rows: &mut [String], cell: Cell, symbol: char) {
    let row = &mut rows[usize::from(cell.row)];
    let symbols = row.chars().enumerate();
    let replaced = symbols.map(|(column, old)| {
        if column == usize::from(cell.col) {
            symbol
        } else {
            old
        }
    });
    *row = replaced.collect();
}

/// The ships that lie in `ocean`.
pub(crate) fn hulls(rules: &Rules, ocean: &Ocean) -> Vec<Hull> {
    let hulls = ocean.vessels().iter().map(|vessel| Hull {
        letter: rules.ships()[vessel.ship().kind].letter,
        pose: rules.pose(vessel.ship()).to_string(),
        damaged: vessel.parts().map(|(_, is_damaged)| is_damaged).collect(),
    });
    hulls.collect()
}

/// The `reports` about one ocean, with the ships and barrels of `ocean` if they may be shown.
fn draw(
    rules: &Rules,
    reports: &[Observation],
    volley: &[Cell],
    ocean: Option<&Ocean>,
) -> OceanSnapshot {
    let chart = chart(rules, reports);
    let rows = |symbol: &dyn Fn(Sighting) -> char| -> Vec<String> {
        let write_row = |row: &[Sighting]| row.iter().copied().map(symbol).collect();
        chart.rows().map(write_row).collect()
    };
    let letter = |sighting| match sighting {
        Sighting::Hit(Some(kind)) | Sighting::Sunk(Some(kind)) => rules.ships()[kind].letter,
        _ => '.',
    };
    let scans = reports.iter().filter_map(|report| match report {
        Observation::Sonar { centre, counts } => Some(Scan {
            centre: cell_name(*centre),
            counts: counts.clone(),
        }),
        _ => None,
    });
    let damage = tally(rules, reports).into_iter().map(|harm| Damage {
        hits: harm.parts,
        at_least: harm.is_lower_bound,
        sunk: harm.sunk,
    });
    let wrecks = reports.iter().filter_map(Observation::hull).unique();
    OceanSnapshot {
        marks: rows(&mark),
        letters: rows(&letter),
        latest: volley.last().copied().map(cell_name),
        volley: volley.iter().copied().map(cell_name).collect(),
        scans: scans.collect(),
        damage: damage.collect(),
        wrecks: wrecks
            .map(|it| it.iter().map(cell_name).collect())
            .collect(),
        ships: ocean.map(|ocean| hulls(rules, ocean)),
        barrels: ocean.map(|ocean| ocean.barrels().iter().copied().map(cell_name).collect()),
    }
}

fn mark(sighting: Sighting) -> char {
    match sighting {
        Sighting::Miss => 'x',
        Sighting::Barrel => 'b',
        Sighting::Hit(_) => 'h',
        Sighting::Sunk(_) => 's',
        _ => '.',
    }
}

fn cell_name(cell: Cell) -> String {
    Coordinate(cell).to_string()
}
