//! When and where to move a ship.
//!
//! A move costs one turn and makes the opponent hunt again. That hunt is longest for a small ship
//! on cells already shot, and adds most to the game when no other hunt is going on beside it. So
//! the smallest ships get the moves, and a larger one only near the end.
//!
//! A ship with one whole part gets no warning before it sinks. Once all are so, a move that is left
//! is best spent on undoing a hunt that has gone on for a while.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::ai::belief::{Belief, latest_epoch, shot_cells};
use crate::board::{Cell, CellSet};
use crate::game::{Action, Chart, Sighting, Vessel, View};
use crate::model::PlacedShip;

/// What multiplies a destination's weight, for each whole part on a cell that was already shot.
const HIDDEN_WHOLE_PART: f64 = 64.0;
/// The same for a damaged part, which the opponent has no need to hit again.
const HIDDEN_DAMAGED_PART: f64 = 8.0;
/// Times this again if it was shot since the last special action, so that no other hunt goes there.
const ON_A_RECENT_SHOT: f64 = 8.0;
/// The same for each part on the edge, which a hunter comes to last.
const PART_ON_EDGE: f64 = 2.0;
/// With no more other ships afloat than this, the game is near its end.
const LAST_FEW: usize = 2;
/// A hunt of this many shots is worth undoing.
const LONG_HUNT: usize = 12;
/// Keeps the sum of the weights finite, however large the ship.
const MAX_WEIGHT: f64 = 1e100;

/// A move, if some ship is worth one.
pub(super) fn best_move(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    let vessel = fleeing(view).or_else(|| hunted(view))?;
    if is_winning(view, belief) {
        return None;
    }
    let from = *vessel.cells().first()?;
    let is_near = |&cell: &Cell| vessel.cells().iter().any(|old| old.touches(cell));
    let free = view.ocean().free_placements(vessel.ship().kind, Some(from));
    let destinations: Vec<_> = free.filter(|it| !it.cells.iter().any(is_near)).collect();
    let chart = view.revealed_chart();
    let recent = shot_cells(latest_epoch(view.revealed()));
    let weight = |to: &&PlacedShip| destination_weight(vessel, &to.cells, &chart, &recent);
    let to = destinations.choose_weighted(rng, weight).ok()?;
    Some(Action::Move(from, view.rules().pose(to.ship)))
}

/// The ship that was hit last, if it should go.
fn fleeing(view: &View) -> Option<&Vessel> {
    let since_special = latest_epoch(view.revealed());
    let hit = since_special.iter().rfind(|seen| seen.is_hit())?.cell()?;
    let vessel = view.ocean().movable(hit).ok()?;
    is_time_to_flee(view, vessel).then_some(vessel)
}

/// The smallest ship, if no hit can give a reason to move any more.
fn hunted(view: &View) -> Option<&Vessel> {
    let is_due = view.moves_left() > 0
        && latest_epoch(view.revealed()).len() >= LONG_HUNT
        && afloat(view).all(|it| whole_parts(it) == 1);
    afloat(view)
        .filter(|_| is_due)
        .min_by_key(|it| it.cells().len())
}

fn is_time_to_flee(view: &View, vessel: &Vessel) -> bool {
    let others = || afloat(view).filter(|&other| other != vessel);
    let is_smaller = |other: &Vessel| other.cells().len() < vessel.cells().len();
    let is_smallest_type = !view.ocean().vessels().iter().any(is_smaller);
    let moves_spare = match others().count() {
        // Each hit that it survives is a chance to use a move.
        0 => view.moves_left(),
        _ if is_smallest_type => view.moves_left().min(1),
        // Moves are kept back for the smaller ships, and two for whichever is last.
        1..=LAST_FEW if !others().any(is_smaller) => usize::from(view.moves_left() > 2),
        _ => 0,
    };
    whole_parts(vessel) <= moves_spare
}

fn afloat(view: &View) -> impl Iterator<Item = &Vessel> {
    view.ocean().vessels().iter().filter(|it| !it.is_sunk())
}

fn whole_parts(vessel: &Vessel) -> usize {
    vessel.cells().len() - vessel.damage()
}

/// If every cell left to hit is known and the opponent needs as many, the race is already won.
fn is_winning(view: &View, belief: &Belief) -> bool {
    let chances = belief.damage_chances().iter();
    let targets = chances.filter(|&(_, &chance)| chance > 0.0).count();
    belief.layouts().is_some() && targets <= afloat(view).map(whole_parts).sum()
}

/// How well `vessel` would hide on `cells` from an opponent who has `chart`, and whose `recent`
/// shots are on it.
fn destination_weight(vessel: &Vessel, cells: &[Cell], chart: &Chart, recent: &CellSet) -> f64 {
    let mut weight = 1.0;
    for (&cell, (_, is_damaged)) in cells.iter().zip(vessel.parts()) {
        if chart.size().is_edge(cell) {
            weight *= PART_ON_EDGE;
        }
        if chart[cell] != Sighting::Unshot {
            weight *= if is_damaged {
                HIDDEN_DAMAGED_PART
            } else {
                HIDDEN_WHOLE_PART
            };
        }
        if recent.contains(cell) && !is_damaged {
            weight *= ON_A_RECENT_SHOT;
        }
    }
    weight.min(MAX_WEIGHT)
}
