//! Where the remaining large ships can all go.
//!
//! An *area* is some places that all clash with one another, so it holds one ship at most. With as
//! many ships as areas, each area has one, and what its places agree on is decided.
//!
//! Otherwise the ships are placed one by one. They must keep clear of one another, and between them
//! neither overfill a line nor leave it short of room. What all such *ways* share is decided.

use std::cmp::Ordering;

use itertools::Itertools;

use super::agreement::agreed;
use crate::puzzle::explain::grid::{
    Axis, Contradiction, FleetStatus, Kind, Knowledge, NOTHING, Outcome, Place, decide,
};

/// With more places than this for the ships in all, a person would rather suppose.
const MAX_PLACES: usize = 8;

/// The remaining ships of one type.
pub(crate) struct Squadron {
    pub kind: Kind,
    pub ships: usize,
    pub places: Vec<Place>,
}

/// The types that the rule for `smallest` is about, largest first.
pub(crate) fn kinds(fleet: &FleetStatus, smallest: Kind) -> impl Iterator<Item = Kind> + Clone {
    fleet.kinds_left().filter(move |&it| it >= smallest)
}

pub(crate) fn squadrons(known: &Knowledge, fleet: &FleetStatus, smallest: Kind) -> Vec<Squadron> {
    let squadron = |kind| Squadron {
        kind,
        ships: fleet.to_place(kind),
        places: fleet.viable.of(known, kind),
    };
    kinds(fleet, smallest).map(squadron).collect()
}

pub(crate) fn deduce(
    known: &Knowledge,
    fleet: &FleetStatus,
    smallest: Kind,
    by_areas: bool,
) -> Outcome {
    let kinds = kinds(fleet, smallest);
    let ships: usize = kinds.clone().map(|it| fleet.to_place(it)).sum();
    let places: usize = kinds.map(|it| fleet.viable.count(it)).sum();
    if ships < 2 || places > MAX_PLACES {
        return NOTHING;
    }
    let squadrons = squadrons(known, fleet, smallest);
    if !by_areas {
        return shared_by_all_ways(known, &squadrons);
    }
    let areas = areas(&squadrons);
    match areas.len().cmp(&ships) {
        Ordering::Less => Err(Contradiction),
        Ordering::Greater => NOTHING,
        Ordering::Equal => {
            let claims: Vec<_> = areas.iter().map(|it| agreed(known, it, 1)).try_collect()?;
            decide(known, claims.concat())
        }
    }
}

/// Each place joins the first area in which it clashes with all.
pub(crate) fn areas(squadrons: &[Squadron]) -> Vec<Vec<Place>> {
    let mut areas: Vec<Vec<Place>> = Vec::new();
    for &place in squadrons.iter().flat_map(|it| &it.places) {
        let is_its_area = |area: &&mut Vec<Place>| area.iter().all(|it| it.clashes_with(place));
        match areas.iter_mut().find(is_its_area) {
            Some(area) => area.push(place),
            None => areas.push(vec![place]),
        }
    }
    areas
}

fn shared_by_all_ways(known: &Knowledge, squadrons: &[Squadron]) -> Outcome {
    let rows = known.lines_of(Axis::Rows);
    let mut may_be_ship = vec![0; rows.len()];
    let mut may_be_water = vec![0; rows.len()];
    let mut has_a_way = false;
    try_all(known, squadrons, &mut |end| {
        if end.stranded.is_none() {
            has_a_way = true;
            for row in rows.clone() {
                may_be_ship[row] |= end.known.lines[row].may_be_ship();
                may_be_water[row] |= !end.known.lines[row].ship;
            }
        }
    });
    if !has_a_way {
        return Err(Contradiction);
    }
    let in_row = |row: usize| known.decisions_in(row, !may_be_water[row], !may_be_ship[row]);
    Ok(rows.flat_map(in_row).collect())
}

/// A way to place all the ships, or a dead end.
pub(crate) struct End<'a> {
    /// The grid with the ships at `taken` in it.
    pub known: &'a Knowledge<'a>,
    pub taken: &'a [Place],
    /// At a dead end, the type whose next ship has no place.
    pub stranded: Option<&'a Squadron>,
    /// The lines whose counts turn down those of its places that keep clear.
    pub broken: Vec<usize>,
}

pub(crate) fn try_all(known: &Knowledge, squadrons: &[Squadron], visit: &mut dyn FnMut(End)) {
    Search {
        taken: Vec::new(),
        visit,
    }
    .place(known, squadrons, 0, 0);
}

struct Search<'a> {
    taken: Vec<Place>,
    visit: &'a mut dyn FnMut(End),
}

impl Search<'_> {
    /// The first of `squadrons` has `placed` ships, all at places before its `next`.
    fn place(&mut self, known: &Knowledge, squadrons: &[Squadron], placed: usize, next: usize) {
        let mut broken = Vec::new();
        let stranded = squadrons.first();
        if let Some(squadron) = stranded {
            if placed == squadron.ships {
                return self.place(known, &squadrons[1..], 0, 0);
            }
            let mut has_room = false;
            for (index, &place) in squadron.places.iter().enumerate() {
                if self.taken.iter().any(|other| other.clashes_with(place)) {
                    continue;
                }
                let after = known.placing(place);
                if after.broken_lines().next().is_some() {
                    broken.extend(after.broken_lines().take(1));
                    continue;
                }
                // An earlier place has been tried with these ships already.
                has_room = true;
                if index >= next {
                    self.taken.push(place);
                    self.place(&after, squadrons, placed + 1, index + 1);
                    self.taken.pop();
                }
            }
            if has_room {
                return;
            }
        }
        (self.visit)(End {
            known,
            taken: &self.taken,
            stranded,
            broken,
        });
    }
}
