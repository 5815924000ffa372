//! Rebuilds a seat's view from the log that the server sends it.

use std::error::Error;

use super::protocol::Entry;
use crate::game::{Action, Illegal, Observation, Seat, View, read_fleet, read_observation};
use crate::text::Line;

/// Brings `seat`'s view up to date with the next entry.
pub(crate) fn follow(view: &mut View, seat: Seat, entry: &Entry) -> Result<(), Box<dyn Error>> {
    if entry.seat == seat { follow_own(view, entry) } else { Ok(follow_opponent(view, entry)?) }
}

fn follow_own(view: &mut View, entry: &Entry) -> Result<(), Box<dyn Error>> {
    if entry.action.starts_with("fleet") {
        *view = View::new(view.rules().clone());
        read_fleet(view.rules(), &entry.action)?.iter().try_for_each(|action| view.set_up(action))?;
        return entry.reports.iter().try_for_each(|barrels| Ok(view.set_up(&barrels.parse()?)?));
    }
    let read = |text: &String| {
        read_observation(view.rules(), view.observations(), &Line { number: entry.number, text: text.clone() })
    };
    let reports: Vec<Observation> = entry.reports.iter().map(read).collect::<Result<_, _>>()?;
    match entry.action.parse()? {
        Action::Fire(cell) => view.observe_shot(cell, reports),
        Action::Move(cell, pose) => view.move_ship(cell, pose)?,
        _ => reports.into_iter().for_each(|report| view.observe(report)),
    }
    Ok(())
}

fn follow_opponent(view: &mut View, entry: &Entry) -> Result<(), Illegal> {
    match entry.action.parse() {
        Ok(Action::Fire(cell)) => drop(view.take_shot(cell)?),
        _ if entry.action == "special" => view.observe(Observation::Special),
        _ => {}
    }
    Ok(())
}
