//! Rebuilds a seat's view from the log that the server sends it.

use std::error::Error;

use super::protocol::Entry;
use battleship::ai::RemoteSeat;
use battleship::game::{Action, Illegal, Observation, Seat, read_fleet, read_observation};

/// Brings `own`, which is in `seat`, up to date with the next entry.
pub(crate) fn follow(
    own: &mut RemoteSeat,
    seat: Seat,
    entry: &Entry,
) -> Result<(), Box<dyn Error>> {
    if entry.seat == seat {
        follow_own(own, entry)
    } else {
        Ok(follow_opponent(own, entry)?)
    }
}

fn follow_own(own: &mut RemoteSeat, entry: &Entry) -> Result<(), Box<dyn Error>> {
    let rules = own.view().rules().clone();
    if entry.action.starts_with("fleet") {
        *own = RemoteSeat::new(rules.clone());
        for action in read_fleet(&rules, &entry.action)? {
            own.apply(&action)?;
        }
        for barrels in &entry.reports {
            own.apply(&barrels.parse()?)?;
        }
        return Ok(());
    }
    own.apply(&entry.action.parse()?)?;
    for report in &entry.reports {
        own.observe(read_observation(&rules, own.view().observations(), report)?)?;
    }
    Ok(())
}

fn follow_opponent(own: &mut RemoteSeat, entry: &Entry) -> Result<(), Illegal> {
    match entry.action.parse() {
        Ok(Action::Fire(cell)) => own.incoming(cell),
        _ if entry.action == "special" => own.observe(Observation::Special),
        _ => Ok(()),
    }
}
