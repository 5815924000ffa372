//! The prior on how an opponent moves ships: when, which one, and where to.
//!
//! - **Timing.** Each special action is as likely a move as a scan, while both are left.
//! - **Which ship.** A damaged ship is three times as likely to go as a whole one.
//! - **Destination.** Each old miss under a destination doubles its weight, up to four of them.

use rand::Rng;

use crate::board::{Cell, Grid};
use crate::game::Rules;
use crate::model::{Fact, PlacedShip};
use crate::solver::inference::{
    DamagedParts, Epoch, EpochSet, Estimate, MoveWeights, estimate_moved,
};

/// The chance that a special action is a move, while the opponent has moves and scans left.
const MOVE_CHANCE: f64 = 0.5;
/// Against 1 for a whole ship.
const DAMAGED_SHIP_WEIGHT: f64 = 3.0;
/// A destination's weight is multiplied by this for each old miss under it.
const WEIGHT_PER_MISS: u32 = 2;
/// Further misses make no difference.
const MAX_MISSES: usize = 4;
/// Evidence from before this many special actions is forgotten when looking for moves.
const MAX_SPECIALS: usize = 8;

/// The prior chance that none of so many special actions was a move.
pub(super) fn still_chance(rules: &Rules, specials: usize) -> f64 {
    if rules.moves() == 0 {
        return 1.0;
    }
    timing_chance(rules, specials, EpochSet::EMPTY)
}

/// Where the ships are if at least one has moved. `None` if the evidence is impossible even so.
pub(super) fn after_moves(
    rules: &Rules,
    epochs: &[Epoch],
    work: u64,
    rng: &mut dyn Rng,
) -> Option<Estimate> {
    let remembered = &epochs[epochs.len().saturating_sub(MAX_SPECIALS + 1)..];
    estimate_moved(remembered, &MovePrior::new(rules, remembered), work, rng)
}

/// The prior chance that of so many special actions, just those in `moves` were moves. They are
/// numbered from 1, like the epochs that they start.
fn timing_chance(rules: &Rules, specials: usize, moves: EpochSet) -> f64 {
    let mut moves_left = rules.moves();
    let mut scans_left = rules.scans();
    let mut chance = 1.0;
    for special in 1..=specials {
        let move_chance = match (moves_left, scans_left) {
            (0, 0) => return 0.0,
            (0, _) => 0.0,
            (_, 0) => 1.0,
            _ => MOVE_CHANCE,
        };
        if moves.contains(special) {
            chance *= move_chance;
            moves_left = moves_left.saturating_sub(1);
        } else {
            chance *= 1.0 - move_chance;
            scans_left = scans_left.saturating_sub(1);
        }
    }
    chance
}

struct MovePrior<'a> {
    rules: &'a Rules,
    specials: usize,
    /// For each cell, the first epoch in which a shot missed there.
    first_miss: Grid<Option<usize>>,
}

impl<'a> MovePrior<'a> {
    fn new(rules: &'a Rules, epochs: &[Epoch]) -> Self {
        let mut first_miss = Grid::filled(rules.size(), None);
        for (index, epoch) in epochs.iter().enumerate() {
            for (cell, fact) in epoch.facts() {
                if *fact == Fact::Water {
                    first_miss[*cell].get_or_insert(index);
                }
            }
        }
        Self {
            rules,
            specials: epochs.len() - 1,
            first_miss,
        }
    }
}

impl MoveWeights for MovePrior<'_> {
    fn max_moves(&self) -> usize {
        self.rules.moves()
    }

    fn timing(&self, epochs: EpochSet) -> f64 {
        timing_chance(self.rules, self.specials, epochs)
    }

    fn ship(&self, damage: DamagedParts) -> f64 {
        if damage.is_empty() {
            1.0
        } else {
            DAMAGED_SHIP_WEIGHT
        }
    }

    fn destination(&self, placed: &PlacedShip, epoch: usize) -> u32 {
        let is_old_miss = |&&cell: &&Cell| self.first_miss[cell].is_some_and(|it| it < epoch);
        let misses = placed.cells.iter().filter(is_old_miss).count();
        WEIGHT_PER_MISS.pow(misses.min(MAX_MISSES) as u32)
    }
}
