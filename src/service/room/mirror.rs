//! The client's side of the log: rebuilds a seat's view from the entries that the server sends it.

use crate::ai::RemoteSeat;
use crate::game::{Action, Observation, Seat, read_fleet, read_observation};

use crate::service::protocol::{ApiError, EntrySnapshot, LoggedAction};

type Followed = Result<(), ApiError>;

/// For a client: brings `own`, which is in `seat`, up to date with the next entry of the log.
pub fn follow(own: &mut RemoteSeat, seat: Seat, entry: &EntrySnapshot) -> Result<(), ApiError> {
    match (&entry.action, entry.seat == seat) {
        (LoggedAction::Fleet(line), true) => follow_fleet(own, line, &entry.reports),
        (LoggedAction::Plain(action), true) => follow_turn(own, action, &entry.reports),
        // A seat's own actions are never hidden from it. The parser says what is wrong.
        (other, true) => follow_turn(own, &other.to_string().parse()?, &entry.reports),
        (LoggedAction::Plain(shots @ (Action::Fire(_) | Action::Volley(_))), false) => {
            Ok(own.incoming_volley(shots.targets())?)
        }
        (LoggedAction::Special, false) => Ok(own.observe(Observation::Special)?),
        (_, false) => Ok(()),
    }
}

/// The log's fleet replaces whatever the client has placed.
fn follow_fleet(own: &mut RemoteSeat, line: &str, reports: &[String]) -> Followed {
    let rules = own.view().rules().clone();
    *own = RemoteSeat::new(rules.clone());
    for action in read_fleet(&rules, line)? {
        own.apply(&action)?;
    }
    for barrels in reports {
        own.apply(&barrels.parse()?)?;
    }
    Ok(())
}

fn follow_turn(own: &mut RemoteSeat, action: &Action, reports: &[String]) -> Followed {
    own.apply(action)?;
    for report in reports {
        let view = own.view();
        let observation = read_observation(view.rules(), view.observations(), report)
            .map_err(ApiError::malformed)?;
        own.observe(observation)?;
    }
    Ok(())
}
