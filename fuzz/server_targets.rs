//! The fuzz targets that need the server's insides.

use super::protocol::{Entry, Mode, Order};
use super::room::{Occupant, Room};
use super::{mirror, snapshot};
use battleship::ai::RemoteSeat;
use battleship::game::{Rules, Seat};

/// Each line is an order, which both seats try. A client that follows the log must get the server's own view.
pub fn orders(rules: &Rules, text: &str) {
    let person = Occupant { name: "Ada".to_owned(), strategy: None, token: None, wants_rematch: false };
    let mut room = Room::new(String::new(), Mode::Invite, rules.clone(), 1, [Some(person.clone()), Some(person)]);
    for line in text.lines() {
        for seat in Seat::BOTH {
            let order = serde_json::from_str(line).unwrap_or(Order { step: room.step(seat), action: line.to_owned() });
            let mut changed = room.clone();
            if changed.obey(seat, &order).is_ok() {
                room = changed;
            }
        }
    }
    for seat in Seat::BOTH {
        let mut view = RemoteSeat::new(rules.clone());
        snapshot::of(&room, seat, 0, true).log.iter().for_each(|entry| mirror::follow(&mut view, seat, entry).unwrap());
        assert_eq!(view.view(), room.game().view(seat));
    }
}

/// Each line is an entry of the log, from a server that may say anything: the action and its reports, between `;`.
pub fn log(view: &mut RemoteSeat, text: &str) {
    for line in text.lines() {
        let (seat, line) = line.strip_prefix('>').map_or((Seat::A, line), |line| (Seat::B, line));
        let mut parts = line.split(';').map(str::to_owned);
        let entry = Entry {
            number: 0,
            seat,
            action: parts.next().unwrap_or_default(),
            reports: parts.collect(),
            text: Vec::new(),
        };
        if mirror::follow(view, Seat::A, &entry).is_err() {
            return;
        }
    }
}
