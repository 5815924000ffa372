//! Choosing, placing and moving the player's own ships.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::ai::Belief;
use crate::board::Grid;
use crate::game::{Action, Illegal, Observation, Pose, Sighting, Stage, Vessel, View};

/// More fleets to choose from would hide better from a density shooter, but be easier to guess.
const FLEETS_CONSIDERED: usize = 12;

/// Mostly small ships, which take longest to find, but never certainly so.
pub(super) fn draft(view: &View, rng: &mut dyn Rng) -> Vec<Action> {
    let Stage::Drafting(mut budget) = view.stage() else {
        return Vec::new();
    };
    let (classes, mut picks) = (view.rules().ships(), Vec::new());
    let appeal = |&kind: &usize| (classes[kind].shape.area() as f64).powi(-4);
    while let Ok(&kind) = view
        .rules()
        .affordable(budget)
        .collect_vec()
        .choose_weighted(rng, appeal)
    {
        budget -= classes[kind].shape.area();
        picks.push(Action::Draft(classes[kind].letter));
    }
    picks
}

/// Of a few uniformly random fleets, the one that lies least where placements overlap most.
pub(super) fn place(view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
    let (classes, size) = (view.rules().ships(), view.rules().size());
    let mut density = Grid::filled(size, 0.0);
    for shape in view.unplaced().iter().map(|&kind| &classes[kind].shape) {
        shape
            .placements(size)
            .flat_map(|placement| shape.cells(placement))
            .for_each(|cell| density[cell] += 1.0);
    }
    // A ship is as exposed as its most exposed cell, and the small ones decide how long a game lasts.
    let exposure = |(action, &kind): (&Action, &usize)| {
        let shape = &classes[kind].shape;
        let Action::Place(pose) = action else {
            return 0.0;
        };
        let cells = pose
            .placement(shape)
            .into_iter()
            .flat_map(|placement| shape.cells(placement));
        cells.map(|cell| density[cell]).fold(0.0, f64::max) / (shape.area() as f64).powi(2)
    };
    let fleets: Vec<_> = (0..FLEETS_CONSIDERED)
        .map(|_| view.random_placements(rng))
        .try_collect()?;
    let scored = fleets.into_iter().map(|fleet| {
        (
            fleet.iter().zip(view.unplaced()).map(exposure).sum::<f64>(),
            fleet,
        )
    });
    scored
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, fleet)| fleet)
        .ok_or(Illegal::NoRoom)
}

/// A move costs one turn and makes the opponent hunt again, so it pays most for a small ship that
/// is one hit from sinking, and most of all onto cells that they have already shot.
pub(super) fn escape(view: &View, belief: &Belief, rng: &mut dyn Rng) -> Option<Action> {
    let (rules, ocean) = (view.rules(), view.ocean());
    let latest = view
        .revealed()
        .iter()
        .rev()
        .take_while(|&seen| *seen != Observation::Special)
        .find(|seen| seen.is_hit())?
        .cell()?;
    let vessel = ocean
        .movable(latest)
        .ok()
        .filter(|_| view.moves_left() > 0)?;
    let afloat = ocean
        .vessels()
        .iter()
        .filter(|it| !it.is_sunk())
        .collect_vec();
    let smaller_afloat = afloat
        .iter()
        .filter(|other| other.cells().len() < vessel.cells().len())
        .count();
    let health = |vessel: &Vessel| vessel.cells().len() - vessel.damage();
    // If every cell left to hit is known and the opponent needs as many, the race is already won.
    let targets = belief
        .damage_chances()
        .iter()
        .filter(|&(_, &chance)| chance > 0.0)
        .count();
    let is_winning =
        belief.layouts().is_some() && targets <= afloat.iter().map(|&it| health(it)).sum();
    if health(vessel) > 1 || smaller_afloat >= view.moves_left() || is_winning {
        return None;
    }

    let (kind, chart) = (vessel.ship().kind, view.revealed_chart());
    let shape = &rules.ships()[kind].shape;
    let destinations = shape.placements(rules.size()).filter_map(|placement| {
        let pose = Pose::of(shape, placement);
        ocean.check_move(latest, pose).ok()?;
        let cells = shape.cells(placement).collect_vec();
        let is_near_old_berth = cells
            .iter()
            .any(|cell| vessel.cells().iter().any(|old| old.touches(*cell)));
        let cover = cells
            .iter()
            .zip(vessel.parts())
            .filter(|&(&cell, _)| chart[cell] != Sighting::Unshot);
        let weight: f64 = cover
            .map(|(_, (_, is_damaged))| if is_damaged { 8.0 } else { 64.0 })
            .product();
        (!is_near_old_berth).then_some((pose, weight.min(1e100)))
    });
    let &(pose, _) = destinations
        .collect_vec()
        .choose_weighted(rng, |&(_, weight)| weight)
        .ok()?;
    Some(Action::Move(latest, pose))
}
