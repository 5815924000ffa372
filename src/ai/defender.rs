//! Scripted defences, for measuring a shooter against a fleet that acts.
//!
//! A defender never tries to win. It scans on its first turns, moves by its script, and otherwise
//! fires at a cell that it knows to be empty.

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::belief::latest_epoch;
use super::defence::Doctrine;
use super::strategy::Strategy;
use crate::board::Cell;
use crate::game::{Action, Habit, Illegal, Observation, Sighting, Vessel, View};
use crate::model::PlacedShip;
use crate::text::named_enum;

/// Ships of up to this many cells are the small ones.
const SMALL: usize = 3;
/// The fleets that are tried for one with just the small ships along the edge.
const MAX_FLEETS_TRIED: usize = 100;
/// The chance that a wanderer moves on any one turn, and that a defender who waits scans.
const WANDER_CHANCE: f64 = 0.03;
const LATE_SCAN_CHANCE: f64 = 0.04;

/// A way to place and move a fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Defender {
    /// A uniform fleet that never moves.
    Still,
    /// Ships of up to three cells lie along the edge, and the others off it. A smallest ship that
    /// is hit, or the last ship, hides its whole parts on cells already shot, on the edge if it
    /// can.
    Evader,
    /// A uniform fleet. Once at most two ships are afloat, one that is hit moves to anywhere.
    Survivor,
    /// As the survivor, but it doesn't wait for a new hit: it moves any ship that is damaged where
    /// it lies.
    Sentinel,
    /// A uniform fleet. The first ships to be hit move at once, to anywhere.
    Skittish,
    /// No two ships touch. One that is a hit from sinking hides on cells already shot. Its scans
    /// come at random times.
    Burrower,
    /// Every ship has a cell on the edge. It moves any ship to anywhere, and scans, at random
    /// times.
    Wanderer,
    /// The best reply to `exact` that a search of [defences](super::defence) found, which is also
    /// how `exact` defends.
    Fugitive,
}

named_enum!(Defender);

impl Strategy for Defender {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        if *self == Self::Fugitive {
            return Doctrine::fitted().own.clone().act(view, rng);
        }
        let scans_late = matches!(self, Self::Burrower | Self::Wanderer);
        if view.scans_left() > 0 && (!scans_late || rng.random_bool(LATE_SCAN_CHANCE)) {
            return Action::Sonar(Cell::new(0, 0));
        }
        let mover = self.mover(view, rng).filter(|_| view.moves_left() > 0);
        let escape = mover.and_then(|vessel| self.escape(view, vessel, rng));
        escape.unwrap_or_else(|| harmless_fire(view))
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        let by_habit = |habit, rng: &mut dyn Rng| view.random_placements_with(habit, rng).ok();
        let fleet = match self {
            Self::Evader => (0..MAX_FLEETS_TRIED).find_map(|_| small_ships_outside(view, rng)),
            Self::Fugitive => Doctrine::fitted().own.clone().place(view, rng).ok(),
            Self::Burrower => by_habit(Habit::Apart, rng),
            Self::Wanderer => by_habit(Habit::Edges, rng),
            _ => None,
        };
        // Some rule sets leave no room for a habit.
        fleet.map_or_else(|| view.random_placements(rng), Ok)
    }
}

impl Defender {
    /// The ship that the script moves now.
    fn mover<'a>(self, view: &'a View, rng: &mut dyn Rng) -> Option<&'a Vessel> {
        let vessels = view.ocean().vessels();
        let afloat = vessels.iter().filter(|it| !it.is_sunk()).collect_vec();
        if self == Self::Wanderer {
            let vessel = afloat.choose(rng)?;
            return rng.random_bool(WANDER_CHANCE).then_some(vessel);
        }
        if self == Self::Sentinel {
            let chart = view.revealed_chart();
            let is_found = |vessel: &&Vessel| {
                let mut parts = vessel.parts();
                parts.any(|(cell, it)| it && matches!(chart[cell], Sighting::Hit(_)))
            };
            let found = afloat.iter().copied().find(is_found);
            return found.filter(|_| afloat.len() <= 2);
        }
        let latest = latest_epoch(view.revealed()).last()?;
        let hit = view.ocean().movable(latest.cell()?).ok()?;
        let is_smallest = vessels
            .iter()
            .all(|it| it.cells().len() >= hit.cells().len());
        let flees = match self {
            Self::Evader => is_smallest || afloat.len() == 1,
            Self::Survivor => afloat.len() <= 2,
            Self::Skittish => true,
            Self::Burrower => hit.damage() + 1 == hit.cells().len(),
            Self::Still | Self::Sentinel | Self::Wanderer | Self::Fugitive => false,
        };
        flees.then_some(hit)
    }

    fn escape(self, view: &View, vessel: &Vessel, rng: &mut dyn Rng) -> Option<Action> {
        let from = vessel.cells()[0];
        let chart = view.revealed_chart();
        let merit = |placed: &&PlacedShip| {
            let parts = placed.cells.iter().zip(vessel.parts());
            let whole = parts.filter(|(_, (_, is_damaged))| !is_damaged);
            let hidden = whole.filter(|&(&cell, _)| chart[cell] != Sighting::Unshot);
            match self {
                Self::Evader => (hidden.count(), on_edge(view, placed).all(|it| it)),
                Self::Burrower => (hidden.count(), false),
                _ => (0, false),
            }
        };
        let free = view.ocean().free_placements(vessel.ship().kind, Some(from));
        let elsewhere = free.filter(|placed| placed.ship != vessel.ship());
        let to = *elsewhere.max_set_by_key(merit).choose(rng)?;
        Some(Action::Move(from, view.rules().pose(to.ship)))
    }
}

/// Each ship in turn at random: along the edge if it is small, and clear of the edge if not.
fn small_ships_outside(view: &View, rng: &mut dyn Rng) -> Option<Vec<Action>> {
    let mut ocean = view.ocean().clone();
    let mut actions = Vec::new();
    for &kind in view.unplaced() {
        let is_small = view.rules().area(kind) <= SMALL;
        let free = ocean.free_placements(kind, None);
        let wanted = free.filter(|placed| on_edge(view, placed).all(|it| it == is_small));
        let pose = view.rules().pose(wanted.choose(rng)?.ship);
        ocean.place(kind, pose).ok()?;
        actions.push(Action::Place(pose));
    }
    Some(actions)
}

/// For each cell of `placed`, whether it is on the edge.
fn on_edge(view: &View, placed: &PlacedShip) -> impl Iterator<Item = bool> {
    let size = view.rules().size();
    placed.cells.iter().map(move |&cell| size.is_edge(cell))
}

/// A volley is at old misses as far as there are any.
pub(super) fn harmless_fire(view: &View) -> Action {
    let reports = view
        .observations()
        .iter()
        .filter(|it| matches!(it, Observation::Miss(_)));
    view.volley(
        [harmless_shot(view)]
            .into_iter()
            .chain(reports.filter_map(Observation::cell)),
    )
}

/// The last shot again if it missed, and otherwise one at a new cell, from the middle of the board.
fn harmless_shot(view: &View) -> Cell {
    let shots = view.observations().iter().filter(|it| it.cell().is_some());
    if let Some(&Observation::Miss(cell)) = shots.clone().next_back() {
        return cell;
    }
    let size = view.rules().size();
    let nth = (size.area() / 2 + size.width() / 2 + 7 * shots.count()) % size.area();
    Cell::new((nth / size.width()) as u8, (nth % size.width()) as u8)
}
