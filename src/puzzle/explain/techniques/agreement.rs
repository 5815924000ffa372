//! What follows when so many ships must each take one of a list of placements.

use crate::puzzle::explain::grid::{Contradiction, Decision, Knowledge, Outcome, Place, decide};

/// Among up to this many placements, every choice of ships is tried for one that keeps apart.
pub(crate) const MAX_TRIED_PLACEMENTS: usize = 16;

/// What holds whichever `ships` of `placements` are used.
///
/// If fewer than `ships` of them fail to cover a cell, one that is used covers it, and it is
/// ship. If fewer than that fail to border it, it is water.
pub(crate) fn agreed(known: &Knowledge, placements: &[Place], ships: usize) -> Outcome {
    // Either way the cell is on or beside one of any `ships` placements, so the first will do.
    let sample = placements.get(..ships).ok_or(Contradiction)?;
    let mut claims = Vec::new();
    for placement in sample {
        for cell in known.open_cells_near(*placement) {
            let distance = placement.distance(cell);
            // The last placements are the furthest from the sample, so they differ soonest.
            let others = placements.iter().rev();
            let mut differing = others.filter(|other| other.distance(cell) != distance);
            if differing.nth(ships - 1).is_none() {
                let is_ship = distance == 0;
                claims.push(Decision { cell, is_ship });
            }
        }
    }
    decide(known, claims)
}

/// The same for placements of one type, which must also have room for the ships to keep apart.
pub(crate) fn agreed_apart(known: &Knowledge, placements: &[Place], ships: usize) -> Outcome {
    if !may_have_room_for(placements, ships) {
        return Err(Contradiction);
    }
    agreed(known, placements, ships)
}

/// `false` only if no `ships` of `placements` keep clear of one another. They are of one type,
/// and in order along each line.
fn may_have_room_for(placements: &[Place], ships: usize) -> bool {
    if placements.len() <= MAX_TRIED_PLACEMENTS {
        return can_add(&mut Vec::new(), placements, ships);
    }
    // If only those in one line could clash, taking each that can be taken would be best.
    let mut taken = 0;
    let mut last_taken: Option<Place> = None;
    for &next in placements {
        if taken == ships {
            break;
        }
        if !last_taken.is_some_and(|last| last.is_in_line_with(next) && last.clashes_with(next)) {
            taken += 1;
            last_taken = Some(next);
        }
    }
    taken == ships
}

fn can_add(taken: &mut Vec<Place>, placements: &[Place], ships: usize) -> bool {
    if taken.len() == ships {
        return true;
    }
    for (index, &next) in placements.iter().enumerate() {
        if taken.iter().all(|other| !other.clashes_with(next)) {
            taken.push(next);
            if can_add(taken, &placements[index + 1..], ships) {
                return true;
            }
            taken.pop();
        }
    }
    false
}
