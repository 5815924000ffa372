//! What came of an action, in sentences for each side.

use super::action::Seat;
use super::event::{Effect, Event, Strike};
use super::notation::Coordinate;
use super::observation::Observation;
use super::rules::Rules;
use crate::text::{capitalised, counted, with_article};

/// What the player who acted is told.
pub fn to_actor(rules: &Rules, event: &Event) -> Vec<String> {
    let mut lines = Vec::new();
    match event {
        Event::Shot(strikes) => {
            if let Some((shot, blast)) = strikes.split_first() {
                lines.push(shot_to_actor(rules, shot));
                lines.extend(
                    blast
                        .iter()
                        .filter_map(|strike| blast_to_actor(rules, strike)),
                );
            }
        }
        Event::Scanned(counts) => {
            for (class, &count) in rules.ships().iter().zip(counts) {
                let ships = capitalised(&class.plural);
                lines.push(format!("{ships} occupy {}", counted(count, "square")));
            }
        }
        Event::Moved => lines.push("Your ship has moved.".to_owned()),
        Event::SetUp | Event::Resigned => {}
    }
    lines
}

/// What the other player is told of `seat`'s action, where players go by their seats.
pub fn to_opponent(rules: &Rules, seat: Seat, event: &Event) -> Vec<String> {
    let player = format!("Player {seat}");
    let owners = format!("Player {}'s", seat.other());
    to_target(rules, &player, &owners, event)
}

/// What is told of `player`'s action to the other, whose ships are `owners`, as in "Your".
pub fn to_target(rules: &Rules, player: &str, owners: &str, event: &Event) -> Vec<String> {
    let mut lines = Vec::new();
    match event {
        Event::Shot(strikes) => {
            if let Some((shot, blast)) = strikes.split_first() {
                lines.extend(strike_to_target(rules, player, owners, shot));
                for strike in blast {
                    if strike.did_damage() || strike.effect == Effect::Explosion {
                        lines.extend(strike_to_target(rules, "The blast", owners, strike));
                    }
                }
            }
        }
        Event::Moved | Event::Scanned(_) => lines.push(format!("{player} used a special action")),
        Event::Resigned => lines.push(format!("{player} resigned.")),
        Event::SetUp => {}
    }
    lines
}

fn shot_to_actor(rules: &Rules, strike: &Strike) -> String {
    let ship = |kind| with_article(ship_name(rules, kind));
    match *strike.report() {
        Observation::Barrel(_) => "You hit a barrel, and it explodes!".to_owned(),
        Observation::Sunk { kind, .. } if strike.did_damage() => {
            format!("You sank {}!", ship(kind))
        }
        Observation::Sunk { kind, .. } => format!("You hit the wreck of {}!", ship(kind)),
        Observation::Hit { kind, .. } => format!("You hit {}!", ship(kind)),
        _ => "You missed!".to_owned(),
    }
}

/// Nothing is said of the water and the wrecks in a blast.
fn blast_to_actor(rules: &Rules, strike: &Strike) -> Option<String> {
    let ship = |kind| with_article(ship_name(rules, kind));
    let at = Coordinate(strike.cell);
    Some(match *strike.report() {
        Observation::Barrel(_) => format!("The blast hit a barrel at {at}, and it explodes!"),
        Observation::Sunk { kind, .. } if strike.did_damage() => {
            format!("The blast sank {} at {at}!", ship(kind))
        }
        Observation::Hit { kind, .. } => format!("The blast hit {} at {at}!", ship(kind)),
        _ => return None,
    })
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
