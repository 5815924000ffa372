//! Draws whole histories of a fleet in which at least one ship has moved.
//!
//! Between two epochs, one ship may move. A plan says which type moved when; under it a moved ship
//! is several ships, each of which exists for a stretch of epochs and must agree only with those.
//! Each plan has an urn, so draws agree with all the evidence however unlikely it made them.

mod histories;
mod plans;

use std::ops::Range;

use histories::Histories;
use itertools::Itertools;
use plans::Group;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Estimate;
use super::bits::MOST_WORDS;
use crate::board::Grid;
use crate::model::{Fact, Problem};
use crate::model::{PlacedShip, PlacementTable};

/// What was seen while nothing could move. All epochs have the same board and fleet.
pub(crate) type Epoch = Problem;

/// How the owner of the fleet is believed to choose.
pub(crate) struct MoveOdds<'a> {
    /// The chance that ships moved just before the epochs in this set, a bit each, and before no others.
    pub timing: &'a dyn Fn(u32) -> f64,
    pub most_moves: usize,
    /// How much likelier a damaged ship is to be moved than a whole one.
    pub damaged: f64,
    /// The weight of a destination, by how many of its cells had been shot and missed.
    pub hiding: fn(usize) -> u32,
}

/// `None` if the evidence is impossible even with moves. There may be at most 16 epochs.
pub(crate) fn estimate_moved(
    epochs: &[Epoch],
    odds: &MoveOdds,
    work: u64,
    rng: &mut dyn Rng,
) -> Option<Estimate> {
    let seas = Seas::new(epochs, odds);
    let is_typed = |epoch: &Epoch| {
        let has_kind = |cell| {
            epoch
                .facts()
                .iter()
                .any(|(at, fact)| at == cell && matches!(fact, Fact::Kind(_)))
        };
        epoch
            .facts()
            .iter()
            .all(|(cell, fact)| *fact == Fact::Water || has_kind(cell))
            && epoch.counts().iter().all(|it| it.kind.is_some())
    };
    // Where all evidence names a type, each type's plans are weighed on their own.
    let kinds = (0..epochs[0].fleet().len()).collect_vec();
    let groups = kinds
        .chunks(if epochs.iter().all(is_typed) {
            1
        } else {
            kinds.len()
        })
        .collect_vec();
    let groups = groups
        .iter()
        .map(|kinds| Group::new(&seas, kinds, work / groups.len() as u64))
        .collect_vec();
    let sampler = Histories::new(&seas, &groups);
    if sampler.weight() == 0.0 {
        return groups
            .iter()
            .any(|group| group.is_cut_short)
            .then(Estimate::default);
    }
    let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
    let (height, width) = (epochs[0].size().height(), epochs[0].size().width());
    Some(match ((height + 1) * (width + 1)).div_ceil(64) {
        ..=4 => sampler.estimate::<4>(work, rng),
        5..=MOST_WORDS => sampler.estimate::<MOST_WORDS>(work, rng),
        _ => Estimate::default(),
    })
}

fn epoch_bits(epochs: &Range<usize>) -> u32 {
    (1 << epochs.end) - (1 << epochs.start)
}

/// Every placement on the empty board, and what each epoch says of it.
struct Seas<'a> {
    epochs: &'a [Epoch],
    odds: &'a MoveOdds<'a>,
    berths: PlacementTable,
    /// For each placement, the epochs that allow it.
    allowed: Vec<u32>,
    /// For each cell, the epochs in which it was hit, and missed.
    hit: Grid<u32>,
    missed: Grid<u32>,
}

impl<'a> Seas<'a> {
    fn new(epochs: &'a [Epoch], odds: &'a MoveOdds) -> Self {
        let first = &epochs[0];
        let berths = PlacementTable::new(&Problem::new(
            first.size(),
            first.fleet().to_vec(),
            first.spacing(),
        ));
        let mut allowed = vec![0; berths.all.len()];
        let [mut hit, mut missed] = [0; 2].map(|_| Grid::filled(first.size(), 0));
        for (index, epoch) in epochs.iter().enumerate() {
            let mut possible = PlacementTable::new(epoch).all.into_iter().peekable();
            for (berth, allowed) in berths.all.iter().zip(&mut allowed) {
                *allowed |=
                    u32::from(possible.next_if(|it| it.ship == berth.ship).is_some()) << index;
            }
            for (cell, fact) in epoch.facts() {
                (if *fact == Fact::Water {
                    &mut missed
                } else {
                    &mut hit
                })[*cell] |= 1 << index;
            }
        }
        Self {
            epochs,
            odds,
            berths,
            allowed,
            hit,
            missed,
        }
    }

    /// The parts of a ship at `berth` that were hit in `epochs`. Past 64 parts, they share bits.
    fn damage(&self, berth: &PlacedShip, epochs: &Range<usize>) -> u64 {
        let parts = berth.cells.iter().zip((0..64).cycle());
        parts.fold(0, |damage, (&cell, part)| {
            damage | u64::from(self.hit[cell] & epoch_bits(epochs) != 0) << part
        })
    }

    /// The weight of moving to `berth` just before `epoch`.
    fn appeal(&self, berth: &PlacedShip, epoch: usize) -> u32 {
        (self.odds.hiding)(
            berth
                .cells
                .iter()
                .filter(|&&cell| self.missed[cell] & epoch_bits(&(0..epoch)) != 0)
                .count(),
        )
    }

    fn total_appeal(&self, berths: impl Iterator<Item = usize>, epoch: usize) -> f64 {
        berths
            .map(|berth| f64::from(self.appeal(&self.berths.all[berth], epoch)))
            .sum()
    }
}

fn is_sunk(berth: &PlacedShip, damage: u64) -> bool {
    damage.count_ones() as usize >= berth.cells.len().min(64)
}
