//! The prior on how an opponent moves ships: a mixture over five kinds of opponent.
//!
//! A history's weight is the kind's prior, times for each special action the chance of the action
//! that the history says was taken. With `rate` 1 in the opening and less after it, and `n` ships:
//!
//! ```text
//! a scan           rate × (1 - wanders)
//! a ship's move    (rate × wanders / n + flees × urgency × promptness) × its destination's chance
//! ```
//!
//! For the runner, a late special action is a scan with the weight 0.05, and the flight of a
//! submarine that was just hit with 0.4: eight times as likely. Every legal move has some weight
//! under every kind.

use itertools::Itertools;

use super::evidence::Evidence;
use crate::board::{Cell, Grid};
use crate::game::{Observation, Rules};
use crate::model::{PlacedShip, Spacing};
use crate::solver::{Departure, MoveModel};

pub(super) const OPPONENT_KINDS: usize = 5;

struct Opponent {
    /// Its chance, before anything is seen.
    prior: f64,
    /// The chance that it moves a ship that has just been hit, and has one part left.
    flees: f64,
    /// The share of its other special actions that are moves.
    wanders: f64,
    /// The shares of its moves that go to cells already shot, and to such cells on the edge. The
    /// rest go anywhere.
    hides: f64,
    hides_on_edge: f64,
}

const OPPONENTS: [Opponent; OPPONENT_KINDS] = [
    // Hardly ever moves.
    Opponent {
        prior: 0.25,
        flees: 0.005,
        wanders: 0.002,
        hides: 0.4,
        hides_on_edge: 0.1,
    },
    // Flees to anywhere.
    Opponent {
        prior: 0.25,
        flees: 0.4,
        wanders: 0.005,
        hides: 0.02,
        hides_on_edge: 0.0,
    },
    // Flees to where it has been shot at.
    Opponent {
        prior: 0.32,
        flees: 0.4,
        wanders: 0.005,
        hides: 0.9,
        hides_on_edge: 0.05,
    },
    // The same, along the edge.
    Opponent {
        prior: 0.15,
        flees: 0.4,
        wanders: 0.005,
        hides: 0.1,
        hides_on_edge: 0.87,
    },
    // Moves any ship at any time.
    Opponent {
        prior: 0.03,
        flees: 0.05,
        wanders: 0.5,
        hides: 0.3,
        hides_on_edge: 0.05,
    },
];

/// The opening lasts for this many observations, the opponent's special actions among them.
const OPENING: usize = 8;
/// After it, a special action that no hit prompted is this much rarer.
const LATER_RATE: f64 = 0.05;
/// A ship with several parts left flees this much less often than one with its last.
const UNHURRIED: f64 = 0.25;
/// And one that was hit where it lies, but not by either of the last [`PROMPT_SHOTS`] shots, this
/// much.
const BELATED: f64 = 0.1;
const PROMPT_SHOTS: usize = 2;

/// For one who hides, each part on a cell already shot multiplies a destination's weight by this.
const HIDDEN_WHOLE_PART: f64 = 50.0;
const HIDDEN_DAMAGED_PART: f64 = 2.0;
/// For one who hides on the edge, a ship that lies along it counts this much more.
const ALONG_EDGE: f64 = 200.0;
/// Keeps the sum of the weights finite, however large the ship.
const MAX_WEIGHT: f64 = 1e100;
/// A cell that was hit most likely holds a ship still, which makes it this much less of a
/// destination.
const STILL_TAKEN: f64 = 0.2;
/// But a ship with this few whole parts may hide where one of its type was hit and has left.
const FEW_PARTS: usize = 2;

/// What was known of a cell when a ship moved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unshot,
    Miss,
    /// On a ship of this type, if that was told.
    Hit(Option<usize>),
    Sunk,
}

/// One of the special actions that start an epoch.
struct Special {
    /// How usual it is to act unprompted at that time.
    rate: f64,
    /// Where we had just fired.
    latest_shots: Vec<Cell>,
    marks: Grid<Mark>,
}

pub(super) struct MovePrior<'a> {
    rules: &'a Rules,
    opening_specials: usize,
    /// Epoch `n` starts with the one at `n - 1`.
    specials: Vec<Special>,
    ships: f64,
    /// The chance that a cell about which nothing is known is free to move to.
    free_share: f64,
}

impl<'a> MovePrior<'a> {
    pub fn new(evidence: Evidence<'a>, fleet: &[usize]) -> Self {
        let rules = evidence.rules;
        let special = |position: usize| {
            let before = &evidence.observations[..position];
            let mut marks = Grid::filled(rules.size(), Mark::Unshot);
            for observation in before {
                if let Some(cell) = observation.cell().filter(|&it| rules.size().contains(it)) {
                    marks[cell] = match *observation {
                        Observation::Hit { kind, .. } => Mark::Hit(kind),
                        Observation::Sunk { .. } => Mark::Sunk,
                        _ => Mark::Miss,
                    };
                }
            }
            let shots = before.iter().filter_map(Observation::cell);
            let is_opening = evidence.is_whole && position <= OPENING;
            Special {
                rate: if is_opening { 1.0 } else { LATER_RATE },
                latest_shots: shots.rev().take(PROMPT_SHOTS).collect(),
                marks,
            }
        };
        let areas = fleet.iter().map(|&kind| rules.area(kind));
        let free_share = 1.0 - areas.sum::<usize>() as f64 / (rules.size().area() + 1) as f64;
        Self {
            rules,
            opening_specials: evidence.opening_specials(),
            specials: evidence.specials().into_iter().map(special).collect(),
            ships: fleet.len().max(1) as f64,
            free_share: match rules.spacing() {
                // A ship's ring keeps others off about twice its own area again.
                Spacing::Apart => free_share.powi(3),
                Spacing::MayTouch => free_share,
            },
        }
    }

