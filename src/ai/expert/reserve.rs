//! Sure hits that are better left for last.
//!
//! A move hurts most when it saves the last ship afloat, and a small one. A sure hit tells nothing,
//! so it costs no turn to put it off. Leaving two large ships a hit from sinking means that no
//! small ship is ever the last, and that the last two are sunk by the shots that might have warned
//! them.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::ai::belief::{Belief, PossibleShip};
use crate::board::Cell;
use crate::game::{Observation, View};

const SHIPS_HELD: usize = 2;
/// A placement with this chance is taken as known.
const KNOWN: f64 = 0.9;
/// With fewer whole parts than this expected elsewhere, it is time to finish.
const NOTHING_LEFT: f64 = 0.3;

/// Those of `targets` that shouldn't be fired at yet. It is never all of them.
pub(super) fn held_back(view: &View, belief: &Belief, targets: &[Cell]) -> Vec<Cell> {
    let rules = view.rules();
    let specials = view
        .observations()
        .iter()
        .filter(|&it| *it == Observation::Special);
    if rules.moves() == 0 || specials.count() >= rules.moves() + rules.scans() {
        return Vec::new();
    }
    let smallest = rules.ships().iter().map(|class| class.shape.area()).min();
    let last_part = |possible: &PossibleShip| {
        let whole = possible.parts(rules).filter(|&(_, is_damaged)| !is_damaged);
        whole.exactly_one().ok().map(|(cell, _)| cell)
    };
    let known = belief
        .ships
        .iter()
        .filter(|it| it.chance >= KNOWN && !it.has_moved);
    let held = known
        .filter(|it| Some(rules.area(it.ship.kind)) > smallest)
        .sorted_by_key(|it| Reverse(rules.area(it.ship.kind)))
        .filter_map(last_part)
        .take(SHIPS_HELD)
        .collect_vec();
    let others = targets.iter().filter(|cell| !held.contains(cell));
    let parts_elsewhere: f64 = others.map(|&cell| belief.damage_chances()[cell]).sum();
    if parts_elsewhere < NOTHING_LEFT {
        Vec::new()
    } else {
        held
    }
}
