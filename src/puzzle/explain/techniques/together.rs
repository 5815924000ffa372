//! Where the remaining long ships can all go: they must keep clear of one another, and between them
//! neither overfill a line nor leave it short of room. What all such *ways* share is decided.

use crate::puzzle::explain::grid::{
    Axis, Contradiction, FleetStatus, Knowledge, NOTHING, Outcome, Span,
};

/// With more places than this for the ships in all, a person would rather suppose.
const MAX_PLACES: usize = 8;

/// The ships of one length.
struct ShipsOfLength {
    ships: usize,
    places: Vec<Span>,
}

/// The lengths that the rule for `shortest` is about, longest first.
pub(crate) fn lengths(fleet: &FleetStatus, shortest: usize) -> impl Iterator<Item = usize> + Clone {
    fleet.lengths_left().filter(move |&it| it >= shortest)
}

pub(crate) fn deduce(known: &Knowledge, fleet: &FleetStatus, shortest: usize) -> Outcome {
    let lengths = lengths(fleet, shortest);
    let ships: usize = lengths.clone().map(|it| fleet.to_place(it)).sum();
    let places: usize = lengths.map(|it| fleet.viable.count(it)).sum();
    if ships < 2 || places > MAX_PLACES {
        return NOTHING;
    }
    let rows = known.lines_of(Axis::Rows);
    let mut may_be_ship = vec![0; rows.len()];
    let mut may_be_water = vec![0; rows.len()];
    let mut has_a_way = false;
    for_each_way(known, fleet, shortest, &mut |placed, _| {
        has_a_way = true;
        for row in rows.clone() {
            may_be_ship[row] |= placed.lines[row].may_be_ship();
            may_be_water[row] |= !placed.lines[row].ship;
        }
    });
    if !has_a_way {
        return Err(Contradiction);
    }
    let in_row = |row: usize| known.decisions_in(row, !may_be_water[row], !may_be_ship[row]);
    Ok(rows.flat_map(in_row).collect())
}

/// Hands `visit` the grid with the ships of each way in it, and their places. Returns the lines
/// whose counts turned some other way down.
pub(crate) fn for_each_way(
    known: &Knowledge,
    fleet: &FleetStatus,
    shortest: usize,
    visit: &mut dyn FnMut(&Knowledge, &[Span]),
) -> Vec<usize> {
    let group = |length| ShipsOfLength {
        ships: fleet.to_place(length),
        places: fleet.viable.of_length(known, length),
    };
    let groups: Vec<_> = lengths(fleet, shortest).map(group).collect();
    let mut search = Search {
        taken: Vec::new(),
        broken: Vec::new(),
        visit,
    };
    search.place(known, &[], 0, &groups);
    search.broken
}

struct Search<'a> {
    taken: Vec<Span>,
    broken: Vec<usize>,
    visit: &'a mut dyn FnMut(&Knowledge, &[Span]),
}

impl Search<'_> {
    /// Puts `ships` at some of `places`, and then the ships of the `later` groups.
    fn place(&mut self, known: &Knowledge, places: &[Span], ships: usize, later: &[ShipsOfLength]) {
        if ships == 0 {
            return match later.split_first() {
                Some((next, later)) => self.place(known, &next.places, next.ships, later),
                None => (self.visit)(known, &self.taken),
            };
        }
        for (index, &place) in places.iter().enumerate() {
            if self.taken.iter().any(|other| other.clashes_with(place)) {
                continue;
            }
            let placed = known.placing(place);
            let broken_before = self.broken.len();
            self.broken.extend(placed.broken_lines());
            if self.broken.len() == broken_before {
                self.taken.push(place);
                self.place(&placed, &places[index + 1..], ships - 1, later);
                self.taken.pop();
            }
        }
    }
}
