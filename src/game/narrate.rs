//! What came of an action, in sentences for each side.

use itertools::Itertools;

use super::action::Seat;
use super::event::{Effect, Event, Strike};
use super::notation::Coordinate;
use super::observation::Observation;
use super::rules::{Rules, ShipClass};
use crate::text::{capitalised, counted, list, with_article};

/// What the player who acted is told.
pub fn to_actor(rules: &Rules, event: &Event) -> Vec<String> {
    match event {
        Event::Shot(strikes) if rules.is_salvo() => volley("You", strikes, |strike| {
            let ship = with_article(ship_name(rules, strike.report.kind()));
            match strike.report {
                Observation::Sunk { .. } if strike.did_damage() => format!("sank {ship}"),
                Observation::Sunk { .. } => "hit a wreck".to_owned(),
                Observation::Hit { .. } => format!("hit {ship}"),
                _ => "missed".to_owned(),
            }
        }),
        Event::Shot(strikes) => {
            let tell = |(index, strike)| match index {
                0 => Some(
                    strike_to_actor(rules, strike, "You", false)
                        .unwrap_or_else(|| in_vain(rules, strike)),
                ),
                _ => strike_to_actor(rules, strike, "The blast", true),
            };
            strikes.iter().enumerate().filter_map(tell).collect()
        }
        Event::Scanned(counts) => {
            let tell = |(class, &count): (&ShipClass, _)| {
                let ships = capitalised(&class.plural);
                format!("{ships} occupy {}", counted(count, "square"))
            };
            rules.ships().iter().zip(counts).map(tell).collect()
        }
        Event::Moved => vec!["Your ship has moved.".to_owned()],
        Event::SetUp | Event::Resigned => Vec::new(),
    }
}

/// What the other player is told of `seat`'s action, where players go by their seats.
pub fn to_opponent(rules: &Rules, seat: Seat, event: &Event) -> Vec<String> {
    let player = format!("Player {seat}");
    let owners = format!("Player {}'s", seat.other());
    to_target(rules, &player, &owners, event)
}

/// What is told of `player`'s action to the other, whose ships are `owners`, as in "Your".
pub fn to_target(rules: &Rules, player: &str, owners: &str, event: &Event) -> Vec<String> {
    match event {
        Event::Shot(strikes) if rules.is_salvo() => volley(player, strikes, |strike| {
            let ship = |kind| ship_name(rules, Some(kind));
            match (strike.effect, &strike.report) {
                (Effect::Sinking(kind), Observation::Sunk { .. }) => {
                    format!("sank your {}", ship(kind))
                }
                (Effect::OldDamage(kind) | Effect::Damage(kind) | Effect::Sinking(kind), _) => {
                    format!("hit your {}", ship(kind))
                }
                (Effect::Nothing | Effect::Explosion, _) => "missed".to_owned(),
            }
        }),
        Event::Shot(strikes) => {
            let tell = |(index, strike): (usize, &Strike)| match strike.effect {
                _ if index == 0 => strike_to_target(rules, player, owners, strike),
                Effect::Nothing | Effect::OldDamage(_) => Vec::new(),
                _ => strike_to_target(rules, "The blast", owners, strike),
            };
            strikes.iter().enumerate().flat_map(tell).collect()
        }
        Event::Moved | Event::Scanned(_) => vec![format!("{player} used a special action")],
        Event::Resigned => vec![format!("{player} resigned.")],
        Event::SetUp => Vec::new(),
    }
}

/// A sentence for each `deed`, with all the cells where it was done.
fn volley(who: &str, strikes: &[Strike], deed: impl Fn(&Strike) -> String) -> Vec<String> {
    let tell = |done: String| {
        let alike = strikes.iter().filter(|it| deed(it) == done);
        let cells = list(alike.map(|it| Coordinate(it.cell)), "and");
        format!("{who} {done} at {cells}!")
    };
    strikes.iter().map(&deed).unique().map(tell).collect()
}

/// `None` for water or a wreck.
fn strike_to_actor(rules: &Rules, strike: &Strike, who: &str, names_cell: bool) -> Option<String> {
    let ship = with_article(ship_name(rules, strike.report.kind()));
    let at = match names_cell {
        true => format!(" at {}", Coordinate(strike.cell)),
        false => String::new(),
    };
    match strike.report {
        Observation::Barrel(_) => Some(format!("{who} hit a barrel{at}, and it explodes!")),
        Observation::Sunk { .. } if strike.did_damage() => Some(format!("{who} sank {ship}{at}!")),
        Observation::Hit { .. } => Some(format!("{who} hit {ship}{at}!")),
        _ => None,
    }
}

fn in_vain(rules: &Rules, strike: &Strike) -> String {
    match strike.report {
        Observation::Sunk { kind, .. } => format!(
            "You hit the wreck of {}!",
            with_article(ship_name(rules, kind))
        ),
        _ => "You missed!".to_owned(),
    }
}

fn strike_to_target(rules: &Rules, who: &str, owners: &str, strike: &Strike) -> Vec<String> {
    let at = Coordinate(strike.cell);
    match strike.effect {
        Effect::Nothing => vec![format!("{who} missed at {at}!")],
        Effect::Explosion => vec![format!("{who} hit your barrel at {at}, and it explodes!")],
        Effect::OldDamage(kind) | Effect::Damage(kind) | Effect::Sinking(kind) => {
            let ship = ship_name(rules, Some(kind));
            let mut lines = vec![format!("{who} hit your {ship} at {at}!")];
            let is_announced = matches!(strike.report(), Observation::Sunk { .. });
            if is_announced && strike.did_damage() {
                lines.push(format!("{owners} {ship} has sunk!"));
            }
            lines
        }
    }
}

/// Just "ship" if the type isn't reported, or isn't in these rules.
fn ship_name(rules: &Rules, kind: Option<usize>) -> &str {
    let class = kind.and_then(|kind| rules.ships().get(kind));
    class.map_or("ship", |class| &class.name)
}
