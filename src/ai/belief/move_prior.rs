//! The prior on how an opponent moves ships: a mixture of a few [`Defence`]s.
//!
//! Under one of them, a history weighs the chance of each thing that it says the opponent did:
//!
//! ```text
//! a scan          its chance on that turn
//! a move          the ship's chance of moving then × its destination's chance
//! no special      after a hit, the chance that the ship stays
//! ```
//!
//! Each is blended with a defence that may do anything at any time, so no legal history is so
//! unlikely that the hunt ignores it for long.

use itertools::Itertools;

use super::evidence::Evidence;
use crate::ai::defence::{Defence, Exposure, Pursuit, Quarry, SUSPECTS, Suspect};
use crate::board::Cell;
use crate::game::{Observation, Rules};
use crate::model::Spacing;
use crate::solver::{Departure, MoveModel};

/// The least chance on any turn of a scan, and that some ship moves.
const ANY_TIME: f64 = 0.004;
/// The least chance that a ship which was just hit moves, and that it stays.
const AFTER_A_HIT: f64 = 0.02;
/// The share of moves that go anywhere.
const ANYWHERE: f64 = 0.2;
/// The chance that a cell which was hit is free again.
const VACATED: f64 = 0.1;

pub(in crate::ai) type BySuspect = [f64; SUSPECTS];

pub(super) struct MovePrior<'a> {
    rules: &'a Rules,
    defences: [&'a Defence; SUSPECTS],
    /// The chance of each, times that of the hits that it let pass.
    weights: BySuspect,
    opening_specials: usize,
    at_the_start: Pursuit<'a>,
    /// Just before each special action that starts an epoch, from epoch 1.
    pursuits: Vec<Pursuit<'a>>,
    ships: f64,
    /// The chance that a cell about which nothing is known is free to move to.
    free_share: f64,
}

impl<'a> MovePrior<'a> {
    pub fn new(evidence: Evidence<'a>, fleet: &[usize], suspects: &'a [Suspect; SUSPECTS]) -> Self {
        let rules = evidence.rules;
        let areas = fleet.iter().map(|&kind| rules.area(kind));
        let free_share = 1.0 - areas.sum::<usize>() as f64 / (rules.size().area() + 1) as f64;
        let mut prior = Self {
            rules,
            defences: suspects.each_ref().map(|it| &it.defence),
            weights: suspects.each_ref().map(|it| it.chance),
            opening_specials: evidence.opening_specials(),
            at_the_start: Pursuit::new(rules, fleet),
            pursuits: Vec::new(),
            ships: fleet.len().max(1) as f64,
            free_share: match rules.spacing() {
                // A ship's ring keeps others off about twice its own area again.
                Spacing::Apart => free_share.powi(3),
                Spacing::MayTouch => free_share,
            },
        };
        prior.follow(&evidence.observations[prior.opening_specials..]);
        prior
    }

    /// Notes each special action, and each first hit on a ship that none followed.
    fn follow(&mut self, observations: &[Observation]) {
        let mut pursuit = self.at_the_start.clone();
        let mut hits = vec![0_usize; self.rules.ships().len()];
        let mut late_specials = 0;
        for (index, observation) in observations.iter().enumerate() {
            if *observation == Observation::Special {
                late_specials += usize::from(!pursuit.is_opening());
                self.pursuits.push(pursuit.clone());
            }
            pursuit.note(observation);
            let Some(kind) = observation.kind().filter(|&it| it < hits.len()) else {
                continue;
            };
            let next = observations.get(index + 1);
            let has_stayed = next.is_some_and(|it| *it != Observation::Special);
            // Which ship was hit isn't known, so ships of a type are taken to be hit one by one.
            let area = self.rules.area(kind);
            let is_first = hits[kind].is_multiple_of(area) && area > 1;
            hits[kind] += 1;
            if has_stayed && is_first && late_specials < self.rules.moves() {
                let ship = Quarry {
                    kind,
                    whole_parts: area - 1,
                    exposure: Exposure::JustHit,
                };
                let chances = self.move_chances(&ship, &pursuit);
                for (weight, chance) in self.weights.iter_mut().zip(chances) {
                    *weight *= 1.0 - chance;
                }
            }
        }
    }

    /// For each suspect, the weight of there being no move since anything was seen.
    pub fn still_weights(&self) -> BySuspect {
        self.timing(&[])
    }

