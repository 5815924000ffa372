//! Oceans as the page draws them: what an attacker has been told, and perhaps what lies beneath.

use battleship::board::Cell;
use battleship::game::{
    Chart, Coordinate, Game, Harm, Observation, Ocean, Pose, Rules, Seat, Sighting, View, tally,
};
use itertools::Itertools;

use crate::server::protocol::{Damage, Hull, OceanSnapshot, Scan};

/// A seat's own ocean, and its opponent's.
pub(crate) struct Oceans {
    pub own: OceanSnapshot,
    pub other: OceanSnapshot,
}

impl Oceans {
    /// From one player's view alone, which can't hold the other fleet.
    pub fn known_to(view: &View) -> Self {
        Self {
            own: Attack::against(view).draw(Some(view.ocean())),
            other: Attack::by(view).draw(None),
        }
    }

    /// With nothing hidden.
    pub fn revealed(game: &Game, seat: Seat) -> Self {
        let own = game.view(seat);
        let other = game.view(seat.other());
        Self {
            own: Attack::by(other).draw(Some(own.ocean())),
            other: Attack::by(own).draw(Some(other.ocean())),
        }
    }
}

/// The ships that lie in `ocean`.
pub(crate) fn hulls(rules: &Rules, ocean: &Ocean) -> Vec<Hull> {
    let hulls = ocean.vessels().iter().map(|vessel| {
        let class = &rules.ships()[vessel.ship().kind];
        Hull {
            letter: class.letter,
            pose: Pose::of(&class.shape, vessel.ship().placement).to_string(),
            damaged: vessel.parts().map(|(_, is_damaged)| is_damaged).collect(),
        }
    });
    hulls.collect()
}

/// What has been reported about one ocean.
struct Attack<'a> {
    rules: &'a Rules,
    chart: Chart,
    reports: &'a [Observation],
    latest_shot: Option<Cell>,
}

impl<'a> Attack<'a> {
    fn by(attacker: &'a View) -> Self {
        Self {
            rules: attacker.rules(),
            chart: attacker.chart(),
            reports: attacker.observations(),
            latest_shot: attacker.latest_shot(),
        }
    }

    /// As far as the defender knows it, which leaves out the attacker's scans.
    fn against(defender: &'a View) -> Self {
        Self {
            rules: defender.rules(),
            chart: defender.revealed_chart(),
            reports: defender.revealed(),
            latest_shot: defender.latest_incoming(),
        }
    }

    /// With the ships and barrels of `ocean`, if they may be shown.
    fn draw(&self, ocean: Option<&Ocean>) -> OceanSnapshot {
        let letter = |sighting| match reported_kind(sighting) {
            Some(kind) => self.rules.ships()[kind].letter,
            None => '.',
        };
        OceanSnapshot {
            marks: self.rows(mark),
            letters: self.rows(letter),
            latest: self.latest_shot.map(cell_name),
            scans: self.scans(),
            damage: self.damage(),
            wrecks: self.wrecks(),
            ships: ocean.map(|ocean| hulls(self.rules, ocean)),
            barrels: ocean.map(|ocean| ocean.barrels().iter().copied().map(cell_name).collect()),
        }
    }

    fn rows(&self, symbol: impl Fn(Sighting) -> char) -> Vec<String> {
        let write_row = |row: &[Sighting]| row.iter().copied().map(&symbol).collect();
        self.chart.rows().map(write_row).collect()
    }

    fn scans(&self) -> Vec<Scan> {
        let scans = self.reports.iter().filter_map(|report| match report {
            Observation::Sonar { centre, counts } => Some(Scan {
                centre: cell_name(*centre),
                counts: counts.clone(),
            }),
            _ => None,
        });
        scans.collect()
    }

    fn damage(&self) -> Vec<Damage> {
        let damage = |harm: Harm| Damage {
            hits: harm.parts,
            at_least: harm.is_lower_bound,
            sunk: harm.sunk,
        };
        tally(self.rules, self.reports)
            .into_iter()
            .map(damage)
            .collect()
    }

    fn wrecks(&self) -> Vec<Vec<String>> {
        let hulls = self.reports.iter().filter_map(|report| match report {
            Observation::Sunk { hull, .. } => hull.as_ref(),
            _ => None,
        });
        hulls
            .unique()
            .map(|hull| hull.iter().map(cell_name).collect())
            .collect()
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

fn reported_kind(sighting: Sighting) -> Option<usize> {
    match sighting {
        Sighting::Hit(kind) | Sighting::Sunk(kind) => kind,
        _ => None,
    }
}

fn cell_name(cell: Cell) -> String {
    Coordinate(cell).to_string()
}
