//! What came of an action, in sentences for each side.

use super::event::Effect;
use super::{Coordinate, Event, Observation, Rules, Seat, ShipClass, Strike};
use crate::text::{capitalised, counted, with_article};

/// What the player who acted is told.
pub fn to_actor(rules: &Rules, event: &Event) -> Vec<String> {
    let ship =
        |kind: Option<usize>| with_article(kind.map_or("ship", |kind| &rules.ships()[kind].name));
    let describe = |(index, strike): (usize, &Strike)| {
        let at = Coordinate(strike.cell);
        let (who, place) = if index == 0 {
            ("You", String::new())
        } else {
            ("The blast", format!(" at {at}"))
        };
        match (strike.report(), strike.effect) {
            (Observation::Barrel(_), _) => {
                Some(format!("{who} hit a barrel{place}, and it explodes!"))
            }
            (&Observation::Sunk { kind, .. }, Effect::Sinking(_)) => {
                Some(format!("{who} sank {}{place}!", ship(kind)))
            }
            (&Observation::Sunk { kind, .. }, _) => {
                (index == 0).then(|| format!("You hit the wreck of {}!", ship(kind)))
            }
            (&Observation::Hit { kind, .. }, _) => {
                Some(format!("{who} hit {}{place}!", ship(kind)))
            }
            _ => (index == 0).then(|| "You missed!".to_owned()),
        }
    };
    match event {
        Event::Shot(strikes) => strikes.iter().enumerate().filter_map(describe).collect(),
        Event::Scanned(counts) => {
            let line = |(class, &count): (&ShipClass, &usize)| {
                format!(
                    "{} occupy {}",
                    capitalised(&class.plural),
                    counted(count, "square")
                )
            };
            rules.ships().iter().zip(counts).map(line).collect()
        }
        Event::Moved => vec!["Your ship has moved.".to_owned()],
        Event::SetUp | Event::Resigned => Vec::new(),
    }
}

/// What the other player is told of `seat`'s action, where players go by their seats.
pub fn to_opponent(rules: &Rules, seat: Seat, event: &Event) -> Vec<String> {
    to_target(
        rules,
        &format!("Player {seat}"),
        &format!("Player {}'s", seat.other()),
        event,
    )
}

/// What is told of `player`'s action to the other, whose ships are `owners`, as in "Your".
pub fn to_target(rules: &Rules, player: &str, owners: &str, event: &Event) -> Vec<String> {
    let mut lines = Vec::new();
    match event {
        Event::Shot(strikes) => {
            for (index, strike) in strikes.iter().enumerate() {
                let (who, at) = (
                    if index == 0 { player } else { "The blast" },
                    Coordinate(strike.cell),
                );
                match strike.effect {
                    Effect::Nothing | Effect::OldDamage(_) if index > 0 => {}
                    Effect::Nothing => lines.push(format!("{who} missed at {at}!")),
                    Effect::Explosion => {
                        lines.push(format!("{who} hit your barrel at {at}, and it explodes!"))
                    }
                    Effect::OldDamage(kind) | Effect::Damage(kind) | Effect::Sinking(kind) => {
                        lines.push(format!(
                            "{who} hit your {} at {at}!",
                            rules.ships()[kind].name
                        ));
                    }
                }
                if let (Effect::Sinking(kind), Observation::Sunk { .. }) =
                    (strike.effect, strike.report())
                {
                    lines.push(format!("{owners} {} has sunk!", rules.ships()[kind].name));
                }
            }
        }
        Event::Moved | Event::Scanned(_) => lines.push(format!("{player} used a special action")),
        Event::Resigned => lines.push(format!("{player} resigned.")),
        Event::SetUp => {}
    }
    lines
}