    /// Given that, the chance that one of the opening special actions was a move.
    pub fn opening_move_chance(&self) -> f64 {
        let never = (0..SUSPECTS).map(|it| self.weight_with(it, &[], 0));
        (1.0 - never.sum::<f64>() / self.still_weights().iter().sum::<f64>()).max(0.0)
    }

    /// The weight of a `suspect` moving just before `epochs`, and so many times in the opening. It
    /// leaves out what `departure` adds for the former.
    fn weight_with(&self, suspect: usize, epochs: &[usize], opening_moves: usize) -> f64 {
        let opening_scans = self.opening_specials - opening_moves;
        let scans = opening_scans + self.pursuits.len() - epochs.len();
        // Under rules without moves a special action can be nothing else, however many there are.
        let has_scans = scans <= self.rules.scans() || self.rules.moves() == 0;
        if opening_moves + epochs.len() > self.rules.moves() || !has_scans {
            return 0.0;
        }
        let scanning = &self.defences[suspect].scanning;
        let scan = |pursuit| match self.rules.moves() {
            0 => 1.0,
            _ => scanning.chance(pursuit).max(ANY_TIME),
        };
        // The ways to choose which of the opening's special actions were the moves.
        let orders =
            (0..opening_moves).map(|nth| (opening_scans + nth + 1) as f64 / (nth + 1) as f64);
        let unmoved = self
            .pursuits
            .iter()
            .zip(1..)
            .filter(|(_, epoch)| !epochs.contains(epoch));
        self.weights[suspect]
            * orders.product::<f64>()
            * ANY_TIME.powi(opening_moves as i32)
            * scan(&self.at_the_start).powi(opening_scans as i32)
            * unmoved.map(|(pursuit, _)| scan(pursuit)).product::<f64>()
    }

    fn move_chances(&self, ship: &Quarry, pursuit: &Pursuit) -> BySuspect {
        let least = match ship.exposure {
            Exposure::JustHit => AFTER_A_HIT,
            _ => ANY_TIME / self.ships,
        };
        self.defences.map(|defence| {
            let odds = defence.moving.odds(ship, pursuit);
            (odds / (1.0 + odds)).clamp(least, 1.0 - AFTER_A_HIT)
        })
    }

    /// The chance that no other ship is on `cells`. Going by the ships that really are there would
    /// tie each move to the whole fleet, and then nothing could be counted.
    fn free_chance(&self, cells: &[Cell], pursuit: &Pursuit) -> f64 {
        let is_free = |&cell: &Cell| match pursuit.was_hit(cell) {
            None => self.free_share,
            Some(false) => 1.0,
            Some(true) => VACATED,
        };
        cells.iter().map(is_free).product()
    }
}

impl MoveModel<SUSPECTS> for MovePrior<'_> {
    fn max_moves(&self) -> usize {
        self.rules.moves()
    }

    fn timing(&self, epochs: &[usize]) -> BySuspect {
        std::array::from_fn(|suspect| {
            let opening_moves = 0..=self.opening_specials;
            opening_moves
                .map(|it| self.weight_with(suspect, epochs, it))
                .sum()
        })
    }

    fn departure(&self, ship: &Departure) -> BySuspect {
        let pursuit = &self.pursuits[ship.epoch - 1];
        let quarry = Quarry {
            kind: ship.kind,
            whole_parts: ship.whole_parts,
            exposure: pursuit.exposure(ship.hits),
        };
        self.move_chances(&quarry, pursuit)
    }

    fn arrivals(&self, kind: usize, epoch: usize, damage: &[bool]) -> Vec<BySuspect> {
        let pursuit = &self.pursuits[epoch - 1];
        let mut totals = [f64::MIN_POSITIVE; SUSPECTS];
        let mut free_places = f64::MIN_POSITIVE;
        let placements = self.rules.placements(kind).iter();
        let mut weights = placements
            .map(|placed| {
                let shelter = pursuit.shelter(&placed.cells, damage);
                let weights = self.defences.map(|it| it.hiding.weight(&shelter));
                let free = self.free_chance(&placed.cells, pursuit);
                free_places += free;
                for (total, weight) in totals.iter_mut().zip(weights) {
                    *total += free * weight;
                }
                weights
            })
            .collect_vec();
        for (weight, total) in weights.iter_mut().flat_map(|it| it.iter_mut().zip(totals)) {
            *weight = (1.0 - ANYWHERE) * *weight / total + ANYWHERE / free_places;
        }
        weights
    }
}
