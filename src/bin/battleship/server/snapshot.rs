//! All that a seat is ever told of a game in progress.
//!
//! Both oceans are drawn from the seat's own view. The other view is opened in one place, `of`, and
//! only once the game is over or for a watcher.

use itertools::Itertools;

use super::protocol::{Damage, Entry, Hull, Mode, Phase, Player, Scan, Sea, Snapshot};
use super::room::{Deed, Room};
use battleship::board::Cell;
use battleship::game::{
    Action, Chart, Coordinate, Event, Game, Observation, Ocean, Pose, Rules, Seat, Sighting,
    Vessel, narrate, write_observation,
};

/// With the log from entry `since` on. A client that follows the log can do without the oceans.
pub(super) fn of(room: &Room, seat: Seat, since: usize, with_oceans: bool) -> Snapshot {
    let (game, phase) = (room.game(), room.phase());
    let view = game.view(seat);
    let is_open = phase == Phase::Over || room.mode == Mode::Watch;
    let [own, other] = if !with_oceans {
        [None, None]
    } else if is_open {
        open_seas(game, seat).map(Some)
    } else {
        [
            sea(
                view.rules(),
                &view.revealed_chart(),
                view.revealed(),
                view.latest_incoming(),
                Some(view.ocean()),
            ),
            sea(
                view.rules(),
                &view.chart(),
                view.observations(),
                view.latest_shot(),
                None,
            ),
        ]
        .map(Some)
    };
    let player = |seat| {
        let occupant = room.occupant(seat)?;
        Some(Player {
            name: occupant.name.clone(),
            ready: room.is_ready(seat),
            wants_rematch: occupant.wants_rematch,
        })
    };
    Snapshot {
        game: room.id.clone(),
        version: room.version(),
        mode: room.mode,
        rules: view.rules().name().to_owned(),
        phase,
        seat,
        step: room.step(seat),
        you: player(seat),
        opponent: player(seat.other()),
        turn: game.next_to_act().filter(|_| phase == Phase::Battle),
        winner: game.winner(),
        rematch: room.rematch.clone(),
        moves_left: view.moves_left(),
        scans_left: view.scans_left(),
        own,
        other,
        log: room
            .deeds()
            .iter()
            .zip(0..)
            .skip(since)
            .map(|(deed, number)| entry(room, seat, deed, number))
            .collect(),
    }
}

/// `seat`'s ocean and then the other, with nothing hidden.
pub(super) fn open_seas(game: &Game, seat: Seat) -> [Sea; 2] {
    [seat, seat.other()].map(|owner| {
        let attacker = game.view(owner.other());
        sea(
            game.rules(),
            &attacker.chart(),
            attacker.observations(),
            attacker.latest_shot(),
            Some(game.view(owner).ocean()),
        )
    })
}

fn name(cell: Cell) -> String {
    Coordinate(cell).to_string()
}

fn sea(
    rules: &Rules,
    chart: &Chart,
    reports: &[Observation],
    latest: Option<Cell>,
    ocean: Option<&Ocean>,
) -> Sea {
    let rows = |symbol: &dyn Fn(Sighting) -> char| {
        chart
            .rows()
            .map(|row| row.iter().map(|&sighting| symbol(sighting)).collect())
            .collect()
    };
    let kind_of = |sighting| {
        if let Sighting::Hit(kind) | Sighting::Sunk(kind) = sighting {
            kind
        } else {
            None
        }
    };
    let mut marked = vec![(0, 0usize); rules.ships().len()];
    for &sighting in chart.rows().flatten() {
        if let Some(kind) = kind_of(sighting) {
            marked[kind].0 += 1;
            marked[kind].1 += usize::from(matches!(sighting, Sighting::Sunk(_)));
        }
    }
    let damage = rules.ships().iter().zip(marked);
    let damage = damage.map(|(class, (hits, sunk))| Damage {
        hits,
        sunk: sunk.div_ceil(class.shape.area()),
    });
    let scans = reports.iter().filter_map(|report| match report {
        Observation::Sonar { centre, counts } => Some(Scan {
            centre: name(*centre),
            counts: counts.clone(),
        }),
        _ => None,
    });
    let wrecks = reports.iter().filter_map(|report| match report {
        Observation::Sunk { hull, .. } => hull.as_ref(),
        _ => None,
    });
    Sea {
        marks: rows(&|sighting| match sighting {
            Sighting::Miss => 'x',
            Sighting::Barrel => 'b',
            Sighting::Hit(_) => 'h',
            Sighting::Sunk(_) => 's',
            _ => '.',
        }),
        letters: rows(&|sighting| kind_of(sighting).map_or('.', |kind| rules.ships()[kind].letter)),
        latest: latest.map(name),
        scans: scans.collect(),
        damage: damage.collect(),
        wrecks: wrecks
            .unique()
            .map(|hull| hull.iter().map(name).collect())
            .collect(),
        ships: ocean.map(|ocean| {
            ocean
                .vessels()
                .iter()
                .map(|vessel| hull(rules, vessel))
                .collect()
        }),
        barrels: ocean.map(|ocean| ocean.barrels().iter().copied().map(name).collect()),
    }
}

pub(super) fn hull(rules: &Rules, vessel: &Vessel) -> Hull {
    let class = &rules.ships()[vessel.ship().kind];
    Hull {
        letter: class.letter,
        pose: Pose::of(&class.shape, vessel.ship().placement).to_string(),
        damaged: vessel.parts().map(|(_, is_damaged)| is_damaged).collect(),
    }
}

fn entry(room: &Room, viewer: Seat, deed: &Deed, number: usize) -> Entry {
    let rules = room.game().rules();
    let (action, reports, text) = if deed.seat == viewer || room.mode == Mode::Watch {
        (
            deed.text.clone(),
            own_reports(rules, deed),
            narrate::to_actor(rules, &deed.event),
        )
    } else {
        let action = match deed.event {
            Event::SetUp => "fleet",
            Event::Shot(_) | Event::Resigned => &deed.text,
            _ => "special",
        };
        let player = room.occupant(deed.seat).map_or("", |it| &it.name);
        (
            action.to_owned(),
            Vec::new(),
            narrate::to_target(rules, player, "Your", &deed.event),
        )
    };
    Entry {
        number,
        seat: deed.seat,
        action,
        reports,
        text,
    }
}

/// What the bot protocol would tell the player of their own deed.
fn own_reports(rules: &Rules, deed: &Deed) -> Vec<String> {
    match (&deed.event, deed.text.parse()) {
        (Event::Shot(strikes), _) => strikes
            .iter()
            .map(|strike| write_observation(rules, strike.report()))
            .collect(),
        (Event::Scanned(counts), Ok(Action::Sonar(centre))) => {
            vec![write_observation(
                rules,
                &Observation::Sonar {
                    centre,
                    counts: counts.clone(),
                },
            )]
        }
        _ => deed.barrels.iter().map(ToString::to_string).collect(),
    }
}