    /// The weight of there being no move since anything was seen.
    pub fn still_weight(&self) -> f64 {
        self.timing(&[]).iter().sum()
    }

    /// Given that, the chance that one of the opening special actions was a move.
    pub fn opening_move_chance(&self) -> f64 {
        let never = OPPONENTS.iter().map(|it| self.weight_with(it, &[], 0));
        (1.0 - never.sum::<f64>() / self.still_weight()).max(0.0)
    }

    /// The weight of `opponent` moving just before `epochs`, and so many times in the opening. It
    /// leaves out what `departure` adds for the former.
    fn weight_with(&self, opponent: &Opponent, epochs: &[usize], opening_moves: usize) -> f64 {
        let opening_scans = self.opening_specials - opening_moves;
        let scans = opening_scans + self.specials.len() - epochs.len();
        // Under rules without moves a special action can be nothing else, however many there are.
        let has_scans = scans <= self.rules.scans() || self.rules.moves() == 0;
        if opening_moves + epochs.len() > self.rules.moves() || !has_scans {
            return 0.0;
        }
        // The ways to choose which of the opening's special actions were the moves.
        let orders =
            (0..opening_moves).map(|nth| (opening_scans + nth + 1) as f64 / (nth + 1) as f64);
        let unmoved = self.specials.iter().zip(1..);
        let rates = unmoved.filter(|(_, epoch)| !epochs.contains(epoch));
        opponent.prior
            * orders.product::<f64>()
            * opponent.wanders.powi(opening_moves as i32)
            * (1.0 - opponent.wanders).powi(scans as i32)
            * rates.map(|(special, _)| special.rate).product::<f64>()
    }

    /// The three ways to choose a destination, before each is scaled so that it adds up to 1 over
    /// the destinations that are likely to be free.
    fn destination_weights(
        &self,
        placed: &PlacedShip,
        marks: &Grid<Mark>,
        damage: &[bool],
    ) -> DestinationWeights {
        let has_few_parts = damage.iter().filter(|&&it| !it).count() <= FEW_PARTS;
        let mut anywhere = 1.0;
        let mut hidden = 1.0;
        let mut free = 1.0;
        let mut is_along_edge = true;
        for (&cell, &is_damaged) in placed.cells.iter().zip(damage) {
            is_along_edge &= self.rules.size().is_edge(cell);
            let cover = if is_damaged {
                HIDDEN_DAMAGED_PART
            } else {
                HIDDEN_WHOLE_PART
            };
            match marks[cell] {
                Mark::Unshot => free *= self.free_share,
                Mark::Miss => hidden *= cover,
                Mark::Hit(kind)
                    if has_few_parts && kind.is_none_or(|it| it == placed.ship.kind) =>
                {
                    hidden *= cover;
                }
                Mark::Hit(_) | Mark::Sunk => anywhere *= STILL_TAKEN,
            }
        }
        let hidden = anywhere * hidden.min(MAX_WEIGHT);
        let on_edge = hidden * if is_along_edge { ALONG_EDGE } else { 1.0 };
        DestinationWeights {
            weights: [anywhere, hidden, on_edge],
            free,
        }
    }
}

struct DestinationWeights {
    /// For going anywhere, hiding, and hiding on the edge.
    weights: [f64; 3],
    /// The chance that no other ship is in the way. Scaling by the ships that really are would tie
    /// each move to the whole fleet, and then nothing could be counted.
    free: f64,
}

impl MoveModel<OPPONENT_KINDS> for MovePrior<'_> {
    fn max_moves(&self) -> usize {
        self.rules.moves()
    }

    fn timing(&self, epochs: &[usize]) -> [f64; OPPONENT_KINDS] {
        OPPONENTS.each_ref().map(|opponent| {
            let opening_moves = 0..=self.opening_specials;
            opening_moves
                .map(|it| self.weight_with(opponent, epochs, it))
                .sum()
        })
    }

    fn departure(&self, ship: &Departure) -> [f64; OPPONENT_KINDS] {
        let special = &self.specials[ship.epoch - 1];
        let urgency = if ship.whole_parts == 1 {
            1.0
        } else {
            UNHURRIED
        };
        let promptness = if ship.hits.iter().any(|it| special.latest_shots.contains(it)) {
            1.0
        } else if ship.hits.is_empty() {
            0.0
        } else {
            BELATED
        };
        OPPONENTS.each_ref().map(|opponent| {
            opponent.flees * urgency * promptness + opponent.wanders * special.rate / self.ships
        })
    }

    fn arrivals(&self, kind: usize, epoch: usize, damage: &[bool]) -> Vec<[f64; OPPONENT_KINDS]> {
        let marks = &self.specials[epoch - 1].marks;
        let placements = self.rules.placements(kind).iter();
        let destinations = placements
            .map(|it| self.destination_weights(it, marks, damage))
            .collect_vec();
        let scales = [0, 1, 2].map(|way| {
            let total: f64 = destinations
                .iter()
                .map(|it| it.weights[way] * it.free)
                .sum();
            total.max(f64::MIN_POSITIVE).recip()
        });
        let chances = |destination: &DestinationWeights| {
            let [anywhere, hidden, on_edge] =
                [0, 1, 2].map(|way| destination.weights[way] * scales[way]);
            OPPONENTS.each_ref().map(|it| {
                (1.0 - it.hides - it.hides_on_edge) * anywhere
                    + it.hides * hidden
                    + it.hides_on_edge * on_edge
            })
        };
        destinations.iter().map(chances).collect()
    }
}
