//! Every placement on the empty board, and what each epoch says of it.

use std::ops::Range;

use super::weights::EpochSet;
use crate::board::Grid;
use crate::model::{Fact, PlacementTable, Problem, ShipType};
use crate::solver::inference::estimate::DamagedParts;

/// What was seen while nothing could move. All epochs have the same board, fleet and spacing.
pub(crate) type Epoch = Problem;

pub(super) struct EpochTables<'a> {
    pub epochs: &'a [Epoch],
    /// For the empty board. A placement is an index into this, whatever the epoch.
    pub placements: PlacementTable,
    /// For each placement, the epochs whose evidence allows it.
    allowed_in: Vec<EpochSet>,
    /// For each cell, the epochs in which it was hit.
    hit_in: Grid<EpochSet>,
}

impl<'a> EpochTables<'a> {
    pub fn new(epochs: &'a [Epoch]) -> Self {
        let first = &epochs[0];
        let empty_board = Problem::new(first.size(), first.fleet().to_vec(), first.spacing());
        let placements = PlacementTable::new(&empty_board);
        let mut allowed_in = vec![EpochSet::EMPTY; placements.all.len()];
        let mut hit_in = Grid::filled(first.size(), EpochSet::EMPTY);
        for (index, epoch) in epochs.iter().enumerate() {
            // An epoch's own table has some of the same placements, in the same order.
            let mut allowed = PlacementTable::new(epoch).all.into_iter().peekable();
            for (placed, allowed_in) in placements.all.iter().zip(&mut allowed_in) {
                if allowed.next_if(|it| it.ship == placed.ship).is_some() {
                    allowed_in.insert(index);
                }
            }
            for (cell, fact) in epoch.facts() {
                if *fact != Fact::Water {
                    hit_in[*cell].insert(index);
                }
            }
        }
        Self {
            epochs,
            placements,
            allowed_in,
            hit_in,
        }
    }

    pub fn fleet(&self) -> &'a [ShipType] {
        self.epochs[0].fleet()
    }

    /// Whether a ship may lie at `placement` throughout `epochs`.
    pub fn allows(&self, placement: usize, epochs: &Range<usize>) -> bool {
        epoch_set(epochs).is_subset(&self.allowed_in[placement])
    }

    /// The parts of a ship at `placement` that were hit in `epochs`. Past 64, parts share members.
    pub fn damage(&self, placement: usize, epochs: &Range<usize>) -> DamagedParts {
        let epochs = epoch_set(epochs);
        let mut damage = DamagedParts::EMPTY;
        for (part, &cell) in self.placements[placement].cells.iter().enumerate() {
            if self.hit_in[cell].intersects(&epochs) {
                damage.insert(part % DamagedParts::CAPACITY);
            }
        }
        damage
    }

    /// Whether `damage` is all of the ship at `placement`.
    pub fn is_sunk(&self, placement: usize, damage: DamagedParts) -> bool {
        let parts = self.placements[placement].cells.len();
        damage.len() >= parts.min(DamagedParts::CAPACITY)
    }
}

fn epoch_set(epochs: &Range<usize>) -> EpochSet {
    EpochSet::from_words([(1 << epochs.end) - (1 << epochs.start)])
}
